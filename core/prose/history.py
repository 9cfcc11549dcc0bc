"""One manuscript's decisions through all of its drafts, with undo."""

from collections import deque
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import NamedTuple
from uuid import uuid4

from .decisions import Decisions
from .decisions_file import write_decisions
from .portrait.corrections import CastCorrections
from .review import Review
from .settings import Settings

_UNDO_STEPS = 200


class UndoStep(NamedTuple):
    """A change that can be undone, and the sentence at which it was made."""

    before: Decisions
    label: str
    sentence: int | None


@dataclass(eq=False)
class DecisionHistory:
    """`earlier` is what the draft on show is compared with.

    A browser keeps the decisions under `key`, in place of the records that were `resumed`.
    """

    name: str
    decisions: Decisions = field(default_factory=Decisions)
    earlier: Decisions = field(default_factory=Decisions)
    undo_stack: deque[UndoStep] = field(default_factory=lambda: deque(maxlen=_UNDO_STEPS))
    is_saved: bool = True
    key: str = field(default_factory=lambda: uuid4().hex)
    resumed: list[str] = field(default_factory=list)
    # A page starts a rerun without waiting for the last, so quick keys make two threads.
    lock: Lock = field(default_factory=Lock)
    # By method: the last review of this draft, as it came and as compared with `earlier`.
    _compared: dict[str, tuple[Review, Review]] = field(default_factory=dict)

    def judged(self, review: Review) -> Review:
        """The review with what is new, what is gone and what has been decided."""
        if review.method not in self._compared or self._compared[review.method][0] is not review:
            self._compared[review.method] = review, self.earlier.compare(review)
        return self.decisions.apply(self._compared[review.method][1])

    def change(self, decisions: Decisions, label: str, sentence: int | None = None) -> None:
        self.undo_stack.append(UndoStep(self.decisions, label, sentence))
        self.decisions, self.is_saved = decisions, False

    def correct_cast(self, cast: CastCorrections, label: str) -> None:
        if cast != self.decisions.cast:
            self.change(replace(self.decisions, cast=cast), label)

    def undo(self) -> int | None:
        """Take back the last change, and say at which sentence it was made."""
        if not self.undo_stack:
            return None
        self.decisions, _, sentence = self.undo_stack.pop()
        self.is_saved = False
        return sentence

    def adopt(self, other: Decisions, name: str, *, compare: bool) -> None:
        """Add decisions from elsewhere. Where the two differ, those made here stand."""
        had_none = not self.decisions.count
        self.change(self._remembered().merged(other), f"Added the decisions of {name}")
        self.is_saved = had_none and compare
        if compare:
            self.earlier, self._compared = other, {}

    def resume(self, key: str, kept: Decisions) -> None:
        """Go on from the decisions of an earlier visit. This is not a change to undo."""
        self.decisions, self.is_saved = self._remembered().merged(kept), False
        self.resumed.append(key)
        if not self.earlier.seen:
            self.earlier, self._compared = kept, {}

    def close(self) -> None:
        """Let go of the draft on show, which becomes the one to compare the next with."""
        self.decisions = self.earlier = self._remembered()
        self.undo_stack = deque((s._replace(sentence=None) for s in self.undo_stack), _UNDO_STEPS)
        self._compared = {}

    def file(self, settings: Settings) -> str:
        """The text to save. It leaves out a method that the writer only glanced at."""
        decisions = self._remembered()
        seen = {
            method: found
            for method, found in decisions.seen.items()
            if method == settings.method or any(item.decision for item in found)
        }
        return write_decisions(replace(decisions, settings=settings, seen=seen))

    def _remembered(self) -> Decisions:
        decisions = self.decisions
        for review, _ in self._compared.values():
            decisions = decisions.remember(review)
        return decisions
