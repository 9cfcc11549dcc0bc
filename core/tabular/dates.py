"""A column of dates as days since 1970, so that a model can use their order."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..report import quoted
from ..tables.cells import MISSING

_DAY_OR_MONTH_FIRST = [
    f"{start}/{year}"
    for year in ("%Y", "%y")
    for start in ("%d/%m", "%m/%d", "%d/%b", "%b/%d", "%d/%B", "%B/%d")
]


def read_days(column: pd.Series, notes: list[str]) -> NDArray[np.float64] | None:
    """None unless nine cells in ten are dates, and only one reading fits the most of them."""
    texts = column.astype("str")
    texts = texts.mask(texts.str.lower().isin(MISSING))
    head = texts.dropna().head(200)
    if not head.str.match(r"\w+[-/. ]+\w+[-/., ]+\d").mean() >= 0.9:
        return None
    readings = [_parse(texts, f) for f in ("ISO8601", *_DAY_OR_MONTH_FIRST) if _fits(head, f)]
    if not readings:
        return None
    best = max(readings, key=pd.Series.count)
    if any(other.count() == best.count() and not other.equals(best) for other in readings):
        notes.append(
            f"{quoted(column.name)} is read as text, because its dates may have the day or the "
            "month first; write them as 2024-12-31."
        )
        return None
    if unread := texts.count() - best.count():
        notes.append(f"{quoted(column.name)} has no date in {unread:,} of its filled cells.")
    since = best - pd.Timestamp(0, unit="s", tz="UTC")
    return np.asarray(since / pd.Timedelta(days=1), np.float64)


def _fits(head: pd.Series, form: str) -> bool:
    return bool(_parse(head, form).count() >= 0.9 * len(head))


def _parse(texts: pd.Series, form: str) -> pd.Series:
    if form != "ISO8601":
        texts = texts.str.replace(r" \d\d?:.*", "", regex=True)
        texts = texts.str.replace("[-/., ]+", "/", regex=True)
    return pd.to_datetime(texts, format=form, errors="coerce", utc=True)
