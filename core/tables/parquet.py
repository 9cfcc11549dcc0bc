"""Parquet, whose numbers and lists of numbers keep their types."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import TableError
from ..report import quoted
from .grid import Limits, check_size, framed, trimmed


def read_parquet(data: bytes, limits: Limits, notes: list[str]) -> pd.DataFrame:
    """Sizes are checked in the footer, and again before repeated texts are written out."""
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        footer, fields = file.metadata, file.schema_arrow
        limits.check(footer.num_rows, len(fields))
        groups = map(footer.row_group, range(footer.num_row_groups))
        chunks = [group.column(at) for group in groups for at in range(group.num_columns)]
        check_size(sum(max(c.total_uncompressed_size, 4 * c.num_values) for c in chunks))
        leaves = [footer.schema.column(at).path for at in range(footer.num_columns)]
        table = pq.ParquetFile(pa.BufferReader(data), read_dictionary=leaves).read()
        check_size(sum(_written_size(chunk) for cells in table.columns for chunk in cells.chunks))
        table.validate(full=True)
        names, columns = [], []
        for name, cells in zip(table.column_names, table.columns, strict=True):
            if (usable := _usable(cells)) is None:
                notes.append(
                    f"Column {quoted(name)} holds neither text nor numbers; it was skipped."
                )
            elif not name.startswith("__index_level_"):
                names.append(name)
                columns.append(usable)
    except (pa.ArrowException, OSError, ValueError) as error:
        raise TableError("This Parquet file is damaged or incomplete; write it again.") from error
    return framed(names, columns, range(1, table.num_rows + 1), notes)


def _is_list(kind: pa.DataType) -> bool:
    return isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType)


def _is_number(kind: pa.DataType) -> bool:
    return bool(pa.types.is_integer(kind) or pa.types.is_floating(kind))


def _written_size(cells: pa.Array) -> int:
    if not pa.types.is_dictionary(cells.type) or _is_number(cells.type.value_type):
        return 0
    return pc.sum(pc.binary_length(cells.dictionary).take(cells.indices)).as_py() or 0


def _usable(cells: pa.ChunkedArray) -> pa.ChunkedArray | None:
    if _is_number(cells.type.value_type if _is_list(cells.type) else cells.type):
        return cells
    try:
        return trimmed(cells)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return None
