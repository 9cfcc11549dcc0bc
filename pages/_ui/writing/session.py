"""One visitor's manuscript, reviews and decisions, kept in their session."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePath
from uuid import uuid4

import streamlit as st

from core.cache import Memo
from core.documents import MAX_BYTES, Document, join_documents, natural_key, read_document
from core.errors import DocumentError
from core.progress import Progress
from core.prose import (
    SAMPLE_NAME,
    SAMPLE_TEXT,
    HouseStyle,
    Manuscripts,
    Method,
    Review,
    check,
    stored_review,
)
from core.prose.present.copies import Original

from ..feedback import progress_bar, with_progress

_REVIEWS_KEPT = 6


@dataclass(repr=False)
class WritingSession:
    """Each submitted file is `waiting` until it is `ready`, so that an interrupted run resumes.

    A file that cannot be read sets `error` and leaves the manuscript before it in place. `key` is
    new for each upload, and `digest` the same for the same text.
    """

    waiting: list[tuple[str, bytes | str]] = field(default_factory=list)
    ready: list[Original] = field(default_factory=list)
    password: str | None = None
    error: DocumentError | None = None
    document: Document | None = None
    originals: list[Original] = field(default_factory=list)
    key: str = ""
    digest: str = ""
    style: HouseStyle | None = None
    reviews: Memo = field(default_factory=lambda: Memo(_REVIEWS_KEPT))
    manuscripts: Manuscripts = field(default_factory=Manuscripts)

    def submit(self, name: str, content: bytes | str) -> None:
        self.submit_files([(name, content)])

    def submit_files(self, files: Iterable[tuple[str, bytes | str]]) -> None:
        """Several files are one book."""
        self.withdraw()
        self.waiting = sorted(files, key=lambda file: natural_key(file[0]))
        if len(self.waiting) > 1 and sum(len(file[1]) for file in self.waiting) > MAX_BYTES:
            self.waiting = []
            self.error = DocumentError(f"Together they are over {MAX_BYTES // 2**20} MB.")

    def submit_sample(self) -> None:
        self.submit(SAMPLE_NAME, SAMPLE_TEXT.read_bytes())

    def unlock(self, password: str) -> None:
        self.password, self.error = password, None

    def skip(self) -> None:
        """Go on without the file that could not be read."""
        self.waiting, self.error = self.waiting[1:], None

    def withdraw(self) -> None:
        self.waiting, self.ready, self.password, self.error = [], [], None, None

    def read(self) -> None:
        if self.error:
            return
        try:
            while self.waiting:
                name, content = self.waiting[0]
                with progress_bar() as bar:
                    document = read_document(content, name, password=self.password, progress=bar)
                self.ready.append(Original(document, content, self.password))
                self.waiting.pop(0)
            if self.ready:
                self._open(self.ready)
        except DocumentError as error:
            self.error, self.password = error.with_traceback(None), None

    def _open(self, originals: list[Original]) -> None:
        document = originals[0].document
        if len(originals) > 1:
            first, last = (PurePath(originals[at].document.name).stem for at in (0, -1))
            document = join_documents((file.document for file in originals), f"{first} to {last}")
        text = "\n".join(sentence.text for sentence in document.sentences)
        self.digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
        self.document, self.originals = document, originals
        self.key, self.reviews = uuid4().hex, Memo(_REVIEWS_KEPT)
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
