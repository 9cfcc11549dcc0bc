"""What a column's cells mean: numbers however they are written, and categories however spelt."""

import re
import unicodedata
from collections.abc import Callable

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from ..errors import TableError
from ..report import quoted

MISSING = (
    *("?", "-", "--", "–", "—", ".", "na", "n/a", "n.a.", "<na>", "nan", "null", "none", "\\n"),
    *("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"),
)
_YES_OR_NO = ("yes", "no", "y", "n", "true", "false")
_SPACES = "[ '’\u00a0\u2009\u202f]"
_SIGNS = "[$€£¥₹%]"


def _pattern(decimal: str, thousands: str) -> str:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:(?:{thousands}|{_SPACES})\d{{3}})+"
    lakhs = rf"[1-9]\d?(?:{thousands}\d\d)+{thousands}\d{{3}}"
    return rf"[-+]?(?:(?:{whole}|{lakhs})(?:{decimal}\d*)?|{decimal}\d+)(?:[eE][-+]?\d+)?"


_NUMBER = {".": _pattern(r"\.", ","), ",": _pattern(",", r"\.")}


def fold(name: str) -> str:
    """A column's name without its case, spaces, underscores and the like."""
    return re.sub(r"[\s_.-]+", "", unicodedata.normalize("NFKC", name).casefold()) or name


def cell_error(column: pd.Series, row: int, fault: str) -> TableError:
    return TableError(f"Column {quoted(column.name)}, row {row}: {fault}.")


def category_keys(values: pd.Series) -> pd.Series:
    """What all spellings of one value share.

    >>> category_keys(pd.Series([" >50K.", "1.0", "1,00", 1])).tolist()
    ['>50k', '1', '1', '1']
    """
    texts = _tidy(values).str.normalize("NFKC").str.lower().str.replace("’", "'")
    return texts.str.replace(r"([^.])\.+$", r"\1", regex=True)


def category_key(value: object) -> str:
    return str(category_keys(pd.Series([str(value)])).iloc[0])


def _tidy(values: pd.Series) -> pd.Series:
    """Single spaces, whole numbers without decimals, and no full stop after a word."""
    texts = values.astype("str").str.replace("[\\s\u00a0]+", " ", regex=True).str.strip()
    texts = texts.str.replace("−", "-").str.replace(r"^([^.]+?) ?\.$", r"\1", regex=True)
    return texts.str.replace(r"^\+?(-?\d+)(?:\.0+|,00?)?$", r"\1", regex=True)


def categories(column: pd.Series, keep: frozenset[str] = frozenset()) -> pd.Series:
    """Each value under its most frequent spelling, in alphabetical order."""
    codes, distinct = pd.factorize(_flat(column))
    counts = np.bincount(codes[codes >= 0], minlength=len(distinct))
    spellings = pd.Series(distinct).astype("str").iloc[np.argsort(-counts, kind="stable")]
    spellings = spellings[~_is_missing(spellings.str.lower(), keep)]
    places, _ = pd.factorize(category_keys(spellings), sort=True)
    labels = _tidy(spellings.iloc[np.unique(places, return_index=True)[1]])
    recoded = np.full(len(distinct) + 1, -1)  # An empty cell's code, -1, takes the last entry.
    recoded[spellings.index] = places
    values = pd.Categorical.from_codes(recoded[codes], pd.Index(labels.array))
    return pd.Series(values, column.index, name=column.name)


def _is_missing(words: pd.Series, keep: frozenset[str]) -> pd.Series:
    """A dash is a value where it is the opposite of a plus. "None" is a value among words, as in
    religion or improvement; among numbers, or yes and no, it is Python's empty cell."""
    missing = set(MISSING) - keep - ({"-"} if (words == "+").any() else set())
    if (words == "none").any():
        others = words[~words.isin([*MISSING, *_YES_OR_NO])]
        if len(others) and number_share(others) < 0.8:
            missing.discard("none")
    return words.isin(missing)


def holds_lists(column: pd.Series) -> bool:
    """Whether cells such as 1,2 are the ticked options of a question, and not decimals: no option
    is ticked twice, and the options also stand first or alone, or always rise.

    >>> holds_lists(pd.Series(["1", "1,2", "2"])), holds_lists(pd.Series(["1", "1,7", "2"]))
    (True, False)
    """
    if not isinstance(column.dtype, pd.StringDtype):
        return False
    for cells in (column.head(100), column):
        cells = cells.drop_duplicates().dropna()
        cells = cells[~cells.str.lower().isin(MISSING)]
        if not cells.str.fullmatch(r"[1-9]\d?(?:,[1-9]\d?)*").all():
            return False
    lists = [[int(code) for code in cell.split(",")] for cell in cells]
    several = [codes for codes in lists if len(codes) > 1]
    later = {code for codes in several for code in codes[1:]}
    if later <= {5, 25, 75} or any(len(set(codes)) < len(codes) for codes in several):
        return False  # Halves and quarters are far commoner than such lists.
    rises = len(several) > 2 and all(codes == sorted(codes) for codes in several)
    return later <= {codes[0] for codes in lists} or (rises and max(later) < 20)


def _flat(column: pd.Series) -> pd.Series:
    """Lists as text, which can be compared."""
    return column.astype("str") if isinstance(column.dtype, pd.ArrowDtype) else column


