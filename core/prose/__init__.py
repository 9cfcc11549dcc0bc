"""Finds and explains gender bias in a document's sentences."""

from ..documents.corrections import is_correctable
from .book import split_review
from .check import check
from .classic import CLASSIC_CATEGORIES, DEFAULT_THRESHOLD, Classic
from .decisions import Decisions
from .decisions_file import read_decisions, write_decisions
from .editor import Editor
from .editor.rules import CATEGORIES, all_rules
from .editor.sensitivity import THRESHOLDS
from .editor.style import STYLE_CATEGORY, HouseStyle, StyleTerm, read_house_style
from .findings import TARGETS, Comparison, Finding, Method, Working
from .history import DecisionHistory
from .manuscripts import Kept, Manuscripts
from .moves import finding_named, make_move
from .present.annotate import annotate
from .present.correct import correct
from .present.export import to_csv, to_html, to_json
from .present.text import to_text
from .repeats import repeat_counts
from .review import Review, Summary
from .rewording import one_line, try_wording
from .sample import SAMPLE_NAME, SAMPLE_TEXT, stored_review
from .settings import Settings

__all__ = ["Classic", "Comparison", "Decisions", "Editor", "Finding", "Method", "Review"]
__all__ += ["Settings", "Summary", "Working", "annotate", "check", "read_decisions", "to_csv"]
__all__ += ["to_html", "to_json", "to_text", "write_decisions"]
__all__ += ["HouseStyle", "StyleTerm", "correct", "is_correctable", "read_house_style"]
__all__ += ["split_review"]
