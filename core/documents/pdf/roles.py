"""Tells headings, notes, captions, list items and code from body text."""

import re
from itertools import groupby

from .page import Body, Column, Line, Passage, same_size

_COUNT = (
    r"\d+|[ivxlc]+|(?:the )?(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[- ]\w+)?|first|second|third|last)"
)
CHAPTER = re.compile(
    rf"(?:(?i:(?:chapter|part|book|volume|act|scene|appendix) (?:{_COUNT}))|Appendix [A-Z])"
    r"(?:\.?$|\s*[.:—–-]\s*\S.{0,70}$| [A-Z].{0,60}[^.]$)"
    r"|(?i:prologue|epilogue|preface|foreword|afterword|introduction|abstract|contents)$"
)
BULLET = re.compile(r"[•◦▪‣●○■□·∙➢✓▶►\x88\ue000-\uf6ff] |[•◦▪‣●]")
LIST_ITEM = re.compile(rf"{BULLET.pattern}|(?:[-–*]|\(?(?:\d{{1,3}}|[a-z]|[ivx]+)[.)]|\[\d+\]) ")
CAPTION = re.compile(
    r"(?i:figure|fig\.|table|plate|chart|listing) [\dIVX]+(?:\.\d+)*(?:[.:]| [A-Z—–])"
)

_NOTE_MARK = re.compile(r"(\d{1,3}|[*∗†‡§]+)[.)]?(?: +|(?=[A-Z“]))(?=\S)")
_OPEN_END = re.compile(
    r"(?:\b(?:a|an|the|of|to|in|at|by|and|or|but|with|from|for|that|than|as|is|are|was|were|their"
    r"|Mrs?\.|Dr\.)|\w-)$"
)
_CODE_SIGN = re.compile(r"[{}<>=#_\\$|]|\w\(|//")


def ends_open(line: Line) -> bool:
    """Whether the line's last word calls for another."""
    return bool(_OPEN_END.search(line.text[-8:]))


def is_heading(passage: Passage, body: Body) -> bool:
    lines = passage.lines
    if len(lines) > 4 or sum(len(line.text) for line in lines) > 200:
        return False
    first, last = lines[0], lines[-1]
    if len(lines) == 1 and CHAPTER.match(first.text) and not first.runs_on:
        return True
    if not any(map(str.isalnum, first.text)) or CAPTION.match(first.text):
        return False
    if first.size > 1.14 * body.size:
        return not last.text.endswith(".") or first.bold or len(last.text.split()) < 4
    heavy = not body.bold and all(line.bold for line in lines) and first.size > 0.85 * body.size
    return (
        heavy and len(lines) < 3 and not first.runs_on and not last.text.endswith((".", ",", "”"))
    )


def first_note(column: Column, body: Body, cited: set[str]) -> int:
    """The index of the line at which a column's footnotes begin, or its length if it has none."""
    lines = column.lines
    start = len(lines)
    for index in range(len(lines) - 1, -1, -1):
        line = lines[index]
        small = line.size < 0.94 * body.size
        apart = not index or line.y - lines[index - 1].y > 1.1 * body.leading
        if not small and (not cited or not same_size(line.size, lines[-1].size)):
            break
        if opens_note(line, cited) and (small or (apart and not LIST_ITEM.match(line.text))):
            start = index
        elif small and index and lines[index - 1].size > 1.06 * line.size and line.runs_on:
            start = index  # The rest of a note from the page before.
        elif not small and (apart or len(lines) - index > 6):
            break
    return start


def opens_note(line: Line, cited: set[str]) -> bool:
    mark = _NOTE_MARK.match(line.text)
    return line.marked or bool(mark and (mark[1] in cited or not mark[1].isdecimal()))


def drop_note_mark(line: Line) -> None:
    if not line.marked and (mark := _NOTE_MARK.match(line.text)):
        line.drop_prefix(mark.end())


def drop_bullet(line: Line) -> None:
    if (mark := BULLET.match(line.text)) and line.text[mark.end() :].strip():
        line.drop_prefix(len(line.text) - len(line.text[mark.end() :].lstrip()))


def drop_code(columns: list[Column]) -> None:
    """Remove monospaced listings, unless the manuscript itself is monospaced."""
    lines = [line for column in columns for line in column.lines]
    typed = sum(len(line.text) for line in lines if line.mono)
    share = typed / max(1, sum(len(line.text) for line in lines))
    if not 0 < share < 0.85:
        return
    dropped: set[Line] = set()
    above = None
    for mono, grouped in groupby(lines, key=lambda line: line.mono):
        group = list(grouped)
        if mono and _is_listing(group, above, minority=share < 0.5):
            dropped.update(group)
        above = group[-1]
    for column in columns:
        column.lines = [line for line in column.lines if line not in dropped]


def _is_listing(group: list[Line], above: Line | None, *, minority: bool) -> bool:
    first = group[0]
    if len(group) == 1 and above and not above.stops and 0 < first.y - above.y < 1.4 * first.size:
        return False  # An address or a command that fills a line of its sentence.
    signs = sum(bool(_CODE_SIGN.search(line.text)) for line in group)
    # Several sentences with no sign of code are a typed letter or the like.
    words = sum(len(line.text.split()) for line in group)
    typed_prose = words > 25 and any(line.stops for line in group)
    return signs > 0.25 * len(group) or (minority and not typed_prose)
