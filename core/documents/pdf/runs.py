"""Finds where the text of a page stands, with as few calls to PDFium as will do.

Most lines are drawn in one go and are measured at their two ends. Only a line that changes style,
or is wider than its letters explain, is measured by the word or by the character.
"""

import ctypes
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from .characters import LINE_END_HYPHEN
from .styles import Font, Styles, TextStyle

Box = tuple[float, float, float, float]
"""Left, bottom, right and top, in PDF coordinates."""

_LINE = re.compile(rf"[^\s{LINE_END_HYPHEN}][^\r\n{LINE_END_HYPHEN}]*{LINE_END_HYPHEN}?")
_PLAIN_SPACE = re.compile(r"\w \S")
_WORD = re.compile(r"\S+")
_MAY_HOLD_MARK = re.compile(r"[\d*∗†‡§]")
_NUMBERED = re.compile(r"^\d|\d$")
_LOOSE = 0.5  # Ems of width that the letters leave unexplained, enough to hide a gap.
_TIGHT = 0.21  # Ems of word space under which PDFium starts to miss spaces.
_VERY_TIGHT = 0.16  # Under this it misses so many that the rest of the page is checked too.


class Run(NamedTuple):
    """Characters in one style on one baseline, placed as their own direction has it."""

    start: int
    end: int
    style: TextStyle
    left: float
    right: float
    y: float
    split_word: bool = False


def upright(x: float, y: float, turn: int | None, page: Box) -> tuple[float, float]:
    """Where a point lies from the top left corner, once text of that turn is upright."""
    left, bottom, right, top = page
    if not turn:
        return x - left, top - y
    if turn == 1:
        return y - bottom, x - left
    return (right - x, y - bottom) if turn == 2 else (top - y, right - x)


