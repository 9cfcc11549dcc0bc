"""The one reader for every table: CSV, TSV, XLSX, XLS, ODS, JSON and Parquet."""

from .grid import MAX_CELLS, MAX_ROWS
from .table import Table, as_table, read_table, read_table_file
from .workbooks import sheet_names

__all__ = ["Table", "read_table", "read_table_file", "sheet_names"]
