"""The package flows one way: no import points up its list of layers, or goes round in a circle."""

import ast
import graphlib
from importlib.util import resolve_name
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
LAYERS = ["results", "analysis", "figures", "workloads", "page", "api", "cli"]
FILES = {
    ".".join(path.relative_to(SCRIPTS).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (SCRIPTS / "boardbench").rglob("*.py")
    if path != SCRIPTS / "boardbench/__init__.py"
}


def imports(path):
    """The package's modules that a file imports, wherever in it, for types or otherwise."""
    package = ".".join(path.relative_to(SCRIPTS).parts[:-1])
    found = set()
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            names = (f"{origin}.{alias.name}" for alias in node.names)
            found |= {name if name in FILES else origin for name in names}
    return found & FILES.keys()


GRAPH = {module: imports(path) for module, path in FILES.items()}


def layer(module):
    return LAYERS.index(module.split(".")[1])


def test_no_import_points_up():
    edges = [(module, used) for module in GRAPH for used in GRAPH[module]]
    assert len(edges) > len(GRAPH)
    assert [(module, used) for module, used in edges if layer(used) > layer(module)] == []


def test_no_imports_form_a_circle():
    assert set(graphlib.TopologicalSorter(GRAPH).static_order()) == set(FILES)
