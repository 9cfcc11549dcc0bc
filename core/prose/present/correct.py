"""The writer's own text, with the changes that they accepted."""

from ...documents.corrections import write_corrections
from ...documents.marks import Mark, Marked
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
        for index, finding in (*review.everything(), *review.unlisted)
        if finding.replacement is not None
    ]
