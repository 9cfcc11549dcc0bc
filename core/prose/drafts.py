"""The manuscripts of one sitting, and which of them a new document is a draft of."""

from dataclasses import dataclass, field

from ..documents import Document
from .decisions import Decisions
from .fingerprints import overlap
from .history import DecisionHistory
from .sample import SAMPLE_NAME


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
