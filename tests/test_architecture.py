"""The import rules of docs/architecture.md."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
MODULES = sorted(path.relative_to(ROOT) for path in (ROOT / "core").rglob("*.py"))
PACKAGES = {path.parts[1] for path in MODULES if len(path.parts) > 2}
FOUNDATIONS = {"documents", "embeddings", "models", "report", "tables"}


def imports(path):
    """Each imported name in full, and whether it was written relatively."""
    for node in ast.walk(ast.parse((ROOT / path).read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((alias.name.split("."), False) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), ".".join(path.parts[:-1]))
            yield from (([*base.split("."), alias.name], node.level > 0) for alias in node.names)


@pytest.mark.parametrize("path", MODULES, ids=str)
def test_core_keeps_to_its_layers(path):
    own = path.parts[1]
    for name, is_relative in imports(path):
        assert is_relative or name[0] not in ("core", "slantwise", "pages", "pickle")
        assert name[0] != "streamlit"
        assert name[0] != "plotly" or path.name == "figures.py"
        if is_relative and name[1] in PACKAGES and own not in ("cli", "__main__.py"):
            assert name[1] in ({own} | FOUNDATIONS if own in PACKAGES else ())
