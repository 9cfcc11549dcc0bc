"""What the Berkeley and COMPAS examples show, in a class's words."""

from ...fairness import Rate
from ..classics import ErrorTradeoff
from ..recorded import RecordedAudit
from .terms import is_clear, points, points_range

BERKELEY_CREDIT = (
    "Data: the six largest graduate departments of the University of California, Berkeley, in "
    "1973, from Bickel, Hammel and O'Connell (1975)."
)
BERKELEY_CAUTION = (
    "Controlling for something can also hide a bias. The split does not ask why the departments "
    "that women chose were so hard to enter, or why women chose them."
)
COMPAS_CREDIT = (
    "Data: defendants in Broward County, Florida, in 2013 and 2014, counted from the file of "
    "ProPublica's “Machine Bias” (Angwin, Larson, Mattu and Kirchner, 2016). The outcome is a new "
    "charge within two years, which depends on policing as well as on offending."
)
COMPAS_RATES = {
    "false_positive_rate": "Wrongly flagged",
    "false_negative_rate": "Missed",
    "positive_predictive_value": "Predictive value",
}


def berkeley_sentence(audit: RecordedAudit) -> str:
    men, (women,) = audit.reference_group, audit.compared
    if not (women.adjusted and women.overlap):
        return (
            f"Berkeley admitted {men.value:.1%} of men and {women.value:.1%} of women, so a "
            f"woman's chance was {women.ratio and women.ratio.value:.0%} of a man's."
        )
    easiest = sorted(audit.strata, key=lambda own: -sum(g.value or 0 for g in own.groups))[:2]
    applied = {
        whole.name: sum(g.n for own in easiest for g in own.groups if g.name == whole.name)
        / whole.n
        for whole in audit.groups
    }
    turn = "points the other way" if women.reversal else "keeps its direction"
    doubt = "" if is_clear(women.adjusted) else ", though what is left may be chance"
    return (
        f"Women lead in {women.overlap.higher} of the {women.overlap.strata} departments. Within "
        f"departments the gap {turn}{doubt}. The reason: {applied[men.name]:.0%} of men applied "
        f"to {' or '.join(own.name for own in easiest)}, the easiest to enter, and only "
        f"{applied[women.name]:.0%} of women did."
    )


def errors_sentence(tradeoff: ErrorTradeoff) -> str:
    black, white = tradeoff.black.rates, tradeoff.white.rates

    def both(first: Rate, second: Rate) -> str:
        return f"{first.value:.1%} of Black and {second.value:.1%} of white defendants"

    gap = tradeoff.black.versus_reference["positive_predictive_value"]
    return (
        f"Of those not charged again, {both(black.false_positive_rate, white.false_positive_rate)} "
        "were flagged. Of those flagged, "
        f"{both(black.positive_predictive_value, white.positive_predictive_value)} were charged "
        f"again ({points(gap.value)} points, 95% interval {points_range(gap)})."
    )


def impossibility_sentence(tradeoff: ErrorTradeoff) -> str:
    black, white = tradeoff.black.rates, tradeoff.white.rates
    return (
        f"No threshold makes all three equal, because {black.base_rate.value:.0%} of Black and "
        f"{white.base_rate.value:.0%} of white defendants were charged again. Give both groups the "
        "white defendants' error rates, and predictive value would be "
        f"{tradeoff.value_with_equal_errors:.1%} against "
        f"{white.positive_predictive_value.value:.1%}."
    )
