"""Reads the Markdown cells of a Jupyter notebook."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..errors import DamagedError, DocumentError
from .flow import bounded_nesting
from .gaps import GappedFlow
from .markdown import MarkdownReader
from .model import Extraction, Piece
from .retrace import retrace, unescaped

_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"(\s*:)?')
_ESCAPE = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.")


def read_notebook(text: str) -> Extraction:
    """Origins index `text`, the notebook's JSON."""
    flow = GappedFlow()
    maps: dict[int, list[Piece]] = {}
    with bounded_nesting():
        try:
            cells = list(_markdown_cells(text))
        except (ValueError, KeyError, TypeError, AttributeError):
            raise DamagedError("notebook") from None
        if not cells:
            raise DocumentError("This notebook has no Markdown cells; only those are checked.")
        for number, markdown, pieces in cells:
            maps[number] = pieces
            MarkdownReader(markdown, ".ipynb", flow, cell=number).read()
    return retrace(flow.reading(), lambda origin: maps[origin.node])


def _markdown_cells(text: str) -> Iterator[tuple[int, str, list[Piece]]]:
    """Each one's number among all the cells, its text, and where that stands in the file."""
    # A JSON parser gives no positions, so each string value is first replaced by its own.
    placed = _STRING.sub(lambda s: s[0] if s[2] else f'"{s.start(1)}:{s.end(1)}"', text)
    notebook = json.loads(placed.removeprefix("\ufeff"))

    def written(value: Any) -> tuple[str, int]:
        start, end = map(int, value.split(":"))
        return text[start:end], start

    # Before version 4, cells were kept in worksheets, and headings in cells of their own.
    cells = [cell for sheet in notebook.get("worksheets", [notebook]) for cell in sheet["cells"]]
    for number, cell in enumerate(cells, 1):
        if written(cell["cell_type"])[0] not in ("markdown", "heading"):
            continue
        source = cell.get("source", [])
        parts, pieces, length = [], [], 0
        for line in [source] if isinstance(source, str) else source:
            for part, origin in unescaped(*written(line), _ESCAPE, _unescape):
                parts.append(part)
                pieces.append(Piece(length, length := length + len(part), origin))
        yield number, "".join(parts), pieces


def _unescape(escape: str) -> str:
    return str(json.loads(f'"{escape}"'))
