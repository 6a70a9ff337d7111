import re
from xml.etree import ElementTree

import pytest

from chapter_code.lake.beat_the_ice import BeatTheIce
from site_build.kit.serve import OPEN_LINK, answer
from site_build.kit.state import encode
from tests.chapter_code.events import after, replies

START = encode(BeatTheIce())


def rows(widget):
    tables = "".join(re.findall(r"<table.*?</table>", widget.view()))
    view = ElementTree.fromstring(f"<div>{tables}</div>")
    return {row[0].text: [cell.text for cell in row[1:]] for row in view.findall(".//tbody/tr")}


def test_the_first_view_has_the_chapters_odds():
    shown = rows(BeatTheIce())
    assert shown["Your arrows"] == shown["Shortest path"] == ["4.48%", "95.52%", "0.00%"]
    assert shown["Optimal policy"] == ["72.98%", "20.54%", "6.48%"]
    assert shown["6"] == ["down", "11%", "5, 7"]


def test_a_click_turns_an_arrow_clockwise_and_a_key_points_it():
    moves = [rows(after(BeatTheIce, *["turn=9"] * n))["9"][0] for n in range(1, 5)]
    assert moves == ["left", "up", "right", "down"]
    assert (
        after(BeatTheIce, "steer=D 9")
        .status()
        .startswith("Cell 9 points right, and can slide into hole 5.")
    )
    assert after(BeatTheIce, "steer=w").arrows == BeatTheIce().arrows


def test_the_optimum_can_be_matched_and_beaten():
    assert "72.98%, level with" in after(BeatTheIce, "optimise", "steer=d 6").status()
    assert "74.02%, which beats" in after(BeatTheIce, "optimise", "turn=2").status()


def test_runs_repeat_the_chapters_table_and_end_by_themselves():
    _, *run = replies(BeatTheIce, "optimise", *["run"] * 40)
    assert [n for n, reply in enumerate(run, 1) if "again" not in reply] == [20, 40]
    assert run[19]["status"].startswith("Run 1: 74.15% crossed, against an exact 72.98%.")
    assert run[39]["status"].startswith("Run 2: 72.70% crossed")


@pytest.mark.parametrize(
    ("events", "ending"),
    [
        ([], "In a hole after"),
        (["optimise"], "Across after"),
        ([f"steer=w {cell}" for cell in range(4)], "Out of time after 100 steps"),
    ],
)
def test_an_episode_plays_to_its_end_and_the_next_is_new(events, ending):
    played = replies(BeatTheIce, *events, *["play"] * 102)
    last = next(r for r in played if r["status"].startswith("Episode") and "again" not in r)
    assert last["status"].startswith(f"Episode 1. {ending}")
    assert next(played)["status"] == "Episode 2. Step 0."


def test_turning_an_arrow_forgets_what_was_played():
    widget = after(BeatTheIce, "run", "play", "play", "turn=0")
    assert "crossed</span>" not in widget.view() and "tb-ice-walker" not in widget.view()


@pytest.mark.parametrize(
    "fields", [{"cell": 5}, {"step": 100, "latest": "episode"}, {"latest": "run"}, {"batches": 3}]
)
def test_a_link_that_does_not_fit_together_gives_the_defaults(fields):
    reply = answer(BeatTheIce, START, START, OPEN_LINK, encode(BeatTheIce(**fields)))
    assert reply["state"] == START and "could not be used" in reply["notice"]
