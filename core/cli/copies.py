"""The copies that `check --annotate` and `check --apply` write."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..documents import FORMATS, Document
from ..documents.marks import MARKABLE, Marked
from ..errors import SlantwiseError, UsageError
from ..prose import Review, correct, is_correctable, split_review, to_html
from ..prose.present.annotate import marked_suffix
from ..prose.present.copies import Original, revised_copy
from ..prose.present.correct import accepted_changes
from ..report import counted
from .destination import check_destination, check_inside, write_whole
from .manuscript import Manuscript
from .terminal import print_notice, progress_line, warn

_HTML = (".html", ".htm")


class Copy(NamedTuple):
    """What to write at `out`, for the file with index `part`, or else for the whole manuscript."""

    out: str
    make: Callable[[Review, Original], Marked]
    part: int | None = None


def is_report(out: str) -> bool:
    return Path(out).suffix.lower() in _HTML


def plan_copies(
    manuscript: Manuscript, marked: str | None, corrected: str | None, inputs: Sequence[str]
) -> list[Copy]:
    """Refuses, before the slow work, whatever could not be written."""
    document = manuscript.document
    copies = [*_marked_copies(document, marked)] if marked else []
    copies += _corrected_copies(document, corrected) if corrected else []
    read = [*inputs, *(part.name for part in document.parts)]
    for copy in copies if document.parts else ():
        if copy.part is None:
            check_destination(copy.out, read)
        else:
            check_inside(copy.out, document.name, read)
    if len({Path(copy.out).resolve() for copy in copies}) < len(copies):
        raise UsageError("--annotate and --apply would write the same file; name two.")
    return copies


def _marked_copies(document: Document, out: str) -> Iterator[Copy]:
    if is_report(out):
        yield Copy(out, lambda review, _: Marked(to_html([review]).encode()))
    elif document.parts:
        for number, part in enumerate(document.parts):
            path, right = _mirrored(part, document, out), marked_suffix(part)
            is_kept = part.format in MARKABLE and path.lower().endswith(right)
            yield Copy(path if is_kept else path + right, _annotated, number)
    elif Path(out).suffix.lower() in ("", right := marked_suffix(document)):
        yield Copy(out, _annotated)
    else:
        what = "an HTML report" if right in _HTML else f"a marked {document.format.upper()}"
        raise UsageError(
            f"{document.name} comes back as {what}; use --annotate {Path(out).with_suffix(right)}."
        )


def _corrected_copies(document: Document, out: str) -> list[Copy]:
    if not any(map(is_correctable, document.parts or [document])):
        raise UsageError(_not_plain((document.parts or [document])[0]))
    if document.parts:
        parts = ((n, part) for n, part in enumerate(document.parts) if is_correctable(part))
        return [Copy(_mirrored(part, document, out), _corrected, n) for n, part in parts]
    suffix, own = Path(out).suffix.lower(), Path(document.name).suffix
    if suffix != own.lower() and any(
        suffix in f.suffixes for f in FORMATS.values() if not f.is_text
    ):
        right = Path(out).with_suffix(own or ".txt")
        raise UsageError(f"{document.name} comes back in its own format; use --apply {right}.")
    return [Copy(out, _corrected)]


def _not_plain(document: Document) -> str:
    instead = {"docx": "as tracked changes", "pdf": "as notes"}.get(document.format, "in a report")
    return (
        f"--apply corrects plain-text formats, and {document.name} is "
        f"{FORMATS[document.format].title}; use --annotate to get its changes {instead}."
    )


def _mirrored(part: Document, book: Document, out: str) -> str:
    return str(Path(out) / Path(part.name).relative_to(book.name))


def _annotated(review: Review, file: Original) -> Marked:
    if review.document.format not in MARKABLE:
        return Marked(to_html([review]).encode())
    with progress_line() as progress:
        return revised_copy(review, [file], progress)


def _corrected(review: Review, file: Original) -> Marked:
    return correct(review, file.content)


def write_copies(copies: Sequence[Copy], review: Review, manuscript: Manuscript) -> bool:
    """Whether all were written. The findings are worth printing even if they were not."""
    parts, is_written = split_review(review), True
    for out, make, part in copies:
        try:
            marked = make(review if part is None else parts[part], manuscript.files[part or 0])
            write_whole(out, marked.data, parents=part is not None)
        except SlantwiseError as error:
            print_notice(str(error))
            is_written = False
        else:
            warn(marked.warnings, out)
    return is_written


def warn_of_unapplied(review: Review, *, is_annotated: bool) -> None:
    """Say what a corrected copy lacks, that its writer may expect in it."""
    warnings = [
        _not_plain(part.document)
        for part in split_review(review)
        if not is_correctable(part.document) and not is_annotated
    ]
    if lost := sum(gone.decision == "accepted" for gone in review.gone or ()):
        warnings.append(
            f"No change was made for {counted(lost, 'accepted finding')} whose sentence has been "
            "edited or cut."
        )
    if not accepted_changes(review):
        warnings.append("No accepted wording belongs to this text, so nothing was changed.")
    warn(warnings, review.document.name)
