"""The lab's microscope: one state's backup term by term, and the table of every Q."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from chapter_code.common.working import DECIMALS, added, badge, q_decimals, short, sourced
from chapter_code.dp.backup import backup, best_actions
from chapter_code.dp.explain import Backup, Term, explain_backup
from chapter_code.dp.model import Floats
from chapter_code.lab.run import Moment, Run
from chapter_code.worlds.rows import MOVES
from site_build.kit import Child, Html, fixed, join, tag

NAMES = tuple(MOVES)
GLYPHS = dict(zip(NAMES, "←↑→↓", strict=True))
# A neighbour's colour depends on its direction, so colours hold still from cell to cell.
SERIES = {step: series for series, step in enumerate(MOVES.values(), 1)}
OWN_SERIES = 6
WEIGHT = tag("abbr", "π", title="Weight")


class Slide(NamedTuple):
    """What is under the microscope. `kind` is Executed, Preview, Improvement or Terminal."""

    kind: str
    backup: Backup
    colours: dict[int, int]  # the series of the state itself, and of each successor


def slide_of(run: Run, moment: Moment, selected: int | None) -> Slide:
    """The selected state or, with none, the one that the latest step touched."""
    latest = moment.executed[-1] if moment.executed else None
    followed = latest.state if latest else (moment.switched or run.order)[0]
    state = followed if selected is None else selected
    if latest and latest.state == state:
        kind, step = "Executed", latest
    else:
        step = explain_backup(run.mdp, moment.reads, run.gamma, state, moment.policy)
        kind = "Preview" if moment.replaced is None else "Improvement"
    row, column = run.layout.cells[state]
    colours = {state: OWN_SERIES}
    for terms in step.terms.values():
        for term in terms:
            r, c = run.layout.cells[term.outcome.successor]
            colours[term.outcome.successor] = SERIES.get((r - row, c - column), OWN_SERIES)
    return Slide(kind if state in run.order else "Terminal", step, colours)


def microscope(run: Run, moment: Moment, slide: Slide) -> Html:
    kind, step, _ = slide
    stale = moment.mid_sweep and not run.in_place
    note = {
        "Executed": f"What sweep {moment.sweep} just did here.",
        "Preview": f"A trial backup, from {'the sweep before' if stale else 'the values on show'}.",
        "Improvement": "The action is chosen. No value changes.",
        "Terminal": "The episode ends here.",
    }[kind]
    weights = None if moment.policy is None else moment.policy[step.state]
    compares = weights is None or kind == "Improvement"
    decimals = q_decimals(list(step.q.values())) if compares else DECIMALS
    if decimals > DECIMALS:
        note = "A near tie: Q gets extra digits."
    heading = tag(
        "div",
        tag("strong", "State ", badge(step.state, OWN_SERIES)),
        tag("span", kind, class_=f"tb-kind tb-{kind.lower()}"),
        tag("span", note, class_="tb-aside"),
        class_="tb-slide-heading",
    )
    if kind == "Terminal":
        text = "Nothing follows a terminal state. Its value stays at 0, and sweeps pass it by."
        return join(heading, tag("div", text, class_="tb-verdict"))
    if kind == "Improvement":
        verdict = _choice(step, moment)
    else:
        verdict = _new_value(slide, weights, decimals)
    return join(heading, _lookahead(slide, run.gamma, weights, decimals), verdict)


def q_table(run: Run, moment: Moment, executed: Mapping[int, Backup] | None) -> Html:
    """Q as each state's last backup found it or, with no `executed`, from the present values."""
    if executed is None:
        caption = "Q from the values on show now."
        q = backup(run.mdp, moment.values, run.gamma)
        known = {state: q[state].tolist() for state in run.order}
    else:
        caption = "Q as each state's last backup found it."
        known = {state: list(step.q.values()) for state, step in executed.items()}

    head = tag("tr", (tag("th", name, scope="col") for name in ("State", *NAMES)))
    rows = (tag("tr", tag("th", s, scope="row"), _q_cells(known.get(s))) for s in run.order)
    parts = tag("caption", caption, " The best is bold."), tag("thead", head), tag("tbody", rows)
    return tag("table", parts, class_="tb-data")


