"""JSON Lines, and JSON arrays of objects, as tables."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice

import pandas as pd
import pyarrow as pa

from ..errors import TableError
from ..report import quoted
from .cells import fold
from .grid import Limits, framed, trimmed

_START = re.compile(r"\s*(?:\[\s*)?\{\s*[\"'}]|\s*\[\s*[\[\]]")
_BETWEEN = re.compile(r"(?:[\s,\ufeff]+|(?://|#|```)[^\r\n]*)*+")
_LINE_BREAK = re.compile(r"\r*\n|\r")


class _Object(list[tuple[str, object]]):
    """A JSON object's pairs, among which a dict would hide a repeated name."""


# Numbers stay as they were written, so that no digit is lost and a vector is parsed only once.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_Object, parse_float=str, parse_int=str, parse_constant=str, strict=False
)


def is_json(text: str) -> bool:
    return _START.match(text, _skip(text, 0)) is not None


def read_json(text: str, limits: Limits, notes: list[str]) -> pd.DataFrame:
    """Objects one after another, numbered by line, or in an array, numbered by place."""
    records = _records(text)
    names: dict[str, str] = {}
    own_name = cache(lambda name: names.setdefault(fold(name), name))
    numbers: list[int] = []
    parts = []
    while batch := list(islice(records, 100)):
        rows = []
        for number, record in batch:
            if any((row := _row(number, record, own_name)).values()):
                rows.append(row)
                numbers.append(number)
        limits.check(len(numbers), len(names))
        try:
            schema = pa.schema([(name, pa.large_string()) for name in names.values()])
            parts.append(pa.Table.from_pylist(rows, schema))
        except UnicodeError as error:
            raise TableError(
                f"A row from {batch[0][0]} to {batch[-1][0]} has half of a \\u surrogate pair, "
                "as when an emoji is cut in two; delete it."
            ) from error
    table = pa.concat_tables(parts or [pa.table({})], promote_options="default")
    del parts
    return framed(table.column_names, [*map(trimmed, table.columns)], numbers, notes)


def _row(number: int, record: object, own_name: Callable[[str], str]) -> dict[str, str]:
    if not isinstance(record, _Object):
        raise TableError(f'Row {number} is not an object, such as {{"text": "..."}}.')
    try:
        row = {own_name(name): _text(value) for name, value in record}
    except RecursionError:
        raise TableError(f"Row {number} is nested too deeply; correct or delete it.") from None
    if len(row) < len(record):
        [(twice, _)] = Counter(own_name(name) for name, _ in record).most_common(1)
        raise TableError(f"Row {number} has {quoted(twice)} twice; rename or delete one.")
    return row


def _records(text: str) -> Iterator[tuple[int, object]]:
    is_array = text.startswith("[", start := _skip(text, 0))
    at, number, line, counted = start + is_array, 0, 1, 0
    while (at := _skip(text, at)) < len(text):
        if is_array and text[at] == "]" and _skip(text, at + 1) == len(text):
            return
        line, counted = line + len(_LINE_BREAK.findall(text, counted, at)), at
        number = number + 1 if is_array else max(line, number + 1)
        try:
            record, at = _DECODER.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            raise TableError(f"Row {number} is not valid JSON; correct or delete it.") from error
        if counted == start and _skip(text, at) == len(text) and (inner := _wrapped(record)):
            yield from enumerate(inner, 1)
        else:
            yield number, record
    if is_array:
        raise TableError(f"The JSON array stops at row {number} without its ]; save it again.")


def _skip(text: str, at: int) -> int:
    match = _BETWEEN.match(text, at)
    return match.end() if match else at


def _wrapped(record: _Object) -> list[object]:
    """The rows of `{"data": [...]}`."""
    arrays = [v for _, v in record if type(v) is list and v and isinstance(v[0], _Object)]
    return arrays[0] if len(arrays) == 1 else []


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, _Object):
        return "{" + ", ".join(f"{name}: {_text(inner)}" for name, inner in value) + "}"
    if isinstance(value, list):
        return f"[{', '.join('null' if item is None else _text(item) for item in value)}]"
    return "" if value is None else str(value)
