"""What every feature's `present` is built on: number formats, text tables, CSV, JSON and HTML."""

from .formats import csv_text, html_text, json_text, library_versions
from .phrasing import counted, listed, quoted, signed

__all__ = ["counted", "csv_text", "html_text", "json_text", "library_versions", "listed", "quoted"]
__all__ += ["signed"]
