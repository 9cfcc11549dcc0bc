"""Which files of a folder are the chapters of a book."""

import os
from collections.abc import Iterator
from pathlib import Path

from ..documents import FORMATS, natural_key
from ..documents.formats import OTHER_MARKUP
from ..errors import DocumentError
from .terminal import warn

# These are tried too, since a chapter that is passed over in silence looks like a clean one.
_OTHER_MANUSCRIPTS = (".doc", ".docm", ".gdoc", ".pages", ".text", *OTHER_MARKUP)
_EXPORTS = (".pdf", ".epub", ".html", ".htm")
_REPORT_END = b"<footer>Made with Slantwise "
_SMALL = 256


def chapters_in(folder: str) -> list[str]:
    """The path of each manuscript in the folder and its subfolders, in natural order."""
    known = {*_OTHER_MANUSCRIPTS, *(suffix for f in FORMATS.values() for suffix in f.suffixes)}
    try:
        found = [path for path in _visible(folder) if path.suffix.lower() in known]
    except OSError as error:
        raise DocumentError(f"{error.filename} cannot be listed ({error.strerror}).") from error
    sources = {path.with_suffix(""): path for path in found if path.suffix.lower() not in _EXPORTS}
    chapters = []
    for path in sorted(found, key=lambda path: natural_key(path.as_posix())):
        if reason := _why_left_out(path, sources.get(path.with_suffix(""), path)):
            warn([f"Left out, as {reason}."], str(path))
        else:
            chapters.append(str(path))
    if not chapters:
        raise DocumentError(
            "This folder has no manuscript, such as a .docx, .md or .txt file; name another."
        )
    return chapters


def _visible(folder: str) -> Iterator[Path]:
    """Without hidden files and Word's lock files. Links to folders are not followed."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith((".", "~$")):
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from _visible(entry.path)
            elif entry.is_file() or not Path(entry.path).exists():  # A broken link is reported.
                yield Path(entry.path)
            elif entry.is_dir():
                warn(["Left out, as it is a link to a folder."], entry.path)


def _why_left_out(path: Path, source: Path) -> str | None:
    try:
        size = path.stat().st_size
        with path.open("rb") as stream:
            stream.seek(max(0, size - _SMALL))
            end = stream.read(_SMALL)
    except OSError:
        return None  # Reading it will give the cause.
    if _REPORT_END in end or path.stem.endswith("-slantwise"):
        return "Slantwise made it"
    if size <= _SMALL and not end.strip():
        return "it is empty"
    if path.suffix.lower() in _EXPORTS and source != path:
        return f"it is taken for an export of {source.name}"
    return None
