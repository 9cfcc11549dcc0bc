"""Reads an OpenDocument text, zipped or flat, as it looks with every tracked change accepted."""

import re

from ..errors import DamagedError, DocumentError
from .archive import Archive, Element, local_name, number_nodes, parse_xml, text_of
from .flow import EMBEDDED_FILE, UNCLOSED_FIELD, Flow, bounded_nesting
from .model import BlockKind, Extraction, Origin
from .styles import Style, StyleSheet, TextFormat

_TEXT, _STYLE, _DRAW, _TABLE, _MANIFEST = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("text", "style", "drawing", "table", "manifest")
)
_HREF = "{http://www.w3.org/1999/xlink}href"
_GENERATED = (
    "table-of-content alphabetical-index illustration-index table-index object-index user-index "
    "note-citation note-ref number"
)
_UNSEEN = (
    "tracked-changes annotation ruby-text placeholder script covered-table-cell forms desc "
    "binary-data event-listeners"
)
_SKIPPED = frozenset({"", *_GENERATED.split(), *_UNSEEN.split()})
_SVG_TITLE = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}title"
_TEXTLESS_OBJECTS = ("formula", "chart")
# The keyword, or a rise of at least 15% of the type's height.
_RAISED = re.compile(r"\s*(super|(1[5-9]|[2-9]\d|100)(\.\d*)?%)")


def read_odt(archive: Archive) -> Extraction:
    archive.kind = "ODT"
    media_types = {}
    if manifest := archive.find("META-INF/manifest.xml"):
        entries = archive.xml(manifest)
        if entries.find(".//{*}encryption-data") is not None:
            raise DocumentError(
                "This ODT file is locked with a password; save a copy without one and use that."
            )
        for entry in entries.findall("*"):
            path = entry.get(_MANIFEST + "full-path", "").strip("./")
            media_types[path] = entry.get(_MANIFEST + "media-type", "")
    part = archive.find("content.xml") or "content.xml"
    shared = [archive.xml("styles.xml")] if archive.find("styles.xml") else []
    return _OdtWalker(archive.xml(part), part, shared, media_types).read()


def is_flat_odt(data: bytes) -> bool:
    head = data[:8192]
    return bool(re.match(rb"[^<]{0,9}(<\?xml[^>]*>)?\s*<office:document\s", head)) and (
        b"opendocument.text" in head
    )


def read_flat_odt(data: bytes) -> Extraction:
    """A .fodt file: one XML document, so that every origin's `part` is empty."""
    return _OdtWalker(parse_xml(data, "ODT"), "", [], {}).read()


def _read_styles(roots: list[Element]) -> dict[str, StyleSheet]:
    """A sheet for each family, since a paragraph and a character style can share a name."""
    sheets = {"paragraph": StyleSheet(), "text": StyleSheet()}
    for root in roots:
        for element in root.iter(_STYLE + "style"):
            if (sheet := sheets.get(element.get(_STYLE + "family", ""))) is None:
                continue
            key = element.get(_STYLE + "name", "")
            level = element.get(_STYLE + "default-outline-level")
            properties = element.find(_STYLE + "text-properties")
            display = None if properties is None else properties.get(_TEXT + "display")
            position = None if properties is None else properties.get(_STYLE + "text-position")
            style = Style(
                name=element.get(_STYLE + "display-name") or key.replace("_20_", " "),
                parent=element.get(_STYLE + "parent-style-name"),
                outlined=None if level is None else level not in ("", "0"),
                hidden=None if display is None else display == "none",
                raised=None if position is None else _RAISED.match(position) is not None,
            )
            sheet.declare(key, style)
    return sheets


def _is_hidden(element: Element) -> bool:
    return element.get(_TEXT + "is-hidden") == "true" or element.get(_TEXT + "display") == "none"


