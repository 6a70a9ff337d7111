import json

import pytest

from site_build.cli import main
from tests.books import python, with_a_limit_that_suffices

FACTS = """
import numpy as np
rate = 0.9
values = np.array([20.0917, -17.3394])
def fail():
    return 1 / 0
def forever():
    while True: pass
"""


@pytest.fixture
def check(book):
    book.write("book_code/facts.py", FACTS)

    def run(text):
        book.write("docs/index.md", text)
        return book.faults()

    return run


def test_a_true_page_passes(check):
    assert not check(r"""
        In 1957 it was 90%, so it _rises_
        twice, to $(20.09, -17.3)$.
        <!-- numbers: exempt("a year"), rate,
             values -->
        <!-- claim "it _rises_ twice": values[0] > rate -->

        - one of twenty <!-- words: ..., values[0] -->
        - about 25, at most 21 <!-- numbers: about(values[0], within=5), at_most(values[0]) -->
        - at least 0.5 <!-- numbers: at_least(rate) -->

        $$
        \frac{9}{10}
        $$

        <!-- numbers: rate -->
    """)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("a\n20.08\n<!-- numbers: values[0] -->", ":2: says 20.08, computed 20.09 (20.0917)"),
        (
            "a\nb 7\nc\n\nd",
            ":2: 7 is not checked: after line 3, add <!-- numbers: <expression for 7>",
        ),
        ("0.9\n5\n20 <!-- numbers: rate, values[0] -->", ":2: 5 is not checked: add an expr"),
        ("0.9 <!-- numbers: rate, rate -->", "1 numeral (0.9), but the comment gives 2 values"),
        ("0.9 <!-- numbers: rat -->", "did you mean `rate`?"),
        ("0.9 <!-- numbers: 0.9 -->", "checks nothing"),
        ("0.9 <!-- numbers: about(0.9, within=1) -->", "checks nothing"),
        ("0.9 <!-- numbers: abs(0.9) -->", "checks nothing"),
        ("0.9 <!-- numbers: fail() -->", "division by zero (book_code/facts.py:5)"),
        ("0.9 <!-- numbers: rate,\n 1 + values[2] -->", "in `values[2]`: IndexError"),
        ("0.9 <!-- numbers: rate + -->", "SyntaxError"),
        ("0.9 <!-- numbers: rate * np.nan -->", "finite"),
        ("1 <!-- numbers: rate > 0 -->", "expected numbers, but got True"),
        ("0.9 <!-- numbers: exempt() -->", "reason"),
        ("1.2.3 <!-- numbers: rate -->", "not a number that can be checked"),
        ("1e99999999 <!-- numbers: rate -->", "not a number that can be checked"),
        ("26 <!-- numbers: about(values[0], within=5) -->", "says about 26 (within 5)"),
        ("20 <!-- numbers: at_most(values[0]) -->", "says at most 20, computed 20.0917"),
        ("1 <!-- numbers: at_least(rate) -->", "says at least 1"),
        ("six <!-- words: values[0] -->", "says six, computed twenty"),
        (
            'a\nit falls <!-- claim "it falls": rate > 1 -->',
            ':2: says "it falls", but this is false',
        ),
        ('it falls <!-- claim "it rises": rate < 1 -->', 'does not say "it rises"'),
        ('it is unsafe <!-- claim "safe": rate < 1 -->', 'does not say "safe"'),
        ('it is <!-- claim "it is": fail -->', "must be True or False"),
        ('it is <!-- claim "it is": True -->', "checks nothing"),
        ("it is <!-- claim: rate > 1 -->", "a check comment starts with"),
        ('it is <!-- cliam "it is": rate > 1 -->', "a check comment starts with"),
    ],
)
def test_a_fault_names_its_line_and_cause(check, text, fault):
    [found] = check(text)
    assert found.startswith("docs/index.md:")
    assert fault in found


def test_a_fact_that_never_ends_is_stopped_and_named(book, check):
    def test(seconds):
        book.configure(timeout=seconds)
        [found] = check("0.9 <!-- numbers: rate -->\n\n1 <!-- numbers: forever() -->")
        assert f"index.md:3: stopped after {seconds} seconds in book_code/facts.py:7" in found

    with_a_limit_that_suffices(test)


def test_pages_opt_out_but_their_comments_still_count(book):
    book.configure(unchecked="[guide/]")
    book.write("book_code/facts.py", "rate = 0.9")
    book.write("docs/index.md", "---\ncheck_numbers: false\n---\n5")
    book.write("docs/guide/a.md", "5\n\n6 <!-- numbers: rate -->")
    assert book.faults() == ["docs/guide/a.md:3: says 6, computed 1 (0.9)"]


def test_update_changes_only_the_stale_numerals_and_still_fails_a_false_claim(book, capsys):
    book.write("book_code/facts.py", "a, b = -0.05, 12")
    saved = (
        "\ufeff{} é  \r\n${}$ and $2^{}$ in {}\r<!-- numbers: a, a, b - 10, b -->\n"
        '<!-- words: b -->\r\n<!-- claim "{}": a > 0 -->'
    )
    page = book.write("docs/index.md", saved.format("−0.04", "0.3", "3", "six", "é").encode())
    assert main(["check", str(book.folder), "--update"]) == 1
    assert page.read_bytes() == saved.format("−0.05", "-0.1", "{12}", "twelve", "é").encode()
    printed = capsys.readouterr().out
    assert "-−0.04 é" in printed and "+−0.05 é" in printed
    assert "Checked 5 numbers and 1 claim (0 exempt): 1 fault." in printed


