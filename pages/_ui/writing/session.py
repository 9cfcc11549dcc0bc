"""One visitor's manuscript, reviews and decisions, kept in their session and nowhere else."""

from dataclasses import dataclass, field
from uuid import uuid4

import streamlit as st

from core.cache import Memo
from core.documents import Document, read_document
from core.errors import DocumentError
from core.progress import Progress
from core.prose import SAMPLE_NAME, SAMPLE_TEXT, Manuscripts, Method, Review, check, stored_review

from ..feedback import progress_bar, with_progress

_REVIEWS_KEPT = 6


@dataclass(repr=False)
class WritingSession:
    """What was submitted waits in `waiting` until it is read, so that an interrupted run resumes.

    A file that cannot be read sets `error` and leaves the manuscript before it in place.
    """

    waiting: tuple[str, bytes | str] | None = None
    password: str | None = None
    error: DocumentError | None = None
    document: Document | None = None
    original: bytes = b""
    original_password: str | None = None
    key: str = ""
    reviews: Memo = field(default_factory=lambda: Memo(_REVIEWS_KEPT))
    manuscripts: Manuscripts = field(default_factory=Manuscripts)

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
            self.document, self.key, self.reviews = document, uuid4().hex, Memo(_REVIEWS_KEPT)
            self.original = content if isinstance(content, bytes) else b""
            self.original_password = self.password
            self.withdraw()
            self.manuscripts.open(document)

    def review(self, document: Document, method: Method) -> Review:
        def run(progress: Progress) -> Review:
            return stored_review(document, method) or check(document, method, progress=progress)

        return self.reviews.get(method, lambda: with_progress(run))


def current_session() -> WritingSession:
    """This visitor's session, which starts with the sample."""
    if "writing-session" not in st.session_state:
        st.session_state["writing-session"] = WritingSession()
        st.session_state["writing-session"].submit_sample()
    session: WritingSession = st.session_state["writing-session"]
    return session
