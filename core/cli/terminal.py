"""Progress and complaints, on standard error."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ..progress import Progress


def print_notice(message: str) -> None:
    print("slantwise:", " ".join(message.split()), file=sys.stderr)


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
        if is_terminal and (line := f"{step} {done:.0%}") != shown:
            print(f"\r{line:{len(shown)}}", end="", file=sys.stderr, flush=True)
            shown = line
        elif not is_terminal and step.startswith("Downloading") and step != shown:
            print(step, file=sys.stderr)
            shown = step

    try:
        yield show
    finally:
        if is_terminal:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
