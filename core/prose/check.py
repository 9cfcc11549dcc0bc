"""Runs a method over a document."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..documents import Document, read_document
from ..progress import Progress, silent
from .editor import Editor
from .findings import Finding, Method
from .review import Review


def check(
    document: Document | str,
    method: Method | None = None,
    *,
    portrait: bool = False,
    progress: Progress = silent,
) -> Review:
    """Judge every sentence of a document, or of a text. The default method is `Editor()`.

    With `portrait`, the review also has the portrait, for which the whole text is parsed.

    >>> review = check("The man died. Every tenant must pay his rent.")
    >>> [(f.rule, f.suggestions) for findings in review.findings for f in findings]
    [('generic-pronoun.he', ('their', 'his or her'))]
    """
    if isinstance(document, str):
        document = read_document(document)
    method = method or Editor()
    review = review_of(document, method, method.judge(document, progress))
    if portrait:
        from .portrait import draw_portrait

        return replace(review, portrait=draw_portrait(document, progress=progress))
    return review


def review_of(
    document: Document, method: Method, judged: Mapping[int, Sequence[Finding]]
) -> Review:
    found = ((index, finding) for index, findings in judged.items() for finding in findings)
    return Review(document, method.name, method.settings, ()).holding(found)
