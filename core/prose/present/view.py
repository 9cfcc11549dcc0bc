"""A review laid out as plain data, which the page and the HTML report both draw."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby, pairwise
from typing import Any

from ...documents import Sentence
from ..findings import Finding, joint_target
from ..fingerprints import letters
from ..review import Review
from .wording import TARGET_LABELS, place

_MAX_TERM_WORDS = 4


def layout(review: Review, *, set_aside: bool = False) -> dict[str, Any]:
    """The text in `blocks`, and its flagged sentences in `marks`.

    A block's `runs` are plain strings and indexes into `marks`. Text is cut up here, not by
    offsets in the browser, because JavaScript counts some characters twice. With `set_aside`,
    dismissed and ignored findings have marks too.
    """
    document = review.document
    length = sum(len(block.text) for block in document.blocks)
    blocks: list[dict[str, Any]] = []
    marks: list[dict[str, Any]] = []
    before = 0
    found = defaultdict(list)
    for number, finding in review.everything():
        if set_aside or not finding.is_set_aside:
            found[number].append(finding)
    for index, group in groupby(enumerate(document.sentences), key=lambda pair: pair[1].block):
        block, pairs = document.blocks[index], list(group)
        runs: list[str | int] = []
        done = 0
        for number, sentence in pairs:
            if findings := found.get(number):
                runs += [block.text[done : sentence.start], len(marks)]
                done = sentence.end
                at = (before + (sentence.start + sentence.end) / 2) / length
                where = {"sentence": number, "block": len(blocks), "at": at}
                marks.append({**where, **_mark(sentence, findings)})
        runs.append(block.text[done:])
        blocks.append(
            {
                "kind": block.kind,
                "runs": [run for run in runs if run != ""],
                "size": len(block.text),
                "page": pairs[0][1].page,
            }
        )
        before += len(block.text)
    summary = review.summary
    totals = [
        {"target": target, "count": count, "percent": f"{summary.percent(target):.1f}%"}
        for target, count in summary.by_target.items()
    ]
    return {
        "headline": review.headline,
        "totals": totals,
        "decided": review.decided,
        "changes": review.changes,
        "gone": [gone._asdict() for gone in review.gone or ()],
        "blocks": blocks,
        "marks": marks,
        "labels": dict(TARGET_LABELS),
    }


def _mark(sentence: Sentence, findings: Sequence[Finding]) -> dict[str, Any]:
    text = sentence.text
    shown = [finding for finding in findings if not finding.is_set_aside] or findings
    edges = sorted({0, len(text), *(edge for f in shown for edge in (f.start, f.end))})
    return {
        "id": f"{sentence.block}-{sentence.start}",
        "place": place(sentence),
        "target": joint_target(finding.target for finding in shown),
        "parts": [
            (text[start:end], any(f.start <= start < f.end for f in shown))
            for start, end in pairwise(edges)
        ],
        "findings": [_card(finding, text[finding.start : finding.end]) for finding in findings],
    }


def _card(finding: Finding, words: str) -> dict[str, Any]:
    """`term` is alike for findings on the same words, and None for a whole clause."""
    term = letters(words) if len(words.split()) <= _MAX_TERM_WORDS else None
    return {**finding_record(finding), "words": words, "term": term, "certainty": finding.certainty}


def finding_record(finding: Finding) -> dict[str, object]:
    """A finding as plain data."""
    record = asdict(finding)
    if finding.working:
        pairs = zip(record["working"]["comparisons"], finding.working.comparisons, strict=True)
        record["working"]["comparisons"] = [{**plain, "gap": item.gap} for plain, item in pairs]
    return record
