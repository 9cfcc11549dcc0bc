"""Puts new words in the place of old ones in a text file, and steps round the markup.

Only characters that a reader gave as text are replaced. What stands between them in the file
(markup, a line end, the prefix of the next line) is a gap, and is known only by its looks.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby, pairwise
from typing import NamedTuple

from .model import Block

# One "~" is no emphasis: in LaTeX it is a space.
_EMPHASIS = ("*", "_", "~~", "==")
_OPENERS, _CLOSERS = (*_EMPHASIS, "[", "{", ">"), (*_EMPHASIS, "]", "}", "<")
_OPENING, _CLOSING = frozenset("([“‘«\"'—"), frozenset(".,;:!?)]”’»\"'…—")
_LINE_END = re.compile(r"[\r\n]")
# With the prefix of the next line. The second kind ends a line in a notebook's JSON.
_BREAK = r"""[ \t]*(?:[\r\n]\s*|(?:\\r)?\\n",\s*")[ \t>]*"""
# White space between markup. After a LaTeX comment or command, it is markup itself.
_BLANK = re.compile(rf"([^\s%\\]*?)({_BREAK}|\s+)(\S*)")


class Splice(NamedTuple):
    """`words` are to stand for `Block.text[start:end]`."""

    start: int
    end: int
    words: str


class Glyph(NamedTuple):
    """`Block.text[start:end]`, which the file spells from `left` to `right`.

    It is one character that is no space, or else all that an entity or a ligature stands for.
    """

    start: int
    end: int
    left: int
    right: int


def glyphs_of(block: Block) -> list[Glyph]:
    found: list[Glyph] = []
    for start, end, origin in block.pieces:
        if end - start == origin.end - origin.start:
            shift = origin.start - start
            letters = (at for at in range(start, end) if block.text[at] != " ")
            found += (Glyph(at, at + 1, at + shift, at + shift + 1) for at in letters)
        elif found and (found[-1].left, found[-1].right) == (origin.start, origin.end):
            found[-1] = found[-1]._replace(end=end)
        else:
            found.append(Glyph(start, end, origin.start, origin.end))
    return found


def is_located(block: Block, start: int, end: int) -> bool:
    """Whether the file spells all of `block.text[start:end]`, in that order."""
    pieces = [piece for piece in block.pieces if piece.start < end and start < piece.end]
    spelt = "".join(block.text[max(start, p.start) : min(end, p.end)] for p in pieces)
    return (
        bool(block.pieces)
        and spelt.replace(" ", "") == block.text[start:end].replace(" ", "")
        and all(a.origin.end <= b.origin.start or a.origin == b.origin for a, b in pairwise(pieces))
    )


def spliced(
    source: str, changes: Iterable[tuple[Block, Sequence[Splice]]], escape: Callable[[str], str]
) -> str:
    """The source with each block's changes, which are located, in order, and do not overlap."""
    edits: dict[int, str] = {}
    for block, own in changes:
        edits |= _Splicer(source, block, escape).edits_for(own)
    parts: list[str] = []
    done = 0
    for at in sorted(edits):
        parts += source[done:at], edits[at]
        done = at + 1
    return "".join([*parts, source[done:]])


