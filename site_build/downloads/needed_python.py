"""The Python that the check script needs, and the lines that stop it on an older one."""

import ast
import re

from site_build.downloads.header import DEFAULT_PYTHON, required_python
from site_build.errors import BookError
from site_build.source.modules import find_module

# The checker's own code goes into the script. It must run on this version and parse on older
# ones, where a `match` statement would be a SyntaxError before the guard could speak.
CHECKER_NEEDS = 10
GUARD = """\
import sys

# ---- Stop if this Python is too old ----

if sys.version_info < (3, {minor}):
    sys.exit(f"This check needs Python 3.{minor} or newer, but this is {{sys.version.split()[0]}}.")

# ---- The other imports ----

"""


def needed_minor(package: str) -> int:
    """The N of the oldest Python 3.N that runs both the book's facts and the checker."""
    facts = find_module(f"{package}.facts")
    stated = required_python(facts) if facts else DEFAULT_PYTHON
    if not (oldest := re.fullmatch(r">= *3\.(\d+)", stated.strip())):
        raise BookError(f'{package}/facts.py: requires-python must be ">=3.N", not "{stated}"')
    return max(int(oldest[1]), CHECKER_NEEDS)


def with_guard(script: str, minor: int) -> str:
    """The guard goes before the imports, since on an older Python one of those may fail."""
    first = next(node for node in ast.parse(script).body if isinstance(node, ast.Import))
    *opening, rest = script.split("\n", first.lineno - 1)
    return "\n".join([*opening, GUARD.format(minor=minor) + rest.replace("import sys\n", "", 1)])
