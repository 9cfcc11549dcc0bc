"""A researcher's own corpus, from a table. pandas is imported only when one is read."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ..errors import TableError, UsageError
from ..report import csv_text, listed, quoted
from ..resources import load_toml
from .corpus import Corpus

if TYPE_CHECKING:
    from os import PathLike

    import pandas as pd

    from ..tables import Table

MAX_ROWS = 50_000
REQUIRED = ("text", "gender", "sentiment")
ROLES = (*REQUIRED, "split", "phrase", "subject", "embedding")
MEANINGS = {
    "gender": ("female", "male"),
    "sentiment": ("positive", "negative"),
    "split": ("train", "test"),
}
SKIP = "skip"
OTHERS = "*"


class NoColumnError(TableError):
    """No column has a usual name for a role that every corpus needs."""

    def __init__(self, message: str, role: str) -> None:
        super().__init__(message)
        self.role = role


class UnclearValueError(TableError):
    """A label is missing, or is not a usual spelling. A missing `value` is ""."""

    def __init__(self, message: str, role: str, value: str) -> None:
        super().__init__(message)
        self.role, self.value = role, value


def usual_columns(table: Table) -> dict[str, str | None]:
    """The column that each role has if nothing else is said."""
    names = load_toml("lab/spellings.toml")["columns"]
    return {role: table.find(*names[role]) for role in ROLES}


def usual_meanings(table: Table, role: str, column: str) -> dict[str, str | None]:
    """Each value of the column, and what it means if that is clear. "" stands for missing."""
    from ..tables.cells import category_keys

    labels = table.categories(column)
    distinct = labels.cat.categories.to_series()
    keys = dict(zip(distinct, category_keys(distinct), strict=True))
    spellings = load_toml("lab/spellings.toml")["values"][role]
    usual = {word: meaning for meaning, words in spellings.items() for word in words}
    # 1 and 0 are a point on a scale where there are other numbers, and 0 is neutral beside -1.
    if any(any(map(str.isdigit, key)) and key not in usual for key in keys.values()):
        usual = {word: meaning for word, meaning in usual.items() if word not in ("1", "0", "-1")}
    if "-1" in keys.values():
        usual.pop("0", None)
    meanings = {label: usual.get(key) for label, key in keys.items()}
    return meanings | ({"": None} if labels.isna().any() else {})


def read_corpus(
    table: Table | pd.DataFrame | str | PathLike[str],
    *,
    columns: Mapping[str, str | None] | None = None,
    values: Mapping[str, Mapping[str, str]] | None = None,
) -> Corpus:
    """The corpus in a table with `text`, `gender` and `sentiment`, and perhaps `split`, `phrase`,
    `subject` and `embedding`.

    `columns` names the column for any of these roles, or None not to use one. `values` says what
    values mean, as in `{"gender": {"1": "female", "2": "male", "*": "skip"}}`, where "*" is
    every unclear value; "" is a missing one.
    """
    from ..tables import as_table
    from .table_vectors import read_vectors

    table = as_table(table)
    if len(table) > MAX_ROWS:
        raise TableError(f"The table has more than {MAX_ROWS:,} rows; use a part of it.")
    values = values or {}
    names, notes = _columns(table, columns or {})
    if unused := [role for role in values if role not in MEANINGS or role not in names]:
        raise UsageError(f"Values are given for {unused[0]}, which is not a column of labels here.")
    labels = {
        role: _labels(table, role, names[role], values.get(role, {}), notes)
        for role in MEANINGS
        if role in names
    }
    rows = table.frame.index
    for column in labels.values():
        rows = rows.difference(column.index[column == SKIP])
    if rows.empty:
        raise TableError("Every row is left out; keep some of each gender and sentiment.")
    labels = {role: column[rows] for role, column in labels.items()}
    kept = table.frame if len(rows) == len(table) else table.frame.loc[rows]
    cells = {role: kept[name] for role, name in names.items()}
    texts = _texts(cells["text"], "fill it in or delete the row")
    phrases = _phrases(cells["phrase"]) if "phrase" in cells else None
    subjects = _subjects(cells["subject"], labels["gender"], notes) if "subject" in cells else None
    return Corpus(
        table.name,
        tuple(texts),
        (labels["gender"] == "female").to_numpy(),
        (labels["sentiment"] == "positive").to_numpy(),
        (labels["split"] == "test").to_numpy() if "split" in labels else None,
        None if phrases is None else tuple(phrases),
        read_vectors(cells["embedding"]) if "embedding" in cells else None,
        (*table.notes, *notes, *_repeats(texts, phrases, labels)),
        subjects,
    )


def corpus_csv(corpus: Corpus) -> str:
    """A corpus that has splits and phrases, as a table for `read_corpus`."""
    assert corpus.test is not None
    assert corpus.phrases is not None
    masks = {"gender": corpus.female, "sentiment": corpus.positive, "split": ~corpus.test}
    labels = [[MEANINGS[role][not first] for first in mask] for role, mask in masks.items()]
    return csv_text(ROLES[:5], zip(corpus.texts, *labels, corpus.phrases, strict=True))


def _columns(table: Table, chosen: Mapping[str, str | None]) -> tuple[dict[str, str], list[str]]:
    from ..tables.cells import fold

    if unknown := [role for role in chosen if role not in ROLES]:
        raise UsageError(f"A corpus has no {quoted(unknown[0])}; it has {', '.join(ROLES)}.")
    names = {role: str(table.column(name).name) for role, name in chosen.items() if name}
    notes = []
    for role, name in usual_columns(table).items():
        if name and role not in chosen and name not in names.values():
            names[role] = name
            if fold(name) != role:
                notes.append(f"Column {quoted(name)} was read as the {role}.")
    if lacking := [role for role in REQUIRED if role not in names]:
        raise NoColumnError(
            f"The table has no {lacking[0]} column; say which of {listed(table.columns)} it is.",
            lacking[0],
        )
    return names, notes


def _labels(
    table: Table, role: str, name: str, given: Mapping[str, str], notes: list[str]
) -> pd.Series:
    """Each row's meaning, which may be to skip it."""
    first, second = MEANINGS[role]
    meanings = usual_meanings(table, role, name)
    for value, meaning in given.items():
        if meaning not in (first, second, SKIP):
            raise UsageError(f"A {role} is {first}, {second} or {SKIP}, not {quoted(meaning)}.")
        if value == OTHERS:
            meanings = {label: known or meaning for label, known in meanings.items()}
        else:
            meanings[value if value in ("", *meanings) else table.category(name, value)] = meaning
    cells = table.categories(name).astype("str").fillna("")
    labels = cells.map(meanings)
    if not (unclear := cells[labels.isna()]).empty:
        value, *others = unclear.unique()
        fault = f"{quoted(value)} is not clearly {first} or {second}"
        if others := [other for other in others if other]:
            fault += f" (nor {'is' if len(others) == 1 else 'are'} {listed(others, 4)})"
        raise UnclearValueError(
            f"Column {quoted(name)}, row {unclear.index[0]}: "
            + (f"{fault}; say which it is" if value else f"the {role} is missing; fill it in")
            + ", or leave such rows out.",
            role,
            value,
        )
    if not (skipped := cells[labels == SKIP]).empty:
        which = listed(value or "missing" for value in skipped.unique())
        notes.append(f"Left out where {quoted(name)} is {which}: {_rows(skipped.index.tolist())}.")
    return labels


