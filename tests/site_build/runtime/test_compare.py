"""The browser must give what the page shows."""

import re

import pytest

from site_build.runtime.compare import first_difference

WIDGET = """
import numpy as np
from site_build.kit.actions import action
from site_build.kit.fields import Slider
from site_build.kit.widget import Widget
class {name}(Widget):
    n = Slider({start}, 1, 99, label="n")
    @action("More")
    def more(self):
        self.n = min(self.n + 1, 99)
    def view(self):
        return str(np.arange(1, int(self.n) + 1).prod())
"""


@pytest.mark.parametrize(
    ("browser", "native", "again", "differs"),
    [
        ("0.30000000000000004", "0.3", "0.3", False),
        ("[ 1.2e-16 -0. ]", "[0. 0.]", "[0. 0.]", False),
        ("2.2 × 10⁻¹⁶ 0.13", "0 0.12", "0 0.12", False),
        ("np.int32(3) at 0x1f", "np.int64(3) at 0x7f00", "np.int64(3) at 0x7f00", False),
        ("7 in 0.9 s", "7 in 0.1 s", "7 in 61.1 s", False),
        ("8 in 0.9 s", "7 in 0.1 s", "7 in 61.1 s", True),
        ("8 then a", "7 then b", "7 then c d", True),
        ("1000000000001", "1000000000000", "1000000000000", True),
        ("3344.4973", "3344.5017", "3344.5017", False),
        ("1.1e-10 J", "8.0e-10 J", "8.0e-10 J", True),
        ("0.15", "0.12", "0.12", True),
        ("up", "down", "down", True),
        ("a", "a b", "a b", True),
    ],
)
def test_only_noise_and_what_varies_anyway_may_differ(browser, native, again, differs):
    assert bool(first_difference(browser, native, again)) == differs


def test_cells_and_widgets_that_differ_in_the_browser_fail_the_build(book):
    product = "import numpy as np\nprint(np.arange(1, 21).prod())"
    timing = "import time\nt = time.perf_counter()\nsum(range(10**6))\n"
    timing += "print(int(20 * (time.perf_counter() - t)))"
    dice = "import random\nprint([random.randrange(2) for _ in range(2)])"
    cells = [("", product), (":compare: no\n", product), ("", timing), ("", dice)]
    cells.append(("", f"{dice}\n{product}"))
    pages = [f"::: run\n{option}```python\n{code}\n```\n:::" for option, code in cells]
    for name, start in [("First", 20), ("Later", 10)]:
        book.write(f"book_code/widgets/{name.lower()}.py", WIDGET.format(name=name, start=start))
        pages.append(f"::: widget {name.lower()}\n:::")
    for number, text in enumerate(pages):
        book.write(f"docs/p{number}.md", text)
    faults = dict(re.findall(r"docs/p(\d)\.md:1: (.*)", book.build().stdout))
    assert faults.keys() == {"0", "4", "5", "6"}, faults
    assert "shows `2432902008176640000`, but readers would get `-2102132736`" in faults["0"]
    assert "2432902008176640000" in faults["5"] and "-2102132736" in faults["5"]
    assert "after `more`" in faults["6"] and "6227020800" in faults["6"]
    assert all("32 bits" in fault for fault in faults.values())
