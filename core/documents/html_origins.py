"""Reads a web page, and finds where its words stand in its source."""

import html
import re
from functools import cache

from .html import read_html
from .html_page import parse_html
from .model import Extraction, Piece
from .retrace import retrace, unescaped

_XHTML = re.compile(r"[\ufeff \r\n]*<\?xml")
_RUN_END = re.compile(r"<[A-Za-z/!?]|(?<=>)")
_RUN_START = re.compile(r"(?:\A|>)[\ufeff \t\r\n\f]*+(?=[^<]|<[^A-Za-z/!?])")
_LABEL = re.compile("\U0010fffd(\\d+)\U0010fffd")
_ESCAPE = re.compile(r"\r\n?|&#\d{1,8};?|&#[xX][0-9a-fA-F]{1,8};?|&\w{1,32};?")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def read_web_page(text: str) -> Extraction:
    """Origins index `text`.

    The parser gives no positions. So a copy is parsed in which every run of text is labelled with
    its own, and each run is then compared with the source. One that differs gets no origin.
    """
    extraction = read_html(text.encode(errors="replace"))
    labelled = _RUN_START.sub(lambda run: f"{run[0]}\U0010fffd{run.end()}\U0010fffd", text)
    root = parse_html(labelled.encode(errors="replace"), xhtml=bool(_XHTML.match(text)))
    nodes = list(root.iter())

    @cache
    def pieces(node: int, tail: bool) -> list[Piece]:
        if node >= len(nodes):
            return []
        return _pieces(text, (nodes[node].tail if tail else nodes[node].text) or "")

    return retrace(extraction, lambda origin: pieces(origin.node, origin.tail))


def _pieces(source: str, labelled: str) -> list[Piece]:
    before, *runs = _LABEL.split(labelled)
    pieces = []
    base = len(before)
    for label, shown in zip(runs[::2], runs[1::2], strict=True):
        start, at = int(label), 0
        # A run ends where the next label was put: at a tag, or after a ">" in the text.
        end = _RUN_END.search(source, start + 1)
        written = source[start : end.start() if end else None]
        for part, origin in unescaped(written, start, _ESCAPE, _unescape):
            if not shown.startswith(_CONTROL.sub(" ", part), at):
                break
            pieces.append(Piece(base + at, base + (at := at + len(part)), origin))
        base += len(shown)
    return pieces


def _unescape(escape: str) -> str:
    return "\n" if escape[0] == "\r" else html.unescape(escape)
