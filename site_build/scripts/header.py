"""The PEP 723 header of a download, which names the packages that it needs."""

import json
import re
from collections.abc import Iterable

DEPENDENCIES = re.compile(r"^# dependencies = (.*)$", re.MULTILINE)
REQUIREMENT = re.compile(r"[\w.-]+(?=\s*(?:[\[<>=!~;@]|$))")


def header(packages: Iterable[str]) -> str:
    needs = json.dumps(sorted(packages))
    return f'# /// script\n# requires-python = ">=3.11"\n# dependencies = {needs}\n# ///'


def dependencies(script: str) -> list[str]:
    found = DEPENDENCIES.search(script)
    return json.loads(found[1]) if found else []


def with_pins(script: str, packages: Iterable[str]) -> str:
    """The script, asking for the same versions as the book's `packages` do."""
    named = ((REQUIREMENT.match(package), package) for package in packages)
    pins = {_normalised(name[0]): package for name, package in named if name}
    needs = [pins.get(_normalised(need), need) for need in dependencies(script)]
    return DEPENDENCIES.sub(lambda _: f"# dependencies = {json.dumps(needs)}", script, count=1)


def _normalised(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