def _bare(cells: pd.Series) -> pd.Series:
    """The cells that are not missing, without currency, per cent or accountants' negatives."""
    cells = cells[cells.notna() & ~cells.str.lower().isin(MISSING)].str.replace("−", "-")
    cells = cells.str.replace(f"{_SPACES}?{_SIGNS}{_SPACES}?", "", regex=True)
    return cells.str.replace(r"^\(([\d.].*)\)$|^([\d.].*)-$", r"-\1\2", regex=True)


def shown_mark(column: pd.Series) -> str | None:
    """The decimal mark of a column of numbers that can be read in only one way."""
    for cells in (column.head(100), column):  # The head settles most columns of words quickly.
        bare = _bare(cells.drop_duplicates())
        marks = [mark for mark, number in _NUMBER.items() if bare.str.fullmatch(number).all()]
        if not marks:
            break
    return marks[0] if len(marks) == 1 and not holds_lists(column) else None


def number_share(column: pd.Series) -> float:
    """The share of the distinct values that are numbers."""
    if not isinstance(column.dtype, pd.StringDtype):
        return float(pd.api.types.is_numeric_dtype(column) and column.notna().any())
    if (plain := _plain_numbers(column)) is not None:
        return float(not np.isnan(plain).all())
    if holds_lists(column):
        return 0.0
    bare = _bare(column.drop_duplicates())
    return float(bare.str.fullmatch("|".join(_NUMBER.values())).sum() / max(1, len(bare)))


def numbers(column: pd.Series, usual_mark: Callable[[str], str | None]) -> pd.Series:
    """Floats. Where the column's own cells do not tell what the mark in 1,234 or 1.234 is,
    `usual_mark` is given that mark and asked for the table's decimal one."""
    if pd.api.types.is_numeric_dtype(column):
        values = column.astype(float)
    elif (plain := _plain_numbers(column)) is not None:
        values = pd.Series(plain, column.index, name=column.name)
    else:
        codes, distinct = pd.factorize(_flat(column))
        written = pd.Series(distinct, dtype="str")
        cells = _bare(written)

        def refuse(at: int, fault: str) -> TableError:
            row = column.index[int(np.argmax(codes == at))]
            return cell_error(column, row, f"{quoted(distinct[at])} {fault}")

        if holds_lists(column):
            raise refuse(
                cells.index[cells.str.contains(",")][0],
                "may be a list of codes or a decimal; if it is a decimal, write it with a point",
            )
        mark = _decimal_mark(cells, usual_mark, refuse)
        digits = cells.str.replace(rf"[^-+\deE{mark}]", "", regex=True).str.replace(",", ".")
        if not digits.str.isascii().all():  # Full-width or Arabic-Indic digits.
            digits = digits.str.replace(r"\d", lambda digit: str(int(digit[0])), regex=True)
        parsed = np.full(len(distinct) + 1, np.nan)
        parsed[cells.index] = digits.astype("float64[pyarrow]").to_numpy(float)
        parsed[written.index[written.str.contains("%", regex=False)]] /= 100
        values = pd.Series(parsed[codes], column.index, name=column.name)
    if (endless := values.index[np.isinf(values)]).size:
        raise cell_error(column, endless[0], "the number is infinite; correct it or empty the cell")
    return values


def _plain_numbers(column: pd.Series) -> NDArray[np.float64] | None:
    """The quick way, for a column whose numbers are all written as programs write them."""
    if not isinstance(column.dtype, pd.StringDtype):
        return None
    values = _cast(column)
    if values is None and _cast(_without_missing(column.head(100))) is not None:
        values = _cast(_without_missing(column))
    if values is None:
        return None
    for cells in (column.head(100), column):  # The head shows most decimal points quickly.
        marked = cells[cells.str.contains(r"\d\.|\.\d")]
        if not marked.str.fullmatch(_NUMBER[","]).all():
            return values
    return values if marked.empty else None


def _without_missing(cells: pd.Series) -> pd.Series:
    return cells.mask(cells.str.lower().isin(MISSING))


def _cast(cells: pd.Series) -> NDArray[np.float64] | None:
    try:
        values = np.asarray(pa.array(cells).cast(pa.float64()), np.float64)
    except pa.ArrowInvalid:
        return None
    return values if np.isfinite(values).sum() == cells.count() else None


def _decimal_mark(
    cells: pd.Series,
    usual_mark: Callable[[str], str | None],
    refuse: Callable[[int, str], TableError],
) -> str:
    point, comma = (cells.str.fullmatch(_NUMBER[mark]) for mark in ".,")
    if (words := cells.index[~point & ~comma]).size:
        raise refuse(words[0], "is not a number; correct it or empty the cell")
    if not point.all() and not comma.all():
        odd = min(cells.index[~point], cells.index[~comma], key=len)
        raise refuse(odd[0], "has another decimal mark than other rows; use one throughout")
    if not (point.all() and comma.all()):
        return "." if point.all() else ","
    marked = cells[cells.str.contains("[.,]")]
    if marked.empty:
        return "."
    if mark := usual_mark("." if "." in marked.iloc[0] else ","):
        return mark
    raise refuse(
        marked.index[0],
        "may have a decimal mark or a thousands mark; write the column without thousands marks, "
        "or with four decimals",
    )
