"""The vectors in a table's own embedding column."""

import json
from collections import Counter

import numpy as np
import pandas as pd

from ..report import quoted
from ..tables.cells import cell_error
from .embedder import Vectors


def read_vectors(cells: pd.Series) -> Vectors:
    """One vector for each cell, as given. A cell is a list, or a list written as text."""
    if (empty := cells.index[cells.isna()]).size:
        raise cell_error(cells, empty[0], "the cell is empty; fill it in, or do not use the column")
    vectors = {}
    for row, cell in zip(cells.index, cells, strict=True):
        if (vector := _vector(cell)) is None:
            fault = f"{quoted(cell)} is not a whole list of numbers, such as [0.12, -0.5]"
            raise cell_error(cells, row, fault)
        if not np.isfinite(vector).all():
            raise cell_error(cells, row, "the vector holds NaN or infinity; embed the text again")
        if not vector.any():
            raise cell_error(cells, row, "the vector is all zeros; embed the text again")
        vectors[row] = vector
    [(size, _)] = Counter(map(len, vectors.values())).most_common(1)
    for row, vector in vectors.items():
        if len(vector) != size:
            fault = f"the vector's length is {len(vector):,}, not {size:,} as in other rows"
            raise cell_error(cells, row, f"{fault}; use one embedder for all")
    return np.stack(list(vectors.values()))


def _vector(cell: object) -> Vectors | None:
    try:
        if isinstance(cell, str):
            # NumPy prints an array with no commas.
            is_printed = "," not in cell and cell[0] + cell[-1] == "[]"
            cell = [*map(float, cell[1:-1].split())] if is_printed else json.loads(cell)
        vector = np.array(cell)
    except (ValueError, RecursionError):
        return None
    if vector.ndim != 1 or not vector.size or vector.dtype.kind not in "iuf":
        return None
    with np.errstate(over="ignore"):
        return vector.astype(np.float32)
