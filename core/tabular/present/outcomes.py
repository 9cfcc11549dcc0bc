"""A recorded audit as sentences and tables."""

from collections.abc import Callable
from math import floor, log10

from ...fairness import SMALL_SAMPLE, Estimate, Rate
from ...report import Record, listed, quoted, signed
from ..recorded import GroupOutcome, RecordedAudit, RecordedGroup, Stratum
from .terms import is_clear, marked

CONTROL_CAUTION = (
    "Controlling for something can also hide a bias. If a group is steered into the strata where "
    "everyone does worse, or held back from the better ones, the adjusted gap leaves that out."
)
RAW_CAUTION = (
    "A gap says that outcomes differ, and not why: the groups may differ in other ways. Control "
    "for a column to compare like with like."
)
_TOLD = 4
"""How many groups get sentences. The table has them all."""


class Units:
    """Writes a rate as a percentage, and a number with the decimals that its size needs."""

    def __init__(self, audit: RecordedAudit) -> None:
        self.is_rate = bool(audit.positives)
        size = max(abs(group.value or 0) for group in audit.groups) or 1
        gap = max(abs(group.gap.value or 0) for group in audit.groups) or size
        if self.is_rate:
            self.digits = min(4, max(1, -1 - floor(log10(size))))
        else:
            self.digits = min(8, max(0, 3 - floor(log10(size)), 1 - floor(log10(gap))))

    def value(self, value: float | None) -> str:
        if value is None:
            return "undefined"
        return f"{value:.{self.digits}%}" if self.is_rate else f"{value:z,.{self.digits}f}"

    def gap(self, value: float | None) -> str:
        if value is None:
            return "undefined"
        value *= 100 if self.is_rate else 1
        sign = signed(value, self.digits)[0].strip("0")
        return f"{sign}{abs(value):,.{self.digits}f}"

    def gap_in_words(self, gap: Estimate) -> str:
        size = self.gap(gap.value) + " points" * self.is_rate
        if gap.low is None:
            return f"{size}, with too little variation for an interval"
        return f"{size} (95% interval {_between(gap, self.gap)})"

    @property
    def suffix(self) -> str:
        return ", points" * self.is_rate


def _between(estimate: Estimate, write: Callable[[float | None], str]) -> str | None:
    return None if estimate.low is None else f"{write(estimate.low)} to {write(estimate.high)}"


def measure_name(audit: RecordedAudit) -> str:
    label = quoted(audit.settings["label"])
    if not audit.positives:
        return f"mean of {label}"
    return f"share whose {label} is {' or '.join(map(quoted, audit.positives))}"


def scope_sentence(audit: RecordedAudit) -> str:
    people = sum(group.n for group in audit.groups)
    counts = f", as counted by {quoted(weight)}" if (weight := audit.settings.get("weight")) else ""
    adverse = " The outcome is adverse, so higher is worse." * bool(audit.settings["adverse"])
    return (
        f"This is the {measure_name(audit)}, among {people:,} people{counts}. No model is trained. "
        f"Each gap is a group minus {quoted(audit.reference)}.{adverse}"
    )


def raw_sentences(audit: RecordedAudit) -> list[str]:
    says = [_raw_sentence(audit, group) for group in audit.compared[:_TOLD]]
    told = {audit.reference, *(group.name for group in audit.compared[:_TOLD])}
    if rest := [group.name for group in audit.groups if group.name not in told]:
        says.append(f"The table also has {listed(rest, 4)}.")
    return says


def _raw_sentence(audit: RecordedAudit, group: RecordedGroup) -> str:
    units, base = Units(audit), audit.reference_group

    def told(own: RecordedGroup) -> str:
        hits = f"{own.measure.hits:,} of {own.n:,}" if isinstance(own.measure, Rate) else None
        people = hits or f"{own.n:,} {'person' if own.n == 1 else 'people'}"
        return f"{units.value(own.value)} for {quoted(own.name)} ({people})"

    says = (
        f"The {'rate' if units.is_rate else 'mean'} is {told(group)}, against {told(base)}: a gap "
        f"of {units.gap_in_words(group.gap)}.{_doubt(group.gap)}"
    )
    if group.ratio and group.ratio.value is not None:
        reach = _between(group.ratio, "{:.0%}".format)
        says += f" The first rate is {group.ratio.value:.0%} of the second ({reach})."
    if group.median is not None and base.median is not None:
        says += f" The medians are {units.value(group.median)} and {units.value(base.median)}."
    if small := [own.name for own in (group, base) if own.is_small]:
        says += f" With under {SMALL_SAMPLE} people in {listed(small)}, these figures are not firm."
    return says


