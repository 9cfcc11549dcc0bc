"""Parses one HTML or XHTML file, however loosely it is written."""

import re
from collections.abc import Callable
from html.entities import html5

from lxml import etree

from ..errors import DamagedError
from .archive import Element, check_markup, local_name, number_nodes, parse_xml
from .css import Cascade
from .flow import NestingError
from .source import declared_encoding, decode

_DECLARATION = re.compile(r"\A\s*<\?xml[^<>]*>")
_ENTITY = re.compile(r"&(\w+;)")
_SELF_CLOSED = re.compile(r"<(?!br\b)([A-Za-z][\w:-]*)((?:\s[^<>]*)?)/>")
# libxml2 leaves out of the tree what follows these; a browser shows it.
_CLOSERS = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parse_html(data: bytes, *, xhtml: bool = False) -> Element:
    """The tree that origins index: XML where `xhtml` is set and it parses, otherwise HTML."""
    check_markup(data)
    text = _NOT_XML.sub(" ", _DECLARATION.sub("", decode(data, declared_encoding(data))))
    if xhtml:
        try:
            return parse_xml(_ENTITY.sub(_numeric, text).encode(), "HTML")
        except DamagedError:
            # To an HTML parser, <title/> or <script/> opens an element that never ends.
            text = _SELF_CLOSED.sub(r"<\1\2></\1>", text)
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True)
    try:
        root: Element | None = etree.fromstring(_CLOSERS.sub("", text).encode() or b" ", parser)
    except etree.XMLSyntaxError:
        raise DamagedError("HTML") from None
    if "depth" in str(parser.error_log):
        raise NestingError
    return etree.Element("html") if root is None else root


def _numeric(entity: re.Match[str]) -> str:
    return "".join(f"&#{ord(letter)};" for letter in html5.get(entity[1], "")) or entity[0]


class HtmlPage:
    """A parsed file with its styles. `linked` gives the text of a style sheet by its address."""

    def __init__(
        self, root: Element, part: str = "", linked: Callable[[str], str] = lambda _: ""
    ) -> None:
        self.root, self.part = root, part
        self.nodes = number_nodes(root)
        self.anchors: dict[str, Element] = {}
        sheets = []
        for element in self.nodes:
            if not (name := local_name(element)):
                continue
            if anchor := element.get("id") or (name == "a" and element.get("name")):
                self.anchors.setdefault(anchor, element)
            if name in ("style", "link") and element.get("media", "") in ("", "all", "screen"):
                if name == "style":
                    sheets.append(element.text or "")
                elif element.get("rel", "").lower() == "stylesheet":
                    sheets.append(linked(element.get("href", "")))
        self.cascade = Cascade(sheets)
