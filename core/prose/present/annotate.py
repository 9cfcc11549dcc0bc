"""A review written into a copy of the writer's own file."""

from pathlib import PurePath

from ...documents import Document
from ...documents.marks import MARKABLE, Mark, Marked, write_marks
from ...progress import Progress, silent
from ..review import Review
from .correct import without_subsumed
from .export import to_html


def marked_suffix(document: Document) -> str:
    """The extension that `annotate`'s result should have."""
    own = PurePath(document.name).suffix.lower()
    # Word opens a template, or a file with macros, only under its own extension.
    if document.format == "docx" and own in (".docm", ".dotx", ".dotm"):
        return own
    return f".{document.format}" if document.format in MARKABLE else ".html"


def annotate(
    review: Review, original: bytes, *, password: str | None = None, progress: Progress = silent
) -> Marked:
    """A DOCX or PDF with a comment on each finding; for any other format, the HTML report.

    `original` is the content that the review's document was read from. To mark the files of a
    book, use `split_review` first.
    """
    if review.document.format not in MARKABLE:
        return Marked(to_html([review]).encode(), ())
    written, marks, warnings = set(review.replacements()), [], []
    for index, finding in without_subsumed(review):
        note, wording = "\n".join(filter(None, (finding.message, finding.remedy))), None
        if (index, finding) in written:
            wording = finding.replacement
        elif finding.replacement is not None:
            words = review.words(index, finding)
            warnings.append(f"The change to “{words}” was not made, as a longer one overlaps it.")
        marks.append(Mark(index, finding.start, finding.end, note, wording))
    marked = write_marks(
        original, review.document, marks, password=password, progress=progress, prune=True
    )
    return Marked(marked.data, (*marked.warnings, *warnings))
