"""Reviews as JSON and CSV."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from ...report import csv_text, html_text, json_text
from ..book import split_review
from ..findings import TARGETS
from ..review import Review
from .view import finding_record, gone_record, layout

_FINDING_COLUMNS = ("rule", "category", "target", "severity", "dialogue", "start", "end", "message")


def to_json(reviews: Sequence[Review], errors: Mapping[str, str] | None = None) -> str:
    """Every sentence with its findings. `errors` gives, by file name, why one was not read.

    Each file of a book is one of the `documents`, and `books` has what belongs to the whole.
    """
    failed = [{"file": file, "message": message} for file, message in (errors or {}).items()]
    documents = [_document(part) for review in reviews for part in split_review(review)]
    books = [
        {**_overview(review), "files": [part.name for part in review.document.parts]}
        for review in reviews
        if review.document.parts
    ]
    return json_text(
        {"documents": documents, "errors": failed} | ({"books": books} if books else {})
    )


def _overview(review: Review) -> dict[str, object]:
    document, summary = review.document, review.summary
    percent: dict[str, float] = {target: summary.percent(target) for target in TARGETS}
    percent["flagged"] = summary.percent()
    return {
        "file": document.name,
        "format": document.format,
        "method": review.method,
        "settings": review.settings,
        "warnings": document.warnings,
        "summary": {
            "pages": document.pages,
            "words": document.words,
            **asdict(summary),
            "percent": percent,
        },
        "gone": None if review.gone is None else [*map(gone_record, review.gone)],
        "portrait": review.portrait.to_dict() if review.portrait else None,
    }


def _document(review: Review) -> dict[str, object]:
    return {
        **_overview(review),
        "sentences": [
            {
                "text": sentence.text,
                "page": sentence.page,
                "line": sentence.line,
                "heading": sentence.heading,
                "findings": [finding_record(finding) for finding in findings],
            }
            for sentence, findings in zip(review.document.sentences, review.findings, strict=True)
        ],
    }


def to_csv(reviews: Sequence[Review]) -> str:
    """One row for each finding."""
    header = ["file", "page", "line", "heading", "sentence", "words", *_FINDING_COLUMNS]
    header += ["suggestions", "advice", "mirror", "method", "settings", "decision", "replacement"]
    header += ["confidence", "chain"]
    rows = (
        [
            *(review.document.name, sentence.page, sentence.line, sentence.heading, sentence.text),
            sentence.text[finding.start : finding.end],
            *(getattr(finding, column) for column in _FINDING_COLUMNS),
            *(" | ".join(finding.suggestions), finding.advice, finding.mirror),
            *(review.method, json.dumps(review.settings), finding.decision, finding.replacement),
            *(finding.confidence, finding.chain),
        ]
        for whole in reviews
        for review in split_review(whole)
        for sentence, findings in review.flagged()
        for finding in findings
    )
    return csv_text(header, rows)


def to_html(reviews: Sequence[Review], errors: Mapping[str, str] | None = None) -> str:
    """Totals, reasons and the highlighted text. `errors` gives, by file, why one was not read."""
    views = [(review, layout(review)) for review in reviews]
    return html_text("prose.html", views=views, errors=errors or {})
