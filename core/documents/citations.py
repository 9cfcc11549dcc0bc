"""Tells raised citation and note marks, which are left out, from powers and ordinals."""

import re
from collections.abc import Iterator, Sequence

from ..resources import word_set
from .model import Block, Piece

Span = tuple[int, int]

_PLAIN, _RAISED = "0123456789+-()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿ"
SUPERSCRIPTS = re.compile(f"[{_RAISED}]+")
_LOWER = str.maketrans(_RAISED + "−–—‒˒", _PLAIN + "----,")
_RAISE = str.maketrans(_PLAIN, _RAISED)

# Separators can stand alone, between marks that a reader has followed to their notes.
_MARK = re.compile(
    r"(?:(?:\d{1,4}[a-z]?|[a-h]|[ivx]{1,5})\b|[*∗†‡§¶,;: -]|\[[^\[\]]{0,40}\]|\([^()]{0,40}\))++"
)
_LIST = re.compile(r"\d[,;-] ?\d|^[,;]")
_BETWEEN_MARKS = re.compile(r"[,˒;–-]? ?")
_AFTER_PUNCTUATION = re.compile(r"(?:[.,;:!?…][)\]]*|[\"'”’»%])$")
_SENTENCE_START = re.compile(r"(?:^|[.!?…][\"'”’)\]]* )$")
_BASE = re.compile(r"([^\W\d_]+|\d+)[)\]]*$")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_WORD = re.compile(r"[^\W_]+")
_CONTEXT = 24


def without_citations(block: Block, raised: Sequence[Span]) -> Block:
    """The block less its marks. `raised` is what its formatting raises; a power stays raised.

    >>> without_citations(Block("It has 20 m2.3,4 Its manpower⁵ fell."), [(11, 12), (13, 16)]).text
    'It has 20 m². Its manpower fell.'
    """
    text, letters = block.text, list(block.text)
    cuts: list[Span] = []
    for start, end in _superscripts(text, raised):
        mark = text[start:end].translate(_LOWER)
        before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
        is_shaped = _MARK.fullmatch(mark) is not None
        if is_shaped and cuts and _BETWEEN_MARKS.fullmatch(text, cuts[-1][1], start):
            cuts[-1] = (cuts[-1][0], end)
        elif is_shaped and _is_citation(mark, before, after):
            cuts.append((start, end))
        elif not mark.strip(_PLAIN):
            letters[start:end] = mark.translate(_RAISE)
    if cuts == [(0, len(text))]:
        return block
    return _without(Block("".join(letters), block.kind, block.pieces), cuts)


def _superscripts(text: str, raised: Sequence[Span]) -> Iterator[Span]:
    spans: list[Span] = []
    for start, end in sorted([*raised, *(match.span() for match in SUPERSCRIPTS.finditer(text))]):
        if spans and start <= spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    for start, end in spans:
        # A sentence's full stop is easily selected, and raised, along with the number.
        start += text[start] == "." and text[start - 1 : start].isalpha()
        end -= text[end - 1] == "."
        if start < end:
            yield start, end


def _is_citation(mark: str, before: str, after: str) -> bool:
    if after.startswith(("/", "⁄")):
        return False  # A fraction.
    if (word := _WORD.match(after)) and before[-1:] in ("", " "):
        # The number of a note or a verse, unless it is the mass of an isotope.
        is_word = len(word[0]) > 2 or word[0] in word_set("english.toml", "openers")
        return word[0].islower() or (is_word and _SENTENCE_START.search(before) is not None)
    before = before.rstrip()
    if not before or _AFTER_PUNCTUATION.search(before):
        return True
    base = _BASE.search(before)
    if base is None:
        return False
    if "-" in (mark[0], mark[-1]):
        # A negative power or an ion's charge, unless it stood between two links to notes.
        return mark == "-" and len(base[1]) > 2 and base[1].islower()
    return _LIST.search(mark) is not None or not _takes_power(base[1].lower(), mark)


def _takes_power(base: str, power: str) -> bool:
    if base.isdecimal():
        return not _YEAR.fullmatch(base)
    if power in ("2", "3") and base in word_set("english.toml", "before_powers"):
        return True
    return len(base) <= 2 and base not in word_set("english.toml", "two_letter_words")


def _without(block: Block, cuts: Sequence[Span]) -> Block:
    """One space is left between words, and none before punctuation."""
    if not cuts:
        return block
    text = block.text
    parts: list[str] = []
    kept: list[tuple[int, int, int]] = []
    done = length = 0
    for start, end in [*cuts, (len(text), len(text))]:
        spaced, leads_word = text[start - 1 : start] == " ", text[end : end + 1].isalnum()
        if spaced and text[end : end + 1] in " .,;:!?)]":
            start -= 1
        elif start == 0 and text.startswith(" ", end):
            end += 1
        kept.append((done, start, length - done))
        parts.append(text[done:start] + " " * (start > 0 and not spaced and leads_word))
        done, length = end, length + len(parts[-1])
    return Block("".join(parts), block.kind, tuple(_moved(block, kept)))


def _moved(block: Block, kept: Sequence[tuple[int, int, int]]) -> Iterator[Piece]:
    """The pieces of each range that is kept, shifted by its third number."""
    index = 0
    for start, end, shift in kept:
        while index < len(block.pieces) and block.pieces[index].start < end:
            left, right, _ = block.pieces[index]
            first, last = max(left, start), min(right, end)
            if first < last:
                yield Piece(first + shift, last + shift, block.origins(first, last)[0])
            if right > end:
                break
            index += 1
