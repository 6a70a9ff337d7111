import json
import re
from html import unescape

from site_build.runtime.archive import read_archive

NATIVE_ONLY = "import yaml\n\ndef load(text):\n    return yaml.safe_load(text)\n"
WIDGET = """
    from site_build.kit.widget import Widget

    class Plain(Widget):
        def view(self):
            return "plain"
"""


def test_code_that_cannot_run_in_the_browser_is_shown_plain_and_cells_travel_apart(book):
    book.write("book_code/native.py", NATIVE_ONLY)
    book.write("book_code/private.py", "SECRET = 1\nSHOWN = 2\n")
    book.write("book_code/stats.py", "import statistics\nMEAN = statistics.mean([1, 3])\n")
    book.write("book_code/widgets/plain.py", WIDGET)
    book.write(
        "docs/index.md",
        """
        ::: listing native.load
        :::
        ::: listing private.SHOWN
        :run: no
        :::

        !!! note

            ::: listing stats.MEAN
            Before.

            ```python
            if MEAN:
                print("<b>", MEAN)
            ```
            After.
            :::

        ::: widget plain
        :::
        """,
    )
    html = book.html()
    assert re.findall(r'data-cell="(.*?)"', html) == ["listing/index.md/stats.MEAN"]
    assert "safe_load" in html and "SHOWN" in html
    assert "<samp>&lt;b&gt; 2\n</samp>" in html
    assert re.search(r"<figcaption>\s*<p>Before.</p>\s*<p>After.</p>\s*</figcaption>", html)

    settings = json.loads(unescape(re.search(r'data-textbook="(.*?)"', html)[1]))
    folder = book.site / settings["runtime"]["folder"]
    for_widgets, for_cells = (
        b"".join(read_archive(folder / file["name"]).values())
        for file in (settings["runtime"]["files"]["book"], settings["cells"])
    )
    assert b"statistics" in for_cells and b"statistics" not in for_widgets
    assert b"SECRET" not in for_cells + for_widgets
    assert "Pyodide" not in book.build().stdout  # Even a failed trial is remembered.


def test_faults_in_cells_are_reported_at_their_lines(book):
    book.write("book_code/native.py", NATIVE_ONLY)
    book.write("book_code/exercises/halve.py", "")
    cases = {
        "::: download native.py\n:::": "No module named 'yaml'.*add `:run: no`",
        "::: listing native.load\n```python\nload('a')\n```\n:::": "cannot run in the browser",
        "::: listing native.load\n:run: maybe\n:::": "takes yes or no",
        "::: run\n```python\n\nx = 1\n1 / 0\n```\n:::": r"ZeroDivisionError.*\(your code:2\)",
        "::: run\n```python\nif\n```\n:::": "SyntaxError",
        "::: run\nNo code.\n:::": "needs a fenced block",
        "::: exercise half\n:::": "did you mean `halve`",
        "::: exercise halve\n::: answer\nA\n::: hint\nB\n:::": "comes last",
    }
    text = "\n\n".join(cases)
    book.write("docs/index.md", text)
    built = book.build()
    assert built.returncode
    for source, fault in cases.items():
        line = text[: text.index(source)].count("\n") + 1
        assert re.search(rf"index.md:{line}: .*{fault}", built.stdout), built.stdout
