"""Each manuscript's decisions through all of its drafts, with undo."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from textwrap import shorten
from threading import Lock
from typing import Any, NamedTuple

from ..documents import Document
from .decisions import Decisions
from .decisions_file import write_decisions
from .fingerprints import overlap
from .review import Review
from .sample import SAMPLE_NAME
from .settings import Settings

_UNDO_STEPS = 200


class UndoStep(NamedTuple):
    """A change that can be undone, and the sentence at which it was made."""

    before: Decisions
    label: str
    sentence: int | None


@dataclass(eq=False)
class DecisionHistory:
    """`earlier` is what the draft on show is compared with."""

    name: str
    decisions: Decisions = field(default_factory=Decisions)
    earlier: Decisions = field(default_factory=Decisions)
    undo_stack: deque[UndoStep] = field(default_factory=lambda: deque(maxlen=_UNDO_STEPS))
    is_saved: bool = True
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


def make_move(history: DecisionHistory, review: Review, move: Mapping[str, Any]) -> int | None:
    """Do what a button says. An undo gives the sentence to go back to."""
    if move["verb"] == "undo":
        return history.undo()
    index, now = move["sentence"], history.decisions
    found = {(f.rule, f.start): f for at, f in now.apply(review).everything() if at == index}
    if (finding := found.get((move["rule"], move["start"]))) is None:
        return None
    words = review.document.sentences[index].text[finding.start : finding.end]
    quoted = f"“{shorten(words, 40, placeholder='…')}”"
    match move["verb"]:
        case "accept":
            replacement = move.get("replacement")
            label = f"Accepted {f'“{replacement}”' if replacement else quoted}"
            decisions = now.accept(review, index, finding, replacement)
        case "dismiss":
            decisions, label = now.dismiss(review, index, finding), f"Dismissed {quoted}"
        case "term":
            decisions, label = now.ignore(terms=[words]), f"Ignoring {quoted}"
        case "rule":
            decisions, label = now.ignore(rules=[finding.rule]), f"Ignoring {finding.rule}"
        case _ if finding.decision == "ignored":
            decisions, label = now.heed(terms=[words], rules=[finding.rule]), "Stopped ignoring"
        case _:
            decisions, label = now.restore(review, index, finding), f"Restored {quoted}"
    history.change(decisions, label, index)
    return None


@dataclass
class Manuscripts:
    """A history for each manuscript. A decisions file waits in `offered` for its own."""

    current: DecisionHistory = field(default_factory=lambda: DecisionHistory(SAMPLE_NAME))
    others: list[DecisionHistory] = field(default_factory=list)
    offered: tuple[str, Decisions] | None = None
    document: Document | None = None

    def open(self, document: Document) -> None:
        """Take up the history that this is a draft for, or a new one."""
        self.current.close()
        known = [self.current, *self.others]
        scores = overlap(document, [history.decisions.manuscript for history in known])
        # Under the same file name, one sentence in common is enough.
        drafts = {
            history: score
            for history, score in zip(known, scores, strict=True)
            if score >= 1 or (score and history.name == document.name)
        }
        self.current = max(drafts, key=drafts.__getitem__, default=DecisionHistory(document.name))
        self.others = [h for h in known if h is not self.current and h.decisions.manuscript]
        self.document, self.current.name = document, document.name
        if document.name == SAMPLE_NAME:
            self.current.earlier = Decisions()
        self.take_offered()

    def offer(self, offered: tuple[str, Decisions] | None) -> None:
        self.offered = offered
        self.take_offered()

    def take_offered(self, *, anyway: bool = False) -> None:
        if self.offered and self.document:
            name, decisions = self.offered
            if (fits := decisions.fits(self.document)) or anyway:
                self.current.adopt(decisions, name, compare=fits)
                self.offered = None

    @property
    def has_unsaved(self) -> bool:
        """Whether to stop now would lose decisions on anything but the sample."""
        own = (h for h in (self.current, *self.others) if h.name != SAMPLE_NAME)
        return any(history.decisions.count and not history.is_saved for history in own)
