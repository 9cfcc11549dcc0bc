"""A review in plain sentences."""

from collections import Counter
from collections.abc import Mapping

from ...documents import Sentence
from ...report import counted
from ..findings import Target
from ..review import Review

TARGET_LABELS: Mapping[Target, str] = {
    "female": "Women",
    "male": "Men",
    "both": "Both",
    "nonbinary": "Trans and nonbinary",
}


def headline(review: Review) -> str:
    summary = review.summary
    total = counted(summary.sentences, "sentence")
    if summary.flagged:
        verb = "deserves" if summary.flagged == 1 else "deserve"
        shown = ", with the filters on" if "filters" in review.settings else ""
        share = f"{summary.flagged:,} of {total} ({summary.percent():.1f}%)"
        return f"{share} {verb} another look{shown}."
    if "filters" in review.settings:
        return f"No finding {'left ' * bool(review.set_aside)}in {total} matches the filters."
    if review.set_aside:
        return f"Every finding in {total} is dismissed or ignored."
    if review.document.warnings:
        return f"No verdict on {total}: nothing was flagged, but not all could be checked."
    return f"Nothing was flagged in {total}, which is no proof that there is no bias."


def decided(review: Review) -> str | None:
    counts = Counter(finding.decision for _, finding in review.everything() if finding.decision)
    told = ", ".join(f"{count:,} {decision}" for decision, count in sorted(counts.items()))
    return f"Decided: {told}." if told else None


def changes(review: Review) -> str | None:
    if review.gone is None:
        return None
    new = sum(finding.new for group in review.findings for finding in group)
    return f"Since the last draft: {new:,} new, {len(review.gone):,} gone."


def agreement(first: Review, second: Review) -> str:
    """How far two methods agree about one document, in a plain sentence."""
    pairs = zip(first.findings, second.findings, strict=True)
    counts = Counter((bool(a), bool(b)) for a, b in pairs)
    return (
        f"Sentences flagged by both methods: {counts[True, True]:,}; "
        f"by {first.method} alone: {counts[True, False]:,}; "
        f"by {second.method} alone: {counts[False, True]:,}."
    )


def place(sentence: Sentence) -> str:
    """Where a writer would look for the sentence, such as "Chapter 2, page 14"."""
    parts = [
        sentence.heading,
        sentence.page and f"page {sentence.page}",
        sentence.line and f"line {sentence.line}",
    ]
    within = ", ".join(str(part) for part in parts if part) or f"paragraph {sentence.paragraph}"
    return f"{sentence.file}, {within}" if sentence.file else within
