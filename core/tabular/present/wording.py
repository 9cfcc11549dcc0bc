"""An audit's results as plain sentences, for the page, the terminal and the report alike."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ... import fairness
from ...fairness import SMALL_SAMPLE, Estimate, Mean, Rate
from ...report import listed, quoted
from ..adult import HOURS
from ..audit import Audit
from ..measures import Assessment, Group
from ..mitigations import title
from ..proxies import Proxies
from ..study import Study, StudyRow
from .comparison import lot_sentence
from .terms import terms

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
    is_small: bool = False
    """Whether there are figures, but too few cases for a headline."""

    @property
    def value(self) -> str:
        return "too few cases" if self.is_small else number(self.estimate.value)


def number(value: float | None) -> str:
    """
    >>> number(-0.0001), number(14088.009), number(None)
    ('0.000', '14,088', 'undefined')
    """
    return "undefined" if value is None else f"{value:z,.{3 * (abs(value) < 1000)}f}"


def interval(estimate: Estimate) -> str:
    if estimate.low is None:
        return ""
    return f"95% interval {number(estimate.low)} to {number(estimate.high)}"


def scope_sentence(audit: Audit) -> str:
    sample, selected = audit.sample, terms(audit.adverse).selected
    question = f"{quoted(sample.columns['label'])} is {' or '.join(map(quoted, sample.positives))}"
    start = f"A row is “{selected}” when the model predicts that {question}."
    if weight := sample.columns.get("weight"):
        start += f" Each row counts as often as {quoted(weight)} says."
    if (design := audit.design) is None:
        return f"{start} Nothing is trained, and all {sample.people:,} complete rows are measured."
    return (
        f"{start} Logistic regression learns from {len(design.train.rows):,} rows and "
        f"{len(design.features)} of the columns, and is measured on the other "
        f"{len(design.test.rows):,} rows. The gaps are that model's, not the recorded outcomes'."
    )


def readings(result: Assessment) -> list[MetricSummary]:
    """The six measures, each with its counts and its meaning. No small figure sets one."""
    groups, words = [group for group in result.groups if group.rows], terms(result.adverse)

    def rate(name: str, lacks: str = "") -> str:
        return _extremes(groups, lambda g: getattr(g.rates, name), words.rates[name], lacks)

    def gap(name: str, question: str, says: str) -> MetricSummary:
        estimate, whole = getattr(result.headline, name), getattr(result, name)
        is_small = estimate.value is None and whole.value is not None
        is_doubtful = (whole if is_small else estimate).low == 0 and name in GAPS
        says += " This may be chance, but a real gap is not ruled out." * is_doubtful
        if whole.value is not None and number(whole.value) != number(estimate.value):
            reach = f" ({interval(whole)})" * (whole.low is not None)
            says += f" With the small figures it is {number(whole.value)}{reach}."
        return MetricSummary(GAPS.get(name, "Parity ratio"), question, estimate, says, is_small)

    scored = any(group.score.cases for group in groups)
    score = _extremes(groups, lambda g: g.score, "Mean score") if scored else _NO_SCORES
    found = rate("true_positive_rate", f"No {words.outcome} outcome was seen")
    mistaken = rate("false_positive_rate", f"Only the {words.outcome} outcome was seen")
    case = "case" if result.adverse else "success"
    return [
        gap("score_gap", "Do the groups get the same scores?", score),
        gap(
            "demographic_parity",
            f"Are they {words.selected} equally often?",
            rate("selection_rate"),
        ),
        gap("parity_ratio", "How do their chances compare?", _ratio(groups, words.selected)),
        gap("equal_opportunity", f"Is a real {case} found equally often?", found),
        gap("equalized_odds", "Are both kinds of mistake alike?", f"{found} {mistaken}"),
        _calibration(groups, words.outcome),
    ]


def _large(groups: Sequence[Group], pick: Callable[[Group], Rate | Mean]) -> list[Group]:
    """From the lowest figure to the highest, without the small ones if two others remain."""
    known = sorted((g for g in groups if pick(g).cases), key=lambda g: pick(g).value or 0)
    large = [group for group in known if pick(group).cases >= SMALL_SAMPLE]
    return large if len(large) > 1 else known


def _extremes(
    groups: Sequence[Group], pick: Callable[[Group], Rate | Mean], what: str, lacks: str = ""
) -> str:
    def told(group: Group) -> str:
        if isinstance(own := pick(group), Rate):
            return f"{own.value:.1%} for {quoted(group.name)} ({own.hits:,} of {own.cases:,})"
        return f"{number(own.value)} for {quoted(group.name)} ({own.cases:,} rows)"

    says, shown = [], _large(groups, pick)
    if len(shown) > 1:
        says.append(f"{what}: {told(shown[-1])}, against {told(shown[0])}.")
    if small := [group.name for group in groups if pick(group).cases and group not in shown]:
        says.append(f"Left out as small: {listed(small, 3)}.")
    if lacking := [group.name for group in groups if not pick(group).cases]:
        says.append(f"{lacks} for {listed(lacking, 3)}, so that rate is undefined.")
    return " ".join(says) or "Only one group has test rows."


def _ratio(groups: Sequence[Group], selected: str) -> str:
    if len(shown := _large(groups, lambda group: group.rates.selection_rate)) < 2:
        return "Only one group has test rows."
    least, *_, most = shown
    low, high = least.rates.selection_rate, most.rates.selection_rate
    if (ratio := fairness.rate_ratio(low, high).value) is None:
        return f"Nobody is {selected}{' in the large groups' * (len(shown) < len(groups))}."
    return (
        f"{quoted(least.name)} ({low.hits:,} of {low.cases:,}) is {selected} {ratio:.0%} as "
        f"often as {quoted(most.name)} ({high.hits:,} of {high.cases:,}). Equal chances give 1."
    )


def _calibration(groups: Sequence[Group], outcome: str) -> MetricSummary:
    heading = "Calibration", "Are scores right on average?"
    if not (known := _calibrated(groups)):
        says = "Calibration needs scores that are chances, from 0 to 1."
        return MetricSummary(*heading, Estimate(), says)
    worst = max(known, key=lambda group: abs(group.calibration.overshoot.value or 0))
    real = worst.rates.base_rate
    # The worst was picked from all the groups, so its interval has to hold for all at once.
    share, mean = real.estimate(fairness.ALPHA / len(known)), worst.score.value or 0.0
    value, low, high = (mean - (end or 0.0) for end in (share.value, share.high, share.low))
    says = (
        f"Scores are furthest off for {quoted(worst.name)}: they promise {mean:.1%} {outcome} "
        f"outcomes, and {real.value:.1%} had one ({real.hits:,} of {real.cases:,})."
    )
    estimate = Estimate() if worst.is_small else Estimate(value, low, high)
    return MetricSummary(*heading, estimate, says, worst.is_small)


def _calibrated(groups: Sequence[Group]) -> list[Group]:
    known = [group for group in groups if group.calibration.error is not None]
    return [group for group in known if not group.is_small] or known


def accuracy_sentence(result: Assessment) -> str:
    at = "" if result.threshold is None else f"At a threshold of {result.threshold:.10g}, "
    return (
        f"{at}{'the' if at else 'The'} model is right for {result.accuracy.value:.1%} of rows. "
        f"Always guessing the commoner outcome would be right for {result.baseline:.1%}."
    )


def calibration_sentence(result: Assessment) -> str | None:
    errors = sorted(
        (group.calibration.error or 0, group.name) for group in _calibrated(result.groups)
    )
    if not errors:
        return None
    ends = dict.fromkeys(
        f"{error:.3f} for {quoted(name)}" for error, name in (errors[0], errors[-1])
    )
    return (
        "On the dotted line, a score means what it says. The average distance from it "
        f"{'runs from' if len(ends) > 1 else 'is'} {' to '.join(ends)}."
    )


def tradeoff_sentence(results: Sequence[Assessment], gap: str) -> str:
    """`results` starts with the model that the others are compared with."""
    name, first = GAPS[gap].lower().removesuffix(" gap"), results[0]
    gaps = {r.name: value for r in results if (value := r.gap(gap).value) is not None}
    if first.name not in gaps:
        return f"The {name} gap is undefined for this table; its measures say why."
    best = min((r for r in results if r.name in gaps), key=lambda r: gaps[r.name])
    start = f"With the column dropped, the {name} gap is {number(gaps[first.name])}"
    is_small = getattr(first.headline, gap).value is None
    doubt = (
        f" These gaps rest on under {SMALL_SAMPLE} cases in a group, and are not firm." * is_small
    )
    if best is first:
        return f"{start}, and no other method makes it smaller.{doubt}"
    return (
        f"{start} and accuracy {first.accuracy.value:.1%}. The smallest gap is "
        f"{number(gaps[best.name])}, at {best.accuracy.value:.1%} ({title(best.name)}).{doubt}"
    )


def model_notes(results: Sequence[Assessment]) -> list[str]:
    """Why any model is undefined, and how much each leaves to chance."""
    lots = [f"{title(r.name)}: {says}" for r in results if (says := lot_sentence(r))]
    return [*lots, *(result.note for result in results if result.note)]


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
    selected = terms(result.adverse).rates["selection_rate"]
    says = _extremes(groups, lambda group: group.rates.selection_rate, selected)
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
