"""XLSX, XLS and ODS. The reader holds a sheet whole, so its size is first taken from the XML."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import python_calamine as calamine

from ..errors import TableError
from ..report import listed, quoted
from .cells import fold
from .grid import MAX_CELLS, Limits, check_size, read_grid

_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Za-z]{1,7})(\d{1,9})[^>]*(?<!/)>""")
_SHARED = re.compile(rb"""\bt=["']s["'][^>]*>\s*<(?:\w+:)?v>(\d{1,9})""")
_STRING = re.compile(rb"<(?:\w+:)?si\b")
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
_TABLE, _TEXT = _ODS % "table", _ODS % "text"
_FAULTS = (
    *(calamine.CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError),
    *(EOFError, LookupError, OSError, OverflowError, RuntimeError, ValueError),
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheet_names(data: bytes) -> tuple[str, ...]:
    """The visible sheets of a workbook. Other files have none."""
    if not is_workbook(data):
        return ()
    with _opened(data) as book:
        return _visible(book)


def read_workbook(
    data: bytes, sheet: str | None, limits: Limits, notes: list[str]
) -> tuple[pd.DataFrame, str]:
    """The table on a sheet, and its name. By default it is the first with rows and columns, so
    that a cover sheet is passed over."""
    with _opened(data) as book:
        names = _visible(book)
        wanted = [name for name in names if sheet is None or name == sheet]
        if not (wanted := wanted or [name for name in names if fold(name) == fold(sheet or "")]):
            raise TableError(f"The workbook has no sheet {quoted(sheet)}; it has {listed(names)}.")
        for name in [*wanted, wanted[0]] if len(wanted) > 1 else wanted:
            _check_xlsx(data, name)
            cells = book.get_sheet_by_name(name)
            if min(cells.height, cells.width) > 1:
                break
        if sheet is None and len(names) > 1:
            others = listed(other for other in names if other != name)
            notes.append(f"Sheet {quoted(name)} was read; the workbook also has {others}.")
        rows = ([*map(_text, row)] for row in (cells.iter_rows() if cells.height else ()))
        return read_grid(enumerate(rows, 1), limits, notes), name


def _text(value: object) -> str:
    if type(value) is not float:
        return str(value)
    # A fourth decimal tells the number 1.234 from a text cell, whose point may mark thousands.
    text = str(value).removesuffix(".0")
    return text + "0" if 1 <= abs(value) < 1000 and text[-4:-3] == "." else text


def _visible(book: calamine.CalamineWorkbook) -> tuple[str, ...]:
    return tuple(
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == calamine.SheetVisibleEnum.Visible
        and sheet.typ == calamine.SheetTypeEnum.WorkSheet
    )


@contextmanager
def _opened(data: bytes) -> Iterator[calamine.CalamineWorkbook]:
    try:
        if data.startswith(b"PK"):
            _check_zip(zipfile.ZipFile(io.BytesIO(data)))
        elif "EncryptedPackage".encode("utf-16-le") in data:  # calamine calls it an unknown format.
            raise calamine.PasswordError
        yield calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    except calamine.PasswordError as error:
        raise TableError("The workbook has a password; save a copy without one.") from error
    except _FAULTS as error:
        raise TableError(
            "This workbook is damaged or incomplete; save it again as XLSX or CSV."
        ) from error


def _check_zip(archive: zipfile.ZipFile) -> None:
    names = archive.namelist()
    check_size(sum(member.file_size for member in archive.infolist()))
    for member in archive.infolist():
        # zipfile inflates other methods without bound, and neither format allows them.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        # A member that is larger than it claims fails its checksum here, a piece at a time.
        with archive.open(member) as stream:
            while stream.read(2**20):
                pass
    if "mimetype" in names and b"spreadsheet" in archive.read("mimetype"):
        _check_ods(archive)
    elif "xl/workbook.xml" not in names:
        raise TableError("This file is not an XLSX or ODS workbook; save it as one, or unpack it.")


def _check_extent(sheet: str, rows: int, columns: int, others: int = 0) -> None:
    if rows * columns + others > MAX_CELLS:
        raise TableError(
            f"Sheet {quoted(sheet)} reaches row {rows:,} and column {columns:,}, which is more "
            f"than {MAX_CELLS:,} cells; delete any stray cells, or use a part of it."
        )


def _check_xlsx(data: bytes, sheet: str) -> None:
    """One far cell makes a sheet huge, and so does a long text that many cells share."""
    if not data.startswith(b"PK"):
        return
    archive = zipfile.ZipFile(io.BytesIO(data))
    members = {name.lower(): name for name in archive.namelist()}
    if "xl/workbook.xml" not in members:
        return
    entries = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    ids = [value for e in entries if e.get("name") == sheet for value in e.attrib.values()]
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = {link.get("Id"): link.attrib["Target"] for link in links}
    path = posixpath.join("/xl", [target[key] for key in ids if key in target][-1])[1:]
    strings = members.get("xl/sharedstrings.xml")
    shared = archive.read(strings) if strings else b""
    lengths = np.diff([*(match.start() for match in _STRING.finditer(shared)), len(shared)])
    rows = columns = size = 0
    with archive.open(members[path.lower()]) as stream:
        end = b""
        while piece := stream.read(2**22):
            # Pieces overlap, so that no cell is missed by being cut in two.
            piece, end = end + piece, piece[-500:]
            if places := _CELL.findall(piece):
                rows = max(rows, *(int(row) for _, row in places))
                columns = max(columns, *map(_column_number, {letters for letters, _ in places}))
            size += lengths[[*map(int, _SHARED.findall(piece))]].sum()
            _check_extent(sheet, rows, columns)
            check_size(size)


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters.upper(), 0)


def _check_ods(archive: zipfile.ZipFile) -> None:
    """A row, a cell or a space can stand for any number of them, and all sheets load at once."""
    sheet, row, rows, columns, others, size = "", 0, 0, 0, 0, 0
    with archive.open("content.xml") as stream:
        for event, element in ElementTree.iterparse(stream, ("start", "end")):
            if (event, element.tag) == ("start", f"{_TABLE}table"):
                sheet, others = element.get(f"{_TABLE}name", ""), others + rows * columns
                row = rows = columns = 0
            elif (event, element.tag) == ("end", f"{_TABLE}table-row"):
                row += (height := int(element.get(f"{_TABLE}number-rows-repeated", 1)))
                column = 0
                for cell in element:
                    column += (width := int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
                    if len(cell) or any("value" in name for name in cell.attrib):
                        rows, columns = row, max(columns, column)
                        spaces = sum(int(s.get(f"{_TEXT}c", 1)) for s in cell.iter(f"{_TEXT}s"))
                        text = sum(map(len, (*cell.itertext(), *cell.attrib.values())))
                        size += height * width * (spaces + text)
                _check_extent(sheet, rows, columns, others)
                check_size(size)
                element.clear()
