"""Finds the XML behind a span, and the place in the main text where its comment can stand."""

from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from lxml import etree

from ..archive import Element, local_name
from ..docx_parts import Part
from ..model import Block, Document
from .docx_package import Package
from .docx_runs import Stretch, parent
from .model import wrong_file

NEARBY = "In the embedded text near here"


class Anchor(NamedTuple):
    """The two ends of a comment, each a child of a run. `aside` says where the words really are."""

    first: Stretch
    last: Stretch
    aside: str = ""


class Places:
    """Must be asked before any text is cut, since origins count the elements as they were read."""

    def __init__(self, package: Package, document: Document) -> None:
        self._package, self._blocks, self._w = package, document.blocks, package.w
        self._nodes = {package.document.name: list(package.document.root.iter())}
        self._parts = {package.document.root: package.document}
        # lxml copies a text each time that it is asked for it.
        self._length = cache(lambda element: len(element.text or ""))

    def stretches(self, block: Block, start: int, end: int) -> list[Stretch]:
        found = []
        for origin in block.origins(max(start, 0), end) if start < end else ():
            if origin.part not in self._nodes:
                part = self._package.part(origin.part)
                self._nodes[origin.part], self._parts[part.root] = list(part.root.iter()), part
            nodes = self._nodes[origin.part]
            if origin.node >= len(nodes) or origin.end > self._length(nodes[origin.node]):
                raise wrong_file()
            found.append(Stretch(nodes[origin.node], origin.start, origin.end))
        return found

    def part_of(self, element: Element) -> Part:
        return self._parts[element.getroottree().getroot()]

    def anchor(self, index: int, start: int, end: int) -> Anchor:
        """The anchor for characters of a block, or failing that the nearest word that has one."""
        if anchor := self._own_anchor(self._blocks[index], start, end):
            return anchor
        for other in chain(range(index, -1, -1), range(index + 1, len(self._blocks))):
            if (block := self._blocks[other]).pieces:
                text = block.text
                word = (text.rfind(" ") + 1, len(text)) if other <= index else (0, 1)
                if anchor := self._own_anchor(block, *word):
                    return anchor._replace(aside=NEARBY)
        return Anchor(self._last_resort, self._last_resort, NEARBY)

    def _own_anchor(self, block: Block, start: int, end: int) -> Anchor | None:
        if not (found := self.stretches(block, start, end)):
            return None
        first, last = self._in_main_text(found[0]), self._in_main_text(found[-1])
        return first and last and first._replace(last=last.last)

    def _in_main_text(self, stretch: Stretch) -> Anchor | None:
        element, aside = stretch.element, ""
        part = self.part_of(element)
        if part is not self._package.document:
            *_, note, _ = element, *element.iterancestors()
            is_note = local_name(note) in ("footnote", "endnote")
            key = (local_name(note), note.get(self._w + "id")) if is_note else ("", part.name)
            if key not in self._references:
                return None
            element, aside = self._references[key], f"In the {key[0] or 'diagram'}"
        # Word allows no comment in a text box, so it goes on the drawing that holds the box.
        for box in list(element.iterancestors("{*}txbxContent"))[-1:]:
            element, aside = box, aside or "In the text box"
        if local_name(element) == "textpath":
            aside = aside or "In the WordArt"
        lineage = (element, *element.iterancestors())
        child = next((one for one in lineage[:-1] if parent(one).tag == self._w + "r"), None)
        if child is None:
            return None
        if child is stretch.element:
            return Anchor(stretch, stretch)
        return Anchor(Stretch(child), Stretch(self._with_custom_mark(child)), aside)

    def _with_custom_mark(self, child: Element) -> Element:
        """A note's own sign, such as a star, is the text after its reference, and stays by it."""
        if child.get(self._w + "customMarkFollows") not in ("1", "true", "on"):
            return child
        signs = (self._w + "t", self._w + "sym")
        runs = parent(child).itersiblings(self._w + "r")
        later = (sign for run in runs for sign in run.iterchildren(*signs))
        return next(chain(child.itersiblings(*signs), later), child)

    @cached_property
    def _references(self) -> dict[tuple[str, str | None], Element]:
        """Where each note and diagram is first called for."""
        document = self._package.document
        found: dict[tuple[str, str | None], Element] = {}
        for call in document.root.iter("{*}footnoteReference", "{*}endnoteReference", "{*}relIds"):
            if not is_deleted(call):
                kind = local_name(call).removesuffix("Reference")
                key = (kind, call.get(self._w + "id"))
                found.setdefault(
                    ("", document.target(call, "dm")) if kind == "relIds" else key, call
                )
        return found

    @cached_property
    def _last_resort(self) -> Stretch:
        """An empty run at the end, for a file whose text is all embedded."""
        w = self._w
        root = self._package.document.root
        if earlier := root.findall(f"{w}body/{w}p/{w}r/{w}t"):
            return Stretch(earlier[-1])
        paragraphs = root.findall(f"{w}body/{w}p") or [self._package.add_paragraph()]
        return Stretch(etree.SubElement(etree.SubElement(paragraphs[-1], w + "r"), w + "t"))


def is_deleted(element: Element) -> bool:
    return next(element.iterancestors("{*}del", "{*}moveFrom"), None) is not None
