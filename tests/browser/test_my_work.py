"""The page that lists all of a reader's work, and the files that it writes and reads."""

import json
import re
import zipfile

import nbformat
import pytest
from markdown import markdown
from playwright.sync_api import expect

from chapter_code.workshop.world_editor import WorldEditor
from site_build.kit.state import encode
from tests.books import python
from tests.browser.cells import Cell
from tests.browser.my_work import MyWork, answer, code, drawing, work_file
from tests.browser.server import reply, serve
from tests.browser.widgets import python_workers, violations

WORLD, OTHER_WORLD = (
    encode(WorldEditor(gamma=gamma), WorldEditor.transient) for gamma in (0.25, 0.75)
)
EDITOR, EXERCISE = "widget-world-editor", "exercise/evaluate"
MARKUP = '<img src=x onerror="window.ran=1"> [a](//example.org) ```'


@pytest.fixture
def work(page, server):
    return MyWork(page, server.url)


def every_kind(work):
    return {
        EDITOR: drawing(WORLD),
        f"{EDITOR}/kept": drawing(OTHER_WORLD, status="A fine world.", time=1_700_000_000_000),
        "exercise/q_value": code("passed()", solved="passed()"),
        EXERCISE: code("later()", "first()", solved="good()"),
        "named/quiz": code("print('é ≥ 😀')"),
        work.names("answer")[0]: answer("1/4", verdict="right"),
        "run/ice.md/9": code("moved()"),
        "answer-0-1": answer("42"),
        "widget-gone": drawing(WORLD, title="Old toy", page="ice/"),
        "exercise/cut": '{"version": 1, "code": "half',
        "download/dp_student.py": '{"version": 2, "lines": ["future"]}',
    }


