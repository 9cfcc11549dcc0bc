"""Finds or defines the two styles that Word gives to comments."""

from lxml import etree

from ..archive import Element
from ..docx_parts import Part
from .docx_package import Package
from .docx_runs import parent

# By their identifiers in English Word: the type, the name, and the size in half-points.
_STYLES = {
    "CommentReference": ("character", "annotation reference", "16"),
    "CommentText": ("paragraph", "annotation text", "20"),
}


def comment_styles(package: Package) -> dict[str, str]:
    """This file's identifier for each. A file without styles gets none, and looks as it did."""
    if (part := package.related("styles")) is None:
        return {}
    w, found = part.w, {}
    styles = {style.get(w + "styleId", ""): style for style in part.root.iterchildren(w + "style")}
    # Word translates a built-in style's identifier, but not its name.
    named = {(part.value(style, "name") or "").lower(): key for key, style in styles.items()}
    for usual, (_, name, _) in _STYLES.items():
        found[usual] = named.get(name, usual)
        if found[usual] not in styles:
            _define(part, usual)
            package.touch(part)
    return found


def apply_styles(element: Element, styles: dict[str, str], w: str) -> None:
    """Put the file's own identifiers for the usual ones."""
    for use in list(element.iter(w + "pStyle", w + "rStyle")):
        if key := styles.get(use.get(w + "val", "")):
            use.set(w + "val", key)
        else:
            parent(use).remove(use)


def _define(part: Part, key: str) -> None:
    w, (kind, name, size) = part.w, _STYLES[key]
    defaults = [
        other.get(w + "styleId", "")
        for other in part.root.iterchildren(w + "style")
        if other.get(w + "type") == kind and other.get(w + "default") in ("1", "true", "on")
    ]
    style = etree.SubElement(part.root, w + "style", {w + "type": kind, w + "styleId": key})
    etree.SubElement(style, w + "name", {w + "val": name})
    if defaults:
        etree.SubElement(style, w + "basedOn", {w + "val": defaults[-1]})
    etree.SubElement(style, w + "semiHidden")
    etree.SubElement(etree.SubElement(style, w + "rPr"), w + "sz", {w + "val": size})
