import ast
import io
import json
import re
import tokenize
from html import unescape

import pytest

from site_build.errors import BookError
from site_build.source.hints import without_hints
from site_build.source.modules import Module
from tests.books import REPOSITORY

LONG = "a" * 86
WIDGET = """
    from site_build.kit.widget import Widget

    class Copy(Widget):
        downloads = ("show.py",)

        def view(self):
            return "The widget has " + self.download_text("show.py")
"""


def plain(source):
    return without_hints(Module("a", source)).source


class Unannotated(ast.NodeTransformer):
    def visit_arg(self, node):
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node):
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node):
        return node.value and ast.Assign([node.target], node.value)


def comments(source):
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    return [token.string for token in tokens if token.type == tokenize.COMMENT]


def fields(tree):
    classes = (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    return [s for node in classes for s in node.body if isinstance(s, ast.AnnAssign)]


def test_the_repositorys_own_source_loses_its_annotations_and_nothing_else():
    folders = ("site_build", "chapter_code", "benchmarks")
    paths = [path for folder in folders for path in (REPOSITORY / folder).rglob("*.py")]
    assert len(paths) > 100
    for path in paths:
        source = path.read_text(encoding="utf-8")
        stripped = plain(source)
        before, after = ast.parse(source), ast.parse(stripped)
        assert [*map(ast.dump, fields(after))] == [*map(ast.dump, fields(before))], path
        for node in set(ast.walk(after)) - set(fields(after)):
            assert not isinstance(node, ast.AnnAssign), path
            if isinstance(node, ast.FunctionDef) and not node.decorator_list:
                arguments = (n for n in ast.walk(node.args) if isinstance(n, ast.arg))
                assert not node.returns and not any(n.annotation for n in arguments), path
        assert ast.dump(Unannotated().visit(after)) == ast.dump(Unannotated().visit(before)), path
        remarks = [c for c in comments(source) if not c.startswith(("# noqa", "# type:", "# fmt:"))]
        assert comments(stripped) == remarks, path


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def f(é: 'é', *b: *T, c: int = 1e-6, **d: T) -> T: 1", "def f(é, *b, c=1e-6, **d): 1"),
        ("async def f(a: (A) = (1,)) -> (\n  B\n): 1", "async def f(a=(1,)): 1"),
        ("def f(\n  a: A,\n  b: B = ':#',\n) -> C:  # Why.\n  1", "def f(a, b=':#'):  # Why.\n  1"),
        ("def f(\n  a: A,  # Why.\n) -> C: 1", "def f(\n  a,  # Why.\n): 1"),
        ("def f(\n  a: A = (\n    1,\n  ),\n): 1", "def f(\n  a=(\n    1,\n  ),\n): 1"),
        ("def f(a: A[\n  B,  # Why.\n]): 1", "# Why.\ndef f(a): 1"),
        ("def f(a: A) \\\n  -> B: 1", "def f(a): 1"),
        (f"def f(\n  {LONG}: A,\n  bcde: B,\n):\n  1", f"def f({LONG}, bcde):\n  1"),
        (f"def f(\n  {LONG}: A,\n  bcdef: B,\n):\n  1", f"def f(\n  {LONG},\n  bcdef,\n):\n  1"),
        ("x: dict[A, B] = {1: 2}", "x = {1: 2}"),
        ("if a:\n  x: A\n  y: B  # Why.\n  z: C\nb", "if a:\n  # Why.\n  pass\nb"),
        ("class A:\n  def f(s: S):\n    s.x: X = 1", "class A:\n  def f(s):\n    s.x = 1"),
        ("@functools.lru_cache(2)\ndef f(a: A): 1", "@functools.lru_cache(2)\ndef f(a): 1"),
        ("a  # noqa: E1\nb  # type: ignore[x]  # Why.\nc  # fmt: skip", "a\nb  # Why.\nc"),
        ("a  # Why.  # noqa\n'# noqa'", "a  # Why.\n'# noqa'"),
    ],
)
def test_what_readers_see(source, expected):
    assert plain(source) == expected


@pytest.mark.parametrize(
    "source",
    ["class A:\n  x: X\n  if b:\n    y: Y = 1", "@cache\n@show.register\ndef f(a: int) -> A: 1"],
)
def test_annotations_that_do_work_stay(source):
    assert plain(source) == source


def test_bad_syntax_is_reported_at_its_line():
    with pytest.raises(BookError, match=r"SyntaxError.*a.py:2"):
        plain("x = 1\ny = (")


def test_the_setting_reaches_every_form_of_the_code_through_a_warm_cache(book):
    book.write("book_code/tools.py", "def twice(x: int) -> int:\n    return 2 * x\n")
    book.write("book_code/show.py", "from book_code.tools import twice\nprint(twice(2))\n")
    book.write("book_code/widgets/copy.py", WIDGET)
    parts = "listing tools.twice", "output show.py", "download show.py", "widget copy"
    page = "".join(f"::: {part}\n:::\n" for part in (*parts, "download check_numbers.py"))
    book.write("docs/index.md", page)
    for setting, signature in [("true", "twice(x: int) -> int:"), ("false", "twice(x):")]:
        book.configure(type_hints=setting)
        text = unescape(re.sub(r"<.*?>", "", book.html()))
        assert all(signature in part for part in text.split("The widget has "))
        assert text.count(signature) == 2
        files = [*book.site.glob("downloads/show.*"), *book.site.rglob("scripts/show*.json")]
        assert len(files) > 2
        assert all(signature in file.read_text(encoding="utf-8") for file in files)
        check = json.loads((book.site / "downloads/check_numbers.ipynb").read_bytes())
        assert "def main() -> int:" in str(check)
    book.configure(type_hints="never")
    assert "must be true or false" in book.build().stdout
