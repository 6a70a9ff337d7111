"""What the world editor shows and says: the map, the brushes and the strip of turns."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

from chapter_code.common.grid_view import KINDS, arrows_of, grid_table, grid_view, ring
from chapter_code.worlds.grid import GOAL_REWARD
from chapter_code.worlds.layout import Layout
from chapter_code.worlds.rows import Cell
from chapter_code.worlds.turns import LAST_THOUSANDTH, PER_SLIP
from chapter_code.worlds.workshop import Plan, World, plan_for
from site_build.kit import Attributes, Html, counted, fixed, join, tag

BRUSHES = {KINDS[symbol]: symbol for symbol in "#PGS."}
MOST_TURNS_NAMED = 6


@lru_cache(maxsize=4)
def world_map(world: World, hasty: bool, outlined: tuple[Cell, ...]) -> Html:
    layout, plan = world.layout, plan_for(world, hasty)
    label = "The world. The table that follows gives its values and best moves."
    if plan is None:
        return grid_view(layout, label)
    return grid_view(
        layout,
        label,
        beneath=[ring(4, cell) for cell in outlined],
        values=plan.values,
        arrows=arrows_of(layout, plan.best),
        scale=max(1.0, float(abs(plan.values).max())),
        route=plan.settled,
    )


@lru_cache(maxsize=4)
def world_table(world: World) -> Html:
    plan = plan_for(world, False)
    return grid_table(
        world.layout, plan and plan.values, plan and arrows_of(world.layout, plan.best)
    )


def cursor_mark(layout: Layout, cell: Cell) -> Html:
    height, width = 100 / layout.height, 100 / layout.width
    place = f"top:{cell[0] * height:.3f}%;left:{cell[1] * width:.3f}%"
    return tag("div", class_="tb-cursor", style=f"{place};height:{height:.3f}%;width:{width:.3f}%")


@lru_cache(maxsize=8)
def brush_palette(chosen: str) -> Html:
    def brush(name: str, symbol: str) -> Html:
        radio: Attributes = {"type": "radio", "name": "tb-brush", "data_field": "brush"}
        picture = symbol if symbol == "S" else grid_view(Layout((symbol,)), name, payoffs={})
        swatch = tag("i", picture, aria_hidden=True)
        box = tag("input", radio, value=name, checked=name == chosen)
        return tag("label", box, tag("span", swatch, name.capitalize()))

    brushes = tag("div", (brush(*pair) for pair in BRUSHES.items()))
    return tag("fieldset", tag("legend", "Paint"), brushes, class_="tb-field tb-segments")


def turn_strip(turns: Sequence[int], searched: int, slip: int) -> Html:
    """A band for each policy along the slip axis, as far as the search has gone."""
    bands = (
        tag(
            "rect",
            x=low,
            width=high - low,
            height=10,
            class_="tb-now" * (low <= slip < high) or None,
        )
        for low, high in pairwise([0, *turns, searched + (searched == LAST_THOUSANDTH)])
    )
    marks = tag("path", d="".join(f"M{turn} -3v16" for turn in turns))
    box = f"0 0 {LAST_THOUSANDTH} 10"
    kind = "tb-strip tb-crowded" if len(turns) > 5 * MOST_TURNS_NAMED else "tb-strip"
    strip = tag("svg", tag("g", bands), marks, viewBox=box, preserveAspectRatio="none")
    return tag("div", strip, class_=kind, aria_hidden=True)


def turn_buttons(turns: Sequence[int], slip: int, wire: Callable[[int], Attributes]) -> Html:
    """The turns nearest to the slip, each as a button that goes there."""
    if not turns:
        return tag("span", "The best policy is the same at every slip.")
    nearest = sorted(sorted(turns, key=lambda turn: abs(turn - slip))[:MOST_TURNS_NAMED])
    lead = "at" if len(nearest) == len(turns) else f"{len(turns)} times. Nearest:"
    buttons = (
        tag("button", wire(n), fixed(n / PER_SLIP, 3), type="button", aria_pressed=n == slip)
        for n in nearest
    )
    return join(tag("span", f"The best policy changes {lead}"), buttons)


def describe_cell(world: World, plan: Plan | None, cell: Cell) -> str:
    layout = world.layout
    words = [f"Row {cell[0]}, column {cell[1]}: {KINDS[layout[cell]]}"]
    if plan and layout[cell] in ".S":
        moves = " or ".join(arrows_of(layout, plan.best)[cell])
        words.append(f"worth {fixed(plan.values[layout.state[cell]])}, best {moves}")
    return ", ".join(words) + "."


@lru_cache(maxsize=4)
def describe_world(world: World, hasty: bool) -> str:
    layout, plan = world.layout, plan_for(world, hasty)
    if not layout.find(".S"):
        return "There is no floor to stand on. Paint some."
    words = []
    if not layout.find("G"):
        words.append("There is no goal, so the goal cannot be reached. Paint one.")
    elif not layout.goal_is_reachable():
        words.append("The goal cannot be reached: walls or pits cut it off.")
    if plan is None:
        cause = "can earn" if world.step_reward > 0 else "is shut in somewhere, and pays"
        words.append(f"At discount 1 there are no values: the robot {cause} for ever.")
        return " ".join([*words, "Lower the discount."])
    if not plan.settled:
        slow = f"Not settled after {counted(plan.sweeps, 'sweep')}, so the values are rough."
        return " ".join([*words, "Still solving…" if hasty else slow])
    if 0 < GOAL_REWARD * (1 - world.gamma) < world.step_reward - 1e-12:
        forever = fixed(world.step_reward / (1 - world.gamma))
        words.append(f"Moves pay, so never finishing is worth {forever}: more than the goal.")
    if start := layout.start:
        worth = fixed(plan.values[layout.state[start]])
        words.append(f"The start is worth {worth}.")
        if layout.goal_is_reachable() and _is_like_wandering(world, worth):
            words.append("From there the goal adds almost nothing at this discount.")
    else:
        words.append("Paint a start to see the best route.")
    return " ".join(words)


def _is_like_wandering(world: World, worth: str) -> bool:
    """Whether a value, as shown, is that of paying the step cost for ever."""
    if world.gamma == 1 or world.step_reward > 0:
        return False
    return worth == fixed(world.step_reward / (1 - world.gamma))
