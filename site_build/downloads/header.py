"""The PEP 723 header of a download, which names the Python and the packages that it needs."""

import json
import re
import tomllib
from collections.abc import Iterable

from site_build.errors import BookError
from site_build.source.modules import Module

DEFAULT_PYTHON = ">=3.11"
BLOCK = re.compile(r"^# /// script\n(?P<toml>(?:#(?: .*)?\n)*?)# ///$\n?", re.MULTILINE)
VERSIONS = re.compile(r"(?: *(?:[<>]=?|[=!~]=) *\d[\w.*]* *(?:,|\Z))+")
DEPENDENCIES = re.compile(r"^# dependencies = (.*)$", re.MULTILINE)
REQUIREMENT = re.compile(r"[\w.-]+(?=\s*(?:[\[<>=!~;@]|$))")


def header(packages: Iterable[str], python: str = DEFAULT_PYTHON) -> str:
    needs = json.dumps(sorted(packages))
    return f'# /// script\n# requires-python = "{python}"\n# dependencies = {needs}\n# ///'


def required_python(module: Module) -> str:
    """The versions of Python that a module's own header asks for, or else the default."""
    if not (block := BLOCK.search(module.source)):
        return DEFAULT_PYTHON
    try:
        table = tomllib.loads(re.sub(r"^# ?", "", block["toml"], flags=re.MULTILINE))
    except tomllib.TOMLDecodeError as error:
        raise BookError(f"{module.file}: its `# /// script` block is not TOML: {error}") from None
    python = table.get("requires-python", DEFAULT_PYTHON)
    if not (isinstance(python, str) and VERSIONS.fullmatch(python)):
        raise BookError(f'{module.file}: requires-python must be like ">=3.9", not {python!r}')
    return python


def without_header(statement: str) -> str:
    """A statement brings along the comments right above it, which may hold its file's header."""
    block = BLOCK.search(statement)
    if block and all(line.startswith("#") for line in statement[: block.start()].splitlines()):
        return statement[: block.start()] + statement[block.end() :]
    return statement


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
