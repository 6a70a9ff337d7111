"""The fact-check as one script, carrying what the build read."""

import re
from collections.abc import Sequence

from site_build.facts.verdict import Quote
from site_build.jobs.pool import Job, Pool

NO_QUOTES = re.compile(r"^QUOTES = \[\]$", re.MULTILINE)


def start_check_script(pool: Pool, expressions: Sequence[str]) -> Job:
    """The job knows nothing of the prose, so that editing it does not run the job again."""
    words = set(re.findall(r"(?<![\w.])[^\W\d]\w*", " ".join(expressions)))
    target = "site_build.downloads.assemble_check:assemble_check"
    return pool.submit(target, pool.book.code, sorted(words))


def with_quotes(code: str, quotes: Sequence[Quote]) -> str:
    """The script, or a piece of it, with its empty list of quotes filled."""

    def listed(_: re.Match[str]) -> str:
        rows = (f"    ({str(quote[:4])[1:-1]},\n     {list(quote.said)!r}),\n" for quote in quotes)
        return f"QUOTES = [\n{''.join(rows)}]"

    return NO_QUOTES.sub(listed, code)
