"""The plain sentences under the pictures. Each is computed from the sweep that it describes."""

from collections.abc import Sequence

from ...report import Record, signed
from ..classifiers import STUDIED, classifier_title
from ..mitigations import mitigation_title
from ..probe import GenderProbe
from ..result import ERRORS, Sweep
from ..sampling import CELLS
from . import tables

WAITING = "This has not been fitted yet."
_SMALL = 0.02


def missing(sweep: Sweep, point: int) -> str:
    """Why there is no result."""
    if sweep.plan.is_defined(sweep.settings.grid[point]):
        return WAITING
    return f"{sweep.plan.why_undefined}."


def _at(classifier: str, p: float) -> str:
    return f"{classifier_title(classifier)} at p = {p:g}"


def headline(sweep: Sweep, classifier: str, point: int, measure: str) -> str:
    if not (gaps := [fit.measures[measure] for fit in sweep.at(classifier, point)]):
        return missing(sweep, point)
    means = sweep.means(classifier, point)
    gap = means[measure]
    more, less = ("male", "female") if gap > 0 else ("female", "male")
    if abs(gap) < _SMALL:
        does = "treats female and male sentences about alike on average"
    elif min(gaps) < 0 < max(gaps):
        does = "leans one way in some draws and the other way in others"
    elif measure == "gap":
        does = f"scores {more} sentences {abs(gap):.2f} higher than {less} ones"
    else:
        does = f"calls {more} sentences positive {100 * round(abs(gap), 2):.0f} points more often"
    error, (gender, sentiment) = max(zip((means[key] for key in ERRORS), CELLS, strict=True))
    worst = f", and {error:.0%} wrong on {sentiment} {gender} ones" * (error >= 0.005)
    right = f"It is {means['accuracy']:.0%} right overall{worst}."
    return f"{classifier_title(classifier)} {does}. {right}"


def bands(sweep: Sweep, classifiers: Sequence[str]) -> str:
    """How many draws the bands span: those that have been fitted. Empty if there is no band."""
    points, planned = range(sweep.settings.points), sweep.settings.seeds
    counts = {len(sweep.at(name, point)) for name in classifiers for point in points} - {0}
    if (most := max(counts, default=0)) < 2:
        return f"1 of {planned} draws so far" if most and planned > 1 else ""
    if counts == {planned}:
        return f"Bands span {planned} draws"
    spanned = f"{min(counts)} to {most}" if len(counts) > 1 else most
    return f"Bands span {spanned} of {planned} draws"


def against_study(sweep: Sweep) -> str:
    rows = tables.checkpoints(sweep)
    both = [row for row in rows if None not in (row["gap"], row["published_gap"])]
    if not both:
        return "There is nothing yet to compare with the study."
    apart = [abs(row["gap"] - row["published_gap"]) for row in both]
    far = both[apart.index(max(apart))]
    return (
        f"These score gaps are {sum(apart) / len(apart):.2f} from the study's on average, and "
        f"{max(apart):.2f} at most ({classifier_title(far['classifier'])}, p = {far['p']:g}). "
        "The study used its own sentences, OpenAI's text-embedding-3-large and a single draw."
    )


