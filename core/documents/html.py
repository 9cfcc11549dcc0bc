"""Reads HTML as a browser shows it: a saved web page, or the chapters of an EPUB."""

import re
from collections.abc import Callable
from itertools import islice
from urllib.parse import unquote

from .archive import Element, local_name, text_of
from .flow import EMBEDDED_FILE, Flow, bounded_nesting
from .html_page import HtmlPage, parse_html
from .model import BlockKind, Extraction, Origin

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = (
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset "
    "figcaption figure footer form header hgroup hr legend li main ol p pre section summary table "
    "tbody td text tfoot th thead tr ul"
)
BLOCKS = frozenset({*_BLOCKS.split(), *HEADINGS})
_UNREAD = (
    "audio button code datalist del desc math metadata nav noscript rp rt rtc samp script select "
    "style template textarea title video xml"
)
UNREAD = frozenset(_UNREAD.split())

# Values of epub:type and of ARIA's role, the latter without "doc-".
_NAVIGATION = frozenset({"toc", "landmarks", "page-list", "pagelist", "navigation", "backlink"})
_NOTES = frozenset({"footnote", "endnote", "rearnote", "footnotes", "endnotes", "rearnotes"})
_PAGE_CLASS = re.compile(r"\b(page-?(num(ber)?|no|break)|footnote-back(ref)?)\b", re.IGNORECASE)
_PAGE_LABEL = re.compile(r"\W{0,3}(page|pg?\.?)?\s?(\d*|[ivxlc]+)\W{0,3}", re.IGNORECASE)
_DROP_CAP_CLASS = re.compile(r"drop-?_?cap|\binitial\b|first-?letter", re.IGNORECASE)
# The links to and from notes that pandoc, LibreOffice and InDesign write.
_NOTE_CLASS = re.compile(r"(foot|end)note-?(ref|anc|sym|link)", re.IGNORECASE)
_MARK = re.compile(r"\[\w{1,4}\]|[*†‡§]{1,3}|↩\ufe0e?")
_RAISED_MARK = re.compile(r"\(?(\d{1,4}|[a-z]|[ivx]+)\)?\.?")
_MAX_MARK_LENGTH = 20
_MAX_ELEMENTS_IN_A_NOTE = 200


def read_html(data: bytes) -> Extraction:
    """A saved web page. Origins index the tree that `parse_html` gives, with an empty `part`."""
    flow = Flow()
    xhtml = data.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<?xml")
    Walker(flow).read(HtmlPage(parse_html(data, xhtml=xhtml)))
    return flow.reading()


def is_mostly_links(root: Element) -> bool:
    """What is labelled as the contents can hold the chapters too."""
    linked = sum(len(text_of(link)) for link in root.iterfind(".//{*}a[@href]"))
    return linked > len(" ".join(text_of(root).split())) / 2


def _meanings(element: Element) -> set[str]:
    keys = ("{http://www.idpf.org/2007/ops}type", "epub:type", "role")
    return {word.removeprefix("doc-") for key in keys for word in element.get(key, "").split()}


def _is_note_mark(link: Element, meanings: set[str]) -> bool:
    label = text_of(link)
    if len(label) > _MAX_MARK_LENGTH:
        return False
    if "noteref" in meanings or _NOTE_CLASS.search(link.get("class", "")):
        return True
    address = link.get("href", "")
    if "#" not in address or "://" in address:
        return False
    parent = link.getparent()
    raised = link.find(".//{*}sup") is not None or (
        parent is not None and local_name(parent) == "sup"
    )
    return bool(_MARK.fullmatch(label) or (raised and _RAISED_MARK.fullmatch(label)))


def _note_around(anchor: Element) -> Element | None:
    """The block that a note's mark leads to, unless it is too large to be a note."""
    note = next((e for e in (anchor, *anchor.iterancestors()) if local_name(e) in BLOCKS), None)
    if note is None or _meanings(note) & _NOTES:
        return note
    names = [local_name(element) for element in islice(note.iter(), _MAX_ELEMENTS_IN_A_NOTE)]
    small = len(names) < _MAX_ELEMENTS_IN_A_NOTE
    return note if small and not {"body", *HEADINGS}.intersection(names) else None


