"""The sentences of an input file. JSONL and Parquet are read a record at a time."""

import codecs
import json
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import PurePath
from typing import BinaryIO, NamedTuple

from ..documents import read_document
from ..documents.builder import BlockBuilder
from ..documents.limits import MAX_BYTES
from ..documents.sentences import split_sentences
from ..errors import TableError

_FIELDS = ("url", "title", "text")
_ARRAY = re.compile(rb'(?:\xef\xbb\xbf)?\s*\[\s*\{\s*"')
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"')
# A line that starts in lower case carries on a sentence that was wrapped.
_PARAGRAPH_BREAK = re.compile(r"\n(?![ \t]*[a-z])")
_TABLE_ROWS = 1_000_000

_Records = Iterator[tuple[str, Mapping[str, object], float]]
"""Where each record is, its fields, and the share of the file that has been read."""


class Article(NamedTuple):
    url: str
    title: str
    sentences: list[str]
    done: float


def articles(file: BinaryIO, name: str, warn: Callable[[str], None]) -> Iterator[Article]:
    """Each record of a table of articles, or the whole of a document."""
    size = file.seek(0, 2)
    file.seek(0)
    head, path = file.read(1024), PurePath(name)
    file.seek(0)
    if head.startswith(b"PAR1") or path.suffix.lower() == ".parquet":
        records = _parquet(file)
    elif path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".xls", ".ods") or _ARRAY.match(head):
        records = _table(file, name)
    elif _JSON.match(head) or path.suffix.lower() in (".jsonl", ".ndjson", ".json"):
        records = _jsonl(file, size)
    else:
        document = read_document(file.read(MAX_BYTES + 1), name)
        for warning in document.warnings:
            warn(warning)
        yield Article("", path.stem, [sentence.text for sentence in document.sentences], 1.0)
        return
    for place, record, done in records:
        fields = {key.strip().lower(): value for key, value in record.items()}
        if not isinstance(text := fields.get("text", False), str | None):
            raise TableError(f'{place} has no "text" field that holds text; add one or remove it.')
        url, title = ("" if fields.get(key) is None else str(fields[key]) for key in _FIELDS[:2])
        yield Article(url, title, _sentences(text or ""), done)


def _sentences(text: str) -> list[str]:
    builder = BlockBuilder()
    for paragraph in _PARAGRAPH_BREAK.split(text):
        builder.add(paragraph)
        builder.end()
    texts = (block.text for block in builder.blocks)
    return [text[start:end] for text in texts for start, end in split_sentences(text)]


def _jsonl(file: BinaryIO, size: int) -> _Records:
    for number, line in enumerate(iter(lambda: file.readline(MAX_BYTES), b""), 1):
        place = f"Line {number:,}"
        if len(line) == MAX_BYTES:
            raise TableError(f"{place} is over {MAX_BYTES // 2**20} MB; put one article on a line.")
        if not line.removeprefix(codecs.BOM_UTF8).strip():
            continue
        try:
            record = json.loads(line.decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            raise TableError(f"{place} is not UTF-8; save the file as UTF-8.") from error
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise TableError(f"{place} is not one whole JSON object; mend it or remove it.")
        yield place, record, file.tell() / size


def _parquet(file: BinaryIO) -> _Records:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    try:
        # Without these two settings, a whole row group is read at once.
        table = ParquetFile(file, buffer_size=2**20, pre_buffer=False)
        columns = [name for name in table.schema_arrow.names if name.strip().lower() in _FIELDS]
        batches = table.iter_batches(64, columns=columns, use_threads=False)
        records = (record for batch in batches for record in batch.to_pylist())
        if "text" not in (name.strip().lower() for name in columns):
            raise TableError('It has no column "text"; give the articles\' column that name.')
        for number, record in enumerate(records, 1):
            yield f"Row {number:,}", record, number / table.metadata.num_rows
    except (pyarrow.ArrowException, OSError, UnicodeDecodeError) as error:
        raise TableError("This Parquet file is damaged or incomplete; fetch it again.") from error


def _table(file: BinaryIO, name: str) -> _Records:
    from ..tables import read_table

    table = read_table(file.read(), name, max_rows=_TABLE_ROWS)
    table.column("text")
    for count, (row, cells) in enumerate(table.frame.iterrows(), 1):
        record = {key: cells.dropna().get(table.find(key) or "") for key in _FIELDS}
        yield f"Row {row}", record, count / len(table)
