"""The package around a DOCX's text: parts, relationships, styles and imported chunks."""

import email
import posixpath
import re
from functools import cached_property
from typing import NamedTuple

from .archive import Archive, Element, local_name, number_nodes
from .html import read_html
from .model import Block, Extraction
from .rtf import read_rtf
from .source import decode
from .styles import MIN_RISE, Style, StyleSheet

_BODY_TEXT_LEVEL = "9"


class Link(NamedTuple):
    """A relationship. `kind` is the end of its type, which is the same in strict files."""

    kind: str
    member: str | None


def links(archive: Archive, part: str) -> dict[str, Link]:
    """The relationships of a part by identifier; "" stands for the package."""
    folder, name = posixpath.split(part.replace("\\", "/"))
    listing = archive.find(posixpath.join(folder, "_rels", f"{name}.rels"))
    return {
        link.get("Id", ""): Link(
            link.get("Type", "").rpartition("/")[2], archive.resolve(part, link.get("Target", ""))
        )
        for link in (archive.xml(listing).findall("{*}Relationship") if listing else ())
    }


class Part:
    """One XML member. `w` is its namespace in braces, which differs in strict files."""

    def __init__(self, archive: Archive, name: str) -> None:
        self.name = name
        self.root = archive.xml(name)
        self.w = self.root.tag.removesuffix(local_name(self.root))
        self._archive = archive

    @cached_property
    def nodes(self) -> dict[Element, int]:
        return number_nodes(self.root)

    @cached_property
    def links(self) -> dict[str, Link]:
        return links(self._archive, self.name)

    @cached_property
    def by_id(self) -> dict[str | None, Element]:
        return {child.get(self.w + "id"): child for child in self.root.findall("*")}

    def member(self, kind: str) -> str | None:
        """The related part of a kind, or else the part with the usual name."""
        related = (link.member for link in self.links.values() if link.kind == kind)
        return next(related, None) or self._archive.resolve(self.name, f"{kind}.xml")

    def target(self, element: Element, attribute: str) -> str | None:
        """The member that an `r:` attribute of the element leads to."""
        for key, value in element.items():
            if str(key).endswith("}" + attribute) and (link := self.links.get(str(value))):
                return link.member
        return None

    def child(self, element: Element | None, *path: str) -> Element | None:
        for name in path:
            if element is None:
                break
            element = next(element.iterchildren(self.w + name), None)
        return element

    def value(self, element: Element | None, *path: str) -> str | None:
        """The `w:val` at a path: empty if the element has none, `None` if there is no element."""
        found = self.child(element, *path)
        return None if found is None else found.get(self.w + "val", "")

    def flag(self, element: Element | None, *path: str) -> bool | None:
        value = self.value(element, *path)
        return None if value is None else value not in ("0", "false", "off")

    def outlined(self, paragraph_properties: Element | None) -> bool | None:
        level = self.value(paragraph_properties, "outlineLvl")
        return None if level is None else level != _BODY_TEXT_LEVEL

    def raised(self, run_properties: Element | None) -> bool | None:
        if run_properties is None:
            return None
        alignment = self.value(run_properties, "vertAlign")
        rise = re.fullmatch(r"(\d{1,4})(\.\d+)?(pt)?", self.value(run_properties, "position") or "")
        if rise and int(rise[1]) * (2 if rise[3] else 1) >= MIN_RISE:
            return True
        return None if alignment is None else alignment == "superscript"


def read_styles(archive: Archive, document: Part) -> StyleSheet:
    sheet = StyleSheet()
    if name := document.member("styles"):
        part = Part(archive, name)
        for element in part.root.iterchildren(part.w + "style"):
            key = element.get(part.w + "styleId", "")
            style = Style(
                name=part.value(element, "name") or key,
                parent=part.value(element, "basedOn"),
                outlined=part.outlined(part.child(element, "pPr")),
                hidden=part.flag(element, "rPr", "vanish"),
                raised=part.raised(part.child(element, "rPr")),
            )
            sheet.declare(key, style)
    return sheet


def read_chunk(name: str, data: bytes) -> Extraction | None:
    """An `altChunk`: a file that Word merges in on opening. `None` if its format is another."""
    suffix = name.rpartition(".")[2].lower()
    if data.startswith(b"{\\rtf"):
        return read_rtf(data)
    if suffix in ("mht", "mhtml"):
        for part in email.message_from_bytes(data).walk():
            page = part.get_payload(decode=True)
            if part.get_content_type() == "text/html" and isinstance(page, bytes):
                return read_html(page)
    if suffix in ("htm", "html", "xhtml") or b"<html" in data[:200].lower():
        return read_html(data)
    if suffix == "txt":
        return Extraction(tuple(Block(line) for line in decode(data).splitlines()))
    return None
