"""Chooses where a comment's reference goes, which need not be where its range ends.

The reference is a character of the text. Inside a field or another's insertion, the comment would
vanish with it; inside a field or a content control, LibreOffice 7.4 also garbles the words.
"""

from collections.abc import Iterable
from functools import cache

from ..archive import Element
from .docx_package import Package
from .docx_runs import parent


def place_references(package: Package, references: Iterable[tuple[Element, Element]]) -> None:
    """Each is the run that holds a reference, and the end of its comment's range."""
    w, field_ends = package.w, cache(_field_ends)
    for run, end in references:
        lineage = (end, *end.iterancestors())
        outer = next((one for one in lineage[:-1] if parent(one).tag == w + "p"), end)
        if not _opens_control(parent(outer)):
            field_ends(parent(outer), w).get(outer, outer).addnext(run)
            continue
        if (home := _next_paragraph(parent(outer), w)) is None:
            home = package.add_paragraph()
        home.insert(len(home.findall(w + "pPr")), run)


def _next_paragraph(paragraph: Element, w: str) -> Element | None:
    later = (
        other
        for ancestor in (paragraph, *paragraph.iterancestors())
        for sibling in ancestor.itersiblings()
        for other in sibling.iter(w + "p")
        if not list(other.iterancestors(w + "txbxContent")) and not _opens_control(other)
    )
    return next(later, None)


def _opens_control(paragraph: Element) -> bool:
    controls = paragraph.iterancestors("{*}sdtContent")
    return any(control.find(".//{*}p") is paragraph for control in controls)


def _field_ends(paragraph: Element, w: str) -> dict[Element, Element]:
    """For each child that is in a field, the later child that closes all the fields open at it."""
    found: dict[Element, Element] = {}
    closers: list[Element] = []
    for child in reversed(paragraph):
        if closers:
            found[child] = closers[0]
        for boundary in reversed(list(child.iter(w + "fldChar"))):
            kind = boundary.get(w + "fldCharType")
            if kind == "end":
                closers.append(child)
            elif kind == "begin" and closers:
                closers.pop()
    return found
