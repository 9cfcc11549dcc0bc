"""Divides a text into chapters by its headings or its files, or else into equal parts."""

import re
from bisect import bisect
from itertools import accumulate, groupby
from math import ceil
from pathlib import PurePath
from statistics import median
from typing import NamedTuple

from ...documents import Document
from .outline import NUMBERED, body, headings

MAX_CHAPTERS = 150
_MAX_PARTS = 20
_PART_WORDS = 250
_UNNUMBERED = re.compile(
    r"(?i)\W*(?:prologue|prelude|preface|interlude|epilogue|finale|appendix)\b"
)


class Division(NamedTuple):
    """A run of the document's sentences, by their indexes. It holds no heading."""

    title: str
    sentences: list[int]
    words: int


def divide(document: Document) -> tuple[list[Division], bool]:
    """The parts, and whether they come from headings."""
    sizes = {index: len(document.sentences[index].text.split()) for index in body(document)}
    chapters = _without_scraps(_by_headings(document, sizes))
    if len(chapters) < len(files := _without_scraps(_by_files(document, sizes))):
        chapters = files
    if len(chapters) > 1:
        return _grouped(chapters), True
    return _equal_parts(sizes), False


def _by_headings(document: Document, sizes: dict[int, int]) -> list[Division]:
    titles = headings(document)
    numbered = {i: text for i, text in titles.items() if NUMBERED.match(text)}
    if len(numbered) > 2:  # Then the other headings are of volumes, or inside chapters.
        titles = {i: t for i, t in titles.items() if i in numbered or _UNNUMBERED.match(t)}
    starts = [-1, *titles]
    runs = groupby(sizes, lambda index: starts[bisect(starts, document.sentences[index].block) - 1])
    return [_part(titles.get(at, "Opening").rstrip("."), list(run), sizes) for at, run in runs]


def _by_files(document: Document, sizes: dict[int, int]) -> list[Division]:
    runs = groupby(sizes, lambda index: document.sentences[index].file)
    return [_part(PurePath(file).stem, list(run), sizes) for file, run in runs if file]


def _without_scraps(parts: list[Division]) -> list[Division]:
    """A very short section, such as a volume's motto, joins the chapter after it."""
    if not parts:
        return []
    usual = median(part.words for part in parts)
    kept: list[Division] = []
    for part in reversed(parts):
        if kept and part.words < usual / 20:
            kept[-1] = _joined(kept[-1].title, [part, kept[-1]])
        else:
            kept.append(part)
    return kept[::-1]


def _grouped(parts: list[Division]) -> list[Division]:
    step = ceil(len(parts) / MAX_CHAPTERS)
    groups = (parts[start : start + step] for start in range(0, len(parts), step))
    return [_joined(f"{g[0].title} to {g[-1].title}", g) if g[1:] else g[0] for g in groups]


def _equal_parts(sizes: dict[int, int]) -> list[Division]:
    total = sum(sizes.values())
    count = min(max(total // _PART_WORDS, 1), _MAX_PARTS)
    before = dict(zip(sizes, accumulate(sizes.values(), initial=0), strict=False))
    runs = groupby(sizes, lambda index: before[index] * count // max(total, 1))
    return [_part(f"Part {number}", list(run), sizes) for number, (_, run) in enumerate(runs, 1)]


def _part(title: str, sentences: list[int], sizes: dict[int, int]) -> Division:
    return Division(title, sentences, sum(sizes[index] for index in sentences))


def _joined(title: str, parts: list[Division]) -> Division:
    sentences = [index for part in parts for index in part.sentences]
    return Division(title, sentences, sum(part.words for part in parts))
