"""The world editor, driven through the same replies that the page gets."""

import json
import random
import re
from base64 import urlsafe_b64encode
from itertools import product

import numpy as np
import pytest

from chapter_code.dp import policy_iteration
from chapter_code.workshop.world_editor import WorldEditor
from chapter_code.worlds.grid import grid_mdp
from chapter_code.worlds.layout import parse_layout
from site_build.kit.serve import OPEN_LINK, OPEN_SAVED, WORK, answer
from site_build.kit.state import decode, encode
from tests.books import python
from tests.chapter_code.events import replies

START = encode(WorldEditor())


def after(*events, steps=1, state=START):
    """The reply to the last event, and then to some steps of work."""
    *_, reply = replies(WorldEditor, *events, state=state)
    while steps and "working" in reply:
        reply, steps = answer(WorldEditor, START, reply["state"], WORK, ""), steps - 1
    return reply


def editor(*events, steps=1):
    return decode(WorldEditor, after(*events, steps=steps)["state"])


def test_strokes_keys_and_sizes_change_the_layout_and_its_text():
    assert editor("paint=down 0.1,0.1 0.6,0.1").text == "###G\n.#.P\nS..."
    assert editor("brush=start", "paint=down 0.1,0.1 0.6,0.1").text == "..SG\n.#.P\n...."
    keys = ("ArrowUp", "p", "ArrowRight", "Space", *["ArrowDown"] * 5, "G")
    pressed = editor(*(f"press={key}" for key in keys))
    assert pressed.cells == "PP.G\n.#.P\nSG.."
    assert pressed.status().startswith("Row 2, column 1: goal.")
    assert editor("rows=4", "columns=2").text == "..\n.#\nS.\n.."
    assert "from 1 to 30" in after("rows=31", steps=0)["notice"]


@pytest.mark.parametrize("away", [["example=Bridge"], ["reset"], ["example=Cliff", "reset"]])
def test_a_hand_made_world_outlasts_examples_a_reset_and_a_reload(away):
    saved = after("brush=pit", "paint=down 0.1,0.1", *away)["saved"]
    assert editor(f"{OPEN_SAVED}={saved}").example != "Your own"
    assert editor(f"{OPEN_SAVED}={saved}", "example=Your own").text == "P..G\n.#.P\nS..."


def test_your_own_changes_nothing_until_a_world_is_made():
    assert editor("example=Bridge", "example=Your own").example == "Bridge"


def test_your_own_brings_back_the_settings_too_and_no_link_carries_it():
    made = "paint=down 0.1,0.1", "slip=0.35", "cost=0.5", "gamma=0.7"
    for away in ["reset"], ["example=Cliff", "slip=0.1"]:
        assert editor(*made, *away, "example=Your own").world == editor(*made).world
    assert after(*made, "reset")["link"] == after(":show")["link"]


def test_a_link_of_an_earlier_release_keeps_the_world_that_it_had_set_aside():
    link = "1." + urlsafe_b64encode(b'{"own":"S.G"}').decode()
    assert editor(f"{OPEN_LINK}={link}", "example=Your own").cells == "S.G"


@pytest.mark.parametrize("away", ["reset", "example=Cliff"])
def test_a_world_that_a_later_one_displaces_is_handed_over_to_be_kept(away):
    first = "text=S.G", "slip=0.4"
    reply = after(*first, "reset", "text=G.S", away, steps=0)
    assert decode(WorldEditor, reply["keep"]["state"]).world == editor(*first).world
    assert "keep" not in after(*first, "reset", "example=Your own", "text=G.S", away, steps=0)


@pytest.mark.parametrize("brush", ["start", "wall"])
def test_the_start_is_dragged_and_erases_nothing(brush):
    stroke = [
        "down 0.1,0.9",
        "move 0.1,0.9 0.1,0.5",
        "move 0.1,0.5 0.4,0.5",
        "move 0.4,0.5 0.6,0.5",
    ]
    events = [f"brush={brush}", *(f"paint={part}" for part in stroke)]
    assert editor(*events).cells == "...G\n.#SP\n...."
    assert editor(*events, "paint=move 0.6,0.5 0.9,0.5").cells == "...G\n.#SP\n...."


@pytest.mark.parametrize(
    "text",
    [
        'LAYOUT = """\nS.P\n..G\n"""',
        "rows = '''S.P\n..G'''  # mine",
        '["S.P", "..G"]',
        "desc = (\n    'SFH',\n    'FFG',\n)",
        "[['S', '.', 'P'], ['.', '.', 'G']]",
        '"S.P\\n..G"',
        "“S.P”, “..G”",
        "SFH\nFFG",
        WorldEditor(cells="S.P\n..G", own="SG").summary(),
        "s f h\nf f g",
    ],
)
def test_a_layout_is_read_as_python_or_gymnasium_writes_it(text):
    pasted = editor(f"text={text}")
    assert (pasted.cells, pasted.problem) == ("S.P\n..G", "")


@pytest.mark.parametrize("text", ["S  G\n#  P", "#####\n#S G#\n#####", "S G\n # \nP P"])
def test_spaces_for_floor_are_named_as_the_cause(text):
    assert "type . for floor" in editor(f"text={text}").problem


@pytest.mark.parametrize("action", ["download", "copy"])
def test_nothing_is_taken_away_while_the_text_is_no_world(action):
    reply = after("text=S.G\n.", action, steps=0)
    assert action not in reply and "not a world yet" in reply["notice"]


