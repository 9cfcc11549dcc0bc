"""The writer's own text, with the changes that they accepted."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...documents.corrections import write_corrections
from ...documents.marks import Mark, Marked
from ..findings import Finding
from ..review import Review


def correct(review: Review, original: bytes | str) -> Marked:
    """`original`, which the review's document was read from, with each accepted replacement.

    Markup, line ends and encoding stay as they are; pasted text comes back in UTF-8. Each of the
    result's `warnings` names a change that could not be made, or that needs a look.
    """
    return write_corrections(original, review.document, accepted_changes(review))


def accepted_changes(review: Review) -> list[Mark]:
    return [
        Mark(index, finding.start, finding.end, finding.message, finding.replacement)
        for index, finding in without_subsumed(review)
        if finding.replacement is not None
    ]


def without_subsumed(review: Review) -> Iterator[tuple[int, Finding]]:
    """The standing and unlisted findings, less each replacement that a longer one has in it."""
    written = defaultdict(list)
    for index, finding in review.replacements():
        written[index].append(finding)
    standing = ((index, f) for index, findings in enumerate(review.findings) for f in findings)
    for index, finding in (*standing, *review.unlisted):
        around = (f.replacement for f in written[index] if f is not finding and f.overlaps(finding))
        wording = finding.replacement
        is_subsumed = wording is not None and any(wording in (other or "") for other in around)
        yield index, replace(finding, replacement=None) if is_subsumed else finding
