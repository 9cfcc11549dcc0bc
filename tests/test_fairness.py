import fairlearn.metrics as oracle
import numpy as np
import pytest
from scipy import stats
from sklearn.calibration import calibration_curve

from benchmarks.audit_coverage import SKEWED, coverage
from core import fairness
from core.fairness import Estimate, Rate


def sample(n_groups, seed):
    rng = np.random.default_rng(seed)
    groups = rng.integers(n_groups, size=400)
    scores = rng.beta(2 + groups, 3)
    return rng.random(400) < scores, scores, groups


@pytest.mark.parametrize("n_groups", [2, 3, 6])
@pytest.mark.parametrize("seed", range(2))
def test_gaps_agree_with_fairlearn(n_groups, seed):
    outcomes, scores, groups = sample(n_groups, seed)
    decisions = scores > 0.5
    rates = fairness.group_rates(
        outcomes=outcomes, decisions=decisions, groups=groups, n_groups=n_groups
    )
    selected = [group.selection_rate for group in rates]
    ours = {
        oracle.demographic_parity_difference: fairness.spread(selected),
        oracle.demographic_parity_ratio: fairness.ratio(selected),
        oracle.equal_opportunity_difference: fairness.spread([g.true_positive_rate for g in rates]),
        oracle.equalized_odds_difference: fairness.equalized_odds(rates),
    }
    for metric, estimate in ours.items():
        theirs = metric(outcomes.astype(int), decisions.astype(int), sensitive_features=groups)
        assert estimate.value == pytest.approx(theirs)
        assert estimate.low <= estimate.value <= estimate.high
    frame = oracle.MetricFrame(
        metrics=oracle.mean_prediction, y_true=outcomes, y_pred=scores, sensitive_features=groups
    )
    means = fairness.group_means(scores=scores, groups=groups, n_groups=n_groups)
    assert fairness.spread(means).value == pytest.approx(frame.difference())


@pytest.mark.parametrize(("hits", "cases"), [(0, 1), (0, 20), (7, 20), (20, 20), (480, 9000)])
def test_a_rates_interval_is_wilsons(hits, cases):
    estimate = Rate(hits, cases).estimate()
    expected = stats.binomtest(hits, cases).proportion_ci(method="wilson")
    assert (estimate.low, estimate.high) == pytest.approx(tuple(expected))


def test_a_difference_matches_newcombes_worked_example():
    gap = fairness.difference(Rate(56, 70), Rate(48, 80))
    assert (gap.low, gap.high) == pytest.approx((0.0524, 0.3339), abs=1e-4)


def test_a_mean_has_students_interval_and_a_difference_welchs():
    scores, groups = np.random.default_rng(0).lognormal(size=30), np.arange(30) < 8
    most, few, empty = fairness.group_means(scores=scores, groups=groups, n_groups=3)
    student = stats.ttest_1samp(scores[:8], 0).confidence_interval()
    assert (few.estimate().low, few.estimate().high) == pytest.approx(tuple(student))
    gap = fairness.difference(few, most)
    welch = stats.ttest_ind(scores[:8], scores[8:], equal_var=False).confidence_interval()
    assert (gap.low, gap.high) == pytest.approx(tuple(welch))
    assert empty.estimate() == fairness.difference(most, empty) == Estimate()


def test_equal_or_single_values_have_no_interval():
    alike, other = fairness.group_means(scores=[0.1] * 3 + [0.7] * 3, groups=[0] * 3 + [1] * 3)
    assert alike.estimate() == Estimate(0.1)
    assert fairness.spread([alike, other]) == Estimate(0.7 - 0.1)
    assert fairness.spread(fairness.group_means(scores=[1, 2, 4], groups=[0, 1, 1])) == Estimate(2)


@pytest.mark.parametrize(("sigma", "sizes", "least"), SKEWED)
def test_the_interval_of_a_pay_gap_covers_it_on_skewed_data(sigma, sizes, least):
    assert coverage(sigma, sizes, draws=1000) >= least - 0.015


@pytest.mark.parametrize(
    ("shares", "sizes"),
    [
        ([0.3, 0.3], [200, 200]),
        ([0.3] * 6, [500, 200, 50, 20, 8, 3]),
        ([0.1, 0.25, 0.4], [60, 10, 300]),
    ],
)
def test_intervals_cover_the_true_spread_and_ratio_even_among_equal_or_tiny_groups(shares, sizes):
    rng, covered = np.random.default_rng(0), []
    groups = np.repeat(range(len(sizes)), sizes)
    chances = np.array(shares)[groups]
    for _ in range(400):
        rates = list(map(Rate, rng.binomial(sizes, shares).tolist(), sizes))
        scores = rng.beta(chances, 1 - chances)
        means = fairness.group_means(
            scores=scores, groups=groups, n_groups=len(sizes), of_probabilities=True
        )
        found = (fairness.spread(rates), fairness.spread(means), fairness.ratio(rates))
        truths = (np.ptp(shares), np.ptp(shares), min(shares) / max(shares))
        covered.append([e.low <= truth <= e.high for e, truth in zip(found, truths, strict=True)])
    assert np.mean(covered, axis=0).min() >= 0.93


def test_what_has_no_cases_is_undefined():
    perfect = [1, 0, 0, 0]
    rates = fairness.group_rates(outcomes=perfect, decisions=perfect, groups=[0, 0, 1, 1])
    assert rates[1].true_positive_rate.value is None
    assert fairness.equalized_odds(rates) == Estimate()
    assert fairness.ratio([Rate(0, 5), Rate(0, 9)]) == Estimate()
    assert fairness.ratio([Rate(0, 5), Rate(3, 9)]).value == 0


def test_calibration_agrees_with_scikit_learn():
    outcomes, scores, groups = sample(2, 0)
    scores = scores.round(1)
    *found, absent = fairness.calibration(
        outcomes=outcomes, scores=scores, groups=groups, n_groups=3
    )
    for code, group in enumerate(found):
        own = groups == code
        shares, means = calibration_curve(outcomes[own], scores[own], n_bins=10)
        assert [rate.value for rate in group.outcomes] == pytest.approx(shares)
        assert group.mean_scores == pytest.approx(means)
        assert group.overshoot.value == pytest.approx(scores[own].mean() - outcomes[own].mean())
        cases = [rate.cases for rate in group.outcomes]
        assert group.error == pytest.approx(np.average(abs(shares - means), weights=cases))
    assert absent.error is None


def test_reweighing_gives_every_group_the_overall_base_rate():
    outcomes, _, groups = sample(3, 0)
    weights = fairness.reweighing(outcomes=outcomes, groups=2 * groups)
    assert weights.sum() == pytest.approx(len(groups))
    for own in (groups == code for code in range(3)):
        assert np.average(outcomes[own], weights=weights[own]) == pytest.approx(outcomes.mean())


def test_reweighing_names_an_empty_cell():
    with pytest.raises(fairness.EmptyCellError, match="no positive training rows") as caught:
        fairness.reweighing(outcomes=[1, 0, 0], groups=[0, 0, 1])
    assert (caught.value.group, caught.value.outcome) == (1, True)
