"""The rows that survey tools put under the column names: questions, options and import codes."""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from .cells import MISSING, fold

Cells = Sequence[str]

_PLAIN_ANSWERS = ("Response", "Open-Ended Response")
_NUMBER = re.compile(r"[-+(]?[$€£]?\d[\d.,:/ -]*[%)]?")
_MIN_ROWS = 5


def two_row_header(rows: Sequence[Cells]) -> tuple[int, list[str]] | None:
    """Where SurveyMonkey's header starts, and its names. A question stands over the first of its
    columns, and the next row has each column's option, or "Response" if there is only one."""
    for top, (upper, lower) in enumerate(pairwise(rows[:5])):
        pairs = list(zip_longest(upper, lower, fillvalue=""))
        over_plain = [name for name, option in pairs if option in _PLAIN_ANSWERS]
        if upper[0] and not lower[0] and over_plain and all(over_plain):
            names, question = [], ""
            for name, option in pairs:
                question = name or question
                is_whole = not option or option in _PLAIN_ANSWERS
                names.append(name if is_whole else f"{question} - {option}")
            return top, names
    return None


def count_subheaders(header: Cells, rows: Sequence[Cells]) -> int:
    """How many of the first rows describe the columns, as Qualtrics's do, and hold no values."""
    for at, cells in enumerate(rows[:2]):
        if any(re.match(r"\{\W*ImportId\b", cell) for cell in cells):
            return at + 1
    return int(len(rows) > _MIN_ROWS and _describes(header, rows[0], rows[1:]))


def _describes(header: Cells, row: Cells, body: Sequence[Cells]) -> bool:
    """Two cells are plainly labels: a question over answers that repeat, a word over numbers, or
    the column's name again. Few are like those beneath them, as in a column added later."""
    labels = values = 0
    for at, (name, cell) in enumerate(zip(header, row, strict=False)):
        if not cell or cell.lower() in MISSING:
            continue
        others = (cells[at] for cells in body if at < len(cells) and cells != row)
        beneath = [other for other in others if other and other.lower() not in MISSING]
        if _NUMBER.fullmatch(cell) or fold(cell) in map(fold, beneath):
            values += 1
            continue
        is_question = "?" in cell or bool(re.match(r"Q\d", name) and " " in cell)
        labels += (
            fold(cell) == fold(name)
            or (is_question and 2 * len(set(beneath)) <= len(beneath))
            or (bool(beneath) and all(map(_NUMBER.fullmatch, beneath)))
        )
    return labels >= max(2, 3 * values) and list(map(fold, row)) != list(map(fold, header))
