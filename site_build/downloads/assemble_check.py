"""The job that writes the fact-check as one script, with its list of quotes still empty."""

from site_build.downloads.assemble import assemble
from site_build.downloads.needed_python import needed_minor, with_guard
from site_build.facts.evaluate import fact_names

TEMPLATE = '''# /// script
# requires-python = ">=3.{minor}"
# ///

"""Check the numbers and claims in the book's pages by computing them again.

Beside each result in the pages, the author wrote a line of Python that should give it. This file
runs those lines. A number passes if the computed value rounds to the digits on the page, or keeps
within the bound that the page gives. A claim passes if its Python comes out true. The file prints
each mismatch with its page and line, then a count, and exits with status 1 if there was any.

It needs Python 3.{minor} or newer. Run it with `python check_numbers.py`.

The file is long, but you need not read it in order. It has three parts, cut into titled sections:

1. The checker, which reads a number as it was typed and compares it with a value.
2. The book's own code, which computes the values.
3. QUOTES, at the end, which lists what the pages said, each with its line of Python.

Start at QUOTES. Change a number there, or in the book's code, and run the file to see it fail.
"""

import sys

from site_build.facts.verdict import Quote, recheck
{imports}


def main() -> int:
    if hasattr(sys.stdout, "reconfigure"):  # A notebook's output has no such method.
        sys.stdout.reconfigure(errors="backslashreplace")
    return recheck(map(Quote._make, QUOTES), {{{names}}})


# Each is a comment's file, line, kind and Python, then what the text says and on which lines.
QUOTES = []

if __name__ == "__main__":
    if status := main():
        sys.exit(status)
'''


def assemble_check(package: str, words: list[str]) -> str:
    """It imports those of the facts that the comments mention."""
    names = sorted(fact_names(package).keys() & words)
    minor = needed_minor(package)
    source = TEMPLATE.format(
        minor=minor,
        imports="\n".join(f"from {package}.facts import {name}" for name in names),
        names=", ".join(f'"{name}": {name}' for name in names),
    )
    return with_guard(assemble(source, f"{package}.check_numbers"), minor)
