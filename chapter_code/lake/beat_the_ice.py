"""The reader's own policy on the frozen lake: its exact odds, one episode, and a run of many."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from chapter_code.common.grid_view import grid_view
from chapter_code.common.pacing import quickening
from chapter_code.lake.lake_view import (
    Odds,
    cell_notes,
    lake_table,
    odds_bars,
    percent,
    run_plot,
    walker,
)
from chapter_code.worlds.lake import LAKE_LAYOUT, LAKE_MOVES, frozen_lake
from chapter_code.worlds.lake_odds import (
    LAKE_EPISODES,
    LAKE_START,
    LAKE_STEP_LIMIT,
    chance_within,
    crossings,
    holes_in_reach,
    lake_plan,
    lake_states,
    play_episode,
    run_seeds,
    sinking_lake,
    standard_error,
)
from chapter_code.worlds.rows import MARKS, MOVES, Cell
from site_build.kit import (
    Again,
    Attributes,
    Choice,
    Html,
    Integer,
    Key,
    Refusal,
    Step,
    Text,
    Widget,
    action,
    clickable,
    counted,
    keys,
    tag,
)

Plan = tuple[int, ...]

ICE = lake_states("S.")
CLOCKWISE = tuple(MOVES)
KEY_MOVES = {"w": "up", "a": "left", "s": "down", "d": "right"}
# A run is played a batch to a frame, so that the reader sees its share settle.
BATCH = 100
BATCHES = LAKE_EPISODES // BATCH
MOST_PLAYS = 1_000_000


def digits(plan: Iterable[int]) -> str:
    return "".join(map(str, plan))


@lru_cache(maxsize=64)
def odds_of(plan: Plan) -> Odds:
    return Odds(chance_within(frozen_lake(), plan), chance_within(sinking_lake(), plan))


@lru_cache(maxsize=8 * BATCHES)
def batch_wins(plan: Plan, run: int, batch: int) -> int:
    return sum(crossings(plan, run_seeds(run)[batch * BATCH : (batch + 1) * BATCH]))


class BeatTheIce(Widget):
    title = "Beat the ice"
    stylesheets = ("../common/grid_view.css", "beat_the_ice.css")
    remembered = True

    arrows = Text(digits(lake_plan(slip=0)), 16, pattern="[0-3]{16}")
    latest = Choice("odds", dict.fromkeys(("odds", "turn", "episode", "run"), ""))
    cell = Integer(LAKE_START, 0, max(ICE))  # whose arrow was turned last
    episode = Integer(0, 0, MOST_PLAYS)
    step = Integer(0, 0, LAKE_STEP_LIMIT)
    runs = Integer(0, 0, MOST_PLAYS)
    batches = Integer(0, 0, BATCHES)

    @property
    def plan(self) -> Plan:
        return tuple(map(int, self.arrows))

    @property
    def path(self) -> list[int]:
        return play_episode(self.plan, seed=max(self.episode - 1, 0))

    @property
    def walking(self) -> bool:
        return self.latest == "episode" and self.step < len(self.path) - 1

    @property
    def wins(self) -> list[int]:
        """In each batch of the current run."""
        return [batch_wins(self.plan, self.runs, batch) for batch in range(self.batches)]

    @action()
    def turn(self, cell: int) -> None:
        self.check_cell(cell)
        following = CLOCKWISE.index(LAKE_MOVES[self.plan[cell]]) + 1
        self.point(cell, CLOCKWISE[following % len(CLOCKWISE)])

    @action()
    def steer(self, key: Key) -> None:
        if key.argument:
            self.point(int(key.argument), KEY_MOVES[key.name.lower()])

    @action("Play one", primary=True, runs=True)
    def play(self) -> Again | None:
        """Slowly at first, then faster, since a careful walker can take a long time."""
        if self.walking:
            self.step += 1
        else:
            self.latest, self.episode, self.step = "episode", self.episode % MOST_PLAYS + 1, 0
        return quickening(self.step, 0.5, ratio=0.93, least=0.1) if self.walking else None

    @action(f"Run {LAKE_EPISODES:,}", runs=True)
    def run(self) -> Again | None:
        if self.batches in (0, BATCHES):
            self.runs, self.batches = self.runs % MOST_PLAYS + 1, 0
        self.latest, self.batches = "run", self.batches + 1
        return Again(0.05) if self.batches < BATCHES else None

    @action("Optimal arrows")
    def optimise(self) -> None:
        self.adopt(lake_plan())

    def point(self, cell: int, move: str) -> None:
        self.check_cell(cell)
        self.adopt((*self.plan[:cell], LAKE_MOVES.index(move), *self.plan[cell + 1 :]))
        self.latest, self.cell = "turn", cell

    def adopt(self, plan: Plan) -> None:
        """Episodes played under other arrows no longer count."""
        self.arrows, self.latest = digits(plan), "odds"
        self.step = self.runs = self.batches = 0

    def check_cell(self, cell: int) -> None:
        if cell not in ICE:
            raise Refusal(f"Cell {cell} has no arrow.")

    def validate(self) -> None:
        self.check_cell(self.cell)
        if self.step >= len(self.path):
            raise Refusal("The episode is over before that step.")
        if bool(self.runs) != bool(self.batches) or (self.latest == "run" and not self.runs):
            raise Refusal("The run has not begun.")

    def summary(self) -> str:
        symbols = "".join(LAKE_LAYOUT.rows).replace("P", "H")
        marks = [MARKS[LAKE_MOVES[a]] if s in ICE else symbols[s] for s, a in enumerate(self.plan)]
        width = LAKE_LAYOUT.width
        return "\n".join(" ".join(marks[n : n + width]) for n in range(0, len(marks), width))

    def disabled(self) -> Collection[str]:
        return ["optimise"] if self.plan == lake_plan() else []

    def likely(self) -> Iterable[Sequence[Step]]:
        yield ["optimise", "run"]
        yield ["optimise", "play"]

    def view(self) -> Html:
        odds = odds_of(self.plan)
        rivals = {"Optimal policy": lake_plan(), "Shortest path": lake_plan(slip=0)}
        bars = odds_bars({"Your arrows": odds} | {n: odds_of(p) for n, p in rivals.items()})
        plot = run_plot(odds.goal[LAKE_START], self.wins, BATCH)
        played = self.batches * BATCH
        tally = f"{sum(self.wins):,} of {played:,} crossed" if played else ""
        parts = (
            tag("div", self.lake(odds), lake_table(self.plan, odds)),
            tag("div", self.control("play"), tag("span", self.progress()), class_="tb-ice-play"),
            tag("div", bars, plot, class_="tb-ice-odds"),
            tag("div", self.control("run"), tag("span", tally), class_="tb-ice-play"),
        )
        return tag("div", parts, class_="tb-ice")

    def lake(self, odds: Odds) -> Html:
        def button(cell: Cell) -> Attributes | None:
            s = LAKE_LAYOUT.state[cell]
            label = f"Cell {s}: {LAKE_MOVES[self.plan[s]]}"
            return clickable(self.turn, s, label=label) if s in ICE else None

        walked = self.path[: self.step + 1] if self.latest == "episode" else []
        return grid_view(
            LAKE_LAYOUT,
            "The lake. Enter turns a cell's arrow, and W, A, S or D points it.",
            tag("g", cell_notes(self.plan, odds), walker(walked), aria_hidden=True),
            keys(self.steer, *KEY_MOVES, *map(str.upper, KEY_MOVES)) | {"tabindex": None},
            values=odds.goal,
            show_values=False,
            arrows={LAKE_LAYOUT.cells[s]: (LAKE_MOVES[self.plan[s]],) for s in ICE},
            payoffs={"G": "goal", "P": "hole"},
            each_cell=button,
        )

    def progress(self) -> str:
        if self.latest != "episode":
            return ""
        if self.walking:
            return f"Step {self.step}"
        endings = {"G": "Across", "P": "In a hole"}
        ending = endings.get(LAKE_LAYOUT[LAKE_LAYOUT.cells[self.path[-1]]], "Out of time")
        return f"{ending} after {counted(self.step, 'step')}"

    def status(self) -> str:
        chance = odds_of(self.plan).goal[LAKE_START]
        if self.latest == "episode":
            return f"Episode {self.episode}. {self.progress()}. {self.last_move()}".strip()
        if self.latest == "run":
            played = self.batches * BATCH
            error = standard_error(chance, played)
            return (
                f"Run {self.runs}: {percent(sum(self.wins) / played)} crossed, against an exact "
                f"{percent(chance)}. The standard error is {100 * error:.2f} points."
            )
        verdict = f"Your chance is {percent(chance)}{comparison(chance)}."
        if self.latest == "turn":
            return f"{self.last_turn()} {verdict}"
        return f"{verdict} Press a cell to turn its arrow."

    def last_move(self) -> str:
        if not self.step:
            return ""
        here, there = self.path[self.step - 1 : self.step + 1]
        result = "stayed put" if here == there else f"slid to cell {there}"
        return f"The walker aimed {LAKE_MOVES[self.plan[here]]} from cell {here} and {result}."

    def last_turn(self) -> str:
        move = self.plan[self.cell]
        holes = " or ".join(map(str, sorted(holes_in_reach(self.cell, move))))
        risk = f"can slide into hole {holes}" if holes else "risks no hole"
        return f"Cell {self.cell} points {LAKE_MOVES[move]}, and {risk}."


def comparison(chance: float) -> str:
    lead = chance - odds_of(lake_plan()).goal[LAKE_START]
    if abs(lead) < 1e-12:
        return ", level with the optimal policy"
    return ", which beats the optimal policy" if lead > 0 else ""