class _Splicer:
    def __init__(self, source: str, block: Block, escape: Callable[[str], str]) -> None:
        self.source, self.text, self.escape = source, block.text, escape
        self.glyphs = glyphs_of(block)
        self.index = {at: n for n, g in enumerate(self.glyphs) for at in range(g.start, g.end)}
        self.spelt = {at for g in self.glyphs for at in range(g.left, g.right)}
        # What is written for a character of the source, and which of the block's are deleted.
        self.edits: dict[int, str] = {}
        self.deleted: set[int] = set()

    def edits_for(self, changes: Sequence[Splice]) -> dict[int, str]:
        for start, end, words in self._widened(changes):
            if words.strip():
                self._reword(self._within(start, end), words.split())
            else:
                self._delete(start, end)
        for _, run in groupby(enumerate(sorted(self.deleted)), lambda pair: pair[1] - pair[0]):
            places = [at for _, at in run]
            self._close_up(places[0], places[-1] + 1)
        return self.edits

    def _widened(self, changes: Sequence[Splice]) -> Iterator[Splice]:
        """The changes from one whole glyph to another, and as one where they then meet."""
        text, last, done = self.text, None, 0
        for change in changes:
            start, end = self._bounds(change)
            if last and start < last.end:
                kept = last.words[: len(last.words) - (last.end - done)]
                start, end = last.start, max(end, last.end)
                words = kept + text[done : change.start] + change.words
            else:
                yield from [last] if last else []
                words = text[start : change.start] + change.words
            last, done = Splice(start, end, words + text[change.end : end]), change.end
        yield from [last] if last else []

    def _bounds(self, change: Splice) -> tuple[int, int]:
        start, end, words = change
        old = self.text[start:end]
        # A space cannot be an edge, since the file may spell it in any way.
        first = start - (not old or " " in (old[0], words[:1]))
        last = end - 1 + (not old or " " in (old[-1], words[-1:]))
        while first > 0 and first not in self.index:
            first -= 1
        while last < len(self.text) - 1 and last not in self.index:
            last += 1
        return (
            self.glyphs[self.index[first]].start if first in self.index else start,
            self.glyphs[self.index[last]].end if last in self.index else end,
        )

    def _within(self, start: int, end: int) -> list[Glyph]:
        numbers = dict.fromkeys(self.index[at] for at in range(start, end) if at in self.index)
        return [self.glyphs[number] for number in numbers]

    def _read(self, glyphs: Sequence[Glyph]) -> str:
        return self.text[glyphs[0].start : glyphs[-1].end]

    def _reword(self, glyphs: list[Glyph], new: list[str]) -> None:
        """Word for word, so that markup and line ends keep their places among the words."""
        if not glyphs:
            return
        if self.source[glyphs[0].left : glyphs[-1].right] == self._read(glyphs):
            self._write(glyphs, " ".join(new))
            return
        old = _split(glyphs, lambda a, b: a.end < b.start)
        is_held = self.text[glyphs[-1].end : glyphs[-1].end + 1].strip() != ""
        shares = _shares([*map(self._read, old)], new, keep_last=is_held)
        has_begun = False
        for number, (word, share) in enumerate(zip(old, shares, strict=True)):
            if share:
                self._respell(word, share)
                has_begun = True
            elif has_begun:
                self.deleted.update(range(old[number - 1][-1].end, word[-1].end))
            else:
                self.deleted.update(range(word[0].start, old[number + 1][0].start))

    def _respell(self, word: list[Glyph], new: str) -> None:
        if new == self._read(word):
            return
        lines = _split(word, lambda a, b: _LINE_END.search(self.source, a.right, b.left))
        if len(lines) > 1:  # The new word is not to be hyphenated where the old one was.
            self.deleted.update(range(word[0].start, lines[-1][0].start))
            word = lines[-1]
        changed, rest = word, new
        while changed[1:] and rest.startswith(letter := self._read(changed[:1])):
            changed, rest = changed[1:], rest[len(letter) :]
        while changed[1:] and rest.endswith(letter := self._read(changed[-1:])):
            changed, rest = changed[:-1], rest[: -len(letter)]
        runs = _split(word, lambda a, b: a.right < b.left)
        emptied = changed[1:] if rest[:1].strip() and rest[-1:].strip() else changed
        for run in runs:
            if {*run} <= {*emptied} and self._is_marked(run):
                # Markup that is left with no letters, or next to a space, would show as text.
                self._erase(word)
                changed, rest = run, new
                break
        self._write(changed, rest)

    def _is_marked(self, run: Sequence[Glyph]) -> bool:
        left, right = run[0].left, run[-1].right
        return self.source.endswith(_OPENERS, 0, left) and self.source.startswith(_CLOSERS, right)

    def _write(self, glyphs: Sequence[Glyph], words: str) -> None:
        self._erase(glyphs)
        for a, b in pairwise(glyphs):
            self._cut(range(a.right, b.left) if a.end < b.start else ())
        if words:
            self.edits[glyphs[0].left] = self.escape(words)

    def _erase(self, glyphs: Iterable[Glyph]) -> None:
        self._cut(at for glyph in glyphs for at in range(glyph.left, glyph.right))

    def _cut(self, places: Iterable[int]) -> None:
        self.edits.update(dict.fromkeys(places, ""))

    def _delete(self, start: int, end: int) -> None:
        """Deleted words take one space with them, where two would meet or one would dangle."""
        before, after = self.text[start - 1 : start], self.text[end : end + 1]
        if before == " " and after in {*_CLOSING, " ", ""}:
            start -= 1
        elif after == " " and before in {*_OPENING, ""}:
            end += 1
        self.deleted.update(range(start, end))

    def _close_up(self, start: int, end: int) -> None:
        """Cut `text[start:end]`, and the white space in and round it but for the best gap."""
        glyphs = self._within(start, end)
        self._erase(glyphs)
        ahead, behind = self._within(start - 2, start)[-1:], self._within(end, end + 2)[:1]
        gaps = [range(a.right, b.left) for a, b in pairwise([*ahead, *glyphs, *behind])]
        for gap in gaps:
            if re.match(r"[-\u2010]\s*[\r\n]", self._rest_of(gap)):
                self._cut(gap[:1])
        is_spaced = " " in (self.text[start - 1 : start], self.text[end : end + 1])
        # Marks round several words meet only once the spaces between those have gone.
        for _ in range(2):
            for glyph in glyphs:
                self._unmark(glyph)
            self._cut_spaces(gaps, keep_one=is_spaced and start > 0 and end < len(self.text))
        for before, after in pairwise(gap for gap in gaps if self._rest_of(gap)):
            # A line that is left empty would end the paragraph.
            line_end = re.match(_BREAK, self._rest_of(after))
            if line_end and re.search(rf"{_BREAK}\Z", self._rest_of(before)):
                self._cut_in(after, *line_end.span())

    def _cut_spaces(self, gaps: Sequence[range], *, keep_one: bool) -> None:
        spaces = [gap for gap in gaps if re.search(r"\s", self._rest_of(gap))]
        if spaces and keep_one:
            kept = max(spaces, key=self._worth)
            spaces = [gap for gap in spaces if gap != kept and not self._has_markup(gap)]
        for gap in spaces:
            if blank := _BLANK.fullmatch(self._rest_of(gap)):
                self._cut_in(gap, *blank.span(2))

    def _cut_in(self, gap: range, start: int, end: int) -> None:
        self._cut([at for at in gap if at not in self.edits][start:end])

    def _rest_of(self, gap: range) -> str:
        return "".join(self.source[at] for at in gap if at not in self.edits)

    def _has_markup(self, gap: range) -> bool:
        blank = _BLANK.fullmatch(self._rest_of(gap))
        return not blank or bool(blank[1] or blank[3])

    def _worth(self, gap: range) -> tuple[bool, bool, int]:
        left = self._rest_of(gap)
        return self._has_markup(gap), bool(_LINE_END.search(left)), len(left)

    def _unmark(self, glyph: Glyph) -> None:
        """Cut the marks of emphasis that are left with nothing between them."""
        left, right = glyph.left - 1, glyph.right
        if self.edits.get(left) == "" and left in self.spelt:
            return
        while True:
            while self.edits.get(left) == "":
                left -= 1
            while self.edits.get(right) == "":
                right += 1
            mark = next((mark for mark in _EMPHASIS if self.source.startswith(mark, right)), "")
            if (
                not mark
                or not self.source.endswith(mark, 0, left + 1)
                or {left, right} & self.spelt
            ):
                return
            self._cut([*range(left + 1 - len(mark), left + 1), *range(right, right + len(mark))])


def _split(glyphs: list[Glyph], parts: Callable[[Glyph, Glyph], object]) -> list[list[Glyph]]:
    cuts = [at for at in range(1, len(glyphs)) if parts(glyphs[at - 1], glyphs[at])]
    return [glyphs[start:end] for start, end in pairwise([0, *cuts, len(glyphs)])]


def _shares(old: list[str], new: list[str], *, keep_last: bool) -> list[str]:
    """What stands in each old word's place. With `keep_last`, the last is the last to go.

    >>> _shares(["a", "lady", "lawyer"], ["a", "good", "young", "lawyer"], keep_last=False)
    ['a', 'good young', 'lawyer']
    """
    shares: list[list[str]] = [[] for _ in old]
    for _, i, stop, j, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if keep_last and stop == len(old):
            i = max(i, stop - (end - j))
        for step, word in enumerate(new[j:end]):
            shares[max(0, min(i + step, stop - 1))].append(word)
    if len(new) >= len(old) and not all(shares):  # No word need go, and its markup with it.
        return [*new[: len(old) - 1], " ".join(new[len(old) - 1 :])]
    return [" ".join(share) for share in shares]
