"""Reads a manuscript in any of the `FORMATS` into one `Document`."""

from .book import join_documents, natural_key
from .formats import FORMATS
from .limits import MAX_BYTES
from .model import Block, Document, Origin, Sentence
from .read import read_document, read_file

__all__ = ["Block", "Document", "Origin", "Sentence", "read_document", "read_file"]
__all__ += ["join_documents", "natural_key"]
