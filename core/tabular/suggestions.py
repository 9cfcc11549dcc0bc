"""What a table probably holds, by its columns' names. These are suggestions, shown as such."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..tables import Table
from .columns import MAX_FEATURES, SUCCESSES, YES, likely_positive
from .counts import likely_counts
from .groups import has_many_numbers

_GROUPS = ("sex", "gender", "female", "male", "group", "race", "ethnicity")
_ADVERSE = r"recid\w*|reoffend\w*|(re)?arrest(ed)?|default(ed)?|fraud|churn(ed)?|died|death|denied"
_OUTCOMES = (
    r"outcome|label|target|actual|truth|y( true)?$",
    r"hired?|admit(ted)?|approved|accepted|promoted|repaid|surviv\w+|call(back)?|deny|passed",
    _ADVERSE,
)
_AMOUNTS = (r"salary|pay|wages?|earnings|income",)
_PREDICTED = r"pred|predict(ed|ions?)|y ?hat"
_SCORES = (r"prob|proba|probability|(decile |risk |credit |model |y )?score$|risk$|p$", _PREDICTED)
_DECISIONS = (_PREDICTED, r"decision|flagged")


@dataclass(frozen=True)
class Suggestion:
    """A column for each role, or None. A score or a decision needs a true outcome beside it."""

    label: str | None
    group: str | None
    score: str | None
    decision: str | None
    weight: str | None


def suggest(table: Table) -> Suggestion:
    group = table.find(*_GROUPS) or next(iter(_named(table.columns, _GROUPS)), None)
    names = [name for name in table.columns[:MAX_FEATURES] if name != group]
    scores = [n for n in _named(names, _SCORES, whole=True) if _is_score(table, n)]
    decisions = [n for n in _named(names, _DECISIONS) if _n_values(table, n) == 2]
    others = [name for name in names if name not in (*scores, *decisions)]
    flags = [name for name in others if _n_values(table, name) in (1, 2)]
    yes_or_no = [
        n for n in flags if _n_values(table, n) == 2 and likely_positive(table, n, *SUCCESSES)
    ]
    amounts = _named(others, _AMOUNTS)
    # Of several outcomes the last is taken, as tables tend to end with the one that matters.
    outcomes = _named(flags[::-1], _OUTCOMES) or [name for name in amounts if name in flags]
    if not outcomes and len(yes_or_no) == 1 and (scores or decisions or not amounts):
        outcomes = yes_or_no
    if not outcomes:
        label = next(iter([*decisions, *amounts, *scores]), None)
        return Suggestion(label, group, None, None, likely_counts(table, {group, label}))
    score, decision = next(iter(scores), None), next(iter(decisions), None)
    weight = likely_counts(table, {group, outcomes[0], score})
    return Suggestion(outcomes[0], group, score, decision, weight)


def sounds_adverse(label: str, positives: Sequence[str]) -> bool:
    """Whether the positive outcome seems to be one that nobody wants, such as reoffending."""
    if _named(positives, [_ADVERSE, "rejected|failed|bad"], whole=True):
        return True
    is_yes = all(value.casefold() in YES for value in positives)
    is_negated = _named([label], ["no|not|non|never"])
    return bool(positives and is_yes and _named([label], [_ADVERSE, "deny"]) and not is_negated)


def sounds_predicted(name: str) -> bool:
    return bool(_named([name], _SCORES, whole=True) or _named([name], [_PREDICTED]))


def _named(names: Iterable[str], patterns: Iterable[str], *, whole: bool = False) -> list[str]:
    """The names that have a word of the first pattern, then of the second, and so on. With
    `whole`, the name must start with it."""
    spaced = {name: re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", name).lower() for name in names}
    find = re.match if whole else re.search
    return [name for p in patterns for name, words in spaced.items() if find(rf"\b({p})\b", words)]


def _n_values(table: Table, name: str) -> int:
    """Counted only while they are few."""
    seen = table.column(name).head(1000).astype("str").nunique()
    return seen if seen > 20 else len(table.categories(name).cat.categories)


def _is_score(table: Table, name: str) -> bool:
    return has_many_numbers(table, name) or (_n_values(table, name) > 2 and table.is_numeric(name))
