"""Typed answers, as readers in many places type them."""

import json
import random
import re
from html import unescape

import pytest

from site_build.kit.answers import judge


@pytest.mark.parametrize(
    ("values", "verdict", "typings"),
    [
        ([0.5], "right", "0.5|0,5|.5|,5|1/2|1 / 2|½|50%|50 %|50 per cent|5e-1| 0.500 |+0.5|0.5."),
        ([0.5], "wrong", "0.51|5|1/3|-0.5|0,51|0.5%"),
        ([0.5], "close", "50|1"),
        ([0.5], "unread", "| |half|1/0|0.5 0.5|<b>0.5</b>|nan|1e999|1e99999|1+1|" + "1" * 300),
        ([-1.25], "right", "-1.25|−1,25|– 1.25|-5/4|(-1.25)"),
        ([7], "right", "7|7.0|7,0|seven|Seven|14/2|7."),
        ([7], "wrong", "6|7.001|6.32|8"),
        ([20.091743], "right", "20.09|20,092|20.0917|20.091"),
        ([20.091743], "close", "20|20.1"),
        ([20.091743], "wrong", "20.10|20.096|201/10"),
        ([0.00777], "right", "0.0078|0,78%|7.8e-3|7.77 × 10^-3"),
        ([0.00777], "close", "0|0.01|0.008"),
        ([-0.399999992], "right", "-0.4|-2/5"),
        ([123456789], "wrong", "123456788"),
        ([9261, 21**10], "right", "9,261, 1.7 × 10^13|9261 1,67e13|9261; 1.7*10**13"),
        ([9261, 21**10], "close", "9261 2e13|9.3e3 1.7e13"),
        ([0.125], "right", "0.13|0,125|1/8"),
        ([-2.125], "right", "-2.12|-2.13"),
        ([-2.125], "wrong", "-2.11|-2.14"),
        ([0.00777], "wrong", "0.012|0.0079"),
        ([-22], "right", "x = -22|V(3) = −22|about -22|v_2=-22"),
        ([7], "right", "7 sweeps|7 sweeps.|k = 7 sweeps"),
        ([7], "wrong", "7 million|8 sweeps"),
        ([7], "unread", "not 7|7 or 8|7 seven|x ="),
        ([0.5], "right", "50 percent|p = 50%"),
        ([0.25, 0.5, 1], "right", "A=0.25, B=0.5, C=1|A=0.25,B=0.5,C=1|A: 1/4 B: 1/2 C: 1"),
        ([-1e-17], "right", "0|-0|0.00"),
        ([1000], "right", "1000|1,000|1 000|1\u202f000|1.000,0|1e3"),
        ([1], "right", "1,000"),
        ([1234.5], "right", "1,234.5|1.234,5|1 234,5"),
        ([0.25, 0.5, 1], "right", "0.25, 0.5, 1|0.25,0.5,1|0,25 0,5 1|0,25; 0,5; 1|0,25, 0,5, 1"),
        ([0.25, 0.5, 1], "right", "[0.25, 0.5, 1]|1/4, 1/2 and 1|25% 50% 100%|(.25;.5;1)"),
        ([0.25, 0.5, 1], "wrong", "1, 0.5, 0.25|0.25 0.6 1"),
        ([0.25, 0.5, 1], "unread", "0.25|0.25 0.5|0.25 0.5 1 0"),
        ([1, 490], "right", "1,490|1 490|1, 490"),
        ([-1, -2], "right", "-1 -2|−1,−2"),
    ],
)
def test_verdicts(values, verdict, typings):
    verdicts = {typed: judge(typed, values).verdict for typed in typings.split("|")}
    assert verdicts == dict.fromkeys(verdicts, verdict)


def test_the_reply_says_how_the_text_was_read():
    assert judge("1,000", [1000]).text == "Right: 1000."
    assert judge("1,000", [1]).text == "Right: 1.000."
    assert judge("59.40", [59.4286], decimals=0) == ("right", "Right, once rounded: 59.40.")
    assert judge("1 2 4", [1, 2, 3]).text == "Not yet: number 3 is wrong."
    assert judge("1 2", [1, 2, 3]).text == "This needs 3 numbers, and you typed 2."


def test_a_set_takes_any_order_and_the_author_sets_the_precision():
    assert judge("36, 11, 14", [11, 14, 36], ordered=False).verdict == "right"
    assert judge("11, 11, 14", [11, 14, 36], ordered=False).verdict == "wrong"
    assert [judge("421", [421.41], n).verdict for n in (0, 1)] == ["right", "close"]


def test_a_rounded_value_is_right_and_its_neighbour_is_not():
    rng = random.Random(6)
    for _ in range(300):
        value, places = rng.choice([-1, 1]) * rng.uniform(0.1, 900), rng.randint(2, 3)
        point = rng.choice(".,")
        for offset, verdict in ((0, "right"), (10**-places, "wrong")):
            typed = f"{value + offset:.{places}f}".replace(".", point)
            assert judge(typed, [value], places).verdict == verdict, (typed, value)


def test_any_text_gets_a_verdict():
    rng = random.Random(6)
    pieces = [*"0123456789.,;/%-−+e^{}() ½⁻²", "10^", "one", "\\frac", "and", "x=", " days"]
    for _ in range(3000):
        typed = "".join(rng.choices(pieces, k=rng.randint(1, 7)))
        assert judge(typed, [0.3, 12][: rng.randint(1, 2)]).text, typed


def test_the_right_values_come_from_the_facts_and_faults_have_a_line(book):
    book.write("book_code/facts.py", "stakes = {14, 11}\n")
    question = "# Test\n\n::: question\n{}\nWhich?\n::: answer\nThose.\n:::\n"
    faults = {
        ":equals: stake": "NameError",
        ':equals: "7"': "expected numbers",
        ":equals: range(21)": "plain numbers",
        ":decimals: 2": "goes with `:equals:`",
    }
    for n, option in enumerate(faults):
        book.write(f"docs/p{n}.md", question.format(option))
    output = book.build().stdout
    for n, cause in enumerate(faults.values()):
        assert re.search(rf"p{n}\.md:3: .*{cause}", output), output
        (book.folder / f"docs/p{n}.md").unlink()
    book.write("docs/index.md", question.format(":equals: stakes"))
    setup = json.loads(unescape(re.search(r'data-answer="(.*?)"', book.html())[1]))
    assert setup["key"] == {"values": [11, 14], "ordered": False, "decimals": 2}
