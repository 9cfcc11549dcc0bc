"""Which cells are missing, where the user knows better than the reader, and what that costs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..fairness import Counts
from ..report import listed, quoted
from ..tables import Table
from ..tables.cells import MISSING, category_keys

_MAY_BE_VALUES = ("none", "na", "n/a", "n.a.")


def blanked(table: Table, values: Sequence[object], columns: Iterable[str]) -> Table:
    """The table with these values, such as Unknown or -99, emptied in these columns."""
    if not values:
        return table
    frame, keys = table.frame.copy(deep=False), category_keys(pd.Series(map(str, values)))
    for column in map(table.column, columns):
        frame[column.name] = column.mask(category_keys(column).isin(keys))
    return replace(table, frame=frame)


def missing_words(table: Table, name: str) -> list[str]:
    """The column's spellings of the words that mark a missing value unless they are kept."""
    words = table.column(name).dropna().astype("str").drop_duplicates()
    return list(words[words.str.lower().isin(MISSING)])


def missing_notes(
    table: Table,
    name: str,
    is_missing: NDArray[np.bool_],
    counts: Counts,
    *,
    can_keep: bool,
    fate: str = "left out",
) -> list[str]:
    """Says how many rows are lost, and which way any doubtful word was read."""
    column, notes = table.column(name), []
    if lost := int(is_missing.sum()):
        people = int(counts[is_missing].sum())
        size = f" ({people:,} people)" * bool(counts.max() > 1)
        notes.append(
            f"{quoted(name)} is missing in {lost:,} of {len(table):,} rows{size}, which are {fate}."
        )
        written = column[is_missing].dropna().astype("str").unique()
        if can_keep and (words := [word for word in written if word.lower() in _MAY_BE_VALUES]):
            notes[0] += f" That includes {listed(words)}; keep any that is a real value (--keep)."
    if isinstance(column.dtype, pd.StringDtype) and (column[~is_missing] == "None").any():
        notes.append(
            f"“None” counts as a value of {quoted(name)}; if it means “not known”, mark it as "
            "missing (--missing)."
        )
    return notes
