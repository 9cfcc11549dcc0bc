"""Adds Word comments beside those that a file has."""

from collections.abc import Sequence
from typing import cast

from docx.comments import Comments
from docx.oxml.comments import CT_Comments
from docx.oxml.ns import nsmap
from docx.oxml.parser import OxmlElement
from docx.parts.comments import CommentsPart
from lxml import etree

from ...progress import Progress
from ..archive import Element, parse_xml
from .docx_earlier import initials
from .docx_package import Package
from .docx_places import Anchor
from .docx_references import place_references
from .docx_runs import Runs
from .docx_styles import apply_styles, comment_styles
from .model import AUTHOR


def add_comments(
    package: Package, runs: Runs, comments: Sequence[tuple[Anchor, str]], progress: Progress
) -> None:
    """`comments` are in reading order."""
    if not comments:
        return
    if part := package.related("comments"):
        package.touch(part)
    root = part.root if part else package.add_comments_part()
    package.touch(package.document)
    w, styles = package.w, comment_styles(package)
    runs.divide(end for anchor, _ in comments for end in (anchor.first, anchor.last))
    references = []
    for index, (anchor, note) in enumerate(comments):
        if index % 100 == 0:
            progress("Marking", index / len(comments))
        key = next(package.ids)
        comment, reference = _comment(w, key, note), _reference(w, key)
        for element in (comment, reference):
            apply_styles(element, styles, w)
        root.append(comment)
        references.append((reference, _enclose(runs, anchor, key)))
    place_references(package, references)


def _comment(w: str, key: str, note: str) -> Element:
    # python-docx cannot open a strict file or one with a broken link, and writes every part
    # anew. So it makes the comment apart, and that is moved into the file's own namespace.
    holder = cast(CT_Comments, OxmlElement("w:comments"))
    Comments(holder, cast(CommentsPart, None)).add_comment(note, AUTHOR, initials(note))
    markup = etree.tostring(holder[0]).replace(nsmap["w"].encode(), w[1:-1].encode(), 1)
    comment = parse_xml(markup, "DOCX")
    comment.set(w + "id", key)
    return comment


def _reference(w: str, key: str) -> Element:
    run = etree.Element(w + "r")
    properties = etree.SubElement(run, w + "rPr")
    etree.SubElement(properties, w + "rStyle", {w + "val": "CommentReference"})
    etree.SubElement(run, w + "commentReference", {w + "id": key})
    return run


def _enclose(runs: Runs, anchor: Anchor, key: str) -> Element:
    """Put the comment's range round its words, and give the end of it."""
    w, named = runs.w, {runs.w + "id": key}
    first = runs.run_from(runs.first(anchor.first))
    first.addprevious(first.makeelement(w + "commentRangeStart", named))
    last = runs.run_to(runs.last(anchor.last))
    end = last.makeelement(w + "commentRangeEnd", named)
    last.addnext(end)
    return end
