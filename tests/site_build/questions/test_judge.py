"""Typed answers, as readers in many places type them."""

import json
import random
import re
from html import unescape

import pytest

from site_build.questions.judge import Key, judge, wanted


@pytest.mark.parametrize(
    ("values", "verdict", "typings"),
    [
        ([0.5], "right", "0.5|0,5|.5|,5|1/2|1 / 2|½|50%|50 %|50 per cent|5e-1| 0.500 |+0.5|0.5."),
        ([0.5], "wrong", "0.51|5|1/3|-0.5|0,51|0.5%"),
        ([0.5], "close", "50|1"),
        ([0.5], "unread", "| |half|1/0|0.5 0.5|<b>0.5</b>|nan|1e999|1e99999|1+|" + "1" * 300),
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
        ([0.25, 0.5, 1], "unread", "A=0.25, B=0.5, C=1|C=0.25, B=0.5, A=1|C=0.25, 0.5, 1"),
        ([1, 2], "unread", "a=1, i=2|column 1, row 2|1 column 2 rows|1-2|1:2|1 or 2|-(1, 2)"),
        ([7, 9], "right", "7 days, 9 days|about 7 and about 9"),
        ([7], "unread", "k > 7|k ≥ 7|k ≠ 7|k != 7|7!|not k = 7|7 is wrong|7 dozen|7 Millionen"),
        ([7], "unread", "7 tenths|7 squared|7 pi|7 m|7 lakh|7 千|2n = 7|-k = 7|k/2 = 7|under 7"),
        ([7], "right", "７|٧|۷|७|7次|约7|7 Durchläufe|7 итераций|$7$|3 + 4|8 - 1|√49|2^3-1"),
        ([-1], "unread", "6-7|6 - 7|6–7"),
        ([-4], "right", "-2^2|minus four|negative 4|moins 4|-(2*2)|-(4)"),
        ([512], "right", "2^3^2|2**9|2⁹|8 x 64|8x64|8·64|2^{9}"),
        ([1.5], "right", r"1 1/2|1½|3 ÷ 2|\frac{3}{2}|١٫٥|１．５|3 × 2^-1|0·5 + 1"),
        ([500], "right", "1/2*10^3|5 x10^2|0.5k"),
        ([0.099], "right", "0.10|0,10|0.099|99 × 0.001|0.99/(1-0.99)*0.001|9.9%"),
        ([0.099], "close", "0.1|0.100|0.098|0.100001"),
        ([0.099], "wrong", "0.09|0.11|0.001/(1-0.99)|0.106"),
        ([1.6707317], "right", "1.67|1.671|1,671|1.6708|10.5732 - 8.9024"),
        ([1 / 3], "right", "1/3 = 0.3|1/3 ≈ 0.33"),
        ([1 / 3], "wrong", "1/3 = 0.4|1/4 = 0.33"),
        ([123456], "right", "1,23,456|123'456|123_456|123 456"),
        ([123456789.0], "close", "123456788|123456790"),
        ([3e-15], "wrong", "5e-15"),
        ([9261], "unread", "9.261"),
        ([-1e-17], "right", "0|-0|0.00"),
        ([1000], "right", "1000|1,000|1 000|1\u202f000|1.000,0|1e3"),
        ([1], "unread", "1,000"),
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
    assert judge("1,125", [1.125]).text == "Right: 1.125."
    assert judge("1,000", [1]).text == "“1,000” can be read in two ways. Type 1000 or 1."
    assert judge("b 3, a 1", [1, 2], names=[["a"], ["b"]]).text == "Not yet: b = 3 is wrong."
    assert judge("59.40", [59.4286], decimals=0) == ("right", "Right, once rounded: 59.40.")
    assert judge("1 2 4", [1, 2, 3]).text == "Not yet: number 3 is wrong."
    assert judge("3 2 1", [1, 2, 3]).text.endswith("1 is wrong, and it is not the only one.")
    assert (
        judge("1 2", [1, 2, 3]).text == "You typed 2 numbers. Type 3 numbers, in the order asked."
    )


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


@pytest.mark.parametrize(
    ("key", "text"),
    [
        (Key([7]), "one number"),
        (Key([0.099]), "one number, to at least 2 decimals"),
        (Key([0.00777]), "one number, to at least 2 significant figures"),
        (Key([59.43], 0), "one number, to the nearest integer"),
        (Key([0.286], 3), "one number, to at least 3 decimals"),
        (Key([1, 2], names=[["row", "y"], ["column"]]), "row, then column (2 numbers)"),
        (Key([1, 2], ordered=False, names=[["the cells"]]), "the cells (2 numbers, in any order)"),
    ],
)
def test_the_box_says_what_it_wants(key, text):
    assert wanted(key) == text


def test_names_may_share_words_or_differ_only_in_case_or_order():
    for first, second in (("R", "r"), ("heads", "not heads"), ("A to B", "B to A"), ("x1", "x2")):
        names = [[first], [second]]
        assert judge(f"{second} = 2, {first} = 1", [1, 2], names=names).verdict == "right"
        assert judge(f"{second} = 1, {first} = 2", [1, 2], names=names).verdict == "wrong"


def test_arithmetic_is_bounded():
    huge = ["9^9^9", "9**9**9**9", "2^" * 90 + "2", "(9^999)^999", "9^999*" * 30 + "9", "0.5^-9999"]
    for typed in [*huge, "1/0", "0^-1", "(-8)^0.5", "(" * 99 + "1" + ")" * 99, "10^400.5"]:
        assert judge(typed, [1]).text.startswith("That cannot be worked out."), typed


def test_any_text_gets_a_verdict():
    rng = random.Random(6)
    pieces = [*"0123456789.,;/%-−+e^{}() ½⁻²", "10^", "one", "\\frac", "and", "x=", " days"]
    pieces += [*"=≥≤:*√_'ab٣", " or more", "V("]
    for _ in range(3000):
        typed = "".join(rng.choices(pieces, k=rng.randint(1, 7)))
        count, names = rng.randint(1, 2), rng.choice([[], [["a"], ["b 2"]]])
        assert judge(typed, [0.3, 12][:count], names=names[:count]).text, typed


def test_the_right_values_come_from_the_facts_and_faults_have_a_line(book):
    book.write("book_code/facts.py", "stakes = {14, 11}\n")
    question = "# Test\n\n::: question\n{}\nWhich?\n::: answer\nThose.\n:::\n"
    faults = {
        ":equals: stake": "NameError",
        ':equals: "7"': "expected numbers",
        ":equals: range(21)": "plain numbers",
        ":decimals: 2": "goes with `:equals:`",
        ":equals: 1, 2, 3\n:names: a, b": "2 names, but `:equals:` gives 3",
        ":equals: stakes\n:names: a, b": "a set has no order",
        ":equals: 1, 2\n:names: a | x, b | x": "names of its own",
        ":equals: 1\n:bound: above": "`at least` or `at most`",
    }
    for n, option in enumerate(faults):
        book.write(f"docs/p{n}.md", question.format(option))
    output = book.build().stdout
    for n, cause in enumerate(faults.values()):
        assert re.search(rf"p{n}\.md:3: .*{cause}", output), output
        (book.folder / f"docs/p{n}.md").unlink()
    options = (":equals: stakes", ':equals: {"low": min(stakes), "high | top": max(stakes)}')
    book.write("docs/index.md", "".join(map(question.format, options)))
    setups = re.findall(r'data-answer="(.*?)"', book.html())
    as_set, named = (json.loads(unescape(setup))["key"] for setup in setups)
    assert judge("14, 11", **as_set).verdict == judge("top 14, low 11", **named).verdict == "right"
    assert judge("14, 11", **named).verdict == "wrong"