def test_pasted_text_goes_through_the_scripts_parser():
    pasted = editor("text=\ufeff\r\n s . g \r\n. # p\r\n\r\n")
    assert (pasted.cells, pasted.rows, pasted.columns, pasted.problem) == ("S.G\n.#P", 2, 3, "")
    assert after("text=s g", "copy", steps=0)["copy"] == "SG\n"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("S.G\n..", "Row 2, column 3"),
        ("S<b>G", "Row 1, column 2"),
        ("", "no goal"),
        ("G" * 31, "holds 30 × 30"),
    ],
)
def test_text_that_is_not_a_layout_outlasts_every_other_change(text, problem):
    events = f"text={text}", "example=Cliff", "paint=down 0,0", "rows=5", "slip=0.1"
    reply = after(*events)
    widget = decode(WorldEditor, reply["link"])
    assert (widget.text, widget.cells[0], widget.rows) == (text, "#", 5)
    assert problem in reply["html"] and "<b>" not in reply["html"]
    assert editor(*events, "discard").text == widget.cells


@pytest.mark.parametrize(
    ("events", "words"),
    [
        (["paint=down 0.9,0.1"], "There is no goal"),
        (["text=S#G"], "cannot be reached: walls or pits cut it off. The start is worth −0.40."),
        (["text=S#G", "gamma=1"], "shut in somewhere, and pays for ever"),
        (["cost=-0.1", "gamma=1"], "can earn for ever"),
        (["cost=-0.2"], "never finishing is worth 2.00"),
        (
            ["text=S" + "." * 28 + "G", "gamma=0.8"],
            "−0.20. From there the goal adds almost nothing",
        ),
        (["text=..G"], "Paint a start"),
        (["text=G", "paint=down 0,0"], "no floor"),
        (["text=S#G", "gamma=0.9999"], "Not settled after 5,000 sweeps"),
    ],
)
def test_an_awkward_world_says_what_is_going_on_and_its_work_ends(events, words):
    reply = after(*events, steps=100)
    assert words in reply["status"]
    assert "working" not in reply


def test_the_strip_marks_the_chapters_three_turns_and_outlines_the_cell():
    assert editor(":show", steps=100).found == [267, 297, 385]
    there = decode(
        WorldEditor, after("go_to=297", state=after(":show", steps=100)["state"])["state"]
    )
    assert (there.slip, there.turning_cells()) == (0.297, ((2, 3),))


def test_the_strip_agrees_with_policy_iteration_at_every_thousandth():
    text = "...P\n.P.G\nS..."
    best = [
        policy_iteration(grid_mdp(parse_layout(text), n / 1000, -0.1), 0.8).best for n in range(501)
    ]
    turns = [n for n in range(1, 501) if not (best[n] & best[n - 1]).any(axis=1).all()]
    assert editor(f"text={text}", "cost=0.1", "gamma=0.8", steps=100).found == turns != []


def test_a_stroke_does_no_searching_and_a_large_world_waits_to_be_asked():
    searched = after(":show", steps=100)["state"]
    stroke = decode(WorldEditor, after("paint=down 0,0", state=searched, steps=0)["state"])
    assert (stroke.searched, stroke.found) == (0, [])
    assert editor("example=Rooms", steps=3).searched == 0
    assert 0 < editor("example=Rooms", "search", steps=3).searched < 20


@pytest.mark.parametrize("seed", range(4))
def test_the_download_prints_the_values_on_screen(tmp_path, seed):
    rng = random.Random(seed)
    cells = ["S", "G", *rng.choices("....#P", k=28)]
    rng.shuffle(cells)
    text = "\n".join("".join(cells[n : n + 6]) for n in range(0, 30, 6))
    cost, slip, gamma = rng.randint(-5, 60) / 100, rng.randint(1, 500) / 1000, rng.random()
    if seed == 0:  # The start is worth exactly 0.125, which must round the same way in both.
        text, cost, slip, gamma = "S...G", 0, 0, 0.5
    events = f"text={text}", f"cost={cost}", f"slip={slip}", f"gamma={gamma}"
    file = after(*events, "download", steps=0)["download"]
    (tmp_path / file["name"]).write_text(file["text"], encoding="utf-8")
    printed = python(tmp_path, file["name"]).stdout.rpartition("Values")[2]
    drawn = re.search(r'class="tb-values">(.*?)</g>', after(*events)["html"].split("tb-board")[1])
    on_screen = re.findall(r">(−?\d+\.\d\d)<", drawn[1])
    assert re.findall(r"−?\d+\.\d\d", printed.replace("-", "−")) == on_screen != []
    data = json.loads(python(tmp_path, file["name"], "--json").stdout.splitlines()[-1])[-1]
    exact = policy_iteration(grid_mdp(parse_layout(text), slip, -cost), gamma).values
    assert np.allclose([v for row in data["values"] for v in row if v is not None], exact)


def test_a_world_with_no_goal_is_not_downloaded():
    assert "needs a goal" in after("paint=down 0.9,0.1", "download", steps=0)["notice"]


def test_a_link_holds_the_world_but_not_the_tools_and_a_ragged_one_is_refused():
    assert after("brush=pit", "press=ArrowDown", steps=3)["link"] == after(":show")["link"]
    link = after("example=Rooms", "cost=0.5")["link"]
    assert editor(f"{OPEN_LINK}={link}").world == editor("example=Rooms", "cost=0.5").world
    for name, field in product((OPEN_LINK, OPEN_SAVED), ("cells", "own")):
        ragged = encode(WorldEditor(**{field: "S.G\n."}))
        assert "could not be used" in after(f"{name}={ragged}", steps=0)["notice"]
