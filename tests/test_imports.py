"""Imports run one way."""

import sys

import pytest

from site_build.scripts.modules import Module
from tests.books import REPOSITORY

SOLVER = ("numpy", "chapter_code.dp")
WORLDS = (*SOLVER, "chapter_code.worlds")
TOPICS = (*WORLDS, "chapter_code.topics")
# What each part may import, besides the standard library.
ALLOWED = {
    "chapter_code/dp/*.py": SOLVER,
    "chapter_code/worlds/*.py": WORLDS,
    "chapter_code/*dp*.py": WORLDS,
    "chapter_code/topics/*.py": TOPICS,
    "chapter_code/facts.py": TOPICS,
    "chapter_code/figures/*.py": (
        *TOPICS, "chapter_code.figures", "matplotlib", "site_build.figures.style", "site_build.kit",
    ),
    "chapter_code/widgets/*.py": (*WORLDS, "chapter_code.widgets", "site_build.kit"),
    "chapter_code/exercises/*.py": (*WORLDS, "chapter_code.exercises", "site_build.kit"),
    "site_build/kit/*.py": ("site_build.kit",),
}  # fmt: skip


def imports(pattern):
    paths = list(REPOSITORY.glob(pattern))
    assert paths
    for path in paths:
        name = ".".join(path.relative_to(REPOSITORY).with_suffix("").parts)
        for imported in Module(name, path.read_text(encoding="utf-8")).imported_names():
            if imported.partition(".")[0] not in sys.stdlib_module_names:
                yield name, f"{imported}."


@pytest.mark.parametrize("pattern", ALLOWED)
def test_a_part_imports_only_what_lies_below_it(pattern):
    allowed = tuple(f"{name}." for name in ALLOWED[pattern])
    assert [pair for pair in imports(pattern) if not pair[1].startswith(allowed)] == []


def test_the_generator_knows_no_chapter_and_only_the_plugin_and_hosts_know_mkdocs():
    found = [*imports("site_build/*.py"), *imports("site_build/*/*.py")]
    assert not [pair for pair in found if pair[1].startswith("chapter_code.")]
    hosts = {name for name, imported in found if imported.startswith("mkdocs.")}
    assert {name.split(".")[1] for name in hosts} == {"plugin", "hosts"}
