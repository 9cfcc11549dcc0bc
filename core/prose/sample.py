"""The sample manuscript, with stored findings so that it opens before any model has come."""

import json

from ..documents import Document, read_document
from ..resources import DATA
from .check import review_of
from .editor import Editor
from .findings import Finding, Method
from .review import Review

SAMPLE_NAME = "The Harbour Trust (sample).md"
SAMPLE_TEXT, SAMPLE_FINDINGS = DATA / "sample.md", DATA / "sample.json"


def sample_document() -> Document:
    return read_document(SAMPLE_TEXT.read_bytes(), SAMPLE_NAME)


def stored_review(document: Document, method: Method) -> Review | None:
    """What `check` would give, if the document is the sample and the method is the editor."""
    if not isinstance(method, Editor) or document != sample_document():
        return None
    stored = json.loads(SAMPLE_FINDINGS.read_text("utf-8"))[method.sensitivity]
    judged = {
        int(index): [Finding(**f | {"suggestions": tuple(f["suggestions"])}) for f in findings]
        for index, findings in stored.items()
    }
    return review_of(document, method, method.styled(document, method.enabled(judged)))
