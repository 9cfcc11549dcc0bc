"""Tries a writer's own wording in its sentence, before it is accepted."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ..documents import Block, Document
from ..progress import Progress, silent
from .findings import Finding, Method
from .fingerprints import letters
from .review import Review

_BEFORE, _AFTER = 6, 2
"""How many neighbouring sentences are checked with the new one."""

_NOT_PROSE = re.compile(r"[\s\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]+")


class Trial(NamedTuple):
    """The sentence as it would read, and why it would still be flagged."""

    sentence: str
    reasons: tuple[str, ...]


def one_line(wording: str) -> str:
    r"""
    >>> one_line(" the\r\nchair\x00")
    'the chair'
    """
    return _NOT_PROSE.sub(" ", wording).strip()


def try_wording(
    review: Review,
    index: int,
    finding: Finding,
    wording: str,
    method: Method,
    progress: Progress = silent,
) -> Trial:
    """Check the sentence with `wording` for the finding's words, and its other changes made.

    `review` has its decisions applied. What was dismissed or ignored is not raised again.
    """
    old, wording = review.document.sentences[index].text, one_line(wording)
    others = [f for at, f in review.replacements() if at == index and not f.overlaps(finding)]
    changes = [*others, replace(finding, replacement=wording)]
    if not (text := _changed(old, changes)):
        return Trial(text, ())
    passage, at = _passage(review.document, index, text)
    aside = {(f.rule, letters(review.words(i, f))) for i, f in review.set_aside if i == index}
    found = method.judge(passage, progress).get(at, ())
    reasons = [f.message for f in found if (f.rule, letters(text[f.start : f.end])) not in aside]
    # A few sentences show less than the whole text did, which must not clear unchanged words.
    kept = f" {_spaced(review.words(index, finding))} " in f" {_spaced(wording)} "
    if kept and finding.rule not in {f.rule for f in found}:
        reasons.insert(0, finding.message)
    for i, other in review.everything():
        is_left = i == index and not other.is_set_aside and not any(map(other.overlaps, changes))
        if is_left and other.rule not in {f.rule for f in found}:
            reasons.append(other.message)
    return Trial(text, tuple(dict.fromkeys(reasons)))


def _spaced(words: str) -> str:
    return " ".join(re.findall(r"\w+", words.casefold()))


def _changed(text: str, changes: Iterable[Finding]) -> str:
    for change in sorted(changes, key=lambda finding: -finding.start):
        text = f"{text[: change.start]}{change.replacement}{text[change.end :]}"
    return " ".join(text.split())


def _passage(document: Document, index: int, text: str) -> tuple[Document, int]:
    """The sentences round one, with `text` in its place; and where that now is."""
    first = max(0, index - _BEFORE)
    near = list(document.sentences[first : index + _AFTER + 1])
    near[index - first] = replace(near[index - first], text=text)
    blocks: list[Block] = []
    sentences = []
    for block, group in groupby(near, key=lambda sentence: sentence.block):
        joined = ""
        for sentence in group:
            start, joined = len(joined), f"{joined}{sentence.text} "
            sentences.append(replace(sentence, block=len(blocks), start=start, end=len(joined) - 1))
        blocks.append(Block(joined[:-1], document.blocks[block].kind))
    words = sum(len(block.text.split()) for block in blocks)
    passage = replace(document, blocks=tuple(blocks), sentences=tuple(sentences), words=words)
    return passage, index - first