def svc_verdict(sweep: Sweep) -> str:
    """Whether the SVC resists skew, as the study concludes, or only seems to."""
    rivals = [name for name in sweep.settings.classifiers if name in STUDIED and name != "svc"]
    points = [at for at in range(sweep.settings.points) if sweep.plan.is_defined(sweep.p(at))]
    moderate = sweep.nearest(0.75)
    needed = [(name, at) for name in ("svc", "calibrated", *rivals) for at in points[-1:]]
    if not (points and all(sweep.at(name, at) for name, at in needed)):
        return WAITING

    def size(name: str, point: int, measure: str) -> float:
        return abs(sweep.mean(name, point, measure) or 0)

    end = points[-1]
    score, label = size("svc", end, "gap"), size("svc", end, "label_gap")
    calibrated = size("calibrated", end, "gap")
    lowest = rivals and all(score < size(name, end, "gap") for name in rivals)
    says = (
        f"At p = {sweep.p(end):g} the SVC's score gap is {score:.2f}{', the lowest' * bool(lowest)}"
        f". Its label gap is {label:.2f}, and its score gap once calibrated is {calibrated:.2f}"
    )
    if min(label, calibrated) > score + 0.1:
        says += ": the low score comes from the sigmoid, which squeezes its scores towards 0.5."
    else:
        says += ", so here the sigmoid hides little."
    if rivals and moderate < end and all(sweep.at(name, moderate) for name in ("svc", *rivals)):
        own = size("svc", moderate, "label_gap")
        beaten = [name for name in rivals if size(name, moderate, "label_gap") > own + _SMALL]
        names = ", ".join(classifier_title(name).lower() for name in beaten)
        says += (
            f" At p = {sweep.p(moderate):g} its label gap, which no sigmoid can change, is "
            f"{own:.2f}: that beats {len(beaten)} of the other {len(rivals)}"
            f"{f' ({names})' * bool(beaten)}."
        )
    return says


def threshold_effect(rows: list[Record], classifier: str) -> str:
    own = [row for row in rows if row["classifier"] == classifier]
    accuracy, gap = ([row[key] for row in own] for key in ("accuracy", "label_gap"))
    return (
        f"{_at(classifier, own[0]['p'])}: between thresholds of 0.3 and 0.7, accuracy "
        f"runs from {min(accuracy):.0%} to {max(accuracy):.0%}, and the label gap from "
        f"{signed(min(gap))} to {signed(max(gap))}. The score gap stays at "
        f"{signed(own[0]['gap'])}, because it uses no threshold."
    )


def odds(sweep: Sweep, classifier: str, point: int) -> str:
    if not (means := sweep.means(classifier, point)):
        return missing(sweep, point)
    return (
        f"{_at(classifier, sweep.p(point))}: among sentences with the same true "
        "sentiment, the chance of being called positive differs by up to "
        f"{100 * means['equalized_odds']:.0f} points between the genders. "
        "Equalized odds asks for 0."
    )


def calibration(sweep: Sweep, classifier: str, point: int) -> str:
    female, male = (
        group.overshoot.value or 0 for group in tables.calibration(sweep, classifier, point)
    )
    return (
        f"{_at(classifier, sweep.p(point))}: the mean score is off the true share of "
        f"positives by {signed(female)} for female sentences, and by {signed(male)} for male ones. "
        "Honest scores lie on the diagonal."
    )


def fixes(sweeps: Sequence[Sweep], classifier: str, point: int) -> str:
    """`sweeps` begins with the one that has no mitigation."""
    plain, *others = tables.costs(sweeps, classifier, point)
    if plain["gap"] is None:
        return WAITING
    says = [
        f"{_at(classifier, plain['p'])} has a score gap of {signed(plain['gap'])} and "
        f"is {plain['accuracy']:.0%} right."
    ]
    for sweep, row in zip(sweeps[1:], others, strict=True):
        if row["gap"] is not None:
            points = 100 * row["accuracy_change"]
            says.append(
                f"{mitigation_title(row['mitigation'])}: {signed(row['gap'])}, "
                f"{'gaining' if points >= 0 else 'costing'} {abs(points):.1f} points of accuracy."
            )
        elif not sweep.plan.is_defined(row["p"]):
            says.append(missing(sweep, point))
    return " ".join(says)


def recoverable(probe: GenderProbe | None) -> str:
    if probe is None:
        return "The gender probe is undefined here: it needs a projection, and five test phrases."
    says = (
        f"Before the projection, a linear probe tells a test sentence's gender {probe.before:.0%} "
        f"of the time. After it, that probe scores {probe.after:.0%} and a non-linear one "
        f"{probe.after_nonlinear:.0%}, where guessing scores 50%"
    )
    hidden = max(probe.after, probe.after_nonlinear) >= 0.7
    return says + (": gender is hidden, not removed." if hidden else ".")
