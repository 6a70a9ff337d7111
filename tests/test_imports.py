"""Imports run one way."""

import re
import sys

import pytest

from site_build.source.modules import Module
from tests.books import REPOSITORY

# Each part of the generator may import those on the lines above it, and those in its own string.
LAYERS = [
    ["errors", "kit"],
    ["book"],
    ["jobs"],
    ["source", "web"],
    ["runtime"],
    ["pages maths"],
    ["facts"],
    ["directives"],
    ["cells", "figures", "questions", "tables", "widgets"],
    ["downloads"],
    ["my_work"],
    ["edition", "templates"],
    ["hosts"],
    ["cli"],
]
LAYER = {
    part: (height, group)
    for height, groups in enumerate(LAYERS)
    for group in groups
    for part in group.split()
}

SOLVER = ("numpy", "chapter_code.dp")
WORLDS = (*SOLVER, "chapter_code.worlds")
DRAWING = ("matplotlib", "site_build.figures.style", "site_build.kit")


def imports(pattern):
    """Each module that matches, with each name that it imports from outside Python's library."""
    paths = list(REPOSITORY.glob(pattern))
    assert paths
    for path in paths:
        name = ".".join(path.relative_to(REPOSITORY).with_suffix("").parts)
        for imported in Module(name, path.read_text(encoding="utf-8")).imported_names():
            if imported.partition(".")[0] not in sys.stdlib_module_names:
                yield name, f"{imported}."


def generator_imports():
    return [
        *imports("site_build/*.py"),
        *imports("site_build/*/*.py"),
        *imports("site_build/hosts/*/*.py"),
    ]


def may_import(part, other):
    (height, group), (other_height, other_group) = LAYER[part], LAYER[other]
    return other_height < height or other_group == group


def test_a_part_of_the_generator_imports_only_what_lies_below_it():
    pairs = [(name, to) for name, to in generator_imports() if to.startswith("site_build.")]
    assert [pair for pair in pairs if not may_import(*(n.split(".")[1] for n in pair))] == []


def test_the_scripts_keep_to_the_same_order():
    """The shared ones reach for a feature only in main.js, which mounts them all."""
    generator, wrong = REPOSITORY / "site_build", []
    for path in [*generator.glob("*/web/*.js"), *generator.glob("web/*.js")]:
        for target in re.findall(r'from "(\.[^"]*)"', path.read_text(encoding="utf-8")):
            files = path, (path.parent / target).resolve()
            parts = [file.relative_to(generator).parts[0] for file in files]
            if path.name != "main.js" and not may_import(*parts):
                wrong.append((path.name, target))
    assert wrong == []


def test_the_kit_stands_alone():
    assert all(name.startswith("site_build.kit.") for _, name in imports("site_build/kit/*.py"))


def test_the_generator_knows_no_chapter_and_only_the_hosts_know_their_generators():
    found = generator_imports()
    assert not [pair for pair in found if pair[1].startswith("chapter_code.")]
    hosts = {name for name, imported in found if imported.startswith(("mkdocs.", "zensical."))}
    assert {name.split(".")[1] for name in hosts} == {"hosts"}


@pytest.mark.parametrize(
    ("pattern", "allowed"),
    [
        ("chapter_code/dp/*.py", SOLVER),
        ("chapter_code/worlds/*.py", WORLDS),
        ("chapter_code/*dp*.py", WORLDS),
        ("chapter_code/exercises/*.py", (*WORLDS, "chapter_code.exercises", "site_build.kit")),
        (
            "chapter_code/common/*.py",
            (*WORLDS, *DRAWING, "chapter_code.common"),
        ),
        ("chapter_code/[!_]*/**/*.py", ("numpy", "chapter_code", *DRAWING)),
    ],
)
def test_a_part_of_the_chapter_imports_only_what_lies_below_it(pattern, allowed):
    allowed = tuple(f"{name}." for name in allowed)
    assert [pair for pair in imports(pattern) if not pair[1].startswith(allowed)] == []


def test_the_facts_reach_only_numpy_because_they_become_a_download():
    found, reached = dict.fromkeys(imports("chapter_code/**/*.py")), ["chapter_code.facts"]
    for module in reached:
        reached += [to[:-1] for name, to in found if name == module and to[:-1] not in reached]
    assert len(reached) > 50
    assert [name for name in reached if not name.startswith(("numpy", "chapter_code."))] == []
