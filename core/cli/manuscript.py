"""Reads what `check` is given: a file, standard input, or a folder as one book."""

import getpass
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..documents import Document, join_documents, read_document
from ..documents.limits import MAX_BYTES, check_words
from ..documents.read import file_content
from ..errors import DocumentError, PasswordError
from ..prose.present.copies import Original
from .folder import chapters_in
from .terminal import print_notice, printable, progress_line, warn

_SLOW_TO_READ = 200_000  # Bytes. Reading uses one core, so another can load the model meanwhile.


class Manuscript(NamedTuple):
    """`files` has one entry, or one for each part of a book. `is_whole` if none was unreadable."""

    document: Document
    files: list[Original]
    is_whole: bool = True


def is_folder(name: str) -> bool:
    return name not in ("", "-") and os.access(name, os.F_OK) and Path(name).is_dir()


class ManuscriptReader:
    """Reports each file that cannot be read, and keeps the cause in `errors`."""

    def __init__(self, *, lines: bool, when_slow: Callable[[], object]) -> None:
        self.errors: dict[str, str] = {}
        self._lines, self._when_slow, self._bytes = lines, when_slow, 0

    def read(self, name: str) -> Manuscript | None:
        if not is_folder(name):
            file = self._file(name)
            return file and Manuscript(file.document, [file])
        files, words = [], 0
        try:
            chapters = chapters_in(name)
            for file in filter(None, map(self._file, chapters)):
                files.append(file)
                check_words(words := words + file.document.words)
        except DocumentError as error:
            self._report(name, str(error))
            return None
        if not files:
            return None
        book = join_documents((file.document for file in files), str(Path(name)))
        return Manuscript(book, files, len(files) == len(chapters))

    def _file(self, name: str) -> Original | None:
        try:
            content = sys.stdin.buffer.read(MAX_BYTES + 1) if name == "-" else file_content(name)
            if self._bytes <= _SLOW_TO_READ < self._bytes + len(content):
                self._when_slow()
            self._bytes += len(content)
            file = self._opened(name, content)
        except Exception as error:  # Even a fault in a reader must not lose the other files.
            unforeseen = (
                f"This file could not be read ({type(error).__name__}); try another format."
            )
            self._report(name, str(error) if isinstance(error, DocumentError) else unforeseen)
            return None
        warn(file.document.warnings, name)
        return file

    def _opened(self, name: str, content: bytes) -> Original:
        def read(password: str | None) -> Original:
            title, lines = "stdin" if name == "-" else name, self._lines
            with progress_line() as bar:
                found = read_document(content, title, password=password, lines=lines, progress=bar)
            return Original(found, content, password)

        # A password is never an argument, where other users and the shell's history would see it.
        try:
            return read(os.environ.get("SLANTWISE_PASSWORD"))
        except PasswordError as error:
            if name != "-" and sys.stdin.isatty() and sys.stderr.isatty():
                return read(getpass.getpass(f"Password for {printable(name)}: "))
            raise PasswordError(f"{str(error).rstrip('.')} (in SLANTWISE_PASSWORD).") from error

    def _report(self, name: str, cause: str) -> None:
        self.errors[name] = cause
        print_notice(f"{name}: {cause}")
