"""The import rules of docs/architecture.md."""

import ast
from collections import Counter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
MODULES, PAGES = (
    sorted(path.relative_to(ROOT) for path in (ROOT / folder).rglob("*.py"))
    for folder in ("core", "pages")
)
PACKAGES = {path.parts[1] for path in MODULES if len(path.parts) > 2}
FEATURES = {"alignment", "masked", "prose", "skew", "swap", "tabular"}
BELOW = {
    "report": set(),
    "models": set(),
    "documents": {"report"},
    "tables": {"report"},
    "embeddings": {"models", "report", "tables"},
    **dict.fromkeys(FEATURES, frozenset({"documents", "embeddings", "models", "report", "tables"})),
    "cli": PACKAGES,
}
# Their results have released attributes that are sentences.
WORDED = {
    "core/masked/probing.py",
    "core/masked/transfer.py",
    "core/prose/review.py",
    "core/prose/portrait/descriptions.py",
    "core/prose/portrait/draw.py",
    "core/prose/portrait/result.py",
}


def nodes(path):
    return ast.walk(ast.parse((ROOT / path).read_text("utf-8")))


def imports(path):
    """Each imported name in full, and whether it was written relatively."""
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from ((alias.name.split("."), False) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), ".".join(path.parts[:-1]))
            yield from (([*base.split("."), alias.name], node.level > 0) for alias in node.names)


@pytest.mark.parametrize("path", MODULES, ids=str)
def test_core_keeps_to_its_layers(path):
    own = "cli" if path.name == "__main__.py" else path.parts[1]
    may_present = own == "cli" or "present" in path.parts or path.name == "__init__.py"
    for name, is_relative in imports(path):
        assert is_relative or name[0] not in ("core", "slantwise", "pages", "pickle")
        assert name[0] != "streamlit"
        assert name[0] != "plotly" or path.name == "figures.py" or name[1] == "offline"
        if is_relative and name[1] in PACKAGES:
            assert name[1] in {own, *BELOW.get(own, ())}
        if "present" in name:
            assert may_present or path.as_posix() in WORDED


@pytest.mark.parametrize("path", PAGES, ids=str)
def test_a_page_goes_no_deeper_than_a_package_and_its_present(path):
    for name, _ in imports(path):
        if name[0] == "core" and len(name) > 2 and name[1] in PACKAGES:
            inside = name[3:] if name[2] in ("marks", "portrait") else name[2:]
            is_module = (ROOT.joinpath(*name).with_suffix(".py")).exists()
            is_exported = name[-1] in (ROOT.joinpath(*name[:2]) / "__init__.py").read_text("utf-8")
            assert inside[:1] == ["present"] or (len(inside) < 2 and (is_exported or not is_module))


@pytest.mark.parametrize("feature", sorted(FEATURES))
def test_every_feature_has_the_same_shape(feature):
    present = {path.stem for path in (ROOT / "core" / feature / "present").glob("*.py")}
    assert {"wording", "export"} <= present


def test_core_has_few_loose_modules():
    assert len(list((ROOT / "core").glob("[a-z]*.py"))) <= 8


def test_a_class_name_has_one_meaning():
    found = (node for path in (*MODULES, *PAGES) for node in nodes(path))
    counts = Counter(node.name for node in found if isinstance(node, ast.ClassDef))
    assert [name for name, count in counts.items() if count > 1] == ["Settings"]  # Both are public.
