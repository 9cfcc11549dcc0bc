"""What every feature's `present` is built on: number formats, text tables, CSV, JSON and HTML."""

from .formats import (
    Record,
    csv_text,
    estimate_columns,
    html_text,
    json_text,
    library_versions,
    records_csv,
)
from .phrasing import counted, listed, quoted, signed
from .sections import Section, figure_html, records_text, sections_html, sections_text, text_table