def test_formats(book, capsys, monkeypatch):
    book.write("book_code/facts.py", "rate = 0.9")
    book.write("docs/a,b.md", '80% in 1957 <!-- numbers: rate, exempt("a year") -->')
    monkeypatch.chdir(book.folder)
    assert main(["check", "--format", "json"]) == 1
    fault = {"file": "docs/a,b.md", "line": 1, "message": "says 80%, computed 90% (0.9)"}
    expected = {"numbers": 1, "claims": 0, "exempt": 1, "faults": [fault]}
    assert json.loads(capsys.readouterr().out) == expected
    monkeypatch.setenv("GITHUB_WORKSPACE", str(book.folder.parent))
    main(["check", "--format", "github"])
    line = "::error file=my book/docs/a%2Cb.md,line=1::says 80%25, computed 90%25 (0.9)\n"
    assert capsys.readouterr().out.startswith(line)


def test_the_check_needs_no_node(book):
    program = "import sys; from site_build.cli import main; sys.exit(main(['check']))"
    book.write("book_code/facts.py", "rate = 0.9")
    book.write("docs/index.md", "$0.9$ <!-- numbers: rate -->")
    done = python(book.folder, "-c", program, PATH="")
    assert (done.returncode, done.stdout[:16]) == (0, "Checked 1 number")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("site_name: a", "needs an entry `textbook`"),
        ("plugins: [textbook: {uncheked: [a]}]", "did you mean `unchecked`?"),
        ("plugins: [textbook: {timeout: soon}]", "must be a number of seconds"),
        ("plugins: [textbook: {pages: [docs/index.md]}]", "no page matches `docs/index.md`"),
        ("plugins: [textbook: {data: [no/*]}]", "no file matches `no/*` under `data`"),
        ("plugins: [textbook]\ndocs_dir: nowhere", "does not exist"),
        ("plugins: [textbook: {check: some}]", "must be all or marked"),
        ("plugins: [textbook: {ignore: ['(']}]", "is not a regular expression"),
        ("plugins: [textbook: {decimal_mark: x}]", "`decimal_mark` must be"),
        ("plugins: [textbook: {macros: {R2: x}}]", "the macro `R2` needs a name of letters"),
        ("plugins: [textbook]\nmarkdown_extensions: [no_such]", "no_such"),
        ("plugins:\n\t- textbook", "line 2"),
        ("plugins: {textbook: {code: !ENV NO_SUCH_VARIABLE}}", "`code` must be the name"),
    ],
)
def test_a_bad_configuration_is_explained(book, capsys, config, message):
    book.write("mkdocs.yml", config)
    assert main(["check", str(book.folder)]) == 2
    assert message in capsys.readouterr().err


def test_reads_the_configuration_as_mkdocs_does(book):
    book.write(
        "base.yml", "plugins: {textbook: {code: book_code, enabled: true}}\nexclude_docs: old.md"
    )
    book.write(
        "mkdocs.yml",
        "INHERIT: base.yml\ndocs_dir: !ENV [NO_SUCH_VARIABLE, docs]\n"
        "markdown_extensions: [toc: {slugify: !!python/name:markdown.extensions.toc.slugify }]",
    )
    book.write("docs/old.md", "1")
    book.write("docs/new.md", "2")
    assert [fault[:11] for fault in book.faults()] == ["docs/new.md"]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("25-50%", "a / 20, a / 10"), ("25&nbsp;% **25**% $25$% 25 per\ncent", "[a / 20] * 4"),
        ("2.5 million", "a * 500_000"), ("5 +/-5, 5 - 5", "[a] * 4"),
        ("5² 5 x 10^-5", "a, a - 3, a / 1e5"),
        (r"$x = - 5$ $-\,5$ $\text{so } -5$ -**5** -$5$ ‑5", "[-a] * 6"),
        (r"$2\frac{1}{2}$ on 1/5/2024", 'a / 2, exempt("a date", 3)'),
        ("<div>\n<b>\n\n    5", "a"), ("[Dose]: 5 grams", "a"), ("<svg><text>5</text></svg>", "a"),
    ],
)  # fmt: skip
def test_reads_what_the_reader_sees(book, text, values):
    book.write("book_code/facts.py", "a = 5")
    book.write("docs/index.md", f"{text}\n<!--- numbers: {values} --->")
    book.write(
        "docs/words.md", "Five hundred, minus five, twenty five <!-- words: 100*a, -a, a*a -->"
    )
    assert book.faults() == []


def test_one_error_in_the_facts_is_one_fault(book):
    book.write("book_code/facts.py", "a = (")
    for name in "abc":
        book.write(f"docs/{name}.md", f"1 <!-- numbers: {name} -->\n\n::: table {name}\n:::")
    [fault] = book.faults()
    assert "(book_code/facts.py:1); this also stops 2 more" in fault
    assert book.build().stdout.count("SyntaxError") == 1


def test_a_package_without_init_beats_an_installed_namesake(book):
    book.write("mkdocs.yml", "plugins: [textbook]")
    book.write("chapter_code/facts.py", "mine = 5")
    book.write("docs/index.md", "5 <!-- numbers: mine -->")
    assert book.faults() == []
