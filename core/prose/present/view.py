"""A review laid out as plain data, which the page and the HTML report both draw."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby, pairwise
from typing import Any

from ...documents import Sentence
from ..findings import Finding, joint_target
from ..fingerprints import letters
from ..repeats import MAX_TERM_WORDS, repeat_key
from ..review import Gone, Review
from .wording import TARGET_LABELS, place, whereabouts


def layout(review: Review, *, set_aside: bool = False) -> dict[str, Any]:
    """The text in `blocks`, and its flagged sentences in `marks`.

    A block's `runs` are plain strings and indexes into `marks`. Text is cut up here, not by
    offsets in the browser, because JavaScript counts some characters twice. With `set_aside`,
    dismissed, ignored and unlisted findings have marks too.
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
    unlisted, written = defaultdict(list), defaultdict(list)
    for number, finding in review.unlisted if set_aside else ():
        unlisted[number].append(finding)
    for number, finding in review.replacements():
        written[number].append(finding)
    for index, group in groupby(enumerate(document.sentences), key=lambda pair: pair[1].block):
        block, pairs = document.blocks[index], list(group)
        runs: list[str | int] = []
        done = 0
        for number, sentence in pairs:
            if number in found or number in unlisted:
                runs += [block.text[done : sentence.start], len(marks)]
                done = sentence.end
                at = (before + (sentence.start + sentence.end) / 2) / length
                where = {"sentence": number, "block": len(blocks), "at": at}
                mark = _mark(sentence, found[number], unlisted[number], written[number])
                marks.append({**where, **mark})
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
        "gone": [gone_record(gone) for gone in review.gone or ()],
        "blocks": blocks,
        "marks": marks,
        "labels": dict(TARGET_LABELS),
    }


def _mark(
    sentence: Sentence,
    listed: Sequence[Finding],
    unlisted: Sequence[Finding],
    written: Sequence[Finding],
) -> dict[str, Any]:
    """`parts` is the sentence cut at the findings' edges, and `revised` at the changes' too."""
    text, findings = sentence.text, [*listed, *unlisted]
    shown = [finding for finding in listed if not finding.is_set_aside] or findings

    def parts(first: int, last: int) -> list[tuple[str, bool]]:
        inner = (edge for f in shown for edge in (f.start, f.end) if first < edge < last)
        return [
            (text[start:end], any(f.start <= start < f.end for f in shown))
            for start, end in pairwise(sorted({first, last, *inner}))
        ]

    revised: list[object] = []
    done = 0
    for change in written:
        old = text[change.start : change.end]
        revised += [*parts(done, change.start), (old, True, change.replacement)]
        done = change.end
    return {
        "id": f"{sentence.block}-{sentence.start}",
        "place": place(sentence),
        "target": joint_target(finding.target for finding in shown),
        "parts": parts(0, len(text)),
        "revised": [*revised, *parts(done, len(text))],
        "findings": [_card(text, f, written) | {"unlisted": f in unlisted} for f in findings],
    }


def _card(text: str, finding: Finding, written: Sequence[Finding]) -> dict[str, Any]:
    """`term` is alike for findings on the same words, and None for a whole clause.

    `draft` is the words with the changes inside them made, for the writer to reword. A `covered`
    finding has words that a longer change replaces.
    """
    words = draft = text[finding.start : finding.end]
    touching = [change for change in written if change.overlaps(finding)]
    inside = [c for c in touching if finding.start <= c.start and c.end <= finding.end]
    for change in reversed(inside):
        start, end = change.start - finding.start, change.end - finding.start
        draft = f"{draft[:start]}{change.replacement}{draft[end:]}"
    return {
        **finding_record(finding),
        "words": words,
        "draft": draft,
        "covered": any(c.end - c.start >= len(words) and c != finding for c in touching),
        "term": letters(words) if len(words.split()) <= MAX_TERM_WORDS else None,
        "repeat": repeat_key(finding, words),
        "certainty": finding.certainty,
    }


def gone_record(gone: Gone) -> dict[str, object]:
    """A finding that has gone, as plain data."""
    where = gone.beside and place(gone.beside)
    return {**gone._asdict(), "sentence": gone.sentence, "place": where, "now": whereabouts(gone)}


def finding_record(finding: Finding) -> dict[str, object]:
    """A finding as plain data."""
    record = asdict(finding)
    if finding.working:
        pairs = zip(record["working"]["comparisons"], finding.working.comparisons, strict=True)
        record["working"]["comparisons"] = [{**plain, "gap": item.gap} for plain, item in pairs]
    return record
