"""Reads a Word file (ECMA-376) as it looks with every tracked change accepted."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from ..errors import DamagedError, DocumentError, LimitError
from .archive import Archive, Element, local_name
from .docx_parts import Part, links, read_chunk, read_styles
from .flow import EMBEDDED_FILE, MISSING_NOTES, UNCLOSED_FIELD, Flow, bounded_nesting
from .model import BlockKind, Extraction, Origin
from .styles import GENERATED_FIELD, TextFormat, symbol

_SKIPPED = frozenset(
    {"", "del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "sectPr", "tblPr", "trPr", "tcPr"}
)
_SPACES = frozenset({"tab", "ptab", "oMath"})
_GENERATED_GALLERIES = ("Table of Contents", "Page Numbers", "Watermarks")
_EMBEDDED_TEXT = ("Word.", "Excel.", "PowerPoint.", "Acro", "Package")
_MAX_MARK_LENGTH = 3


def main_part(archive: Archive) -> str | None:
    related = (link.member for link in links(archive, "").values() if link.kind == "officeDocument")
    return next(related, None) or archive.find("word/document.xml")


def read_docx(archive: Archive) -> Extraction:
    archive.kind = "DOCX"
    document = Part(archive, main_part(archive) or "")
    if local_name(document.root) != "document" or document.child(document.root, "body") is None:
        raise DamagedError("DOCX")
    with bounded_nesting():
        return _DocxWalker(archive, document).read()


@dataclass(slots=True)
class _Field:
    """A field that is open. Its code comes first, then its result."""

    inside_hidden: bool
    code: str = ""
    shown: bool = False


class _DocxWalker:
    def __init__(self, archive: Archive, document: Part) -> None:
        self._archive = archive
        self._document = self._part = document
        self._styles = read_styles(archive, document)
        self._flow = Flow()
        self._note_parts: dict[str, Part | None] = {}
        self._already_read: set[tuple[str, str | None]] = set()
        self._fields: list[_Field] = []
        self._look = TextFormat()
        self._kind: BlockKind = "paragraph"
        self._mark_follows = False
        self._handlers: dict[str, Callable[[Element], None]] = {
            "p": self._paragraph,
            "r": self._run,
            "t": self._text,
            "sym": self._symbol,
            "noBreakHyphen": lambda element: self._character("-", element),
            "tr": self._row,
            "tc": self._cell,
            "sdt": self._content_control,
            "fldSimple": self._simple_field,
            "AlternateContent": self._alternatives,
            "txbxContent": lambda element: self._aside(element, "box", self._part),
            "footnoteReference": self._note,
            "endnoteReference": self._note,
            "relIds": self._diagram,
            "textpath": self._word_art,
            "altChunk": self._chunk,
            "subDoc": lambda _: self._flow.warn(EMBEDDED_FILE),
            "OLEObject": self._object,
            "blip": self._picture,
            "imagedata": self._picture,
        }

    def read(self) -> Extraction:
        self._story(self._document.root)
        return self._flow.reading()

    def _story(self, element: Element) -> None:
        self._children(element)
        if not self._showing():
            self._flow.warn(UNCLOSED_FIELD)

    def _children(self, element: Element) -> None:
        for child in element:
            self._visit(child, local_name(child))

    def _visit(self, element: Element, name: str) -> None:
        if name in _SPACES:
            self._flow.space()
        elif name in ("br", "cr"):
            self._flow.line_break()
        elif name not in _SKIPPED:
            self._handlers.get(name, self._children)(element)

    def _paragraph(self, element: Element) -> None:
        part = self._part
        properties = part.child(element, "pPr")
        outer = self._look
        look = self._look = self._styles.look(part.value(properties, "pStyle"))
        self._children(element)
        self._look, self._mark_follows = outer, False
        mark = part.child(properties, "rPr")
        frame = part.child(properties, "framePr")
        if (
            part.child(mark, "del") is not None
            or part.child(mark, "moveFrom") is not None
            or (frame is not None and frame.get(part.w + "dropCap") in ("drop", "margin"))
        ):
            return  # The text runs on into the next paragraph.
        outlined = part.outlined(properties)
        heading = look.role == "heading" if outlined is None else outlined
        kind = "heading" if heading else self._kind
        self._flow.end(kind, preformatted=look.role == "preformatted")

    def _run(self, element: Element) -> None:
        part = self._part
        properties = part.child(element, "rPr")
        look = self._styles.look(part.value(properties, "rStyle"))
        hidden = part.flag(properties, "vanish")
        if hidden is None:
            # A toggle property: set in both styles, it is off (ECMA-376 part 1, 17.7.3).
            hidden = bool(look.hidden) != bool(self._look.hidden)
        skipped = hidden or look.role == "code" or self._look.role in ("code", "contents")
        if (raised := part.raised(properties)) is None:
            raised = self._look.raised if look.raised is None else look.raised
        self._flow.raised = bool(raised)
        for child in element:
            name = local_name(child)
            if name == "fldChar":
                self._field_boundary(child.get(part.w + "fldCharType"))
            elif name == "instrText" and self._fields:
                self._fields[-1].code = (self._fields[-1].code + (child.text or ""))[:200]
            elif skipped or not self._showing():
                continue
            elif name in ("t", "sym") and (self._mark_follows or look.role == "note mark"):
                self._mark_follows = False
                if (child.text or "").isspace() or len(child.text or "") > _MAX_MARK_LENGTH:
                    self._text(child)
            else:
                self._visit(child, name)
        self._flow.raised = False

    def _text(self, element: Element) -> None:
        if text := element.text:
            self._flow.add(text, Origin(0, len(text), self._part.nodes[element], self._part.name))

    def _character(self, text: str, element: Element) -> None:
        """An element that stands for a character has no text, so its range is empty."""
        self._flow.add(text, Origin(0, 0, self._part.nodes[element], self._part.name))

    def _symbol(self, element: Element) -> None:
        code = element.get(self._part.w + "char", "")
        if re.fullmatch(r"[0-9A-Fa-f]{1,4}", code):
            self._character(symbol(element.get(self._part.w + "font", ""), int(code, 16)), element)

    def _showing(self) -> bool:
        return not self._fields or self._fields[-1].shown

    def _field_boundary(self, boundary: str | None) -> None:
        if boundary == "begin":
            self._fields.append(_Field(inside_hidden=not self._showing()))
        elif boundary == "separate" and self._fields:
            field = self._fields[-1]
            field.shown = not (field.inside_hidden or GENERATED_FIELD.match(field.code))
        elif boundary == "end" and self._fields:
            self._fields.pop()

    def _simple_field(self, element: Element) -> None:
        if not GENERATED_FIELD.match(element.get(self._part.w + "instr", "")):
            self._children(element)

    def _row(self, element: Element) -> None:
        if self._part.child(element, "trPr", "del") is None:
            self._children(element)

    def _cell(self, element: Element) -> None:
        properties = self._part.child(element, "tcPr")
        covered = self._part.value(properties, "vMerge") in ("", "continue")
        if covered or self._part.child(properties, "cellDel") is not None:
            return
        self._flow.end(self._kind)
        outer, self._kind = self._kind, "cell"
        self._children(element)
        self._flow.end("cell")
        self._kind = outer

    def _content_control(self, element: Element) -> None:
        properties = self._part.child(element, "sdtPr")
        gallery = self._part.value(properties, "docPartObj", "docPartGallery") or ""
        placeholder = self._part.flag(properties, "showingPlcHdr")
        if not placeholder and not gallery.startswith(_GENERATED_GALLERIES):
            self._children(element)

    def _alternatives(self, element: Element) -> None:
        """The same content stored for several readers: take the first that has text."""
        options = element.findall("*")
        with_text = [option for option in options if option.find(".//{*}t") is not None]
        for option in (with_text or options)[:1]:
            self._children(option)

    def _aside(self, element: Element, kind: BlockKind, part: Part) -> None:
        outer = self._part, self._fields
        self._part, self._fields = part, []
        with self._flow.aside(kind):
            self._story(element)
        self._part, self._fields = outer

    def _first_time(self, kind: str, key: str | None) -> bool:
        first = (kind, key) not in self._already_read
        self._already_read.add((kind, key))
        return first

    def _optional_part(self, name: str | None) -> Part | None:
        try:
            return Part(self._archive, name) if name else None
        except DamagedError:
            return None

    def _note(self, reference: Element) -> None:
        kind = local_name(reference).replace("Reference", "s")
        key = reference.get(self._part.w + "id")
        if kind not in self._note_parts:
            self._note_parts[kind] = self._optional_part(self._document.member(kind))
        part = self._note_parts[kind]
        if part is None or key not in part.by_id:
            self._flow.warn(MISSING_NOTES)
        elif self._first_time(kind, key):
            self._aside(part.by_id[key], "note", part)
        self._mark_follows = reference.get(self._part.w + "customMarkFollows") in (
            "1",
            "true",
            "on",
        )

    def _diagram(self, element: Element) -> None:
        """SmartArt keeps its text in a part of its own, in tags named as Word's are."""
        name = self._part.target(element, "dm")
        if self._first_time("diagram", name):
            if part := self._optional_part(name):
                self._aside(part.root, "box", part)
            else:
                self._flow.warn(EMBEDDED_FILE)

    def _word_art(self, element: Element) -> None:
        with self._flow.aside("box"):
            self._character(element.get("string", ""), element)

    def _chunk(self, element: Element) -> None:
        name = self._part.target(element, "id")
        if not self._first_time("chunk", name):
            return
        try:
            reading = read_chunk(name, self._archive.read(name)) if name else None
        except LimitError:
            raise
        except DocumentError:
            reading = None
        if reading:
            self._flow.extend(reading.blocks)
        for warning in reading.warnings if reading else (EMBEDDED_FILE,):
            self._flow.warn(warning)

    def _object(self, element: Element) -> None:
        if element.get("ProgID", "").startswith(_EMBEDDED_TEXT):
            self._flow.warn(EMBEDDED_FILE)

    def _picture(self, _: Element) -> None:
        self._flow.pictures += 1
