"""Marks a DOCX with comments, and with tracked changes for the accepted suggestions."""

from collections.abc import Sequence
from dataclasses import replace

from ...progress import Progress
from ..model import Document
from ..ole import decrypt_office
from .docx_changes import Change, plan, with_spare_space
from .docx_comments import add_comments
from .docx_earlier import EarlierComments
from .docx_package import Package, encrypt
from .docx_places import NEARBY, Anchor, Places
from .docx_runs import Runs
from .docx_tracking import track
from .model import Mark, Marked, pruning_warnings, shown_span, with_instruction

_MAX_QUOTE_LENGTH = 80


def mark_docx(
    original: bytes,
    document: Document,
    marks: Sequence[Mark],
    password: str | None,
    progress: Progress,
    *,
    prune: bool,
) -> Marked:
    """`marks` are in reading order."""
    locked = not original.startswith(b"PK")
    package = Package(decrypt_office(original, password) if locked else original)
    places, runs = Places(package, document), Runs(package.w, package.ids)
    changes, untracked = _plan_changes(places, document, marks)
    comments = [_comment(places, document, mark, mark in untracked) for mark in marks]

    earlier = EarlierComments(package, prune=prune)
    new = [(anchor, note) for anchor, note in comments if not earlier.claim(anchor, note)]
    earlier.remove_unwanted()
    add_comments(package, runs, new, progress)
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
    if prune:
        warnings += pruning_warnings(earlier.notes.values())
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
    accepted = [mark for mark in marks if mark.replacement is not None]
    starts = {(mark.sentence, mark.start) for mark in accepted}
    last = Mark(-1, 0, 0, "")
    # By the block and offset where a change ends, the last character that it leaves.
    leads: dict[tuple[int, int], str] = {}
    for mark in accepted:
        if replace(mark, note=last.note) == last:
            continue
        sentence = document.sentences[mark.sentence]
        block, new = document.blocks[sentence.block], mark.replacement or ""
        span = range(sentence.start + mark.start, sentence.start + mark.end)
        if span and not new and (mark.sentence, mark.end) not in starts:
            span = with_spare_space(places, block, span, leads.get((sentence.block, span.start)))
        planned = plan(places, block, span.start, span.stop, new)
        if planned is None or _overlap(last, mark):
            untracked.add(mark)
        else:
            changes += planned
            last = mark
            before = block.text[max(span.start - 1, 0) : span.start]
            lead = new[-1:] or leads.get((sentence.block, span.start), before)
            leads[sentence.block, span.stop] = lead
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