def test_it_names_counts_and_links_every_kind_of_record_without_python(work, page, server):
    expect(work.root).to_contain_text("Nothing is saved")
    records = every_kind(work)
    work.put(records)
    expect(work.root.locator("li[data-name]")).to_have_count(len(records))
    exercises = len(work.names("exercise"))
    expect(work.root).to_contain_text(f"Exercises solved: 2 of {exercises}")
    expect(work.group("Exercises").get_by_text("Not started")).to_have_count(exercises - 2)
    expect(work.card(EXERCISE)).to_contain_text(re.compile(r"changed since.*later.*good.*first"))
    expect(work.card(EDITOR)).to_contain_text(re.compile("World editor.*gamma: 0.25"))
    copy = work.card(f"{EDITOR}/kept")
    expect(copy).to_contain_text(re.compile("A fine world.*2023"))
    expect(copy.get_by_role("link")).to_have_attribute(
        "href", f"{server.url}widgets/world-editor.html#saved=kept"
    )
    expect(work.group("No longer").locator("li")).to_have_count(3)
    for name in ("run/ice.md/9", "widget-gone"):
        expect(work.card(name).get_by_role("link")).to_have_attribute("href", f"{server.url}ice/")
    expect(work.group("Cannot be opened")).to_contain_text(re.compile("later version.*damaged"))

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    work.card("exercise/cut").get_by_role("button", name="Copy").click()
    expect(work.card("exercise/cut")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == records["exercise/cut"]
    assert not python_workers(page)
    assert not [path for path, _ in server.log if "worker.js" in path or "/python/" in path]

    copy.get_by_role("button", name="Rename").click()
    page.set_viewport_size({"width": 360, "height": 800})
    assert violations(work.root) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_it_follows_typing_in_another_tab_and_can_delete_undo_and_name(work, page, server):
    book = page.context.new_page()
    book.goto(server.url + "exercises/")
    Cell(book, "named/quiz").write("print('mine')")
    card = work.card("named/quiz")
    expect(card).to_contain_text("print('mine')")
    before = work.stored()
    card.get_by_role("button", name="Delete").press("Enter")
    assert work.stored() == {}
    page.keyboard.press("Enter")  # Undo has taken the focus.
    assert work.stored() == before

    work.put({f"{EDITOR}/kept": drawing(WORLD)})
    work.card(f"{EDITOR}/kept").get_by_role("button", name="Rename").press("Enter")
    page.keyboard.type("first <b>maze\n")
    page.reload()
    expect(work.card(f"{EDITOR}/kept").get_by_role("heading")).to_have_text("first <b>maze")

    card.get_by_role("link").click()
    expect(page.locator(":target")).to_have_attribute("data-cell", "named/quiz")
    page.locator("article").get_by_role("link", name="My work").click()
    expect(card).to_be_visible()


def test_a_download_loads_whole_at_another_address_and_only_once(work, new_page, site):
    records = every_kind(work)
    work.put(records)
    file = work.download()
    with serve(site, "/") as elsewhere:
        other = MyWork(new_page(), elsewhere.url)
        assert other.load(file) == f"Loaded {len(records)} items."
        loaded = other.stored()
        for name, record in records.items():
            if isinstance(record, str):  # It must not stop the cell from saving.
                assert record in loaded.values() and name not in loaded
            else:
                assert json.loads(loaded[name]) == record
        for again in (file, b"\xef\xbb\xbf" + file.replace(b"\n", b"\r\n")):
            assert other.load(again).startswith("Nothing new")
        assert other.stored() == loaded
        assert work.load(other.download()).startswith("Nothing new")


def test_loading_keeps_both_sides(work):
    question = work.names("answer")[0]
    full = [f"old{n}" for n in range(10)]
    mine = {
        EXERCISE: code("mine", "shared"),
        "exercise/q_value": code("mine", *full),
        "named/quiz": "{damaged",
        question: answer("1"),
        EDITOR: drawing(WORLD),
    }
    theirs = {
        EXERCISE: code("theirs", "shared", solved="theirs"),
        "exercise/q_value": code("too many", solved="good"),
        "named/quiz": code("whole"),
        question: answer("2", verdict="right"),
        EDITOR: drawing(OTHER_WORLD),
    }
    work.put(mine)
    assert work.load(work_file(theirs)).startswith("Loaded 5 items. 5 differed")
    stored = work.stored()
    assert work.load(work_file(theirs)).startswith("Nothing new")
    assert work.stored() == stored
    assert stored.pop("named/quiz") == "{damaged"
    plain = {re.sub(r"/\d+", "/N", name): json.loads(text) for name, text in stored.items()}
    assert plain == {
        EXERCISE: code("mine", "theirs", "shared", solved="theirs"),
        "exercise/q_value": code("mine", *full, solved="good"),
        "copy/N/exercise/q_value": theirs["exercise/q_value"],
        "copy/N/named/quiz": theirs["named/quiz"],
        question: mine[question],
        f"copy/N/{question}": theirs[question],
        EDITOR: mine[EDITOR],
        f"{EDITOR}/N": theirs[EDITOR],
    }


def test_a_bad_file_or_full_storage_is_explained_and_changes_nothing(work, tmp_path):
    work.put({EXERCISE: code("mine")})
    before, good = work.stored(), {EXERCISE: code("theirs"), "named/new": code("new")}
    huge = tmp_path / "huge.json"
    huge.write_bytes(work_file(good).ljust(20_000_001))
    overfull = tmp_path / "overfull.json"
    overfull.write_bytes(work_file(good | {"named/big": code("x" * 6_000_000)}))
    for content, cause in [
        (b"", "empty"),
        (b"null", "not a file of saved work"),
        (work.download("Download a notebook"), "not a file of saved work"),
        (work_file(good).replace(b"theirs", b"caf\xe9"), "UTF-8"),
        (work_file(good)[:-9], "damaged or cut short"),
        (work_file(good | {"named/last": code(7)}), "damaged"),
        (work_file(good, records=[None]), "damaged"),
        (work_file(good, version=2), "later version"),
        (work_file(good, book="Optics"), "another book, “Optics”"),
        (work_file({f"named/{n}": code("") for n in range(2001)}), "2000 items"),
        (huge, "20 MB"),
        (overfull, "no room"),
    ]:
        message = work.load(content)
        assert cause in message and message.endswith("Nothing was changed.")
        assert work.stored() == before


def test_a_files_text_stays_text_in_the_page_and_the_notebook(work, page, server):
    places = ["javascript:window.ran=1", "//example.org/", "../../", {"toString": 1}]
    records = {
        f"named/{n}{MARKUP}": code(MARKUP, MARKUP + "!", title=MARKUP, page=place, time=1e99)
        for n, place in enumerate(places)
    }
    records[f"{EDITOR}/{MARKUP}\ud800"] = drawing(MARKUP, status=MARKUP, label=MARKUP)
    records[work.names("answer")[0]] = answer(f"```\n{MARKUP}", verdict=[MARKUP])
    assert work.load(work_file(records)) == "Loaded 6 items."
    expect(work.root.get_by_role("heading", name=MARKUP)).to_have_count(5)
    expect(work.root.locator("img")).to_have_count(0)
    expect(work.group("No longer").get_by_role("link")).to_have_count(0)
    links = work.root.get_by_role("link").evaluate_all("all => all.map((link) => link.href)")
    assert all(link.startswith(server.url) for link in links)
    for cell in nbformat.reads(work.download("Download a notebook"), 4).cells:
        shown = markdown(cell.source, extensions=["fenced_code"])
        assert "<img" not in shown and 'href="//' not in shown


def test_the_notebook_is_valid_and_runs_as_it_says(work, site, tmp_path):
    passed = "from chapter_code.exercises.q_value import q_value\nprint('passed', q_value.__name__)"
    entries = json.loads(work.root.get_attribute("data-my-work"))["entries"]
    listing = next(entry for entry in entries if "modules" in entry)
    defined = listing["title"].split()[1].strip(",").rpartition(".")[2]
    question = next(entry for entry in entries if "Predict two backups" in entry.get("task", ""))
    work.put(
        {
            EXERCISE: code("broken(", solved=passed),
            listing["name"]: code(f"print('listed', callable({defined}))"),
            "download/dp_student.py": code("print('script', sys.argv)"),
            "named/gone": code("lost("),
            question["name"]: answer("-2.125, -2.16", verdict="right"),
        }
    )
    notebook = json.loads(work.download("Download a notebook"))
    nbformat.validate(notebook)
    cells = nbformat.reads(json.dumps(notebook), 4).cells
    prose = [cell.source for cell in cells if cell.cell_type == "markdown"]
    assert any(re.search(r"(?s)Predict two backups\. Reset.*Right.*-2\.16", p) for p in prose)
    assert all(text in "".join(prose) for text in ("broken(", "lost(", "Not started", "numpy"))
    archive = re.search(r"/course/dp/(\S+\.zip)>", "".join(prose))[1]
    with zipfile.ZipFile(site / archive) as files:
        files.extractall(tmp_path)
    script = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    ran = python(tmp_path, "-c", script, PYTHONPATH="")
    assert ran.stdout == "passed q_value\nlisted True\nscript ['dp_student.py']\n"


def test_it_says_how_safe_the_storage_is(page, server):
    block = "Object.defineProperty(window, 'localStorage', {get() { throw Error() }})"
    for script, words in [
        ("navigator.storage.persisted = async () => true", "has agreed to keep"),
        ("navigator.storage.persisted = async () => false", "Download your work to be safe"),
        (block, "blocks storage"),
    ]:
        server.hook = before_the_list(script)
        page.goto(server.url + "my-work.html")
        expect(page.locator("[data-my-work]")).to_contain_text(words)


def before_the_list(script):
    """Runs a script after the theme's, which throws where storage is blocked."""

    def hook(request):
        is_ours = request.path.endswith("my-work.js")
        return is_ours and reply(
            request, f"{script};".encode() + request.content(), "text/javascript"
        )

    return hook