def _doubt(gap: Estimate) -> str:
    is_doubtful = gap.low is not None and not is_clear(gap)
    return " This may be chance, but a real gap is not ruled out." * is_doubtful


def adjusted_sentences(audit: RecordedAudit) -> list[str]:
    """For the largest groups, and any other whose gap reverses."""
    told = [group for at, group in enumerate(audit.compared) if at < _TOLD or group.reversal]
    return [_adjusted_sentence(audit, group) for group in told]


def _adjusted_sentence(audit: RecordedAudit, group: RecordedGroup) -> str:
    name, base, units = quoted(group.name), quoted(audit.reference), Units(audit)
    gap, overlap, controls = group.adjusted, group.overlap, listed(audit.controls)
    if gap is None or overlap is None or gap.value is None:
        return (
            f"Nobody in {name} can be compared with anyone in {base} who is alike in {controls}, "
            "so the adjusted gap is undefined. Try fewer controls."
        )
    says = f"Among people alike in {controls}, the gap for {name} is {units.gap_in_words(gap)}."
    if group.reversal and not (is_clear(gap) or is_clear(group.gap)):
        says += (
            " That points the other way from the raw gap. Either gap may be chance, so the change "
            "of sign may be too."
        )
    elif group.reversal:
        overall, within = ("lower", "higher") if gap.value > 0 else ("higher", "lower")
        says += (
            f" That points the other way from the raw gap: {name} is {overall} overall, but "
            f"{within} when like is compared with like (Simpson's paradox)."
        )
        says += " The adjusted gap may be chance, so its sign is not certain." * (not is_clear(gap))
    else:
        says += _doubt(gap)
    if overlap.strata > 1:
        says += (
            f" {name} is higher than {base} in {overlap.higher:,} of the {overlap.strata:,} strata "
            f"that have both, and lower in {overlap.lower:,}."
        )
    if overlap.people < group.n and not audit.continuous:
        says += f" It rests on the {overlap.people:,} of {group.n:,} in {name} who have a match."
    if (odds := group.odds_ratio) and odds.value is not None:
        reach = _between(odds, "{:.3f}".format)
        says += f" The Mantel-Haenszel odds ratio is {odds.value:.3f} ({reach})."
    return says


def method_sentences(audit: RecordedAudit, shown: int) -> list[str]:
    """What to know about the strata, of which a table or a figure has so many."""
    says = []
    if audit.continuous:
        says.append(
            f"There are too many numbers in {listed(audit.continuous)} to match people on, so the "
            "adjusted gap fits a line through them, and the strata are their quartiles."
        )
    if shown < audit.n_strata:
        says.append(
            f"Of {audit.n_strata:,} strata, the largest {shown:,} are shown. All of them count in "
            "the adjusted gap."
        )
    return says


def groups_table(audit: RecordedAudit) -> list[Record]:
    units = Units(audit)

    def row(group: RecordedGroup) -> Record:
        cells = _cells(units, group)
        if group.median is not None:
            cells["Median"] = units.value(group.median)
        cells |= _gap_cells(units, "Gap", group.gap, group.name == audit.reference)
        if group.adjusted:
            cells |= _gap_cells(units, "Adjusted", group.adjusted, group.name == audit.reference)
        return cells

    return [row(group) for group in audit.groups]


def strata_table(audit: RecordedAudit, strata: list[Stratum]) -> list[Record]:
    units = Units(audit)
    return [
        {"Stratum": stratum.name}
        | _cells(units, group)
        | _gap_cells(units, "Gap", group.gap, group.name == audit.reference)
        for stratum in strata
        for group in stratum.groups
    ]


def largest_strata(audit: RecordedAudit, limit: int) -> list[Stratum]:
    """In their own order."""
    places = sorted(range(len(audit.strata)), key=lambda at: -audit.strata[at].n)[:limit]
    return [audit.strata[at] for at in sorted(places)]


def _cells(units: Units, group: GroupOutcome) -> Record:
    return {
        "Group": marked(group.name, group.is_small),
        "People": group.n,
        "Rate" if units.is_rate else "Mean": units.value(group.value),
        "95% interval": _between(group.measure.estimate(), units.value),
    }


def _gap_cells(units: Units, name: str, gap: Estimate, is_reference: bool) -> Record:
    size, reach = units.gap(gap.value), _between(gap, units.gap)
    return {
        name + units.suffix: "reference" if is_reference else size + f" ({reach})" * bool(reach)
    }
