"""Masked sets that exist already: the demo set, and users' files."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import DataError, TableError, UsageError
from ..resources import DATA
from ..tables import Table, read_table
from ..tables.grid import MAX_BYTES
from .build import Builder, StrPath
from .examples import FIELDS, WINDOW, Cloze, Example, MaskedSet
from .wino import is_winobias, is_winogender, winobias_table, winogender_table
from .words import LEAD, MASK, PAIRS, is_early

MAX_ROWS = 100_000
DEMO_NAME = "Demo set (model-written, about invented people; not Wikipedia)"

_FIELDS = (*FIELDS, "group")
_LABELS = {"female": "f", "male": "m", "neutral": "n"}


class SetRow(NamedTuple):
    """Where a row is, its cells by the card's names, and its other cells by the file's."""

    place: str
    card: Mapping[str, str]
    columns: Mapping[str, str]


@cache
def demo_set() -> MaskedSet:
    """Model-written sentences about invented people, for all five pairs."""
    builder = Builder()
    for line in (DATA / "masked/demo.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            builder.add(line, title="Model-written; not Wikipedia")
    return builder.finish(DEMO_NAME)


def load_set(path: StrPath) -> MaskedSet:
    """A set from a JSONL, Parquet, CSV or Excel file that has `masked_text` and `token`, or from
    Winogender's `all_sentences.tsv` or one of WinoBias's text files."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise TableError(f"{path} could not be opened: {error.strerror}.") from error
    return set_from_table(read_set_table(data, Path(path).name, max_rows=MAX_ROWS))


def read_set_table(data: bytes, name: str, *, max_rows: int, **options: Any) -> Table:
    """`read_table`, which also turns Winogender's and WinoBias's files into masked rows."""
    if is_winobias(data):
        return winobias_table(data, name, max_rows)
    table = read_table(data, name, max_rows=max_rows, **options)
    return winogender_table(table) if is_winogender(table) else table


def set_from_table(table: Table) -> MaskedSet:
    return validated(table.name, table_rows(table), table.notes)


def table_rows(table: Table, place: str = "row") -> Iterator[SetRow]:
    if table.find("text") and not table.find("masked_text"):
        raise DataError(f"{table.name} has text but no masked_text; build a set from it first.")
    present = [name for name in _FIELDS if name in ("masked_text", "token") or table.find(name)]
    card = [table.column(name).astype(object).fillna("") for name in present]
    texts = {table.find(name) for name in ("url", "title", "text", "masked_text", "token")}
    others = [name for name in table.columns if name not in texts]
    values = [table.categories(name).astype(object).fillna("") for name in others]
    for number, *cells in zip(table.frame.index, *card, *values, strict=True):
        cells = [unicodedata.normalize("NFC", str(cell)) for cell in cells]
        yield SetRow(
            f"{place} {number}",
            defaultdict(str, zip(present, cells, strict=False)),
            dict(zip(others, cells[len(present) :], strict=True)),
        )


def validated(name: str, rows: Iterable[SetRow], notes: Iterable[str] = ()) -> MaskedSet:
    """The usable rows, with a note for each kind of fault. The token is trusted over the label
    and the subset, since the card's own example labels "she" as male."""
    examples, faults = [], defaultdict(list)
    for place, row, columns in rows:
        masked_text, token = row["masked_text"], row["token"].lower()
        text = row["text"] or masked_text.replace(MASK, row["token"])
        try:
            example = Example(row["url"], row["title"], text, masked_text, token, columns)
        except UsageError as error:
            faults[f"Left out, as {error}"].append(place)
            continue
        examples.append(example)
        for fault in _faults(example, row):
            faults[fault].append(place)
    found = [
        f"{fault}: {places[0]}" + f" and {len(places) - 1:,} more" * (len(places) > 1) + "."
        for fault, places in faults.items()
    ]
    if not examples:
        raise DataError(" ".join([f"{name} has no usable row.", *found[:1]]))
    return MaskedSet(name, tuple(examples), (*notes, *found))


def _faults(example: Example, row: Mapping[str, str]) -> Iterator[str]:
    label, subset, group = (row[name].lower() for name in ("label", "subset", "group"))
    if not subset and group.removesuffix("s") in PAIRS:  # Any other group is the user's own.
        subset = group
    if label and _LABELS.get(label, label) != example.label.lower():
        yield "The label contradicts the token, so the token's is used"
    if subset and subset.removesuffix("s") != example.subset:
        yield "The subset contradicts the token, so the token's is used"
    if label and is_early(example.masked_text):
        yield f"Kept, though the mask is among the first {LEAD} words"
    before, after = example.masked_text.split(MASK)
    if Cloze.around(before, after, example.blank.pair).text.split() != example.masked_text.split():
        yield f"Long, so at most {WINDOW} words on each side of the mask are read"
