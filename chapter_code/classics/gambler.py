"""The gambler's problem for any coin: the chance of winning, and every best stake."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from chapter_code.dp.evaluation import solve_policy
from chapter_code.worlds.gambler import (
    FAIR_HEADS,
    GAMBLER_COINS,
    GAMBLER_GOAL,
    GAMBLER_HEADS,
    KIND_HEADS,
    gambler_mdp,
)
from chapter_code.worlds.gambler_ties import best_stakes, bold_stakes, timid_stakes
from site_build.kit import (
    Axis,
    Html,
    Plot,
    Slider,
    Stops,
    Stroke,
    Widget,
    action,
    fixed,
    join,
    legend,
    pad,
    readouts,
    spoken,
    table,
    tag,
)

CAPITALS = range(1, GAMBLER_GOAL)
CAPITAL = Axis("Capital", 0, GAMBLER_GOAL)
CHANCES = Plot(CAPITAL, Axis("Chance of winning", 0, 1), width=340, height=240)
STAKES = CHANCES._replace(y=Axis("Best stakes", 0, GAMBLER_GOAL // 2))
TABLE_CAPITALS = range(5, GAMBLER_GOAL, 5)


class Game(NamedTuple):
    """For each capital. The better of bold and timid play is optimal, as `best_stakes` proves."""

    bold: list[float]
    timid: list[float]
    stakes: dict[int, list[int]]

    def chance(self, capital: int) -> float:
        return max(self.bold[capital], self.timid[capital])


@lru_cache(maxsize=128)
def game(heads: float) -> Game:
    mdp = gambler_mdp(heads)
    bold, timid = (solve_policy(mdp, plan, 1).tolist() for plan in (bold_stakes(), timid_stakes()))
    return Game(bold, timid, best_stakes(heads))


class Gambler(Widget):
    title = "The gambler"
    stylesheets = ("gambler.css",)

    heads = Slider(GAMBLER_HEADS, GAMBLER_COINS[0], GAMBLER_COINS[-1], label="Chance of heads")
    capital = Stops(64, CAPITALS, label="Capital")

    @action("Bad coin")
    def use_bad_coin(self) -> None:
        self.heads = GAMBLER_HEADS

    @action("Fair coin")
    def use_fair_coin(self) -> None:
        self.heads = FAIR_HEADS

    @action("Good coin")
    def use_good_coin(self) -> None:
        self.heads = KIND_HEADS

    @action()
    def pick(self, stroke: Stroke) -> None:
        capital, _ = CHANCES.under(stroke.points[-1])
        self.capital = min(max(round(capital), CAPITALS[0]), CAPITALS[-1])

    def hidden(self) -> Collection[str]:
        return ["reset"]  # There are only settings here, and no progress to restart.

    def view(self) -> Html:
        now, s = game(self.heads), self.capital
        chances = CHANCES.draw(
            "The chance of winning from each capital, by bold play and by timid play",
            pad(self.pick),
            CHANCES.rule(x=s),
            chance_lines(self.heads),
            CHANCES.dots([(s, now.timid[s])], 2, size=9),
            CHANCES.dots([(s, now.bold[s])], 1, size=9),
        )
        stakes = STAKES.draw(
            "Every best stake for each capital",
            pad(self.pick),
            stake_marks(now.stakes, 3.4),
            STAKES.rule(x=s),
            tag("g", stake_marks({s: now.stakes[s]}, 8), class_="tb-gambler-picked"),
        )
        numbers = {"Bold wins": chance_text(now.bold[s]), "Timid wins": chance_text(now.timid[s])}
        left = chances, legend(["Bold play", "Timid play"])
        right = stakes, tag("div", "One dot for each best stake", class_="tb-legend")
        return join(
            readouts(numbers | {"Best stakes": listed(now.stakes[s], ", ")}),
            tag("div", tag("div", left), tag("div", right), class_="tb-columns tb-gambler"),
            game_table(self.heads),
        )

    def status(self) -> str:
        now, s = game(self.heads), self.capital
        best = listed(now.stakes[s], " or ")
        if len(spans(now.stakes[s])) < len(now.stakes[s]):
            best = f"anything from {best}"
        chance = chance_text(now.chance(s))
        return f"At {s}, stake {best}. The chance of winning is {chance}."


@lru_cache(maxsize=8)
def chance_lines(heads: float) -> Html:
    now = game(heads)
    lines = ([(s, chances[s]) for s in CAPITALS] for chances in (now.bold, now.timid))
    return join(CHANCES.line(points, series) for series, points in enumerate(lines, 1))


@lru_cache(maxsize=8)
def game_table(heads: float) -> Html:
    now = game(heads)
    rows = (
        [str(s), chance_text(now.bold[s]), chance_text(now.timid[s]), listed(now.stakes[s], ", ")]
        for s in TABLE_CAPITALS
    )
    caption = "Every fifth capital. The Capital slider gives the others."
    return spoken(table(caption, ["Capital", "Bold play", "Timid play", "Best stakes"], rows))


def stake_marks(stakes: dict[int, list[int]], size: float) -> Html:
    """A dot for each stake. An unbroken range is one bar, since a fair coin ties thousands."""
    strokes = []
    for capital, tied in stakes.items():
        for low, high in spans(tied):
            (x, bottom), (_, top) = STAKES.place((capital, low)), STAKES.place((capital, high))
            strokes.append(f"M{x:.1f} {bottom:.1f}V{top:.1f}")
    return tag("path", d="".join(strokes), stroke_width=size, class_="tb-dots tb-series-3")


def spans(stakes: Sequence[int]) -> list[tuple[int, int]]:
    """More than three stakes with no gap as one (lowest, highest), or else each by itself."""
    if 3 < len(stakes) == stakes[-1] - stakes[0] + 1:
        return [(stakes[0], stakes[-1])]
    return [(stake, stake) for stake in stakes]


def listed(stakes: Sequence[int], last_gap: str) -> str:
    *others, last = (str(a) if a == b else f"{a} to {b}" for a, b in spans(stakes))
    return f"{', '.join(others)}{last_gap}{last}" if others else last


def chance_text(chance: float) -> str:
    """Never a rounded 0 or 1, since neither winning nor losing is ever certain."""
    if chance < 0.0001:
        return "< 0.0001"
    return "> 0.9999" if chance > 0.9999 else fixed(chance, 4)
