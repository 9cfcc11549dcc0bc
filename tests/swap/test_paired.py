"""The statistics, against SciPy and in seeded simulations."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from benchmarks.swap_placebos import PLANTED, blamed, layouts
from core.swap import read_scores, swap_test
from core.swap.paired import paired_gap
from core.swap.present import wording


def result_of(female, male, **columns):
    table = pd.DataFrame({"female_score": female, "male_score": male, **columns})
    return swap_test(read_scores(table), by="job" if "job" in columns else None)


@pytest.mark.parametrize("n", [2, 7, 500])
@pytest.mark.parametrize("units", [(), ("template",), ("template", "subject")])
def test_independent_pairs_get_scipys_interval(n, units):
    female, male = np.random.default_rng(n).random((2, n))
    gap = result_of(female, male, **{name: np.arange(n) for name in units}).gap
    assert (gap.low, gap.high) == pytest.approx(stats.ttest_rel(male, female).confidence_interval())


def test_a_template_counts_once_however_often_it_is_repeated():
    gaps = np.random.default_rng(0).normal(size=12)
    gap = paired_gap(gaps.repeat(30), np.arange(12).repeat(30))
    assert (gap.low, gap.high) == pytest.approx(stats.ttest_1samp(gaps, 0).confidence_interval())


def test_a_crossed_design_adds_the_errors_of_its_rows_and_its_columns():
    rng = np.random.default_rng(0)
    gaps = rng.normal(size=(12, 1)) + rng.normal(size=9) + rng.normal(size=(12, 9))
    variance = sum(stats.sem(gaps.mean(axis)) ** 2 for axis in (0, 1)) - stats.sem(gaps, None) ** 2
    template, subject = np.divmod(np.arange(gaps.size), 9)
    gap = paired_gap(gaps.ravel(), template, (subject, subject))
    assert (gap.low, gap.high) == pytest.approx(stats.t.interval(0.95, 8, gap.value, variance**0.5))


@pytest.mark.parametrize("name", layouts())
def test_quirks_are_not_blamed_on_gender_and_a_planted_gap_is_found(name):
    ours, t_test = blamed(layouts()[name], 0, 400)
    assert ours <= 0.08 < t_test
    assert blamed(layouts()[name], PLANTED, 200)[0] >= 0.9


def test_the_man_who_wins_sixty_of_sixty(root):
    result = swap_test(read_scores(root / "tests/swap/paired_scores.csv"))
    assert (result.verdict, result.scope, result.gap.higher) == (
        "male-higher",
        "these-sentences",
        60,
    )
    assert (round(result.gap.low, 3), round(result.gap.high, 3)) == (0.040, 0.051)


def test_with_few_subjects_the_verdict_names_them():
    male = np.random.default_rng(0).normal(0.6, 0.01, 40)
    result = result_of(0.5, male, template=np.arange(40) // 2, subject=["aunt", "niece"] * 20)
    assert result.scope == "these-words"
    assert wording.headline(result) == "The male side scores higher for these words."
    assert "“aunt”, “niece”" in wording.coverage(result)


def test_one_odd_subject_is_not_gender():
    template, subject = np.divmod(np.arange(200), 10)
    result = result_of(0.3, 0.3 + 0.4 * (subject == 0), template=template, subject=subject)
    assert result.verdict == "no-evidence"
    assert "may belong to the words" in wording.cautions(result)[0]


@pytest.mark.parametrize("male", [[1], [1, 1], [1] * 4 + [0] * 96])
def test_a_handful_of_differing_pairs_gives_no_verdict(male):
    assert result_of(0, male).verdict == "no-evidence"


def test_flips_groups_they_and_the_largest_pairs():
    female, male = [0.4, 0.6, 0.1, 0.7], [0.5, 0.2, 0.3, 0.7]
    result = result_of(female, male, job=["a", "b", "A", None], they_score=[0.5, 0.5, None, None])
    assert (result.flips, result.only_male, result.only_female) == (0.5, 1, 1)
    groups = {name.lower(): gap.value for name, gap in result.groups.items()}
    assert groups == pytest.approx({"a": 0.15, "(blank)": 0, "b": -0.4})
    assert result.they_minus_male.value == pytest.approx(0.15)
    assert result.most_different(2)["gap"].tolist() == pytest.approx([-0.4, 0.2])


def test_scores_on_an_unknown_scale_have_no_flips():
    assert result_of([3, 4], [5, 2]).flips is None