class _OdtWalker:
    def __init__(
        self, root: Element, part: str, shared: list[Element], media_types: dict[str, str]
    ) -> None:
        self._root, self._part, self._media_types = root, part, media_types
        self._nodes = number_nodes(root)
        self._styles = _read_styles([*shared, root])
        self._flow = Flow()
        self._kind: BlockKind = "paragraph"
        # Deleted text is usually moved into its record, but it may stay between two marks.
        self._deletions = {
            region.get(_TEXT + "id")
            for region in root.iter(_TEXT + "changed-region")
            if region.find(_TEXT + "deletion") is not None
        }
        self._deleting: set[str | None] = set()

    def read(self) -> Extraction:
        body = self._root.find("{*}body/{*}text")
        if body is None:
            raise DamagedError("ODT")
        with bounded_nesting():
            self._children(body, shown=False)
        if self._deleting:
            self._flow.warn(UNCLOSED_FIELD)
        return self._flow.reading()

    def _children(self, element: Element, shown: bool) -> None:
        """`shown` tells whether the characters directly inside the element are read."""
        if shown and element.text:
            self._add(element.text, element, tail=False)
        for child in element:
            self._visit(child, shown)
            if shown and child.tail:
                self._add(child.tail, child, tail=True)

    def _styled(self, element: Element, look: TextFormat, shown: bool) -> None:
        outer = self._flow.raised
        self._flow.raised = outer if look.raised is None else look.raised
        self._children(element, shown)
        self._flow.raised = outer

    def _add(self, text: str, element: Element, tail: bool) -> None:
        if not self._deleting:
            self._flow.add(text, Origin(0, len(text), self._nodes[element], self._part, tail))

    def _visit(self, element: Element, shown: bool) -> None:
        name = local_name(element)
        if name in _SKIPPED or element.tag == _SVG_TITLE or _is_hidden(element):
            return
        if name in ("p", "h"):
            self._paragraph(element, name)
        elif name in ("span", "a"):
            look = self._styles["text"].look(element.get(_TEXT + "style-name"))
            shown = shown if look.hidden is None else not look.hidden
            self._styled(element, look, shown and look.role != "code")
        elif name == "line-break":
            if shown and not self._deleting:
                self._flow.line_break()
        elif name in ("s", "tab"):
            if shown and not self._deleting:
                self._flow.space()
        elif name == "change-start":
            self._deleting |= {element.get(_TEXT + "change-id")} & self._deletions
        elif name == "change-end":
            self._deleting.discard(element.get(_TEXT + "change-id"))
        elif name == "note":
            if shown:
                with self._flow.aside("note"):
                    self._children(element, shown=False)
        elif name == "table-cell":
            outer, self._kind = self._kind, "cell"
            self._children(element, shown=False)
            self._kind = outer
        elif name == "ruby":
            for base in element.findall(_TEXT + "ruby-base"):
                self._children(base, shown)
        elif element.tag.startswith(_DRAW):
            self._drawing(element, name)
        elif element.get(_TABLE + "visibility") != "collapse":
            if name == "section-source" and element.getnext() is None:
                self._flow.warn(EMBEDDED_FILE)
            self._children(element, shown)

    def _paragraph(self, element: Element, name: str) -> None:
        look = self._styles["paragraph"].look(element.get(_TEXT + "style-name"))
        switches = element.iterchildren(_TEXT + "hidden-paragraph")
        if look.role in ("code", "contents") or any(map(_is_hidden, switches)):
            return
        self._styled(element, look, shown=not look.hidden)
        if not self._deleting:
            kind = "heading" if name == "h" or look.role == "heading" else self._kind
            self._flow.end(kind, preformatted=look.role == "preformatted")

    def _drawing(self, element: Element, name: str) -> None:
        if name in ("object", "object-ole"):
            inside = element.find("*")
            media_type = self._media_types.get(element.get(_HREF, "").strip("./"), "")
            formula = inside is not None and local_name(inside) == "math"
            if not formula and not media_type.endswith(_TEXTLESS_OBJECTS):
                self._flow.warn(EMBEDDED_FILE)
        elif not self._flow.started and (initial := _drop_cap(element)) is not None:
            self._children(initial, shown=True)
        else:
            self._flow.pictures += name == "image"
            with self._flow.aside("box"):
                self._children(element, shown=False)


def _drop_cap(frame: Element) -> Element | None:
    """The paragraph of a frame that holds one capital: how a drop cap arrives from Word."""
    paragraphs = frame.findall(f"{_DRAW}text-box/{_TEXT}p")
    if len(paragraphs) == 1 and re.fullmatch(r"[“‘\"']?[A-Z]", text_of(paragraphs[0])):
        return paragraphs[0]
    return None
