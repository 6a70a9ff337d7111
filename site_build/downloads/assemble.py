"""Writes a script and the definitions that it uses as one readable file."""

import ast
import re
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from importlib.metadata import packages_distributions
from itertools import count, takewhile

from site_build.downloads.header import header, required_python, without_header
from site_build.downloads.linker import Kept, Linker, Symbol
from site_build.errors import BookError
from site_build.source.edits import replace
from site_build.source.hints import annotations, shows_hints
from site_build.source.modules import Module, find_module
from site_build.source.scopes import DEFINITIONS, global_names

LONGEST_BANNER = 79
DEFINED_NAME = re.compile(r"(?:def|class)\s+(\w+)")


def assemble_script(name: str) -> str:
    """The job that assembles the script in the module `name`."""
    module = find_module(name)
    if module is None:
        raise BookError(f"there is no {name.replace('.', '/')}.py")
    try:
        return assemble(module.source, name, shows_hints())
    except BookError:
        assemble(module.source, name)  # With its annotations, it fails at a line that is real.
        raise


def assemble(source: str, name: str, type_hints: bool = True) -> str:
    linker = Linker(Module(name, source), type_hints)
    script = linker.script
    names = _final_names(linker, script)
    modules = linker.in_import_order()
    by_module = {
        module: [linker.kept[s] for s in module.tree.body if s in linker.kept] for module in modules
    }
    own = by_module.pop(script)
    settings = list(takewhile(lambda kept: _is_setting(kept, script), own))
    advertised = set(re.findall(r"\w+", ast.get_docstring(script.tree) or ""))
    lifted = [k for kept in by_module.values() for k in kept if _is_advertised(k, advertised)]
    by_module = {m: [k for k in kept if k not in lifted] for m, kept in by_module.items()}
    sections = [_joined(settings + lifted, names)]
    for module, statements in by_module.items():
        if statements:
            sections.append(f"{_banner(module)}\n\n{_joined(statements, names)}")
    banner = f"{_rule('The script itself')}\n\n" if len(sections) > 1 else ""
    sections.append(banner + _joined(own[len(settings) :], names))
    used = [script, *(module for module, statements in by_module.items() if statements)]
    docstring = script.tree.body[0] if ast.get_docstring(script.tree) else None
    heading = _header(linker, script)
    if docstring:
        heading += f"\n{ast.get_source_segment(script.source, docstring)}"
    is_annotated = any(any(annotations(statement)) for statement in linker.kept)
    if is_annotated and any(map(_defers_annotations, used)):
        heading += "\n\nfrom __future__ import annotations"
    opening = [
        heading,
        _imports(linker, names),
        sections.pop(0),
    ]
    return "\n\n\n".join(["\n\n".join(filter(None, opening)), *sections]).strip() + "\n"


def _final_names(linker: Linker, script: Module) -> dict[Symbol, str]:
    """Each symbol keeps its name unless the flat file has another use for it."""
    shadowed: dict[Symbol, set[str]] = defaultdict(set)
    spellings = dict(linker.spellings)
    for kept in linker.kept.values():
        outer = set(global_names(kept.statement))
        nodes = [node for node in ast.walk(kept.statement) if node not in outer]
        local = {n.id for n in nodes if isinstance(n, ast.Name)}
        local |= {n.arg for n in nodes if isinstance(n, ast.arg)}
        for node, symbol in kept.references:
            shadowed[symbol] |= local - {getattr(node, "id", "")}
        if isinstance(kept.statement, DEFINITIONS):
            spellings.setdefault(Symbol(kept.module.name, kept.statement.name), kept.statement.name)
    taken, names = set(linker.builtins), {}
    for symbol in sorted(spellings, key=lambda s: (not s.library, s.module != script.name)):
        choices = _possible_names(spellings[symbol], symbol.module)
        names[symbol] = next(c for c in choices if c not in taken and c not in shadowed[symbol])
        taken.add(names[symbol])
    return names


def _possible_names(wanted: str, module: str) -> Iterator[str]:
    yield wanted
    home = module.rpartition(".")[2]
    longer = f"{home.upper() if wanted.isupper() else home}_{wanted.lstrip('_')}"
    yield longer
    yield from (f"{longer}_{n}" for n in count(2))


