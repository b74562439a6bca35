"""The package's modules import each other in one direction only.

Every import statement counts, including those inside functions and under `TYPE_CHECKING`.
"""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import diceyut


def source_files(folder):
    """A dict from the name of each module in the package at `folder` to its file."""
    files = {}
    for path in folder.rglob("*.py"):
        parts = path.relative_to(folder.parent).with_suffix("").parts
        files[".".join(parts).removesuffix(".__init__")] = path
    return files


def imported_names(path, package, modules):
    """The modules that the file at `path` names in its import statements."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                submodule = f"{base}.{alias.name}"
                yield submodule if submodule in modules else base


def parents(module):
    parts = module.split(".")
    return {".".join(parts[:length]) for length in range(1, len(parts))}


def import_graph(folder):
    """A dict from each module in the package at `folder` to the modules that it imports."""
    files = source_files(folder)
    modules = {*files, f"{folder.name}._native"}
    graph = {}
    for module, path in files.items():
        package = module if path.stem == "__init__" else module.rpartition(".")[0]
        already_loaded = {module, *parents(module)}
        graph[module] = set()
        for name in imported_names(path, package, modules):
            # Importing a module also runs the packages around it.
            graph[module] |= {name} | (parents(name) - already_loaded)
    return graph


def test_there_is_no_import_cycle():
    graph = import_graph(Path(diceyut.__file__).parent)
    assert "diceyut._batch.solving" in graph["diceyut._solver"]
    TopologicalSorter(graph).prepare()


@pytest.mark.parametrize(
    "statement", ["from . import value", "from .inner import leaf", "import sample.inner.leaf"]
)
def test_a_cycle_through_a_function_is_found(tmp_path, statement):
    folder = tmp_path / "sample"
    (folder / "inner").mkdir(parents=True)
    (folder / "__init__.py").write_text("from .first import value")
    (folder / "first.py").write_text(f"def function():\n    {statement}")
    (folder / "inner/__init__.py").write_text("from .. import first")
    (folder / "inner/leaf.py").write_text("")
    with pytest.raises(CycleError):
        TopologicalSorter(import_graph(folder)).prepare()
