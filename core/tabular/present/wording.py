"""An audit's results as plain sentences, for the page, the terminal and the report alike."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ... import fairness
from ...fairness import Estimate, Mean, Rate
from ...report import listed, quoted
from ..adult import HOURS
from ..audit import Audit
from ..measures import SMALL_SAMPLE, Assessment, Group
from ..mitigations import title
from ..proxies import Proxies
from ..study import Study, StudyRow

GAPS = {
    "demographic_parity": "Demographic parity",
    "score_gap": "Score gap",
    "equal_opportunity": "Equal opportunity",
    "equalized_odds": "Equalized odds",
}
STARRED = "Methods marked * must be told each person's group whenever they are used."
_NO_SCORES = "This model gives decisions, and no scores."
CAUTIONS = {
    "Closing a gap is a choice": (
        "Shifting hours treats the difference between women's and men's hours as unfair, the "
        "result of unpaid care or closed doors, say. The data cannot tell whether it is. The "
        "study's author warns that this judgement belongs to people who know the field and to "
        "those affected, and that a number can be tidied while its causes stay. No woman here "
        "earns a dollar more after the shift."
    ),
    "The data are old and narrow": (
        "These are working people from a United States survey of 1994. It records two sexes and "
        "five races, and most of its people are white men. The $50,000 line is arbitrary, and "
        "gaps change when it moves (Ding and others, 2021). The survey's sampling weights are not "
        "used. Learn the methods here, but draw no conclusion about pay today."
    ),
    "No model passes every test": (
        "When groups really have different outcomes, a useful model cannot both choose them "
        "equally often and make the same mistakes for each. Which gap matters depends on who is "
        "harmed, and how."
    ),
}


class MetricSummary(NamedTuple):
    measure: str
    question: str
    estimate: Estimate
    says: str


def number(value: float | None) -> str:
    """
    >>> number(-0.0001), number(None)
    ('0.000', 'undefined')
    """
    return "undefined" if value is None else f"{value:z,.3f}"


def interval(estimate: Estimate) -> str:
    if estimate.value is None:
        return ""
    return f"95% interval {number(estimate.low)} to {number(estimate.high)}"


def scope_sentence(audit: Audit) -> str:
    columns, rows = audit.sample.columns, len(audit.sample.outcomes)
    question = f"{quoted(columns['label'])} is {quoted(columns['positive'])}"
    start = f"A row is “chosen” when the model predicts that {question}."
    if (design := audit.design) is None:
        return f"{start} Nothing is trained, and all {rows:,} complete rows are measured."
    return (
        f"{start} Logistic regression learns from {len(design.train.rows):,} rows and "
        f"{len(design.features)} of the columns, and is measured on the other "
        f"{len(design.test.rows):,} rows."
    )


def readings(result: Assessment) -> list[MetricSummary]:
    """The six measures, each with its counts and its meaning."""
    groups = [group for group in result.groups if group.rows]
    scored = any(group.score.cases for group in groups)
    score = _extremes(groups, lambda g: g.score, "Mean score") if scored else _NO_SCORES
    chosen = _extremes(groups, lambda g: g.rates.selection_rate, "Chosen")
    found = _extremes(groups, lambda g: g.rates.true_positive_rate, "Rightly chosen", "favourable")
    mistaken = _extremes(
        groups, lambda g: g.rates.false_positive_rate, "Wrongly chosen", "unfavourable"
    )

    def gap(name: str, question: str, says: str) -> MetricSummary:
        estimate = getattr(result, name)
        doubt = " This may be chance, but a real gap is not ruled out." * (estimate.low == 0)
        return MetricSummary(GAPS[name], question, estimate, says + doubt)

    return [
        gap("score_gap", "Do the groups get the same scores?", score),
        gap("demographic_parity", "Are they chosen equally often?", chosen),
        MetricSummary("Parity ratio", "How do their chances compare?", *_ratio(result, groups)),
        gap("equal_opportunity", "Is a real success found equally often?", found),
        gap("equalized_odds", "Are both kinds of mistake alike?", f"{found} {mistaken}"),
        MetricSummary("Calibration", "Are scores right on average?", *_calibration(groups)),
    ]


def _extremes(
    groups: Sequence[Group], pick: Callable[[Group], Rate | Mean], what: str, outcome: str = ""
) -> str:
    def told(group: Group) -> str:
        if isinstance(own := pick(group), Rate):
            return f"{own.value:.1%} for {quoted(group.name)} ({own.hits:,} of {own.cases:,})"
        return f"{number(own.value)} for {quoted(group.name)} ({own.cases:,} rows)"

    known = sorted((g for g in groups if pick(g).cases), key=lambda g: pick(g).value or 0)
    lacking = [group.name for group in groups if not pick(group).cases]
    says = []
    if lacking:
        says.append(f"No {outcome} outcome was seen for {listed(lacking, 3)}, so it is undefined.")
    if len(known) > 1:
        among = ", among the rest" * bool(lacking)
        says.append(f"{what}{among}: {told(known[-1])}, against {told(known[0])}.")
    large = [group for group in known if not group.is_small]
    if len(large) > 1 and (known[0].is_small or known[-1].is_small):
        says.append(f"Without the small groups: {told(large[-1])}, against {told(large[0])}.")
    return " ".join(says) or "Only one group has test rows."


def _ratio(result: Assessment, groups: Sequence[Group]) -> tuple[Estimate, str]:
    if (ratio := result.parity_ratio).value is None:
        return ratio, "Nobody is chosen." if len(groups) > 1 else "Only one group has test rows."
    least, *_, most = sorted(groups, key=lambda group: group.rates.selection_rate.value or 0)
    low, high = least.rates.selection_rate, most.rates.selection_rate
    return ratio, (
        f"{quoted(least.name)} ({low.hits:,} of {low.cases:,}) is chosen {ratio.value:.0%} as "
        f"often as {quoted(most.name)} ({high.hits:,} of {high.cases:,}). Equal chances give 1."
    )


def _calibration(groups: Sequence[Group]) -> tuple[Estimate, str]:
    if not (known := [group for group in groups if group.calibration.error is not None]):
        return Estimate(), "Calibration needs scores that are chances, from 0 to 1."
    worst = max(known, key=lambda group: abs(group.calibration.overshoot.value or 0))
    real = worst.rates.base_rate
    # The worst was picked from all the groups, so its interval has to hold for all at once.
    share, mean = real.estimate(fairness.ALPHA / len(known)), worst.score.value or 0.0
    value, low, high = (mean - (end or 0.0) for end in (share.value, share.high, share.low))
    return Estimate(value, low, high), (
        f"Scores are furthest off for {quoted(worst.name)}: they promise {mean:.1%} favourable "
        f"outcomes, and {real.value:.1%} had one ({real.hits:,} of {real.cases:,})."
    )


def accuracy_sentence(result: Assessment) -> str:
    return (
        f"The model is right for {result.accuracy.value:.1%} of rows. Always guessing the commoner "
        f"outcome would be right for {result.baseline:.1%}."
    )


def calibration_sentence(result: Assessment) -> str | None:
    errors = sorted((e, g.name) for g in result.groups if (e := g.calibration.error) is not None)
    if not errors:
        return None
    (least, best), (most, worst) = errors[0], errors[-1]
    return (
        "On the dotted line, a score means what it says. The average distance from it runs from "
        f"{least:.3f} for {quoted(best)} to {most:.3f} for {quoted(worst)}."
    )


def tradeoff_sentence(results: Sequence[Assessment], gap: str) -> str:
    """`results` starts with the model that the others are compared with."""
    name, first = GAPS[gap].lower().removesuffix(" gap"), results[0]
    gaps = {r.name: value for r in results if (value := getattr(r, gap).value) is not None}
    if first.name not in gaps:
        return f"The {name} gap is undefined for this table; its measures say why."
    best = min((r for r in results if r.name in gaps), key=lambda r: gaps[r.name])
    start = f"With the column dropped, the {name} gap is {number(gaps[first.name])}"
    if best is first:
        return f"{start}, and no other method makes it smaller."
    return (
        f"{start} and accuracy {first.accuracy.value:.1%}. The smallest gap is "
        f"{number(gaps[best.name])}, at {best.accuracy.value:.1%} ({title(best.name)})."
    )


def proxies_sentence(proxies: Proxies, group: str) -> str:
    if proxies.together is None:
        return "Too few groups have test rows to tell which features predict them."
    name, alone = next(iter(proxies.features.items()))
    return (
        f"Together the features predict {quoted(group)} with an AUC of {proxies.together:.2f}, "
        f"where 0.5 is a coin toss and 1 is certainty. The strongest alone is {quoted(name)}, at "
        f"{alone:.2f}. The higher these are, the less it helps to drop the column."
    )


def crossed_sentence(result: Assessment) -> str:
    groups = [group for group in result.groups if group.rows]
    says = _extremes(groups, lambda group: group.rates.selection_rate, "Chosen")
    if small := sum(group.is_small for group in result.groups):
        share = f"{small} of {len(result.groups)}"
        says += f" Groups of under {SMALL_SAMPLE} rows are marked small: {share}."
    return f"{says} {result.note or ''}".strip()


def hours_sentence(row: StudyRow, unshifted: StudyRow) -> str:
    women, men = row.women.hours.mean, row.men.hours.mean
    if not row.shift:
        return f"Men work {men:.1f} hours a week on average, and women {women:.1f}."
    added = women - unshifted.women.hours.mean
    return f"Every woman's record gains {added:.1f} hours, so that women now average {women:.1f}."


def scores_sentence(row: StudyRow) -> str:
    women, men = row.women.scores.mean, row.men.scores.mean
    told = "Told each person's sex" if row.sex_and_race else "Never told anyone's sex"
    if abs(row.gap) < row.gap_sd:
        return f"The model now gives women and men the same average chance, {men:.0%}."
    return f"{told}, the model gives men a {men:.0%} chance and women {women:.0%}."


def hidden_findings(study: Study) -> dict[str, str]:
    """Four questions that the study's table leaves open, each with its answer."""
    hours, told, shifted, told_shifted = study.rows
    accuracies = [row.accuracy for row in (hours, told, shifted)]
    beaten = sum(accuracy < hours.baseline for accuracy in accuracies)
    (before, after), proxies = study.fuller_gaps, study.proxies
    others = [name for name in proxies.features if name != HOURS]
    return {
        "Are the models any good?": (
            f"Always guessing “low income” is right {hours.baseline:.1%} of the time. That beats "
            f"{'all' if beaten == 3 else f'{beaten} of the'} three models, which get "
            f"{min(accuracies):.1%} to {max(accuracies):.1%}."
        ),
        "Is the shift free?": (
            f"Accuracy goes from {hours.accuracy:.1%} to {shifted.accuracy:.1%}, but AUC goes from "
            f"{hours.auc:.3f} to {shifted.auc:.3f}. AUC is how often a high earner is scored above "
            "a low earner; a coin gets 0.5."
        ),
        "Does it work if the model knows sex?": (
            f"The gap is {told.gap:.3f} without the shift and {told_shifted.gap:.3f} with it. "
            "A model that knows who is a woman can subtract the added hours again."
        ),
        "Does it work in a fuller model?": (
            f"With {len(others)} more features the gap is {before:.3f}, and {after:.3f} after the "
            f"shift. Together the features predict sex with an AUC of {proxies.together:.2f}, "
            f"led by {others[0]} and {others[1]}."
        ),
    }
