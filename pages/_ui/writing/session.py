"""One visitor's manuscript, reviews and decisions, kept in their session and nowhere else."""

from dataclasses import dataclass, field
from uuid import uuid4

import streamlit as st

from core.documents import Document, read_document
from core.errors import DocumentError
from core.prose import Decisions, Method, Review, check
from core.prose.fingerprints import overlap
from core.prose.history import DecisionHistory
from core.prose.sample import SAMPLE_NAME, SAMPLE_TEXT, stored_review

from ..feedback import progress_bar

_REVIEWS_KEPT = 6


@dataclass(repr=False)
class WritingSession:
    """What was handed in waits in `waiting` until it is read, so that an interrupted run resumes.

    A file that cannot be read sets `error` and leaves the manuscript before it in place. Each
    manuscript has its own folder of decisions, and a decisions file waits in `offered` until its
    manuscript is on show.
    """

    waiting: tuple[str, bytes | str] | None = None
    password: str | None = None
    error: DocumentError | None = None
    document: Document | None = None
    original: bytes = b""
    original_password: str | None = None
    key: str = ""
    reviews: dict[Method, Review] = field(default_factory=dict)
    history: DecisionHistory = field(default_factory=lambda: DecisionHistory(SAMPLE_NAME))
    other_histories: list[DecisionHistory] = field(default_factory=list)
    offered: tuple[str, Decisions] | None = None

    def submit(self, name: str, content: bytes | str) -> None:
        self.waiting, self.password, self.error = (name, content), None, None

    def submit_sample(self) -> None:
        self.submit(SAMPLE_NAME, SAMPLE_TEXT.read_bytes())

    def unlock(self, password: str) -> None:
        self.password, self.error = password, None

    def withdraw(self) -> None:
        self.waiting, self.password, self.error = None, None, None

    def read(self) -> None:
        if self.waiting is None or self.error:
            return
        name, content = self.waiting
        try:
            with progress_bar() as progress:
                document = read_document(content, name, password=self.password, progress=progress)
        except DocumentError as error:
            self.error, self.password = error.with_traceback(None), None
        else:
            self.document, self.key, self.reviews = document, uuid4().hex, {}
            self.original = content if isinstance(content, bytes) else b""
            self.original_password = self.password
            self.withdraw()
            self._open_history(document)
            self.take_offered()

    def review(self, document: Document, method: Method) -> Review:
        if method not in self.reviews:
            with progress_bar() as progress:
                stored = stored_review(document, method)
                self.reviews[method] = stored or check(document, method, progress=progress)
        self.reviews[method] = self.reviews.pop(method)
        while len(self.reviews) > _REVIEWS_KEPT:
            del self.reviews[next(iter(self.reviews))]
        return self.reviews[method]

    def offer(self, name: str, decisions: Decisions) -> None:
        self.offered = name, decisions
        self.take_offered()

    def take_offered(self, *, anyway: bool = False) -> None:
        if self.offered and self.document:
            name, decisions = self.offered
            if (fits := decisions.fits(self.document)) or anyway:
                self.history.adopt(decisions, name, compare=fits)
                self.offered = None

    def decline_offered(self) -> None:
        self.offered = None

    @property
    def has_unsaved(self) -> bool:
        """Whether to close the page would lose decisions on anything but the sample."""
        histories = (self.history, *self.other_histories)
        return any(f.decisions.count and not f.is_saved for f in histories if f.name != SAMPLE_NAME)

    def _open_history(self, document: Document) -> None:
        """Shelve the folder in use, and take the one that this is a draft for, or a new one."""
        self.history.close()
        self.other_histories.insert(0, self.history)
        scores = overlap(
            document, [history.decisions.manuscript for history in self.other_histories]
        )
        # Under the same file name, one sentence in common is enough.
        drafts = {
            history: score
            for history, score in zip(self.other_histories, scores, strict=True)
            if score >= 1 or (score and history.name == document.name)
        }
        self.history = max(drafts, key=drafts.__getitem__, default=DecisionHistory(document.name))
        self.other_histories = [
            f for f in self.other_histories if f is not self.history and f.decisions.manuscript
        ]
        self.history.name = document.name
        if document.name == SAMPLE_NAME:
            self.history.earlier = Decisions()


def current_session() -> WritingSession:
    """This visitor's desk, which starts with the sample on it."""
    if "writing-session" not in st.session_state:
        st.session_state["writing-session"] = WritingSession()
        st.session_state["writing-session"].submit_sample()
    session: WritingSession = st.session_state["writing-session"]
    return session
