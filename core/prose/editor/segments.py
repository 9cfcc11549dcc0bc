"""Cuts a document into what the learned models score: sentences, or parts of long ones."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...documents import Document
from .cues import find_cues

MAX_CHARACTERS = 400

_PLAIN = str.maketrans("“”‘’_*", "\"\"''  ")


@dataclass(frozen=True, slots=True)
class Segment:
    """`text` stands for as many characters of the sentence with index `sentence`, from `start`.

    Segments of one `passage` are each other's context. `cues` are spans of `text`.
    """

    sentence: int
    start: int
    text: str
    cues: tuple[tuple[int, int], ...]
    opens_block: bool
    passage: int

    @property
    def cue_words(self) -> list[str]:
        return [self.text[start:end].lower() for start, end in self.cues]


def segment(document: Document) -> list[Segment]:
    return [
        part
        for index, sentence in enumerate(document.sentences)
        for part in segment_sentence(
            sentence.text, index, opens_block=not sentence.start, passage=index * document.lines
        )
    ]


def segment_sentence(
    text: str, index: int, *, opens_block: bool, passage: int
) -> Iterator[Segment]:
    text = text.translate(_PLAIN)
    # The encoder has read little in capitals. A few letters change length with their case.
    if text.isupper() and len(lowered := text.lower()) == len(text):
        text = text[0] + lowered[1:]
    start = 0
    while start < len(text):
        end = _cut(text, start)
        cues = tuple(map(re.Match.span, find_cues(text[start:end])))
        yield Segment(index, start, text[start:end], cues, opens_block and not start, passage)
        start = end


def _cut(text: str, start: int) -> int:
    """Where the part that begins at `start` ends: between clauses, if it can."""
    if len(text) - start <= MAX_CHARACTERS:
        return len(text)
    first, last = start + MAX_CHARACTERS // 3, start + MAX_CHARACTERS
    breaks = (text.rfind(mark, first, last) + len(mark) for mark in ("; ", ": ", ", ", " "))
    return next((at for at in breaks if at > first), last)


def neighbourhood_sums(
    segments: Sequence[Segment], values: NDArray[np.float64], reach: int
) -> NDArray[np.float64]:
    """For each segment, the sum of the rows of `values` within `reach` of it in its passage."""
    passages, at = np.array([segment.passage for segment in segments]), np.arange(len(segments))
    first = np.maximum(at - reach, np.searchsorted(passages, passages))
    stop = np.minimum(at + reach + 1, np.searchsorted(passages, passages, "right"))
    totals = np.vstack([np.zeros(values.shape[1]), values.cumsum(0)])
    sums: NDArray[np.float64] = totals[stop] - totals[first]
    return sums
