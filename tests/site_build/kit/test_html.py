from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from site_build.kit.html import Html, join, svg, table, tag
from site_build.kit.numerals import compact, counted, fixed, scientific


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("<>&\"'/=;# aγ"))
def test_text_stays_text(text):
    element = ElementTree.fromstring(tag("p", text, title=text))
    assert (element.text or "", element.attrib, len(element)) == (text, {"title": text}, 0)


def test_children_nest_and_only_html_is_trusted():
    inner = (tag("i", n) for n in range(2))
    assert tag("p", None, [inner, "<"], Html("<br>")) == "<p><i>0</i><i>1</i>&lt;<br></p>"
    assert join(tag("br") + "<b>") == "&lt;br&gt;&lt;b&gt;"


def test_attributes():
    html = tag("input", {"x": 100.0}, class_="a", y=-0.001, checked=True, open=False, id=None)
    assert html == '<input class="a" y="0" checked x="100">'
    assert tag("b", aria_pressed=False) == '<b aria-pressed="false"></b>'


def test_a_drawing_with_controls_is_not_an_image():
    assert 'role="img"' in svg(1, 1, "Still", tag("rect"))
    assert 'role="group"' in svg(1, 1, "Live", tag("rect", tabindex=-1))


def test_a_table_has_headings_both_ways():
    parsed = ElementTree.fromstring(table("Ages", ["Name", "Age"], [["Oak", 90]]))
    headings = [(th.text, th.get("scope")) for th in parsed.iter("th")]
    assert headings == [("Name", "col"), ("Age", "col"), ("Oak", "row")]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (fixed(-1e-17, 1), "0.0"),
        (fixed(-0.125), "−0.13"),
        (fixed(2000, 0), "2,000"),
        (scientific(1e-6), "10⁻⁶"),
        (scientific(-0.00025), "−2.5 × 10⁻⁴"),
        (compact(0), "0"),
        (compact(0.0123), "0.0123"),
        (compact(0.00012), "1.2 × 10⁻⁴"),
        (counted(1, "sweep"), "1 sweep"),
    ],
)
def test_numerals(written, expected):
    assert written == expected
