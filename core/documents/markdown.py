"""Reads Markdown as it looks once rendered."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from markdown_it.token import Token

from . import limits
from .flow import NestingError, bounded_nesting
from .gaps import GappedFlow
from .html import BLOCKS, HEADINGS, UNREAD
from .markdown_extensions import GAP, MARKUP, PANDOC, TITLE, to_commonmark
from .markdown_parser import MAX_NESTING, RAW_END, make_parser
from .model import BlockKind, Extraction, Origin
from .text import LINE_BREAK

_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)")
_HIDDEN = re.compile(r"\shidden[\s=>]|display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_QUOTED = re.compile(r"\"[^\":]*\"")
_INLINE = (
    "a abbr b bdi big cite col colgroup dfn em font head html i ins kbd link mark meta picture q "
    "rb ruby s small source span strike strong sub sup time tt u var wbr"
)
_MARKUP_TAGS = frozenset(_INLINE.split())
_KINDS: dict[str, BlockKind] = {"td": "cell", "th": "cell", **dict.fromkeys(HEADINGS, "heading")}
_DELIMITERS = frozenset({"em", "strong", "s"})
_PLACEHOLDERS = MARKUP + GAP + TITLE
_PIECE = re.compile(rf"\s+|\||{MARKUP}+|{GAP}+|{TITLE}|[^\n|{_PLACEHOLDERS}]+")


def read_markdown(text: str, suffix: str = ".md") -> Extraction:
    """Origins index `text` as given, whatever its line ends. `suffix` tells the dialect."""
    flow = GappedFlow()
    with bounded_nesting():
        MarkdownReader(text, suffix, flow).read()
    return flow.reading()


class _Source(NamedTuple):
    """A block's content without its markers, and where each stretch of it stands in the file."""

    content: str
    starts: list[int]
    places: list[int]

    def place(self, offset: int) -> int:
        index = bisect_right(self.starts, offset) - 1
        return self.places[index] + offset - self.starts[index]


