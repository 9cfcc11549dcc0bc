"""All that reaches a terminal: results on standard output, and the rest on standard error."""

import errno
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from ..errors import UsageError
from ..progress import Progress

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


def printable(text: str) -> str:
    """Control characters spelt as JSON spells them, so that JSON keeps its value. A byte of a
    file's name that is not UTF-8 becomes a question mark.
    """
    spelt = _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
    return spelt.encode(errors="replace").decode()


def print_results(text: str) -> None:
    """In UTF-8. Raises BrokenPipeError if the reader has gone."""
    if sys.stdout is None:
        raise UsageError("Standard output is closed; name a file with --out.")
    try:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        _write(sys.stdout, printable(text))
    except OSError as error:
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows gives the second for the first.
            raise BrokenPipeError from error
        raise UsageError(f"The results were not written ({error.strerror}).") from error


def print_lines(text: str) -> None:
    _show(printable(text))


def print_notice(message: str) -> None:
    print_lines(f"slantwise: {' '.join(message.split())}\n")


def warn(warnings: Iterable[str], about: str = "") -> None:
    for warning in warnings:
        print_notice(f"{about}{': ' * bool(about)}warning: {warning}")


@contextmanager
def progress_line() -> Iterator[Progress]:
    """A line that a terminal redraws and then clears. A log gets one line for each download."""
    is_terminal = sys.stderr.isatty()
    shown = ""

    def show(step: str, done: float) -> None:
        nonlocal shown
        if is_terminal and (line := f"{printable(step)} {done:.0%}") != shown:
            _show(f"\r{line:{len(shown)}}")
            shown = line
        elif not is_terminal and step.startswith("Downloading") and step != shown:
            print_lines(f"{step}\n")
            shown = step

    try:
        yield show
    finally:
        if is_terminal:
            _show(f"\r{' ' * len(shown)}\r")


def _show(text: str) -> None:
    with suppress(OSError):  # A log that is full or closed must not cost the results.
        _write(sys.stderr, text)


def _write(stream: TextIO, text: str) -> None:
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        # Python flushes the stream again as it exits, and would fail with a status of its own.
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())
        raise
