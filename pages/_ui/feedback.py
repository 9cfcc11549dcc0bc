"""Progress, and messages that may quote a user's text."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from core.errors import ServiceError, SlantwiseError
from core.progress import Progress

from .state import T

_REDRAW_SECONDS = 0.5


class SendError(ServiceError):
    """A failure that is shown with a button to try again, whose key is `button`."""

    def __init__(self, message: str, button: str) -> None:
        super().__init__(message)
        self.button = button


def literal(text: str) -> str:
    """Markdown that shows exactly this text. A code span is the one place where Streamlit makes
    no link, formula or emoji of it."""
    text = " ".join(text.split())
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"


def escaped(message: str) -> str:
    """One of our own messages, with any punctuation in it kept from being read as Markdown.
    No backslash stops an address from becoming a link, or :name: an emoji, so those are code."""

    def tamed(word: re.Match[str]) -> str:
        if word["command"]:
            return word[0]
        if re.search(r"www\.|://|\w@\w|:[\w/+-]+:", word[0], re.IGNORECASE):
            return literal(word[0])
        return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", word[0])

    return re.sub(r"(?P<command>`[^`\n]+`[.,;)]*(?!\S))|\S+", tamed, message)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that is there only while the work goes on.

    A run whose visitor has left ends at its next redraw, so a bar that stands still is redrawn.
    """
    slot = st.empty()
    shown, due = ("", 0), 0.0

    def show(step: str, done: float) -> None:
        nonlocal shown, due
        if (state := (step, round(100 * done))) != shown or time.monotonic() > due:
            slot.progress(state[1], escaped(step))
            shown, due = state, time.monotonic() + _REDRAW_SECONDS

    try:
        yield show
    finally:
        slot.empty()


def with_progress(compute: Callable[[Progress], T]) -> T:
    with progress_bar() as progress:
        return compute(progress)


@contextmanager
def errors_shown(*, stop: bool = True) -> Iterator[None]:
    """Show an error that the visitor can act on, and by default draw nothing after it."""
    try:
        yield
    except SlantwiseError as error:
        st.error(escaped(str(error)))
        if isinstance(error, SendError):
            st.button("Try again", type="primary", key=error.button)
        if stop:
            st.stop()
