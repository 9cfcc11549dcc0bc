"""Finds and explains gender bias in a document's sentences."""

from .annotate import annotate
from .check import check
from .classic import Classic
from .decisions import Decisions
from .decisions_file import read_decisions, write_decisions
from .editor import Editor
from .findings import Comparison, Finding, Method, Working
from .present.export import to_csv, to_html, to_json
from .present.text import to_text
from .review import Review, Summary
from .settings import Settings

__all__ = [
    "Classic",
    "Comparison",
    "Decisions",
    "Editor",
    "Finding",
    "Method",
    "Review",
    "Settings",
    "Summary",
    "Working",
    "annotate",
    "check",
    "read_decisions",
    "to_csv",
    "to_html",
    "to_json",
    "to_text",
    "write_decisions",
]