class RunFinder:
    def __init__(self, textpage: Any, text: str, page: Box, fonts: dict[bytes, Font]) -> None:
        self._textpage, self._text, self._page = textpage, text, page
        self._styles = Styles(textpage, fonts)
        self._box = pdfium.FS_RECTF()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._very_tight: float | None = None

    def find(self) -> list[Run]:
        found: list[Run] = []
        for line in _LINE.finditer(self._text):
            found += self._divide(line.start(), line.start() + len(line[0].rstrip()))
        return found

    def _divide(self, start: int, end: int) -> Iterator[Run]:
        # PDFium counts one rectangle for each drawing operation in the range.
        if pdfium.FPDFText_CountRects(self._textpage, start, end - start) <= 1:
            run = self._measure(start, end, self._styles.at(start))
            # TeX steps back from the end of a short line to its number in the same operation.
            if run.right > run.left or not _NUMBERED.search(self._text[start:end]):
                yield from self._respace(run)
                return
        if len(words := self._words(start, end)) > 1:
            half = len(words) // 2
            yield from self._divide(start, words[half - 1][1])
            yield from self._divide(words[half][0], end)
        else:
            yield from self._divide_word(start, end)

    def _divide_word(self, start: int, end: int) -> Iterator[Run]:
        whole = self._measure(start, end, self._styles.at(start))
        style = whole.style
        if (
            self._styles.at(end - 1) == style
            and abs(self._origin(end - 1, style)[1] - whole.y) < 0.1 * style.size
            and 0 < whole.right - whole.left < (end - start) * style.size
            and not _MAY_HOLD_MARK.search(self._text, start, end)
        ):
            yield whole
            return
        held = before = self._measure(start, start + 1, style)
        for index in range(start + 1, end):
            run = self._measure(index, index + 1, self._styles.at(index))
            apart = max(abs(run.y - held.y), run.left - held.right, before.left - run.right)
            before = run
            if run.style == held.style and apart < 0.15 * run.style.size:
                held = held._replace(end=run.end, right=run.right)
            else:
                yield held
                held = run
        yield held

    def _respace(self, run: Run) -> list[Run]:
        """Divide a run whose spaces are too wide to be all alike, or too narrow to be all seen."""
        start, end, style = run[:3]
        if end - start < 3 or style.size < 1:
            return [run]
        if (space := self._tight_space(run)) is not None:
            return self._split_tight(run, max(0.045, 0.55 * space) * style.size)
        slack = (run.right - run.left) / style.size - self._natural_width(run)
        if slack < _LOOSE:
            return [run]
        words = [self._measure(*word, style, run.y) for word in self._words(start, end)]
        widest = max((b.left - a.right for a, b in pairwise(words)), default=0)
        return words if widest > 0.7 * style.size else [run]

    def _natural_width(self, run: Run) -> float:
        widths, text = run.style.font.widths, self._text[run.start : run.end]
        try:
            return sum(map(widths.__getitem__, text))
        except KeyError:
            for letter in set(text) - widths.keys():
                at = run.start + text.index(letter)
                alone = self._measure(at, at + 1, run.style, run.y)
                # The letters of a ligature share its box, so none is taken to be wider than "m".
                widths[letter] = min((alone.right - alone.left) / run.style.size, 0.9)
            return sum(map(widths.__getitem__, text))

    def _tight_space(self, run: Run) -> float | None:
        """The word space in ems, if it is only a gap (as in TeX) and a narrow one."""
        space = _PLAIN_SPACE.search(self._text, run.start, run.end)
        if space is None:
            unspaced = run.end - run.start > 20 and " " not in self._text[run.start : run.end]
            return self._very_tight or (_VERY_TIGHT if unspaced else None)
        at = space.start() + 1
        if pdfium.FPDFText_IsGenerated(self._textpage, at) != 1:
            return None
        gap = self._gap(at - 1, at + 1, run.style) / run.style.size
        if gap < _VERY_TIGHT:
            self._very_tight = gap
        return self._very_tight or (gap if gap < _TIGHT else None)

    def _split_tight(self, run: Run, least: float) -> list[Run]:
        found, style = [], run.style
        for start, end in self._words(run.start, run.end):
            cuts = [at for at in range(start + 1, end) if self._gap(at - 1, at, style) > least]
            if len(cuts) > 0.6 * (end - start):
                cuts = []  # Letters spaced out for emphasis.
            for first, last in pairwise([start, *cuts, end]):
                part = self._measure(first, last, style, run.y)
                found.append(part._replace(split_word=first != start))
        return found

    def _gap(self, before: int, after: int, style: TextStyle) -> float:
        """The space between two characters. A box would count the overhang of an "f" as letter."""
        right = self._right(before, style)
        if self._text[before] == "f" and self._text[before - 1 : before] != "f":
            font = pdfium.FPDFTextObj_GetFont(pdfium.FPDFText_GetTextObject(self._textpage, before))
            width = ctypes.c_float()
            pdfium.FPDFFont_GetGlyphWidth(font, ord("f"), style.size, width)
            right = max(right - 0.15 * style.size, self._origin(before, style)[0] + width.value)
        return self._origin(after, style)[0] - right

    def _words(self, start: int, end: int) -> list[tuple[int, int]]:
        return [word.span() for word in _WORD.finditer(self._text, start, end)]

    def _measure(self, start: int, end: int, style: TextStyle, y: float | None = None) -> Run:
        left, baseline = self._origin(start, style)
        right = max(left, self._right(end - 1, style))
        return Run(start, end, style, left, right, baseline if y is None else y)

    def _origin(self, index: int, style: TextStyle) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._textpage, index, self._x, self._y)
        return upright(self._x.value, self._y.value, style.turn, self._page)

    def _right(self, index: int, style: TextStyle) -> float:
        box = self._box
        pdfium.FPDFText_GetLooseCharBox(self._textpage, index, box)
        corner = (box.left, box.bottom) if style.turn in (2, 3) else (box.right, box.top)
        return upright(*corner, style.turn, self._page)[0]
