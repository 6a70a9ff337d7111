"""How a job imports the book's code: from its source, and noting where it looked."""

import sys
from importlib import machinery
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from site_build.errors import BookError
from site_build.jobs.libraries import is_library
from site_build.jobs.tracing import Tracer


def import_from_book(tracer: Tracer, package: str) -> None:
    folder, cached_code = str(tracer.folder), machinery.SourceFileLoader.get_code

    class Finder(machinery.FileFinder):
        def find_spec(self, name: str, target: ModuleType | None = None) -> Any:
            if name not in sys.stdlib_module_names:
                stem = Path(self.path, name.rpartition(".")[2])
                for path in (f"{stem}.py", stem, stem / "__init__.py"):
                    tracer.note("exists", path)
            spec = super().find_spec(name, target)
            if spec and isinstance(spec.loader, machinery.ExtensionFileLoader):
                tracer.note("content", spec.origin)
            return spec

    def finder_for(path: str) -> Finder:
        if tracer.is_library(path) or not Path(path).is_dir():
            raise ImportError(path)
        extensions = (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES)
        return Finder(path, extensions, (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES))

    class BookFirst:
        """Without __init__.py, the book's package would lose to an installed namesake."""

        @staticmethod
        def find_spec(name: str, *_: object) -> machinery.ModuleSpec | None:
            if name != package:
                return None
            if spec := machinery.PathFinder.find_spec(name, [folder]):
                if spec.origin is None:
                    spec.submodule_search_locations = [str(tracer.folder / name)]
                return spec
            raise BookError(f"there is no folder {name}/ beside mkdocs.yml")

    def get_code(loader: machinery.SourceFileLoader, fullname: str) -> CodeType | None:
        """Ignores the book's .pyc files, which trust size and time, and writes none."""
        if tracer.is_library(loader.path):
            return cached_code(loader, fullname)
        return compile(loader.get_data(loader.path), loader.path, "exec", dont_inherit=True)

    machinery.SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
    sys.meta_path.insert(0, BookFirst)
    sys.path_hooks.insert(0, finder_for)
    for path in [path for path in sys.path_importer_cache if not is_library(path)]:
        del sys.path_importer_cache[path]
    sys.path.insert(0, folder)
