"""What a comment covers, and claims."""

import itertools

import numpy as np
import pytest

from tests.pages import faults

FACTS = {
    "one": 1, "two": 2, "rate": 0.9, "kappa": 37.1, "np": np, "itertools": itertools,
    "nothing": [], "none_fail": lambda: all(k > 0 for k in []),
    "all_large": lambda: bool(np.all(k > 5 for k in [1])),
}  # fmt: skip


@pytest.mark.parametrize(
    "text",
    [
        r"In Chapter 3, $1 - \gamma$ at 0.9 <!-- numbers: rate -->",
        r'In Chapter 3, $1 - \gamma$ at 0.9 <!-- numbers: exempt("a chapter"), one, rate -->',
        r'In Chapter 3, $1 - \gamma$ at 0.9 <!-- numbers: exempt("algebra"), rate -->',
        r"In Chapter 3, $1 - \gamma$ at 0.9 <!-- numbers: one, rate -->",
        r'$\|x\|_2^2 + y^2$ at 0.9 <!-- numbers: exempt("algebra"), rate -->',
        "$1 - 2x$ <!-- numbers: ..., two -->",
        "37.1<!-- = kappa --> and 0.9<!--=rate-->",
        "0.9, then **37.1** m²<!-- = kappa -->, then 2\n<!-- numbers: rate, two -->",
        r"$\kappa = 37.1$<!-- = kappa --> and $0.9<!-- = rate --> x$",
        "$$\nx = 37.1\n$$\n<!-- = kappa -->",
        "two<!-- = two --> <!-- ===== --> <!-- => a -->",
        "> 0.9 and 2\n> <!-- numbers: rate,\n> two -->",
        "| a |\n|--|\n| 0.9<!-- = rate --> |\n| 2 | <!-- = two -->",
        'It is 0.9. <!-- numbers: rate --> <!-- claim "is 0.8": rate < 1 -->',
        '温度が高いです <!-- claim "高い": rate < 1 -->',
        "at most 2, not more than 2 <!-- numbers: at_most(rate), at_most(rate) -->",
        'a <!-- claim "a": all(all(k > 0 for k in ks) for ks in [nothing, [one]]) -->',
        'a <!-- claim "a": not nothing and np.all(np.float64(rate) < 1) -->',
    ],
)
def test_these_pass(text):
    assert faults(text, FACTS) == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("37.2<!-- = kappa -->", "says 37.2, computed 37.1"),
        ("0.9 and 37.1<!-- = kappa -->", "0.9 is not checked"),
        ("It is <!-- = kappa -->", "must follow a numeral"),
        ("37.1<!-- = kappa, rate -->", "the comment gives 2 values"),
        ("$1 - 2x$ <!-- numbers: two -->", "it is not clear which numerals"),
        ("0.9 <!-- numbers: ... -->", "in place of `...`"),
        ('Chapter 3 has 5, see Figure 2 <!-- numbers: exempt("a chapter"), two -->', "says 5"),
        (r"$2 - \gamma$ <!-- numbers: one -->", "says 2, computed 1"),
        ('a <!-- claim "a": np.all(k > 5 for k in [1, 2, 3]) -->', "of a generator is always true"),
        ('a <!-- claim "a": all_large() -->', "of a generator is always true"),
        ('a <!-- claim "a": all(k > 5 for k in nothing) -->', "has nothing to test"),
        ('a <!-- claim "a": rate < 1 and not any(nothing) -->', "has nothing to test"),
        ('a <!-- claim "a": (np.array(nothing) > 0).all() -->', "has nothing to test"),
        ('a <!-- claim "a": np.allclose(nothing, 1) -->', "has nothing to test"),
        ('a <!-- claim "a": none_fail() -->', "has nothing to test"),
        ('a <!-- claim "a": rate == rate -->', "always true"),
        ('a <!-- claim "a": rate > 1 or True -->', "always true"),
        ('in B2 <!-- claim "in B1": rate < 1 -->', "does not say"),
        ('$O(n^3)$ <!-- numbers: exempt("a power") --> <!-- claim "$O(n^2)$": rate < 1 -->',
         "does not say"),
        ("at least 99 <!-- numbers: at_most(rate) -->", "checks the opposite; use at_least"),
        ("$x < 0.5$ <!-- numbers: at_least(rate) -->", "checks the opposite; use at_most"),
        ("at least 1 <!-- numbers: rate -->", "rounded the wrong way"),
        ("5 <!-- numbers: at_most(itertools.count()) -->", "10,000 values at most"),
    ],
)  # fmt: skip
def test_these_fail(text, fault):
    [found] = faults(text, FACTS)
    assert fault in found


def test_marked_checks_only_what_is_marked():
    text = "5 and 2 + 2 = 5, but {}<!-- = kappa -->"
    assert faults(text.format(37.1), FACTS, check="marked") == []
    assert len(faults(text.format(37.2), FACTS, check="marked")) == 1
    assert len(faults("5 <!-- nubmers: one -->", FACTS, check="marked")) == 1
