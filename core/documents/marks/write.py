"""Checks the marks, and hands them to the writer for the file's format."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...errors import UsageError
from ...progress import Progress, silent
from ..model import Document
from .model import Mark, Marked, writable

MARKABLE = ("docx", "pdf")


def write_marks(
    original: bytes,
    document: Document,
    marks: Sequence[Mark],
    *,
    password: str | None = None,
    progress: Progress = silent,
    prune: bool = False,
) -> Marked:
    """A copy of `original`, the file that `document` was read from, with the marks in it.

    A DOCX gets comments and tracked changes, and a PDF highlights with pop-up notes. A note that
    the file already has from an earlier marking is not written again. With `prune`, the other
    earlier notes are taken out, unless someone has answered or edited them.
    """
    if document.format not in MARKABLE:
        raise UsageError("Only a DOCX or a PDF can be marked; use the HTML report for this file.")
    checked = dict.fromkeys(_checked(mark, document) for mark in marks)
    ordered = sorted(checked, key=lambda mark: (mark.sentence, mark.start, mark.end))
    if not ordered and not prune:
        return Marked(original)
    progress("Marking", 0.0)
    # As with the readers, a run loads only the libraries that it needs.
    if document.format == "pdf":
        from .pdf import mark_pdf

        marked = mark_pdf(original, document, ordered, password, progress, prune=prune)
    else:
        from .docx import mark_docx

        marked = mark_docx(original, document, ordered, password, progress, prune=prune)
    progress("Marking", 1.0)
    return marked


def _checked(mark: Mark, document: Document) -> Mark:
    if not (
        0 <= mark.sentence < len(document.sentences)
        and 0 <= mark.start <= mark.end <= len(document.sentences[mark.sentence].text)
    ):
        raise UsageError(
            f"There are no characters {mark.start} to {mark.end} in sentence {mark.sentence} of "
            "this document; check the file again and mark those findings."
        )
    replacement = mark.replacement and re.sub("[\n\t]", " ", writable(mark.replacement))
    return replace(mark, note=writable(mark.note), replacement=replacement)
