"""Marks a DOCX with comments, and with tracked changes for the accepted suggestions."""

from collections.abc import Sequence
from dataclasses import replace

from ...progress import Progress
from ..model import Document
from ..ole import decrypt_office
from .docx_changes import Change, plan
from .docx_comments import Margin
from .docx_package import Package, encrypt
from .docx_places import NEARBY, Anchor, Places
from .docx_runs import Runs
from .docx_tracking import track
from .model import Mark, Marked, shown_span, with_instruction

_MAX_QUOTE_LENGTH = 80


def mark_docx(
    original: bytes,
    document: Document,
    marks: Sequence[Mark],
    password: str | None,
    progress: Progress,
) -> Marked:
    """`marks` are in reading order."""
    locked = not original.startswith(b"PK")
    package = Package(decrypt_office(original, password) if locked else original)
    places, runs = Places(package, document), Runs(package.w, package.ids)
    changes, untracked = _plan_changes(places, document, marks)
    comments = [_comment(places, document, mark, mark in untracked) for mark in marks]

    margin = Margin(package, runs)
    for index, (anchor, note) in enumerate(comments):
        if index % 100 == 0:
            progress("Marking", index / len(comments))
        margin.add(anchor, note)
    # From the end, so that two changes that touch come out in their order.
    for change in reversed(changes):
        package.touch(places.part_of(change.elements[0]))
        track(runs, change)

    warnings = []
    if untracked:
        warnings.append(
            f"Some accepted suggestions ({len(untracked)}) overlap another or stand where Word "
            "cannot track them; make the changes that their comments give."
        )
    if nearby := sum(anchor.aside == NEARBY for anchor, _ in comments):
        warnings.append(
            f"Some comments ({nearby}) are about embedded text, so they stand near it and quote "
            "it; save the file in Word and check it again to have them on their words."
        )
    if not package.changed:
        return Marked(original, tuple(warnings))
    if package.signed:
        warnings.append("The digital signature does not hold for the marked copy; sign it again.")
    data = package.save()
    return Marked(encrypt(data, password) if locked and password else data, tuple(warnings))


def _plan_changes(
    places: Places, document: Document, marks: Sequence[Mark]
) -> tuple[list[Change], set[Mark]]:
    """The changes, and the marks whose suggestion is not among them. Of overlaps the first wins."""
    changes: list[Change] = []
    untracked: set[Mark] = set()
    last = Mark(-1, 0, 0, "")
    for mark in marks:
        if mark.replacement is None or replace(mark, note=last.note) == last:
            continue
        sentence = document.sentences[mark.sentence]
        start, end = sentence.start + mark.start, sentence.start + mark.end
        planned = plan(places, document.blocks[sentence.block], start, end, mark.replacement)
        if planned is None or _overlap(last, mark):
            untracked.add(mark)
        else:
            changes += planned
            last = mark
    return changes, untracked


def _overlap(first: Mark, second: Mark) -> bool:
    """An empty span that touches another counts, since it could go on either side of it."""
    empty = first.start == first.end or second.start == second.end
    return first.sentence == second.sentence and second.start < first.end + empty


def _comment(places: Places, document: Document, mark: Mark, untracked: bool) -> tuple[Anchor, str]:
    sentence = document.sentences[mark.sentence]
    anchor = places.anchor(sentence.block, *shown_span(mark, sentence))
    note = with_instruction(mark.note, mark.replacement) if untracked else mark.note
    if anchor.aside:
        words = sentence.text[mark.start : mark.end]
        quote = words if len(words) <= _MAX_QUOTE_LENGTH else words[:_MAX_QUOTE_LENGTH] + "…"
        note = f"{anchor.aside}: “{quote}”\n{note}"
    return anchor, note
