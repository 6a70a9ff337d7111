"""The fact-check as one script, carrying what the build read."""

import re
from collections.abc import Sequence

from site_build.facts.verdict import Quote
from site_build.jobs.pool import Job, Pool

NO_QUOTES = re.compile(r"^QUOTES = \[\]$", re.MULTILINE)
TEMPLATE = '''"""Recompute every number and claim that the pages quote, and exit 1 on a mismatch.

QUOTES, near the end, is what the pages said when the site was built. Change a number there, or
in the code, and run this file again to see the check fail.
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
    sys.exit(main())
'''


def start_check_script(pool: Pool, expressions: Sequence[str]) -> Job:
    """The job knows nothing of the prose, so that editing it does not run the job again."""
    words = set(re.findall(r"(?<![\w.])[^\W\d]\w*", " ".join(expressions)))
    target = "site_build.facts.evaluate:assemble_check"
    return pool.submit(target, pool.book.code, TEMPLATE, sorted(words))


def with_quotes(code: str, quotes: Sequence[Quote]) -> str:
    """The script, or a piece of it, with its empty list of quotes filled."""

    def listed(_: re.Match[str]) -> str:
        rows = (f"    ({str(quote[:4])[1:-1]},\n     {list(quote.said)!r}),\n" for quote in quotes)
        return f"QUOTES = [\n{''.join(rows)}]"

    return NO_QUOTES.sub(listed, code)
