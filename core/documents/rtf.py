"""Reads Rich Text Format. Origins are byte offsets, which index the file decoded as Latin-1."""

import codecs
import re
from copy import copy

from ..errors import DamagedError
from .flow import EMBEDDED_FILE, Flow, NestingError
from .model import BlockKind, Extraction, Origin
from .rtf_state import ASIDES, CHARACTERS, KNOWN, SKIPPED, RtfFont, RtfGroup
from .rtf_tokens import Token, charset_codec, page_codec, tokenize
from .styles import GENERATED_FIELD, MIN_RISE, Style, StyleSheet, symbol

_MAX_DEPTH = 1000
_MAX_MARK_LENGTH = 3
_NOTE_FOLLOWS = re.compile(rb"(?:[{}\r\n]|\\\*|\\[a-z]+-?\d* ?){0,20}?\\footnote\b")
# Ruby is stored as an equation that sets the gloss over its base text.
_RUBY = re.compile(r"\s*EQ .*\\o\\a[a-z]\(\\s\\up ?\d+\(.*\)[,;](.+)\)\s*")


def read_rtf(data: bytes) -> Extraction:
    return _RtfReader(data).read()


class _RtfReader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._flow = Flow()
        self._group = RtfGroup()
        self._outer: list[RtfGroup] = []
        self._codec = "cp1252"
        self._fonts: dict[int | None, RtfFont] = {}
        self._default_font: int | None = None
        self._styles = StyleSheet()
        self._declared = Style()
        self._starred = False
        self._to_skip = 0
        self._note_mark = ""
        # The first half of a double-byte character or a surrogate pair, and where it began.
        self._lead_bytes = (b"", 0)
        self._high_surrogate = (0, 0)

    def read(self) -> Extraction:
        if not self._data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{\\rtf"):
            raise DamagedError("RTF")
        begun = False
        for token in tokenize(self._data):
            if token.kind == "brace":
                begun = True
                self._brace(token.name)
            elif self._group.place == "skip" or not begun:
                continue
            elif token.kind != "word":
                self._bytes(token)
            elif self._to_skip and token.name != "u":
                self._to_skip -= 1
            else:
                self._word(token)
        if self._outer:
            self._flow.warn(
                "This RTF file is damaged or cut short, so text may be missing; save it again."
            )
        return self._flow.reading()

    def _brace(self, brace: str) -> None:
        self._to_skip, self._starred = 0, False
        if brace == "{":
            if len(self._outer) > _MAX_DEPTH:
                raise NestingError
            self._outer.append(self._group)
            self._group = copy(self._group)
        elif self._outer:
            outer = self._outer.pop()
            if self._group.asides > outer.asides or not self._outer:
                self._end_paragraph()
            for _ in range(self._group.asides - outer.asides):
                self._flow.close_aside()
            self._group = outer

    def _word(self, token: Token) -> None:
        name, group = token.name, self._group
        starred, self._starred = self._starred, name == "*"
        if name in SKIPPED or (starred and name not in KNOWN):
            self._flow.pictures += name == "pict"
            group.place = "skip"
        elif name == "line" and group.place == "body" and not (group.deleted or group.hidden):
            self._flow.line_break()
        elif name in CHARACTERS:
            self._add(CHARACTERS[name], token.start, token.end)
        elif name == "u":
            self._unicode((token.number or 0) % 0x10000, token)
        elif name in ("par", "sect", "cell", "nestcell", "row"):
            group.in_table |= name.endswith("cell")
            if name != "par" or not (group.deleted or group.drop_cap):
                self._end_paragraph()
        elif name in ASIDES:
            if group.deleted or group.hidden:
                group.place = "skip"
            elif len(self._outer) and group.asides == self._outer[-1].asides:
                group.asides += 1
                self._flow.open_aside(ASIDES[name])
        else:
            self._set(name, token.number)

    def _set(self, name: str, number: int | None) -> None:
        group = self._group
        match name:
            case "plain":
                group.hidden = group.deleted = group.raised = group.shifted_up = False
                group.font = group.character_style = None
            case "pard":
                group.style = group.outlined = None
                group.in_table = group.drop_cap = False
            case "f":
                group.font = number
            case "s":
                group.style = f"s{number}"
            case "cs":
                group.character_style = f"s{number}"
            case "v":
                group.hidden = number != 0
            case "deleted" | "mvf":
                group.deleted = number != 0
            case "super" | "sub" | "nosupersub":
                group.raised = name == "super" and number != 0
            case "up" | "dn":
                group.shifted_up = name == "up" and (number is None or number >= MIN_RISE)
            case "intbl":
                group.in_table = True
            case "dropcapli" | "dropcapt":
                group.drop_cap = bool(number)
            case "outlinelevel":
                group.outlined = (number or 0) < 9
            case "sbasedon":
                self._declared.parent = f"s{number}"
            case "uc":
                group.fallback_length = max(number or 0, 0)
            case "deff":
                self._default_font = number
            case "ansicpg" | "mac" | "pc" | "pca":
                pages = {"mac": 10000, "pc": 437, "pca": 850}
                self._codec = page_codec(pages.get(name, number or 0))
            case "fcharset" | "cpg":
                codec = (page_codec if name == "cpg" else charset_codec)(number or 0)
                self._fonts.setdefault(group.font, RtfFont()).codec = codec
            case "field":
                group.field_code = []
            case "fldrslt":
                self._field_result("".join(group.field_code[:100])[:500])
            case "ud" if group.place == "upr":
                group.place = "body"
            case "upr" if group.place == "body":
                group.place = "upr"
            case "fonttbl" | "stylesheet" | "fldinst" | "objclass":
                group.place = name

    def _field_result(self, code: str) -> None:
        ruby = _RUBY.fullmatch(code)
        if ruby and self._group.place == "body" and self._is_shown():
            self._flow.raised = False
            self._flow.add(ruby[1])
        if ruby or GENERATED_FIELD.match(code):
            self._group.place = "skip"

    def _is_shown(self) -> bool:
        group = self._group
        return not (
            group.hidden
            or group.deleted
            or self._styles.look(group.style).role in ("code", "contents")
            or self._styles.look(group.character_style).role == "code"
        )

    def _is_note_mark(self, text: str, end: int) -> bool:
        """A mark that the writer chose is plain text, before the note and again at its start."""
        repeated, self._note_mark = text.strip() == self._note_mark != "", ""
        if (
            self._group.raised
            and len(text) <= _MAX_MARK_LENGTH
            and _NOTE_FOLLOWS.match(self._data, end)
        ):
            self._note_mark = text.strip()
        return repeated or bool(self._note_mark)

    def _bytes(self, token: Token) -> None:
        raw, start = token.raw, token.start
        if self._to_skip:
            skipped = min(self._to_skip, len(raw))
            self._to_skip -= skipped
            raw, start = raw[skipped:], start + skipped
        if not raw:
            return
        number = self._default_font if self._group.font is None else self._group.font
        font = self._fonts.get(number) if self._group.place == "body" else None
        if font and (font.name == "Symbol" or "dings" in font.name):
            self._add("".join(symbol(font.name, byte) for byte in raw), start, token.end)
        elif raw.isascii() and not self._lead_bytes[0]:
            self._add(raw.decode(), start, token.end)
        else:
            # A file in UTF-8 still declares its fonts as ANSI.
            codec = font.codec if font and font.codec and self._codec != "utf-8" else self._codec
            self._decode(raw, start, token.end, codec)

    def _decode(self, raw: bytes, start: int, end: int, codec: str) -> None:
        lead, first = self._lead_bytes
        whole = raw.decode(codec, "ignore")
        if not lead and len(whole) == len(raw):
            self._add(whole, start, end)
            return
        decoder = codecs.getincrementaldecoder(codec)("replace")
        decoder.decode(lead)
        for index in range(len(raw)):
            first = first if lead else start + index
            text = decoder.decode(raw[index : index + 1])
            self._add(text, first, end if index == len(raw) - 1 else start + index + 1)
            lead = decoder.getstate()[0]
        self._lead_bytes = (lead, first)

    def _unicode(self, code: int, token: Token) -> None:
        self._to_skip = self._group.fallback_length
        (high, start), self._high_surrogate = self._high_surrogate, (0, 0)
        if 0xD800 <= code < 0xDC00:
            self._high_surrogate = (code, token.start)
        elif high and 0xDC00 <= code < 0xE000:
            self._add(chr(0x10000 + ((high - 0xD800) << 10) + code - 0xDC00), start, token.end)
        elif 0xF000 <= code <= 0xF0FF:
            font = self._fonts.get(self._group.font, RtfFont())
            self._add(symbol(font.name, code), token.start, token.end)
        else:
            self._add(chr(code), token.start, token.end)

    def _add(self, text: str, start: int, end: int) -> None:
        group = self._group
        if group.place == "body":
            if self._is_shown() and not self._is_note_mark(text, end):
                self._flow.raised = group.raised or group.shifted_up
                self._flow.add(text, Origin(start, end))
        elif group.place == "fldinst":
            group.field_code.append(text)
        elif group.place == "objclass" and not text.startswith("Equation"):
            self._flow.warn(EMBEDDED_FILE)
        elif group.place == "fonttbl":
            font = self._fonts.setdefault(group.font, RtfFont())
            font.name = (font.name + text.partition(";")[0]).lstrip()[:100]
        elif group.place == "stylesheet":
            self._declared.name = (self._declared.name + text.partition(";")[0])[:100]
            if ";" in text:
                self._declared.outlined = group.outlined
                self._styles.declare(group.character_style or group.style or "s0", self._declared)
                self._declared = Style()

    def _end_paragraph(self) -> None:
        group = self._group
        if group.place == "body":
            role = self._styles.look(group.style).role
            heading = role == "heading" if group.outlined is None else group.outlined
            kind: BlockKind = "heading" if heading else "cell" if group.in_table else "paragraph"
            self._flow.end(kind, preformatted=role == "preformatted")
