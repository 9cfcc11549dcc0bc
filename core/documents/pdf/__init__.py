"""Reads a PDF as a person would.

A PDF holds placed characters, not paragraphs. `source` gets lines out of PDFium; `overlays`,
`margins`, `line_numbers` and `furniture` drop what is not the text; `order`, `paragraphs` and
`flow` rebuild it; `spelling` mends its words.
"""

from .reader import read_pdf

__all__ = ["read_pdf"]
