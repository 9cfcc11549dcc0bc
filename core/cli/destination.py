"""A file that a command writes: never one of its inputs, and never left half written."""

import os
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from ..documents import FORMATS
from ..errors import UsageError


def check_destination(out: str, inputs: Iterable[str]) -> None:
    """Refuse now, before any slow work, a path that should not or could not be written."""
    path = Path(os.path.realpath(out))
    for source in inputs:
        with suppress(OSError):  # What does not exist cannot be overwritten.
            read = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
            if os.path.samestat(read, path.stat()):
                raise UsageError(f"{out} is an input, and is never overwritten; name a new file.")
    exists = os.access(out, os.F_OK)
    if out in ("", "-") or out.endswith(("/", os.sep)) or (exists and not path.is_file()):
        raise UsageError(f"{out!r} is not the name of a file; name one to write.")
    if not os.access(f"{path.parent}{os.sep}", os.F_OK):
        raise UsageError(f"The folder of {out} does not exist; make it, or name another.")
    if not os.access(path.parent, os.W_OK) or (exists and not os.access(path, os.W_OK)):
        raise UsageError(f"There is no permission to write {out}; name another file.")


def check_folder(out: str, book: str) -> None:
    """Refuse now a folder that the copies of a book's files should not or could not go into."""
    path = Path(os.path.realpath(out))
    exists = os.access(path, os.F_OK)
    is_named_as_file = any(path.suffix.lower() in kind.suffixes for kind in FORMATS.values())
    if out in ("", "-") or (not path.is_dir() if exists else is_named_as_file):
        raise UsageError(f"{out!r} is not a folder; name one for the copies of {book}'s files.")
    _check_outside(out, book)
    if not os.access(f"{path.parent}{os.sep}", os.F_OK):
        raise UsageError(f"The folder of {out} does not exist; make it, or name another.")
    if not os.access(path if exists else path.parent, os.W_OK):
        raise UsageError(f"There is no permission to write in {out}; name another folder.")


def check_inside(out: str, book: str, inputs: Iterable[str]) -> None:
    """As `check_destination`, for a file of that folder, whose subfolders may not exist yet."""
    _check_outside(out, book)
    if os.access(out, os.F_OK):
        check_destination(out, inputs)


def _check_outside(out: str, book: str) -> None:
    path = Path(os.path.realpath(out))
    for place in (path, *path.parents):
        with suppress(OSError):
            if place.samefile(book):
                raise UsageError(
                    f"{out} is in the folder that is checked, whose files are never overwritten "
                    "and where a copy would be read as a chapter; name a folder outside it."
                )


def write_whole(out: str, data: bytes, *, parents: bool = False) -> None:
    """Afterwards the file holds all of `data`, or is as it was. `parents` makes its folders."""
    path = Path(os.path.realpath(out))
    draft = path.with_name(f".slantwise-{uuid4().hex}.tmp")
    try:
        if parents:
            path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as stream:
            if path.exists():
                shutil.copymode(path, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        raise UsageError(f"{out} was not written ({error.strerror}).") from error
    finally:
        with suppress(OSError):
            draft.unlink()
