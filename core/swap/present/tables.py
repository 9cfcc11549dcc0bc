"""A swap test's pairs and groups as rows."""

import pandas as pd

from ...report import Record
from ..experiment import SwapTest
from ..paired import PairedGap
from ..pairs import FORMS, SCORES, SwapPairs


def records(frame: pd.DataFrame) -> list[Record]:
    """With None for what is missing."""
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    return [dict(zip(frame.columns, row, strict=True)) for row in rows]


def pair_records(pairs: SwapPairs, count: int | None = None) -> list[Record]:
    """The first pairs, or all, as a table that can be corrected and read again."""
    frame = pairs.frame.assign(subject=pairs.subjects)
    own = frame[["pair", *FORMS, *SCORES, "template", "subject"]].dropna(axis=1, how="all")
    others = [name for name in pairs.labels.columns if name not in own]
    return records(own.iloc[:count].join(pairs.labels[others]))


def largest_records(result: SwapTest, count: int) -> list[Record]:
    """The pairs that differ most, without those that do not differ."""
    rows = result.most_different(count)
    shown = rows[["pair", "gap", "female_score", "male_score", "female", "male"]]
    return records(shown[shown["gap"] != 0].dropna(axis=1, how="all"))


def gap_record(gap: PairedGap) -> Record:
    return {"pairs": gap.pairs, "gap": gap.value, "low": gap.low, "high": gap.high}


def group_records(result: SwapTest) -> list[Record]:
    return [{"name": name, **gap_record(gap)} for name, gap in result.groups.items()]
