"""Uploading a table, which stays in the visitor's session from page to page."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.errors import TableError

from .feedback import escaped, literal
from .state import in_session
from .widgets import take_upload

if TYPE_CHECKING:
    from core.tables import Table


@dataclass
class Upload:
    """A file, and the table on its chosen sheet or the reason why there is none."""

    name: str
    data: bytes = field(repr=False)
    serial: str
    reader: Callable[..., Table] | None = None
    """In the place of `read_table`."""
    table: Table | None = None
    error: str = ""
    sheets: tuple[str, ...] = ()
    sheet: str | None = None

    @property
    def key(self) -> str:
        """It differs for each file and sheet, so widgets whose keys hold it begin afresh."""
        return f"upload-{self.serial}-{self.sheets.index(self.sheet) if self.sheet else 0}"

    def read(self, sheet: str | None, max_rows: int, max_cells: int | None) -> None:
        from core.tables import read_table, sheet_names

        try:
            self.sheets = self.sheets or sheet_names(self.data)
            table = (self.reader or read_table)(
                self.data, self.name, max_rows=max_rows, max_cells=max_cells, sheet=sheet
            )
        except TableError as error:
            self.table, self.error = None, str(error)
        else:
            self.table, self.error = table, ""
        self.sheet = self.table.sheet if self.table else sheet
        if len(self.sheets) < 2:
            self.data = b""


def uploaded_table(
    label: str, *, key: str, max_rows: int, max_cells: int | None = None
) -> Table | None:
    """The visitor's table, which is the same object on every rerun, with its notes or its error."""
    upload = upload_control(label, key=key, max_rows=max_rows, max_cells=max_cells)
    with st.container():
        if upload and upload.error:
            st.error(f"{literal(upload.name)} was not read. {escaped(upload.error)}")
        for note in upload.table.notes if upload and upload.table else ():
            st.text(note)
    return upload.table if upload else None


def upload_control(
    label: str,
    *,
    key: str,
    max_rows: int,
    max_cells: int | None = None,
    reader: Callable[..., Table] | None = None,
) -> Upload | None:
    """The uploader, then the file's name, its sheets, and a button that removes it."""

    def take(file: UploadedFile) -> None:
        st.session_state[f"{key}-upload"] = Upload(file.name, file.getvalue(), file.file_id, reader)

    limits = f"{max_rows:,} rows" + (f" and {max_cells:,} cells" if max_cells else "")
    about = f"CSV, TSV, XLSX, XLS, ODS, JSONL or Parquet, of up to {limits}."
    take_upload(label, f"{key}-uploader", take, help=about)
    upload: Upload | None = st.session_state.get(f"{key}-upload")
    with st.container():
        if upload is None:
            return None
        if upload.table is None and not upload.error:
            with st.spinner("Reading the table"):
                upload.read(None, max_rows, max_cells)
        summary = st.container(horizontal=True, vertical_alignment="center")
        if len(upload.sheets) > 1:
            sheet = st.selectbox(
                "Sheet",
                upload.sheets,
                upload.sheets.index(upload.sheet) if upload.sheet else None,
                **in_session(f"{key}-sheet-{upload.serial}"),
            )
            if sheet and sheet != upload.sheet:
                with st.spinner("Reading the table"):
                    upload.read(sheet, max_rows, max_cells)
        size = f" · {len(upload.table):,} rows" if upload.table else ""
        summary.markdown(literal(upload.name) + size, width="stretch")
        summary.button("Remove", key=f"{key}-remove", on_click=forget_upload, args=[key])
    return upload


def forget_upload(key: str) -> None:
    st.session_state.pop(f"{key}-upload", None)
