"""A book on another subject, with a further package, needs nothing that the guide leaves out."""

import shutil
from functools import reduce

import pytest
from playwright.sync_api import expect

from tests.books import REPOSITORY, build_cleanly
from tests.browser.cells import Cell
from tests.browser.server import serve
from tests.browser.widgets import Driver

MESSAGE = "MEET AT NOON"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("second") / "book"
    shutil.copytree(REPOSITORY / "tests/second_book", folder)
    build_cleanly(folder)
    with serve(folder / "site") as server:
        yield server.url


def syndrome(codeword, power):
    """The polynomial's value at 2 ** power in GF(256). It is zero for each spare byte."""

    def horner(total, byte):
        for _ in range(power):
            total = total << 1 ^ (0x11D if total & 0x80 else 0)
        return total ^ byte

    return reduce(horner, codeword, 0)


def test_the_widget_encodes_and_mends_with_the_further_package(page, url):
    page.goto(url + "reed-solomon/")
    widget = Driver(page, "scratched-message").start()
    cells = widget.root.locator("svg").get_by_role("button")
    for place in (0, 4, 13):
        cells.nth(place).click()
    expect(widget.status).to_have_text("With 3 damaged bytes, the decoder gives up.")
    widget.slider("Spare bytes").press("ArrowRight")
    expect(widget.status).to_have_text(f"With 3 damaged bytes, the decoder reads {MESSAGE}.")

    spare = bytearray.fromhex("".join(cells.all_text_contents()[len(MESSAGE) :]))
    spare[13 - len(MESSAGE)] ^= 0xFF
    assert len(spare) == 6
    assert [syndrome(MESSAGE.encode() + spare, power) for power in range(6)] == [0] * 6
    assert widget.violations() == []

    mended = [f"{count} damaged: b'{MESSAGE}'" for count in range(3)]
    assert Cell(page, "download/scratches.py").run().splitlines() == [*mended, "3 damaged: None"]


def test_the_question_and_the_exercise_tell_right_from_wrong(page, url):
    page.goto(url)
    question = page.locator(".tb-question", has_text="The noise doubles")
    box, reply = question.get_by_label("Your answer"), question.get_by_role("status")
    # Of the 5³ equally likely outcomes, 3 × 4 flip two copies and one flips all three.
    for typed, verdict in (("12/125", "Not"), ("13/125", "Right")):
        box.fill(typed)
        box.press("Enter")
        expect(reply).to_contain_text(verdict)

    cell = Cell(page, "exercise/majority")
    cell.run("def majority(bits, copies): return bits[::copies]")
    expect(cell.root.locator(".tb-failed")).to_contain_text("[0, 1, 1] should give [1], not [0].")
    cell.run(
        "from statistics import mode\n"
        "def majority(bits, copies): return list(map(mode, zip(*[iter(bits)] * copies)))"
    )
    expect(cell.status).to_contain_text("Correct")
