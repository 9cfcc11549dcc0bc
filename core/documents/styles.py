"""What a word processor's styles and symbol fonts mean for reading: DOCX, ODT and RTF share it."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

Role = Literal["body", "heading", "code", "preformatted", "contents", "note mark"]

# Fields whose result is generated from text that is read elsewhere, or is a note's mark.
GENERATED_FIELD = re.compile(r"\s*(TOC|INDEX|TOA|NOTEREF)\b", re.IGNORECASE)

_HEADING = (
    "heading|überschrift|berschrift|titre|t[ií]tulo|ttulo|titolo|encabezado|kop|rubrik|overskrift"
    "|otsikko|nagłówek|nadpis|címsor|başlık|titlu|naslov|заголовок|επικεφαλίδα|見出し|标题|標題|제목"
)
_ROLES: tuple[tuple[Role, re.Pattern[str]], ...] = (
    ("heading", re.compile(rf"({_HEADING})\d*|(sub|chapter)?title|chapterheading|titel")),
    ("contents", re.compile(r"(toc|contents|index|verzeichnis)(\d+|heading)|tableoffigures")),
    ("preformatted", re.compile(r"preformatted(text)?|htmlpreformatted")),
    (
        "code",
        re.compile(
            r"((source|html|inline|program)?code(block|listing|sample|snippet)?|verbatim"
            r"|sourcetext|macro(text)?|programlisting)(char)?"
        ),
    ),
    ("note mark", re.compile(r"(foot|end)note(reference|anchor|characters|symbol)")),
)
_MAX_INHERITANCE = 50

MIN_RISE = 4
"""Half-points above the line from which text is superscript, and not merely nudged."""

# Adobe's Symbol encoding. Its digits and most punctuation are those of ASCII.
_SYMBOL = dict(
    zip(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-£¥¬®°±³´·¸¹»¼¾ÒÓÔ",
        "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖαβχδεφγηιϕκλμνοπθρστυϖωξψζ−≤∞←→°±≥×•÷≠≈…—®©™",
        strict=True,
    )
)


@dataclass(slots=True)
class Style:
    """A style as declared; `None` leaves a property to the parent."""

    name: str = ""
    parent: str | None = None
    outlined: bool | None = None
    hidden: bool | None = None
    raised: bool | None = None


class TextFormat(NamedTuple):
    """A style with its inheritance resolved."""

    role: Role = "body"
    hidden: bool | None = None
    raised: bool | None = None


class StyleSheet:
    """Styles by identifier. One that is used but never declared is judged by its identifier."""

    def __init__(self) -> None:
        self._styles: dict[str, Style] = {}
        self._looks: dict[str | None, TextFormat] = {}

    def declare(self, key: str, style: Style) -> None:
        self._styles[key] = style
        self._looks.clear()

    def look(self, key: str | None) -> TextFormat:
        if key not in self._looks:
            self._looks[key] = self._resolve(key)
        return self._looks[key]

    def _resolve(self, key: str | None) -> TextFormat:
        role: Role | None = None
        hidden = raised = None
        for _ in range(_MAX_INHERITANCE):
            if key is None:
                break
            style = self._styles.get(key) or Style(key)
            role = role or _own_role(style)
            hidden = style.hidden if hidden is None else hidden
            raised = style.raised if raised is None else raised
            key = style.parent
        return TextFormat(role or "body", hidden, raised)


def _own_role(style: Style) -> Role | None:
    # Word appends a style's aliases after commas.
    name = re.sub(r"[\s_-]", "", style.name.partition(",")[0].lower())
    for role, pattern in _ROLES:
        if pattern.fullmatch(name):
            return role
    if style.outlined is None:
        return None
    return "heading" if style.outlined else "body"


def symbol(font: str, code: int) -> str:
    """The character that a code stands for in a font, or a space for an ornament."""
    font = font.strip().lower()
    if 0xF000 <= code <= 0xF0FF:
        code -= 0xF000
    if "dings" in font or "dingbats" in font or not 0x20 <= code <= 0xFFFF:
        return " "
    if font == "symbol" and code <= 0xFF:
        return _SYMBOL.get(chr(code), chr(code) if code < 0x7F else " ")
    return bytes([code]).decode("cp1252", "ignore") if code <= 0xFF else chr(code)