def _texts(cells: pd.Series, remedy: str) -> pd.Series:
    from ..tables.cells import cell_error

    if (empty := cells.index[cells.isna()]).size:
        raise cell_error(cells, empty[0], f"the cell is empty; {remedy}")
    return cells.map(lambda text: " ".join(unicodedata.normalize("NFC", str(text)).split()))


def _phrases(cells: pd.Series) -> pd.Series:
    """Each phrase under its first spelling."""
    from ..tables.cells import category_keys

    phrases = _texts(cells, "give every row a phrase, or do not use the column")
    return phrases.groupby(category_keys(phrases)).transform("first")


def _subjects(cells: pd.Series, genders: pd.Series, notes: list[str]) -> tuple[str, ...] | None:
    """Each subject under its first spelling, and "" for an empty cell."""
    if (given := cells.dropna()).empty:
        return None
    subjects = _phrases(given)
    # A column of this name may well hold topics, which would pass for many subjects.
    if _varies(genders[given.index], subjects).mean() > 0.5:
        notes.append(
            f"Column {quoted(cells.name)} has the same values for both genders, so it was not "
            "used: the subjects were read from the sentences."
        )
        return None
    if (empty := cells.index[cells.isna()]).size:
        notes.append(f"An empty subject was read from its sentence: {_rows(empty.tolist())}.")
    return tuple(subjects.reindex(cells.index, fill_value=""))


def _repeats(
    texts: pd.Series, phrases: pd.Series | None, labels: Mapping[str, pd.Series]
) -> list[str]:
    """What would make the results look surer or better than they are."""
    keys = texts.str.casefold()
    repeats = {
        f"The same text is both {' and '.join(MEANINGS[role])}": _varies(column, keys)
        for role, column in labels.items()
    }
    if phrases is not None and "split" in labels:
        leak = "The same phrase is both train and test, which flatters test accuracy"
        repeats[leak] = _varies(labels["split"], phrases)
    copies = keys.to_frame("text").assign(**labels).duplicated()
    repeats["Copies of an earlier row were kept, and count again"] = copies
    return [
        f"{what}: {_rows(rows.index[rows].tolist())}."
        for what, rows in repeats.items()
        if rows.any()
    ]


def _varies(labels: pd.Series, groups: pd.Series) -> pd.Series:
    return labels.groupby(groups).transform("nunique") > 1


def _rows(numbers: Sequence[int]) -> str:
    more = f" and {len(numbers) - 4:,} more" * (len(numbers) > 4)
    return f"row{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:4]))}{more}"
