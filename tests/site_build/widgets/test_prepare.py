import gzip
import json

import pytest

from site_build.errors import BookError
from site_build.kit.serve import respond
from site_build.widgets import recorder
from site_build.widgets.markup import widget_html
from site_build.widgets.page import widget_page
from site_build.widgets.prepare import prepare_widget
from tests.books import REPOSITORY
from tests.site_build.widgets.sample.widgets.sketch_pad import SketchPad

BOOK = "tests.site_build.widgets.sample"


@pytest.fixture(scope="module")
def prepared():
    return prepare_widget(BOOK, "sketch-pad", {"goal": "5"})


def follow(prepared, *keys):
    reply, replies = prepared["first"], json.loads(prepared["replies"])["replies"]
    for key in keys:
        reply = replies[reply["state"]][key]
    return reply


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("scetch-pad", {}, "did you mean `sketch-pad`?"),
        ("../pad", {}, "there is no widget"),
        ("sketch-pad", {"levl": "1"}, "did you mean `level`?"),
        ("sketch-pad", {"zzz": "1"}, "the choices are cells, count"),
        ("sketch-pad", {"level": "high"}, "Level must be a number from 0 to 1."),
        ("sketch-pad", {"mode": "right"}, "did you mean `write`?"),
        ("sketch-pad", {"goal": "13"}, "That goal is unlucky."),
    ],
)
def test_an_authors_mistake_is_explained(name, options, message):
    with pytest.raises(BookError) as caught:
        prepare_widget(BOOK, name, options)
    assert message in str(caught.value)


def test_buttons_choices_runs_and_likely_paths_are_recorded(prepared):
    assert follow(prepared, "add=", "add=")["status"].startswith("Count 2,")
    assert follow(prepared, "level=0.25", "add=")["status"].startswith("Count 1, level 0.25")
    assert follow(prepared, "fill=0")["status"].endswith("filled 1.")
    assert follow(prepared, "unit=km")["state"] != prepared["first"]["state"]
    assert "again" in follow(prepared, *["run="] * 4)
    assert "again" not in follow(prepared, *["run="] * 5)


def test_an_endless_recording_stops_at_the_budget(monkeypatch):
    monkeypatch.setattr(recorder, "MOST_BYTES_GZIPPED", 5000)
    prepared = prepare_widget(BOOK, "sketch-pad", {"goal": "1000"})
    assert 2500 < len(gzip.compress(prepared["replies"].encode())) <= 5000
    assert follow(prepared, "add=")["status"].startswith("Count 1,")


def test_probes_use_every_control_even_those_hidden_at_first(prepared):
    requests = [request for _, request, _ in prepared["probes"]]
    assert {json.loads(r)["name"] for r in requests} >= {*SketchPad.actions, "note", "tolerance"}
    assert not any("notice" in json.loads(respond(request)) for request in requests)


def test_the_markup_holds_the_first_view_and_the_widgets_css(prepared):
    html = widget_html("sketch-pad", prepared, element_id="w", replies_url="r", page_url="p")
    assert prepared["first"]["html"] in html
    assert "<style>.tb-sketch rect" in html
    page = widget_page(
        title="A <b>", widget=html, head="", textbook="", back_url="../", back_label="Book"
    )
    assert html in page and "<title>A &lt;b&gt;</title>" in page


def test_the_guides_example_works(tmp_path, monkeypatch):
    guide = (REPOSITORY / "docs/guide/widgets.md").read_text("utf-8")
    folder = tmp_path / "guide_book/widgets"
    folder.mkdir(parents=True)
    (folder / "coin_tosses.py").write_text(guide.split("```python")[1].split("```")[0], "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    prepared = prepare_widget("guide_book", "coin-tosses", {"heads": "0.7"})
    assert follow(prepared, "toss=", "toss=")["status"] == "All heads in 2 throws: 49.00%."