class MarkdownReader:
    """Adds a text to a flow. The number of a notebook's `cell` becomes the origins' `node`."""

    def __init__(self, text: str, suffix: str, flow: GappedFlow, cell: int = 0) -> None:
        # Halved, since code and markup are counted here too.
        limits.check_words(len(text.split(maxsplit=2 * limits.MAX_WORDS + 2)) // 2)
        self._original, self._suffix, self._flow, self._cell = text, suffix, flow, cell
        # markdown-it replaces NUL; this stand-in is as long, and is dropped from blocks.
        self._text = text = to_commonmark(text, suffix).replace("\0", "\x01")
        self._lines = [0, *(end.end() for end in LINE_BREAK.finditer(text)), len(text)]
        self._parser = make_parser(indented_code=suffix != ".mdx")
        self._env: dict[str, Any] = {}
        self._notes: dict[str, list[Token]] = {}
        self._kind: BlockKind = "paragraph"
        self._cursor = 0
        self._in_title = False
        self._last_closers = {
            match[1].lower(): match.start() for match in re.finditer(r"</([\w-]+)>", text)
        }
        # The HTML element being skipped, and how many of its name are open.
        self._skipping = ""
        self._depth = 0

    def read(self) -> None:
        source = re.sub(r"\r\n?", "\n", self._text.removeprefix("\ufeff"))
        tokens = self._parser.parse(source, self._env)
        # markdown-it drops what lies deeper without a word.
        if any(token.level >= MAX_NESTING - 1 for token in tokens):
            raise NestingError
        self._blocks(self._set_notes_aside(iter(tokens)))
        for label in list(self._notes):
            self._note(label)
        if self._skipping:
            self._flow.warn(
                f"A <{self._skipping}> is never closed, so text after it was skipped; close it."
            )

    def _set_notes_aside(self, tokens: Iterator[Token]) -> list[Token]:
        kept = []
        for token in tokens:
            if token.type == "footnote_reference_close":
                break
            if token.type == "footnote_reference_open":
                note = self._set_notes_aside(tokens)
                self._notes.setdefault(token.meta["label"], []).extend(note)
            else:
                kept.append(token)
        return kept

    def _blocks(self, tokens: list[Token]) -> None:
        for token in tokens:
            if token.nesting == 1 and token.map:
                self._cursor = self._lines[token.map[0]]
            if token.tag in _KINDS:
                self._kind = _KINDS[token.tag] if token.nesting == 1 else "paragraph"
            elif token.type == "inline":
                self._paragraph(self._locate(token, token.content))
            elif token.type == "tr_close":
                self._check_row()
            elif token.type == "html_block" and token.map:
                self._cursor = self._lines[token.map[0]]
                last_line = token.content.rstrip("\n").rpartition("\n")[2]
                if closer := RAW_END.search(last_line):
                    self._cursor = self._lines[token.map[1] - 1]
                    self._paragraph(self._locate(token, last_line[closer.end() :]))
            elif token.type == "code_block" and token.map and not self._skipping:
                self._cursor = self._lines[token.map[0]]
                self._indented(token)
            elif token.type == "fence" and token.map:
                inside = token.content.removesuffix("\n").count("\n") + 1
                if token.content.strip() and inside == token.map[1] - token.map[0] - 1:
                    self._warn_of_fence(self._lines[token.map[0]])

    def _warn_of_fence(self, place: int) -> None:
        line = len(LINE_BREAK.findall(self._original, 0, place)) + 1
        where = f"in cell {self._cell}" if self._cell else f"on line {line}"
        self._flow.warn(
            f"The code fence {where} is never closed, so text after it was skipped; close it."
        )

    def _indented(self, token: Token) -> None:
        """Code, unless it proves to be the whole manuscript, typed with indented paragraphs."""
        for paragraph in re.split(r"\n\s*\n", token.content):
            source = self._locate(token, paragraph)
            self._add(paragraph, source, 0, len(paragraph))
            self._flow.end(preformatted=True)

    def _check_row(self) -> None:
        line_end = self._lines[min(bisect_right(self._lines, self._cursor), len(self._lines) - 1)]
        if re.search(r"\w", self._text[self._cursor : line_end]):
            self._flow.warn(
                "A table row has more cells than its header; add columns to have them checked."
            )

    def _locate(self, token: Token, content: str) -> _Source:
        """Content keeps the file's characters, less line prefixes and the backslash of `\\|`."""
        limit = self._lines[token.map[1]] if token.map else len(self._text)
        source = _Source(content, [0], [self._cursor])
        for stretch in re.finditer(r"\||[^\s|][^\n|]*", content):
            found = self._text.find(stretch[0], self._cursor, limit)
            if found >= 0:
                source.starts.append(stretch.start())
                source.places.append(found)
                self._cursor = found + len(stretch[0])
        return source

    def _paragraph(self, source: _Source) -> None:
        tokens = self._parser.inline.parse(source.content, self._parser, self._env, [])
        self._inline(tokens, source, 0)
        self._in_title = False
        self._flow.end(self._kind)

    def _inline(self, tokens: list[Token], source: _Source, base: int) -> None:
        closers = Counter(t.content.lower() for t in tokens if t.type == "html_inline")
        offset = base
        for token in tokens:
            if token.type == "position":
                offset = base + token.meta["offset"]
            elif token.type == "html_inline":
                closers[token.content.lower()] -= 1
                self._html(token.content, source, offset, closers)
            elif self._skipping:
                continue
            elif token.type == "text":
                start = source.content.find(token.content, offset, offset + len(token.content) + 3)
                if start < 0:  # An address in angle brackets is shown decoded.
                    self._flow.add(token.content)
                else:
                    offset = start + len(token.content)
                    self._add(token.content, source, start, offset)
            elif token.type == "text_special":
                self._add(token.content, source, offset, offset + len(token.markup))
            elif token.type in ("softbreak", "hardbreak"):
                # Position tokens hide a line's two closing spaces from markdown-it.
                if self._in_title:
                    self._flow.end(self._kind)
                    self._in_title = False
                elif token.type == "hardbreak" or source.content.endswith("  ", 0, offset):
                    self._flow.line_break()
                else:
                    self._flow.space()
            elif token.tag in _DELIMITERS:
                offset += len(token.markup)
            elif token.type == "code_inline":
                self._flow.omit()
            elif token.type == "image":
                self._flow.pictures += 1
                if self._suffix in PANDOC and offset == 0:  # A figure, with its caption.
                    with self._flow.aside("box"):
                        self._inline(token.children or [], source, len("!["))
            elif token.type == "footnote_ref" and "label" in token.meta:
                self._note(token.meta["label"])
            elif token.type == "footnote_ref":
                with self._flow.aside("note"):
                    note = self._env["footnotes"]["list"][token.meta["id"]]["tokens"]
                    self._inline(note, source, offset + len("^["))

    def _add(self, text: str, source: _Source, start: int, end: int) -> None:
        if len(text) != end - start:
            origin = Origin(source.place(start), source.place(end - 1) + 1, self._cell)
            self._flow.add(text, origin)
            return
        for piece in _PIECE.finditer(text):
            if piece[0] == TITLE:
                self._flow.end(self._kind)
                self._in_title = True
            elif piece[0][0] == GAP:
                self._flow.omit()
            elif piece[0][0] != MARKUP:
                place = source.place(start + piece.start())
                self._flow.add(piece[0], Origin(place, place + len(piece[0]), self._cell))

    def _note(self, label: str) -> None:
        outer = self._cursor, self._kind
        with self._flow.aside("note"):
            self._blocks(self._notes.pop(label, []))
        self._cursor, self._kind = outer

    def _html(self, markup: str, source: _Source, offset: int, closers: Counter[str]) -> None:
        if (tag := _TAG.match(markup)) is None:
            return
        closing, name = bool(tag[1]), tag[2].lower()
        if self._skipping:
            if name == self._skipping:
                self._depth += -1 if closing else 1
                self._skipping = name if self._depth else ""
            return
        unread = (name in UNREAD or name == "pre") and closers[f"</{name}>"] > 0
        hidden = _HIDDEN.search(_QUOTED.sub("", markup))
        if not closing and (
            unread or (hidden and self._last_closers.get(name, -1) > source.place(offset))
        ):
            self._skipping, self._depth = name, 1
        elif name in BLOCKS:
            self._flow.end(self._kind)
            if name in _KINDS:
                self._kind = "paragraph" if closing else _KINDS[name]
        elif name == "br":
            self._flow.line_break()
        elif name == "sup" and (closing or closers["</sup>"] > 0):
            self._flow.raised = not closing
        elif name == "img":
            self._flow.pictures += 1
        elif name in _MARKUP_TAGS or closing or markup.endswith("/>"):
            return
        elif name in UNREAD or name not in self._last_closers:
            # Prose about a tag, or a placeholder such as <name>.
            self._add(markup, source, offset, offset + len(markup))
