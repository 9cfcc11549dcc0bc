"""Sentences that compare a model's rates for each group with those for the reference."""

from ...fairness import SMALL_SAMPLE
from ...report import listed, quoted
from ..measures import Assessment, Group
from .terms import is_clear, points, points_range, terms

SCORE_GROUPS = 4
_TOLD = 3
"""How many groups get a sentence. The table has them all."""


def large_groups(result: Assessment) -> list[Group]:
    """The reference first, and then the others by size."""
    large = (group for group in result.groups if not group.is_small)
    return sorted(large, key=lambda group: (group.name != result.reference, -group.rows))


def score_groups(result: Assessment) -> list[Group]:
    """The few whose outcomes at each score can be read side by side."""
    return (large_groups(result) or list(result.groups))[:SCORE_GROUPS]


def reference_sentences(result: Assessment) -> list[str]:
    base = result.reference_group
    others = [group for group in large_groups(result) if group is not base]
    if base.is_small or not others:
        whom = (
            f"The reference, {quoted(base.name)}, has" if base.is_small else "Every other group has"
        )
        return [f"{whom} under {SMALL_SAMPLE} people measured, too few for a firm comparison."]
    says = [_against(result, group, base) for group in others[:_TOLD]]
    if rest := [group.name for group in others[_TOLD:]]:
        says.append(f"The table also compares {listed(rest, 4)}.")
    return says


def _against(result: Assessment, group: Group, base: Group) -> str:
    selected, parts = terms(result.adverse).selected, []
    names = {
        "selection_rate": selected,
        "false_positive_rate": "false positives",
        "false_negative_rate": "false negatives",
        "positive_predictive_value": "predictive value",
    }
    for rate, name in names.items():
        own, other, gap = (
            *(getattr(g.rates, rate) for g in (group, base)),
            group.versus_reference[rate],
        )
        if min(own.cases, other.cases) < SMALL_SAMPLE:
            parts.append(f"too few cases to compare {name}")
            continue
        size = f"{points(gap.value)} points, 95% interval {points_range(gap)}"
        doubt = "" if is_clear(gap) else ", so it may be chance"
        parts.append(f"{name} {own.value:.1%} and {other.value:.1%} ({size}{doubt})")
    return f"{quoted(group.name)} against {quoted(base.name)}: {'; '.join(parts)}."


def by_score_sentence(result: Assessment) -> str:
    ranges = []
    for group in large_groups(result)[:2]:
        bands = [band for band in group.by_score if band.outcomes.cases >= SMALL_SAMPLE]
        if len(bands) > 1:
            ends = (
                f"{b.outcomes.value:.0%} for a score of {b.name}" for b in (bands[0], bands[-1])
            )
            ranges.append(f"For {quoted(group.name)} it is {', and '.join(ends)}.")
    return " ".join(
        [
            f"The share with the {terms(result.adverse).outcome} outcome at each score.",
            *ranges,
            "Where the groups' shares agree, a score means the same for each of them.",
            *["The JSON has the other groups."] * (len(score_groups(result)) < len(result.groups)),
        ]
    )


def lot_sentence(result: Assessment) -> str | None:
    """For a model whose decisions are partly random."""
    groups = [group for group in result.groups if group.by_lot is not None]
    if not groups:
        return None
    shares = ", ".join(f"{group.by_lot:.1%} of {quoted(group.name)}" for group in groups)
    says = f"The decision is drawn by lot for {shares}."
    if any(round(group.score_ignored or 0, 3) for group in groups):
        shares = ", ".join(f"{group.score_ignored:.1%} of {quoted(group.name)}" for group in groups)
        says += f" The score is ignored altogether for {shares}."
    return says
