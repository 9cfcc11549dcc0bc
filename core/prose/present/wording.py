"""A review in plain sentences."""

from collections import Counter
from collections.abc import Mapping

from ...documents import Sentence
from ...documents.corrections import is_correctable
from ...report import counted
from ..findings import Target
from ..review import Gone, Review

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


def whereabouts(gone: Gone) -> str | None:
    """What became of the sentence of a finding that has gone, if its place is known."""
    if gone.beside is None:
        return None
    return f"Now: “{gone.now}”" if gone.now else f"Cut, next to “{gone.beside.text}”"


def what_is_written(review: Review) -> str:
    """What a copy of the writer's own file will have in it."""
    count, document = len(review.replacements()), review.document
    changes = f"all {count:,} accepted changes" if count > 1 else "your accepted change"
    if not count:
        changes = "any change that you accept"
    whatever = ", whatever the filter and the settings" * bool(review.unlisted)
    comments = f"each {review.method} finding as a comment"
    if document.parts:
        kinds = "made in plain text, tracked in a DOCX, and noted in a PDF or a report"
        return f"The copies have {changes}{whatever}: {kinds}."
    if is_correctable(document):
        return f"The copy has {changes}{whatever}, and is otherwise as it was."
    if document.format == "docx":
        return f"The copy has {comments}, and tracks {changes}{whatever}."
    if document.format == "pdf":
        return f"The copy has {comments}, and notes {changes}{whatever}."
    return "To get your own file back with the changes in it, upload it as DOCX, PDF or plain text."


def left_out(shown: Review, whole: Review) -> str | None:
    """What a download of `shown`, which is `whole` after the filters, does not have."""
    hidden = whole.summary.findings - shown.summary.findings
    counts = {"hidden by the filter": hidden, "dismissed or ignored": len(whole.set_aside)}
    told = [f"{counted(count, 'finding')} {why}" for why, count in counts.items() if count]
    return f"Left out: {', and '.join(told)}." if told else None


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
