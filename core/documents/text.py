"""Plain text: which line breaks end a paragraph."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from .builder import BlockBuilder
from .model import Extraction, Origin
from .sentences import ENDED, is_open
from .spelling import Speller

LINE_BREAK = re.compile(r"\r\n|[\r\n]")
_LINE = re.compile(r"[^\r\n\f\u2028\u2029]+")
_QUOTING = re.compile(r"(?:>(?!\d) ?)*")
_RULE = re.compile(r"[-=*_~#—–+ ]+")
_BULLET = re.compile(r"(?:[-*•◦‣]|#{1,6})\s+")
_ITEM = re.compile(r"(?:[-*•◦‣–]|#{1,6}|\(?\d{1,3}[.)]|\(?[a-z]\))\s+\S")
# Plain-text books write italics as _this_. The marks stand outside words, so snake_case and
# blanks (____) have none. Asterisks stay as typed: only Markdown files are read as Markdown.
_EMPHASIS = re.compile(r"(?<!\w)(_)(?=[^\s_])[^_]+(?<=\S)(_)(?!\w)")
_MAX_VERSE_WIDTH = 80
_CHAPTER = re.compile(
    r"(?i:(?:chapter|book|part|volume|act|scene) (?!(?:of|in|at|to|by|as|on|and|for|with|like) )"
    r"(?:\d+|[ivxlc]+|(?:the )?[a-z-]+))"
    r"(?:\.?|[.:]? [-–—A-Z].{0,60})|(?i:prologue|epilogue|preface|introduction)\.?"
)


class _Line(NamedTuple):
    text: str
    start: int
    indent: int
    after_blank: bool
    page: int

    @property
    def width(self) -> int:
        return self.indent + len(self.text)


def _lines(text: str) -> Iterator[_Line]:
    """The lines that have text, without the ">" of e-mail and without ruled lines."""
    done = page = depth = 0
    for match in _LINE.finditer(text):
        quoting = _QUOTING.match(match[0])
        prefix = quoting[0] if quoting else ""
        rest = match[0][len(prefix) :]
        if (content := rest.strip()) and not _RULE.fullmatch(content):
            margin = rest[: len(rest) - len(rest.lstrip())]
            between = text[done : match.start()].replace("\r\r\n", "\n")
            apart = len(LINE_BREAK.findall(between)) > 1 or prefix.count(">") != depth
            page += "\f" in between
            start = match.start() + len(prefix) + len(margin)
            yield _Line(
                content, start, len(margin.expandtabs()), apart or "\u2029" in between, page
            )
            done, depth = match.end(), prefix.count(">")


def _without_page_breaks(lines: list[_Line]) -> list[_Line]:
    """Drop the heads and page numbers that recur beside form feeds, and the space round them."""

    def wording(line: _Line) -> str:
        return " ".join(re.sub(r"\d+", "#", line.text).split())

    pages = [list(page) for _, page in groupby(lines, key=lambda line: line.page)]
    if len(pages) < 2:
        return lines
    edges = {line for page in pages for line in (page[0], page[-1])}
    counts = Counter(map(wording, edges))
    kept: list[_Line] = []
    for line in lines:
        recurs = line in edges and counts[wording(line)] >= max(2, len(pages) / 3)
        if recurs and not (ENDED.search(line.text) or _CHAPTER.fullmatch(line.text)):
            continue
        turns = kept and kept[-1].page != line.page
        kept.append(line._replace(after_blank=False) if turns else line)
    return kept


def with_line_feeds(text: str) -> str:
    """A text of the same length, with one kind of line end and no byte-order mark."""
    return text.replace("\r\n", " \n").replace("\r", "\n").replace("\ufeff", " ")


def read_lines(text: str) -> Extraction:
    """One block for each line that is not empty."""
    builder = BlockBuilder()
    for line in re.finditer(r"[^\r\n]+", text):
        builder.add(line[0], Origin(*line.span()))
        builder.end()
    return Extraction(tuple(builder.blocks))


def read_text(text: str) -> Extraction:
    """Paragraphs, whether they are hard-wrapped, double-spaced or each on one long line."""
    lines = _without_page_breaks(list(_lines(text)))
    # Where a line stops in mid-sentence, its length shows the width that the text was wrapped to.
    wraps = [(a, b) for a, b in pairwise(lines) if b.text[0].islower() and not ENDED.search(a.text)]
    widths = sorted(a.width for a, _ in wraps)
    width = widths[len(widths) // 2] if len(wraps) > len(lines) / 20 else None
    if width and sum(b.after_blank for _, b in wraps) > max(1, len(wraps) / 2):
        lines = [line._replace(after_blank=False) for line in lines]

    speller = Speller([line.text for line in lines])
    builder = BlockBuilder()
    for paragraph in _paragraphs(lines, width):
        _write(builder, paragraph, speller)
    return Extraction(tuple(builder.blocks))


def _paragraphs(lines: list[_Line], width: int | None) -> Iterator[list[_Line]]:
    starts = [at for at, line in enumerate(lines) if line.after_blank or not at]
    for start, end in pairwise([*starts, len(lines)]):
        stanza = lines[start:end]
        # Short lines of like length that lead to a full stop are verse, or were wrapped by hand.
        longest = max(len(line.text) for line in stanza)
        is_verse = longest < _MAX_VERSE_WIDTH and ENDED.search(stanza[-1].text)
        paragraph = stanza[:1]
        for line, following in pairwise(stanza):
            even = bool(is_verse) and len(line.text) > 0.6 * longest and line.text.count(" ") > 2
            if not _continues(line, following, width, even=even):
                yield paragraph
                paragraph = []
            paragraph.append(following)
        yield paragraph


def _write(builder: BlockBuilder, lines: list[_Line], speller: Speller) -> None:
    text = "\n".join(line.text for line in lines)
    bullet = _BULLET.match(text)
    marks = set(range(bullet.end() if bullet else 0))
    for emphasis in _EMPHASIS.finditer(text):
        marks.update(range(*emphasis.span(1)), range(*emphasis.span(2)))
    ahead = sorted(marks, reverse=True)
    base = 0
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        joint = "space"
        if following and line.text.endswith(("-", "\u2010")):
            joint = speller.joint(line.text[:-1] + "-", following.text)
        end = len(line.text) - (joint == "close")
        cuts = []
        while ahead and ahead[-1] < base + end:
            cuts.append(ahead.pop() - base)
        for before, after in pairwise([-1, *(cut for cut in cuts if cut >= 0), end]):
            origin = Origin(line.start + before + 1, line.start + after)
            builder.add(line.text[before + 1 : after], origin)
        if joint == "space":
            builder.space()
        base += len(line.text) + 1
    builder.end("heading" if len(lines) == 1 and _is_heading(text) else "paragraph")


def _continues(line: _Line, following: _Line, width: int | None, *, even: bool) -> bool:
    if _CHAPTER.fullmatch(following.text):
        return False
    unfinished = is_open(line.text) or not ENDED.search(line.text)
    is_full = width is not None and line.width + len(following.text.split()[0]) >= 0.85 * width
    if _ITEM.match(following.text):
        return unfinished and is_full and not _ITEM.match(line.text)
    if following.text[0].islower():
        return unfinished or is_full
    if _is_heading(line.text) and not following.text.isupper():
        return False
    if unfinished:
        return is_full or is_open(line.text) or (even and not _ITEM.match(line.text))
    return is_full and following.indent <= line.indent


def _is_heading(text: str) -> bool:
    is_title = len(text) < 60 and text.isupper() and text[0].isalnum() and text[-1].isalnum()
    return (
        is_title or text.startswith(("# ", "## ", "### ")) or _CHAPTER.fullmatch(text) is not None
    )
