import base64
import json
import subprocess
import sys

import pytest

from site_build.kit.html import tag
from site_build.kit.serve import OPEN_LINK, SHOW, answer
from site_build.kit.state import decode, encode
from tests.site_build.widgets.sample.widgets.sketch_pad import SketchPad

START = encode(SketchPad(count=2))


def send(name, value="", kind=SketchPad, **fields):
    return answer(kind, START, encode(kind(**fields)), name, value)


def after(*event, **fields):
    return decode(SketchPad, send(*event, **fields)["state"])


def link(text):
    return "1." + base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")


def test_arguments_arrive_as_their_annotated_types():
    assert after("fill", "2").cells == "..#" + "." * 13
    assert after("paint", "down 0,0 1,0").cells == "####" + "." * 12
    assert after("press", "x 7").note == "x on 7"


def test_effects():
    assert send("run", count=6)["again"] == 0.01
    assert "again" not in send("run", count=7)
    assert send("copy", mode="write", note="γ")["copy"] == "γ"
    assert send("save", mode="write", note="γ")["download"] == {"name": "note.txt", "text": "γ"}


def test_reset_keeps_the_settings_and_returns_to_the_pages_start():
    widget = after("reset", count=9, level=0.1)
    assert (widget.count, widget.level) == (2, 0.1)


def test_hidden_and_disabled_controls_do_nothing():
    assert after("add", locked=True).count == 0
    assert after("note", "text").note == ""
    assert 'data-field="note"' not in send(SHOW)["html"]


@pytest.mark.parametrize(
    ("value", "notice"),
    [("13", "That goal is unlucky."), ("", "Goal must be a whole number from 1 to 1000.")],
)
def test_a_refusal_keeps_the_state(value, notice):
    assert send("goal", value) == send(SHOW) | {"notice": notice}


def test_a_control_placed_in_the_view_leaves_the_panel():
    class Placed(SketchPad):
        def view(self):
            return tag("nav", self.control("mode"), self.control("add"))

    inside, _, outside = send(SHOW, kind=Placed)["html"].partition("</nav>")
    for mark in ('data-field="mode"', 'data-action="add"'):
        assert mark in inside and mark not in outside


def test_markup_in_a_valid_link_stays_text():
    html = send(OPEN_LINK, link(json.dumps({"mode": "write", "note": "</textarea><img>"})))["html"]
    assert "<img" not in html and html.count("&lt;/textarea&gt;&lt;img&gt;") == 2


@pytest.mark.parametrize(
    "bad",
    [
        *(link(text) for text in ('{"level":2}', '{"level":NaN}', '{"goal":13}', '{"<b>":1}')),
        *(link(text) for text in ("[]", "[" * 9000, '{"mode":"<b>"}', "{" + " " * 20_000 + "}")),
        "2." + START[2:],
        "<b>bold</b>",
        "1.é",
    ],
    ids=lambda bad: bad[:24],
)
def test_a_bad_link_gives_the_defaults_and_a_notice(bad):
    reply = send(OPEN_LINK, bad, count=5)
    assert reply["state"] == START
    assert "could not be used" in reply["notice"] and "<" not in reply["notice"]


def test_a_link_cut_short_anywhere_is_noticed():
    assert "notice" not in send(OPEN_LINK, START)
    assert all("notice" in send(OPEN_LINK, START[:end]) for end in range(len(START)))


def test_the_kit_imports_nothing_heavy():
    script = "import sys, site_build.kit.serve, site_build.kit.plot; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-S", "-c", script], encoding="utf-8")
    assert not {"numpy", "inspect", "html", "urllib", "logging"} & set(loaded.split())
