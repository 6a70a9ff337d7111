"""Single pages, read and checked in this process, for tests that need many of them."""

import textwrap
from functools import cache
from pathlib import Path

from site_build.book import make_book
from site_build.errors import distinct
from site_build.facts.check import judged
from site_build.facts.expressions import expectations
from site_build.facts.find import Role
from site_build.facts.quotes import read_quotes
from site_build.pages.page import Page
from site_build.pages.parser import Parser
from site_build.pages.source import Source

BUILT_IN = ("toc", "tables", "fenced_code")
EXTENSIONS = (
    *BUILT_IN, "admonition", "attr_list", "def_list", "footnotes", "md_in_html",
    "pymdownx.details", "pymdownx.superfences",
)  # fmt: skip


@cache
def parser(*extensions):
    return Parser(extensions or EXTENSIONS)


def page(text, extensions=(), **options):
    book = make_book(Path(), Path("docs"), options)
    return Page(Source("a.md", "a.md", text), book, parser(*extensions))


def formulas(text, **options):
    read = page(textwrap.dedent(text).lstrip("\n"), **options)
    assert not read.faults
    return [" ".join(formula.tex.split()) for formula in read.document.formulas]


def counted(text, **options):
    """The numerals that need a check."""
    numerals = read_quotes(page(text, **options)).survey.numerals
    return [numeral.text for numeral in numerals if numeral.role is Role.COUNTED]


def checked(text, facts, **options):
    def result(check):
        try:
            return expectations(check.kind, check.source, facts)
        except Exception as error:
            return str(error)

    read = page(text, **options)
    quotes = read_quotes(read)
    return judged(read, quotes, [result(check) for check in quotes.checks])


def faults(text, facts=None, **options):
    found = checked(text, facts or {}, **options).page.faults
    return [f"{fault.line}: {fault.message}" for fault in distinct(found)]
