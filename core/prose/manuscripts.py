"""Which decisions go with which manuscript, among all that a writer opens in one visit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple

from ..documents import Document
from .decisions import Decisions
from .fingerprints import overlap
from .history import DecisionHistory
from .sample import SAMPLE_NAME
from .settings import Settings


class Kept(NamedTuple):
    """The decisions that a browser kept of an earlier visit, on the manuscript with this name."""

    key: str
    name: str
    decisions: Decisions


@dataclass
class Manuscripts:
    """A history for each manuscript.

    A decisions file waits in `offered` for its own manuscript, and a browser's records in `kept`.
    Once the file is taken, its `settings` wait for the page.
    """

    current: DecisionHistory = field(default_factory=lambda: DecisionHistory(SAMPLE_NAME))
    others: list[DecisionHistory] = field(default_factory=list)
    offered: tuple[str, Decisions] | None = None
    kept: list[Kept] = field(default_factory=list)
    settings: Settings | None = None
    document: Document | None = None

    def open(self, document: Document) -> None:
        """Take up the history that this is a draft for, or a new one."""
        self.current.close()
        known = [self.current, *self.others]
        scores = dict(zip(known, _likeness(document, known), strict=True))
        drafts = (history for history in known if scores[history])
        self.current = max(drafts, key=scores.__getitem__, default=DecisionHistory(document.name))
        self.others = [h for h in known if h is not self.current and h.decisions.manuscript]
        self.document, self.current.name = document, document.name
        if document.name == SAMPLE_NAME:
            self.current.earlier = Decisions()
        self.recall(self.kept)
        self.take_offered()

    def recall(self, kept: Iterable[Kept]) -> None:
        """Resume the records that are for the manuscript on show. The first have precedence."""
        self.kept = list(kept)
        if self.document and self.document.name != SAMPLE_NAME:
            for record in compress(self.kept, _likeness(self.document, self.kept)):
                self.current.resume(record.key, record.decisions)
            self.kept = [record for record in self.kept if record.key not in self.current.resumed]

    def offer(self, offered: tuple[str, Decisions] | None) -> None:
        self.offered = offered
        self.take_offered()

    def take_offered(self, *, anyway: bool = False) -> None:
        if self.offered and self.document:
            name, decisions = self.offered
            if (fits := decisions.fits(self.document)) or anyway:
                self.current.adopt(decisions, name, compare=fits)
                self.offered, self.settings = None, decisions.settings

    @property
    def own(self) -> list[DecisionHistory]:
        """The histories of all but the sample."""
        return [h for h in (self.current, *self.others) if h.name != SAMPLE_NAME]

    @property
    def has_unsaved(self) -> bool:
        """Whether there are decisions, on anything but the sample, that are in no file."""
        return any(history.decisions.count and not history.is_saved for history in self.own)


def _likeness(document: Document, known: Sequence[DecisionHistory | Kept]) -> list[float]:
    """For each, how surely the document is a draft of its manuscript; 0 if it is not."""
    scores = overlap(document, [item.decisions.manuscript for item in known])
    # Under the same file name, one sentence in common is enough.
    return [
        score if score >= 1 or item.name == document.name else 0
        for item, score in zip(known, scores, strict=True)
    ]