def _q_cells(q: list[float] | None) -> Html:
    if q is None:
        return join(tag("td", "–") for _ in NAMES)
    decimals, best = q_decimals(q), best_actions(np.array(q))
    numbers = [tag("b" if best[a] else "span", fixed(q[a], decimals)) for a in range(len(q))]
    if decimals == DECIMALS:
        return join(tag("td", number) for number in numbers)
    # Four longer numbers do not fit across a phone.
    named = (
        tag("span", name, " ", number, " ") for name, number in zip(NAMES, numbers, strict=True)
    )
    return tag("td", tag("div", named, class_="tb-long-q"), colspan=len(NAMES))


def _best(step: Backup) -> list[int]:
    return np.flatnonzero(best_actions(np.array(list(step.q.values())))).tolist()


def _lookahead(slide: Slide, gamma: float, weights: Floats | None, decimals: int) -> Html:
    step, best = slide.backup, _best(slide.backup)
    by_chance = any(len(terms) > 1 for terms in step.terms.values())

    def line(term: Term, first: bool) -> Html:
        chance, successor, reward, done = term.outcome
        value = sourced(str(successor), term.next_value, slide.colours[successor])
        end = tag("span", " end", class_="tb-aside") if done else None
        gain = f"{short(reward)} + {short(gamma)} × ", value, end
        if not by_chance:
            return tag("div", gain)
        plus = tag("span", "+ ", class_="tb-unseen" if first else None)
        return tag("div", plus, f"{short(chance)} (", gain, ")")

    def row(action: int) -> Html:
        name = NAMES[action]
        counts = action in best if weights is None else weights[action] > 0
        share = ("max" if counts else "") if weights is None else short(weights[action])
        return tag(
            "tr",
            tag("th", tag("i", GLYPHS[name], aria_hidden=True), tag("span", name), scope="row"),
            tag("td", (line(term, n == 0) for n, term in enumerate(step.terms[action]))),
            tag("td", short(step.q[action], decimals)),
            tag("td", share),
            class_="tb-counts" if counts else None,
        )

    formula = "chance (reward + γ × value)" if by_chance else "reward + γ × next value"
    headings = tag("span", "Move"), formula, "Q", "Best" if weights is None else WEIGHT
    return tag(
        "table",
        tag("thead", tag("tr", (tag("th", text, scope="col") for text in headings))),
        tag("tbody", map(row, step.terms)),
        class_="tb-lookahead tb-long" if decimals > DECIMALS else "tb-lookahead",
        aria_label=f"The lookahead from state {step.state}",
    )


def _new_value(slide: Slide, weights: Floats | None, decimals: int) -> Html:
    step = slide.backup
    q = list(step.q.values())
    if weights is None:
        rule = f"Take the maximum, first reached by {NAMES[_best(step)[0]]}"
        working = f"max({', '.join(short(value, decimals) for value in q)})"
    elif weights.max() == 1:
        rule, working = "Follow the policy", f"Q({step.state}, {NAMES[weights.argmax()]})"
    else:
        rule, working = "Take the average", f"{short(weights[0])} × ({added(q)})"
    verb = "went" if slide.kind == "Executed" else "would go"
    result = f"V({step.state}) {verb} from {short(step.old)} to ", tag("b", short(step.new))
    return _verdict(rule, working, result)


def _choice(step: Backup, moment: Moment) -> Html:
    best = [NAMES[action] for action in _best(step)]
    chosen = "" if moment.policy is None else NAMES[moment.policy[step.state].argmax()]
    switches = step.state in moment.switched
    if len(best) == 1:
        working = f"{chosen} has the largest Q"
    else:
        tied = f"{', '.join(best[:-1])} and {best[-1]}"
        working = f"{tied} tie, so {'take the first' if switches else 'do not switch'}"
    result = f"State {step.state} {'switches to' if switches else 'keeps'} ", tag("b", chosen)
    return _verdict("Take the argmax", working, result)


def _verdict(rule: str, working: str, result: Child) -> Html:
    parts = tag("div", rule, class_="tb-aside"), tag("div", working), tag("div", result)
    return tag("div", parts, class_="tb-verdict")