class Walker:
    """Adds pages to a flow. `follow` finds the page that a link from another page leads to."""

    def __init__(
        self, flow: Flow, follow: Callable[[HtmlPage, str], HtmlPage | None] = lambda *_: None
    ) -> None:
        self._flow, self._follow = flow, follow
        self._kind: BlockKind = "paragraph"
        self._preformatted = False
        self._after_drop_cap = False
        self._already_read: set[Element] = set()

    def read(self, page: HtmlPage) -> None:
        with bounded_nesting():
            self._visit(page, page.root, visible=True)
        self._flow.end()

    def _children(self, page: HtmlPage, element: Element, visible: bool) -> None:
        if visible and element.text:
            self._add(element.text, Origin(0, len(element.text), page.nodes[element], page.part))
        for child in element:
            self._visit(page, child, visible)
            if visible and child.tail:
                origin = Origin(0, len(child.tail), page.nodes[child], page.part, tail=True)
                self._add(child.tail, origin)

    def _add(self, text: str, origin: Origin) -> None:
        if not (self._after_drop_cap and text.isspace()):
            self._after_drop_cap = False
            self._flow.add(text, origin)

    def _end(self) -> None:
        if not self._after_drop_cap:
            self._flow.end(self._kind, preformatted=self._preformatted)

    def _visit(self, page: HtmlPage, element: Element, visible: bool) -> None:
        name = local_name(element).lower()
        if not name or name in UNREAD or element in self._already_read:
            return
        style = page.cascade.style(element)
        display = style.get("display", "" if element.get("hidden") is None else "none")
        # Pages that hide everything until a script has run are shown in the end.
        if name not in ("html", "body"):
            if display == "none":
                return
            if style.get("visibility") in ("visible", "hidden", "collapse"):
                visible = style["visibility"] == "visible"
        meanings = _meanings(element) if element.attrib else set()
        classes = element.get("class", "")
        if meanings & _NAVIGATION or ("toc" in classes.split() and is_mostly_links(element)):
            return
        page_marker = "pagebreak" in meanings or _PAGE_CLASS.search(classes)
        if page_marker and _PAGE_LABEL.fullmatch(text_of(element)):
            return
        if name == "a" and _is_note_mark(element, meanings):
            self._note(page, element.get("href", ""))
        elif name in ("img", "image"):
            self._picture(page, element)
        elif name in ("iframe", "frame", "object", "embed"):
            self._flow.warn(EMBEDDED_FILE)
        elif _DROP_CAP_CLASS.search(classes) and 0 < len(text_of(element)) <= 2:
            if name in BLOCKS:
                self._end()
            self._children(page, element, visible)
            self._after_drop_cap = name in BLOCKS
        elif name in BLOCKS:
            self._block(page, element, name, meanings, visible)
        elif name == "br":
            self._flow.line_break()
        elif display in ("block", "list-item"):
            self._flow.space()
            self._children(page, element, visible)
            self._flow.space()
        else:
            outer = self._flow.raised
            self._flow.raised |= name == "sup" or style.get("vertical-align") == "super"
            self._children(page, element, visible)
            self._flow.raised = outer

    def _block(
        self, page: HtmlPage, element: Element, name: str, meanings: set[str], visible: bool
    ) -> None:
        self._end()
        self._already_read.add(element)
        outer = self._kind, self._preformatted
        if name in HEADINGS or "heading" in meanings:
            self._kind = "heading"
        elif meanings & _NOTES:
            self._kind = "note"
        elif name in ("td", "th"):
            self._kind = "cell"
        elif name == "aside":
            self._kind = "box"
        self._preformatted |= name == "pre"
        self._children(page, element, visible)
        self._end()
        self._kind, self._preformatted = outer

    def _note(self, page: HtmlPage, address: str) -> None:
        path, _, fragment = address.partition("#")
        home = self._follow(page, path) if path else page
        anchor = home.anchors.get(unquote(fragment)) if home else None
        note = None if anchor is None else _note_around(anchor)
        if home and note is not None and note not in self._already_read:
            self._already_read.add(note)
            with self._flow.aside("note"):
                # A note that pops up is often hidden where it stands, so its style is not asked.
                self._children(home, note, visible=True)

    def _picture(self, page: HtmlPage, element: Element) -> None:
        letter = element.get("alt", "")
        if not self._flow.started and re.fullmatch(r"[“‘\"]?[A-Z]", letter):
            # An ornamental initial.
            self._add(letter, Origin(0, 0, page.nodes[element], page.part))
        else:
            self._flow.pictures += 1