def _is_setting(kept: Kept, script: Module) -> bool:
    """A leading constant, which stays at the top for the reader to edit."""
    return isinstance(kept.statement, ast.Assign | ast.AnnAssign) and all(
        symbol.library or symbol.module == script.name for _, symbol in kept.references
    )


def _is_advertised(kept: Kept, words: set[str]) -> bool:
    """A shared constant that the script's docstring names, and so invites the reader to edit."""
    own = [s for node, s in kept.references if isinstance(getattr(node, "ctx", None), ast.Store)]
    return (
        isinstance(kept.statement, ast.Assign | ast.AnnAssign)
        and any(symbol.name in words and symbol.name.isupper() for symbol in own)
        and all(symbol.library or symbol in own for _, symbol in kept.references)
    )


def _joined(statements: list[Kept], names: dict[Symbol, str]) -> str:
    gaps = ["", *map(_gap, statements, statements[1:])]
    texts = (without_header(_renamed(kept, names)) for kept in statements)
    return "".join(gap + text for gap, text in zip(gaps, texts, strict=False))


def _gap(above: Kept, below: Kept) -> str:
    """Two blank lines around a definition, and elsewhere one if the source has any."""
    module, statement = below.module, below.statement
    if above.module is module and above.statement.end_lineno == statement.lineno:
        raise BookError(f"{module.file}:{statement.lineno}: put each statement on its own line")
    if isinstance(above.statement, DEFINITIONS) or isinstance(statement, DEFINITIONS):
        return "\n\n\n"
    is_spaced = not module.lines[module.first_line(statement) - 2].strip()
    return "\n\n" if is_spaced and above.module is module else "\n"


def _renamed(kept: Kept, names: dict[Symbol, str]) -> str:
    module, statement = kept.module, kept.statement
    edits = [
        (*module.span(node), names[symbol])
        for node, symbol in kept.references
        if getattr(node, "id", None) != names[symbol]
    ]
    if isinstance(statement, DEFINITIONS):
        heading = DEFINED_NAME.search(module.source, module.span(statement).start)
        assert heading
        edits.append((*heading.span(1), names[Symbol(module.name, statement.name)]))
    top = module.starts[module.first_line(statement) - 1]
    return replace(module.text_of(statement), [(a - top, b - top, name) for a, b, name in edits])


def _imports(linker: Linker, names: dict[Symbol, str]) -> str:
    plain = {(module, f"import {module}") for module in linker.submodules}
    members: dict[str, list[str]] = defaultdict(list)
    for symbol in sorted(symbol for symbol in names if symbol.library):
        name, written = names[symbol], symbol.name or symbol.module
        if name != written:
            written += f" as {name}"
        if symbol.name:
            members[symbol.module].append(written)
        else:
            plain.add((symbol.module, f"import {written}"))
    lines = sorted(plain) + [(m, f"from {m} import {', '.join(n)}") for m, n in members.items()]
    groups = (
        "\n".join(line for module, line in lines if _is_standard(module) == standard)
        for standard in (True, False)
    )
    return "\n\n".join(filter(None, groups))


def _header(linker: Linker, script: Module) -> str:
    modules = {symbol.module for symbol in linker.spellings if symbol.library}
    for node in (node for statement in linker.kept for node in ast.walk(statement)):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.add(node.module)
    libraries = {module.partition(".")[0] for module in modules if not _is_standard(module)}
    # Asking which distribution gives a module is slow, and NumPy's is known.
    known = packages_distributions() if libraries - {"numpy"} else {}
    packages = {known.get(library, [library])[0] for library in libraries}
    return header(packages, required_python(script))


def _is_standard(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names


def _defers_annotations(module: Module) -> bool:
    return "__future__.annotations" in module.imported_names()


def _banner(module: Module) -> str:
    about = (ast.get_docstring(module.tree) or module.file).partition("\n")[0]
    return _rule(about.removesuffix("."))


def _rule(title: str) -> str:
    room = LONGEST_BANNER - len("# ----  ----")
    return f"# ---- {textwrap.shorten(title, room, placeholder='...')} ----"
