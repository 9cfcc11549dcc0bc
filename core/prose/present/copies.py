"""A manuscript handed back in its own format, or a book's files in one archive."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from ...documents import Document
from ...documents.corrections import is_correctable
from ...documents.marks import Marked
from ...progress import Progress, silent
from ..book import split_review
from ..review import Review
from .annotate import annotate, marked_suffix
from .correct import correct


class Original(NamedTuple):
    """A file as it was read, so that marks and columns are those of what was checked."""

    document: Document
    content: bytes | str
    password: str | None = None


def copy_suffix(document: Document) -> str:
    """The extension that `revised_copy`'s result should have."""
    if document.parts:
        return ".zip"
    if is_correctable(document):
        return PurePath(document.name).suffix or ".txt"
    return marked_suffix(document)


def revised_copy(
    review: Review, originals: Sequence[Original], progress: Progress = silent
) -> Marked:
    """Plain text corrected, and any other format as `annotate` gives it. A book comes as a ZIP."""
    if not review.document.parts:
        document, content, password = originals[0]
        if isinstance(content, str) or is_correctable(document):
            return correct(review, content)
        return annotate(review, content, password=password, progress=progress)
    stream, warnings = io.BytesIO(), []
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, part in enumerate(split_review(review)):
            progress("Writing the files", number / len(originals))
            copy, suffix = revised_copy(part, [originals[number]]), copy_suffix(part.document)
            name = PurePath(part.document.name).name
            name += suffix * (not name.lower().endswith(suffix.lower()))
            archive.writestr(f"{number + 1}/" * (name in archive.namelist()) + name, copy.data)
            warnings += [f"{part.document.name}: {warning}" for warning in copy.warnings]
    return Marked(stream.getvalue(), tuple(warnings))
