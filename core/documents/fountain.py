"""Reads a screenplay in Fountain (fountain.io): its scene headings, action and dialogue."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from .gaps import GappedFlow
from .model import Block, Extraction, Origin
from .text import with_line_feeds

_GAP = "\0"
# The boneyard may span paragraphs. A note may not, unless its empty lines hold two spaces.
_COMMENT = re.compile(r"/\*(?:(?!/\*).)*?\*/|\[\[(?:(?!\[\[|\n ?\n).)*?\]\]+", re.DOTALL)
_MAX_NESTING = 3
_MAX_CUE_WORDS = 7
_TITLE_PAGE = re.compile(
    r"\A[\s\0]*(?=(?:[A-Za-z][\w ]*:.*\n(?:[ \t]+\S.*\n)*){0,20}?"
    r"(?:title|credit|authors?|source|(?:draft )?date|contact|copyright):)(?:.*\S.*(?:\n|\Z))+",
    re.IGNORECASE,
)
_SCENE = re.compile(r"(?:(?:INT|EXT|EST|INT\.?/EXT|I/E)[. ]|\.(?=[^\W_]))", re.IGNORECASE)
_SCENE_NUMBER = re.compile(r"\s*#[\w.-]+#$")
# Sections, synopses and page breaks, which are not printed.
_OUTLINE = re.compile(r"[#=]")
_TRANSITION = re.compile(r">.*[^<]|[^a-z]*TO:|FADE (?:IN|OUT|TO BLACK)[.:]")
_EXTENSION = re.compile(r"\(.*")
_FORCED = re.compile(r"[!~]|>(?=.*<$)")
_EMPHASIS = re.compile(r"(\*{1,3}|_)(?=[^\s*]|(?<=_)\*)(.{1,1000}?)(?<=\S)\1")
_ESCAPE = re.compile(r"\\([\\*_\[\]])")

_Line = tuple[int, str]


def read_fountain(text: str) -> Extraction:
    """Origins index `text`."""
    text = with_line_feeds(text)
    for _ in range(_MAX_NESTING):
        text = _COMMENT.sub(lambda comment: _GAP * len(comment[0]), text)
    title_page = _TITLE_PAGE.match(text)
    flow = GappedFlow()
    cues: list[_Line] = []
    for lines in _paragraphs(text, title_page.end() if title_page else 0):
        start, first = lines[0]
        if _SCENE.match(first) and (len(lines) == 1 or first.isupper()):
            forced = first.startswith(".")
            _add(flow, start + forced, _SCENE_NUMBER.sub("", first[forced:]))
            flow.end("heading")
            lines = lines[1:]
        if len(lines) > 1 and _is_character(lines[0][1]):
            cues.append(lines[0])
            _speech(flow, lines[1:])
        elif len(lines) > 1 or (lines and not _TRANSITION.fullmatch(lines[0][1])):
            _action(flow, lines)
        flow.end()
    if (opened := text.find("/*")) >= 0:
        line = text.count("\n", 0, opened) + 1
        flow.warn(f"The /* near line {line} is never closed, so what follows was checked.")
    reading = flow.reading()
    return replace(reading, blocks=tuple(_with_speaker(block, cues) for block in reading.blocks))


def _with_speaker(block: Block, cues: list[_Line]) -> Block:
    if block.kind != "speech" or not block.pieces:
        return block
    _, cue = cues[bisect(cues, block.pieces[0].origin.start, key=lambda cue: cue[0]) - 1]
    name = " ".join(_EXTENSION.sub("", cue).replace(_GAP, "").strip("@^*_ \t").split())
    return replace(block, speaker=name or None)


def _paragraphs(text: str, start: int) -> Iterator[list[_Line]]:
    """The printed lines, each with its position."""
    lines = re.compile(r"^([^\S\n]*)(.*)", re.MULTILINE).finditer(text, start)
    for is_empty, group in groupby(lines, key=lambda line: not line[2]):
        printed: list[_Line] = []
        for line in () if is_empty else group:
            words = line[2].lstrip(f"{_GAP} \t")
            if words and (printed or not _OUTLINE.match(words)):
                printed.append((line.end() - len(words), words.rstrip(f"{_GAP} \t")))
        if printed:
            yield printed


def _is_character(line: str) -> bool:
    name = _EXTENSION.sub("", line).strip()
    is_name = name.isupper() and name[-1] not in "!?" and len(name.split()) <= _MAX_CUE_WORDS
    return line.startswith("@") or (is_name and line[0] not in "!~>")


def _speech(flow: GappedFlow, lines: list[_Line]) -> None:
    for start, line in lines:
        if line.startswith("(") and line.endswith(")"):
            # A direction can stand in the middle of a sentence.
            with flow.aside("note"):
                _add(flow, start, line)
        else:
            sung = line.startswith("~")
            _add(flow, start + sung, line[sung:])
            flow.line_break()
    flow.end("speech")


def _action(flow: GappedFlow, lines: list[_Line]) -> None:
    for start, line in lines:
        if _OUTLINE.match(line):
            continue
        if forced := _FORCED.match(line):
            start, line = start + 1, line[1 : -1 if forced[0] == ">" else None]
        _add(flow, start, line)
        flow.line_break()


def _add(flow: GappedFlow, start: int, line: str) -> None:
    """Add a line without its marks of emphasis."""
    shown = _ESCAPE.sub("\1\2", line)
    count = 1
    while count:
        shown, count = _EMPHASIS.subn(lambda m: m[2].center(len(m[0]), "\3"), shown)
    for run in re.finditer("\1\2|\0+|[^\0-\3]+", shown):
        origin = Origin(start + run.start(), start + run.end())
        if run[0].startswith(_GAP):
            flow.omit()
        else:
            flow.add(line[run.start() + 1] if run[0] == "\1\2" else run[0], origin)
