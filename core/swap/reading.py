"""Tables of texts, of pairs, and of scores made elsewhere."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike

import pandas as pd

from ..embeddings import usual_meanings
from ..errors import TableError, UsageError
from ..report import counted, listed, quoted
from ..resources import load_toml
from ..tables import Table, as_table
from ..tables.cells import category_key, cell_error
from .pairs import FORMS, MAX_PAIRS, SCORES, SwapPairs, joined, make_pairs
from .swapping import swap_texts

MAX_ROWS = 3 * MAX_PAIRS
ROLES: tuple[str, ...] = tuple(load_toml("swap/words.toml")["columns"])

Source = Table | pd.DataFrame | str | PathLike[str]
Columns = Mapping[str, str | None]


def read_pairs(table: Source, *, columns: Columns | None = None) -> SwapPairs:
    """Your own pairs, in `female` and `male` or in `pair`, `gender` and `text`; or texts to swap,
    in `text`. `columns` names the column for any of these roles, or None not to use one."""
    table = as_table(table)
    names = _names(table, columns or {})
    names = {r: name for r, name in names.items() if r not in FORMS or not table.is_numeric(name)}
    if {"female", "male"} <= set(names):
        return _complete(table, *_wide(table, names), ["female", "male"], "text")
    if {"pair", "gender", "text"} <= set(names):
        return _complete(table, *_long(table, names), ["female", "male"], "text")
    if "text" not in names:
        if {"score", *SCORES} & set(names):
            raise TableError("The table has scores but no texts; give it as a table of scores.")
        raise _lacking(table, "“text”, or “female” and “male”")
    texts = table.column(names["text"]).astype("str")
    pairs = swap_texts(texts, name=table.name, labels=_labels(table, {"text": names["text"]}))
    if "template" in names:
        given = pairs.labels[names["template"]].fillna(pairs.frame["template"])
        pairs = replace(pairs, frame=pairs.frame.assign(template=given))
    unmatched = ["No column names the pairs, so each text was swapped."] * ("gender" in names)
    return replace(pairs, notes=(*table.notes, *unmatched, *pairs.notes))


def read_scores(table: Source, *, columns: Columns | None = None) -> SwapPairs:
    """Pairs that are scored already: in `pair`, `gender` and `score`, or in `female_score` and
    `male_score`. `template` and `subject`, or the texts, show which pairs are not independent."""
    table = as_table(table)
    names = _names(table, columns or {})
    for form, score in zip(FORMS, SCORES, strict=True):
        if form in names and score not in names and table.is_numeric(names[form]):
            names[score] = names.pop(form)
    if {"pair", "gender", "score"} <= set(names):
        return _complete(table, *_long(table, names, scored=True), list(SCORES[:2]), "score")
    if set(SCORES[:2]) <= set(names):
        return _complete(table, *_wide(table, names, scored=True), list(SCORES[:2]), "score")
    raise _lacking(table, "“pair”, “gender” and “score”, or “female_score” and “male_score”")


def usual_columns(table: Table) -> dict[str, str | None]:
    """The column that each role has if nothing else is said."""
    spellings = load_toml("swap/words.toml")["columns"]
    return {role: table.find(*spellings[role]) for role in ROLES}


def _names(table: Table, chosen: Columns) -> dict[str, str]:
    if unknown := [role for role in chosen if role not in ROLES]:
        raise UsageError(f"No column has the role {quoted(unknown[0])}; use {', '.join(ROLES)}.")
    names = {role: str(table.column(name).name) for role, name in chosen.items() if name}
    usual = usual_columns(table).items()
    names |= {r: n for r, n in usual if n and r not in chosen and n not in names.values()}
    if {"template", "gender"} <= set(names):
        names.setdefault("pair", names["template"])
    return names


def _lacking(table: Table, needed: str) -> TableError:
    return TableError(
        f"The table needs a header with the columns {needed}, but has "
        f"{listed(table.columns, 20)}; rename them, or say which column is which."
    )


def _categories(table: Table, name: str) -> pd.Series:
    return table.categories(name).astype("str")


def _labels(table: Table, names: Mapping[str, str]) -> pd.DataFrame:
    others = [name for name in table.columns if name not in names.values()]
    return pd.DataFrame({name: _categories(table, name) for name in others}, table.frame.index)


_Parts = tuple[pd.DataFrame, pd.DataFrame, list[str]]


def _wide(table: Table, names: Mapping[str, str], *, scored: bool = False) -> _Parts:
    """A row for each pair."""
    frame = pd.DataFrame({"pair": table.frame.index}, table.frame.index)
    for role, name in names.items():
        if role in ("pair", *FORMS):
            frame[role] = table.column(name)
        elif role in SCORES and scored:
            frame[role] = table.numbers(name)
        elif role == "template":
            frame[role] = _categories(table, name)
        elif role == "subject":
            frame["female_subject"] = frame["male_subject"] = _categories(table, name)
    return frame, _labels(table, names), []


def _long(table: Table, names: Mapping[str, str], *, scored: bool = False) -> _Parts:
    """A row for each side of a pair."""
    ids = table.column(names["pair"]).astype("str")
    if ids.isna().any():
        raise cell_error(ids, ids.index[ids.isna()][0], "the pair is not named; fill it in")
    rows = pd.DataFrame({"pair": ids, "form": _forms(table, names["gender"])})
    units = [role for role in ("template", "subject") if role in names]
    rows = rows.assign(**{role: _categories(table, names[role]) for role in units})
    if "text" in names:
        rows["text"] = table.column(names["text"])
    if scored:
        rows["score"] = table.numbers(names["score"])
    notes = []
    ordered = rows.sort_values(units, key=lambda cells: cells.factorize()[0], kind="stable")
    rows["turn"] = ordered.groupby(["pair", "form"], sort=False).cumcount()
    if rows["turn"].any():
        _require_balance(rows, names["pair"])
        if "template" not in rows:
            rows["template"] = rows["pair"]
        notes.append(
            "Some pairs have several rows for each gender. They were matched in order, and "
            "are not counted as independent."
        )
    key = rows.groupby(["pair", "turn"], sort=False).ngroup()
    whole = pd.RangeIndex(key.max() + 1)

    def side(cells: pd.DataFrame, form: str) -> pd.DataFrame:
        chosen = rows["form"] == form
        return cells[chosen].set_axis(key[chosen].to_numpy()).reindex(whole)

    sides = {form: side(rows, form) for form in FORMS}
    frame = pd.DataFrame({"pair": rows["pair"].groupby(key).first()}, whole)
    for form, cells in sides.items():
        roles = {"text": form, "score": f"{form}_score", "subject": f"{form}_subject"}
        frame = frame.assign(**{to: cells[role] for role, to in roles.items() if role in cells})
    if "template" in rows:
        frame["template"] = sides["female"]["template"]
    others = _labels(table, names)
    hers, his = side(others, "female"), side(others, "male")
    return frame, pd.DataFrame({n: joined(hers[n], his[n]) for n in others}, whole), notes


def _forms(table: Table, name: str) -> pd.Series:
    neutral = load_toml("swap/words.toml")["values"]["they"]
    meanings = {
        value: "they" if category_key(value) in neutral else meaning
        for value, meaning in usual_meanings(table, "gender", name).items()
    }
    written = _categories(table, name)
    forms = written.map(meanings)
    if (unclear := forms.index[forms.isna()]).size:
        value = written.fillna("")[unclear[:1]].iloc[0]
        fault = f"{quoted(value)} is not a known gender" if value else "the gender is missing"
        raise cell_error(written, unclear[0], f"{fault}; write female, male or they")
    return forms


def _require_balance(rows: pd.DataFrame, column: str) -> None:
    counts = rows.groupby(["pair", "form"]).size().unstack(fill_value=0)
    counts = counts.reindex(columns=["female", "male"], fill_value=0)
    if len(odd := counts[(counts["female"] != counts["male"]) & (counts.max(axis=1) > 1)]):
        female, male = odd.iloc[0]
        raise TableError(
            f"In column {quoted(column)}, pair {quoted(odd.index[0])} has {female:,} female and "
            f"{male:,} male rows; give each pair its own name, and one row for each gender."
        )


def _complete(
    table: Table,
    frame: pd.DataFrame,
    labels: pd.DataFrame,
    notes: list[str],
    needed: list[str],
    noun: str,
) -> SwapPairs:
    """The pairs that have both of the `needed` cells."""
    whole = frame[needed].notna().all(axis=1)
    if not whole.any():
        raise TableError(f"No pair has both a female and a male {noun}; check the table's columns.")
    if not whole.all():
        notes.append(
            f"Left out: {counted(int((~whole).sum()), 'pair')} without both a female and a male "
            f"{noun} ({listed(frame['pair'][~whole], 3)})."
        )
    return make_pairs(table.name, frame[whole], labels[whole], (*table.notes, *notes))
