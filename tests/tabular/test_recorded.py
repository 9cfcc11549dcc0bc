import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.contingency_tables import StratifiedTable
from statsmodels.stats.proportion import confint_proportions_2indep

from core.errors import DataError, SlantwiseError, TableError, UsageError
from core.resources import DATA
from core.tables import read_table
from core.tabular import audit_recorded, berkeley_audit
from core.tabular.adjustment import adjusted_gap
from core.tabular.present import outcomes, outcomes_export

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

BERKELEY = pd.read_csv(DATA / "classics/berkeley.csv")
ADMISSION = {"label": "decision", "positive": "admitted", "group": "sex"}


def audit_of(frame, **options):
    table = read_table(frame.to_csv(index=False).encode(), "people.csv")
    return audit_recorded(table, **{"label": "pay", "group": "sex", **options})


def expanded(counts):
    return counts.loc[counts.index.repeat(counts["count"])].drop(columns="count")


def ends(estimate):
    return estimate.low, estimate.high


def text(audit):
    return " ".join(outcomes_export.to_text(audit).split())


@pytest.fixture
def staff():
    rng = np.random.default_rng(0)
    sex = rng.choice(["F", "M", "X"], 600, p=[0.3, 0.6, 0.1])
    grade = np.where(rng.random(600) < 0.3 + 0.4 * (sex == "M"), "senior", "junior")
    team, years = rng.choice(["red", "green", "blue"], 600), rng.gamma(4, 3, 600).round(2)
    pay = 30 + 20 * (grade == "senior") + years + 2 * (sex == "M") + rng.lognormal(1, 0.8, 600)
    return pd.DataFrame({"sex": sex, "grade": grade, "team": team, "years": years, "pay": pay})


def test_berkeley_gives_the_published_figures():
    audit = berkeley_audit(by_department=True)
    men, women = audit.groups
    assert (audit.reference, men.n, women.n, audit.reversal) == ("Men", 2691, 1835, True)
    assert (men.value, women.value) == pytest.approx((0.445, 0.304), abs=5e-4)
    assert round(women.ratio.value, 2) == 0.68
    assert [s.name for s in audit.strata if s.groups[1].gap.value > 0] == ["A", "B", "D", "F"]
    newcombe = confint_proportions_2indep(557, 1835, 1198, 2691, method="newcomb")
    assert ends(women.gap) == pytest.approx(newcombe)
    ratio = confint_proportions_2indep(557, 1835, 1198, 2691, method="score", compare="ratio")
    assert ends(women.ratio) == pytest.approx(ratio, abs=1e-3)
    for words in ("points the other way", "in 4 of the 6 strata", "can also hide a bias"):
        assert words in text(audit)
    assert not berkeley_audit(by_department=False).reversal


def test_berkeleys_adjusted_figures_are_mantel_and_haenszels():
    men, _ = audit_of(
        BERKELEY, **ADMISSION, weight="count", control="department", reference="women"
    ).groups
    oracle = StratifiedTable(list(BERKELEY["count"].to_numpy().reshape(6, 2, 2)))
    assert round(men.odds_ratio.value, 3) == 0.905
    assert ends(men.odds_ratio) == pytest.approx(oracle.oddsratio_pooled_confint())
    people = expanded(BERKELEY).eval("y = (decision == 'admitted') * 1").eval("man = sex == 'Men'")
    fit = smf.ols("y ~ man + department", people).fit(cov_type="HC2", use_t=True)
    assert men.adjusted.value == pytest.approx(fit.params["man[T.True]"])
    assert ends(men.adjusted) == pytest.approx(tuple(fit.conf_int().loc["man[T.True]"]), abs=1e-3)


def test_one_well_paid_man_does_not_hide_a_gap(root):
    pay = pd.read_csv(root / "tests/fixtures/tables/pay.csv")
    women, men = audit_of(pay, label="salary", reference="F").groups
    his, hers = (pay["salary"][pay["sex"] == sex] for sex in "MF")
    welch = stats.ttest_ind(his, hers, equal_var=False).confidence_interval()
    assert ends(men.gap) == pytest.approx(tuple(welch))
    assert [round(n) for n in (men.gap.value, *ends(men.gap))] == [15417, 4550, 26284]
    assert (women.median, men.median) == (hers.median(), his.median())
    alone = audit_of(pay.assign(site="HQ"), label="salary", reference="F", control=["site"])
    assert ends(alone.groups[1].adjusted) == pytest.approx(tuple(welch))


@pytest.mark.parametrize(
    ("control", "formula"),
    [
        (["grade"], "grade"),
        (["grade", "team"], "grade:team"),
        (["years", "grade"], "grade + bs(years, knots=knots, degree=1)"),
    ],
)
def test_the_adjusted_gap_is_statsmodels_fit_with_robust_errors(staff, control, formula):
    knots = np.quantile(staff["years"], [0.25, 0.5, 0.75], method="lower")
    audit = audit_of(staff, control=control)
    for group in audit.compared:
        pair = staff[staff["sex"].isin([group.name, "M"])].eval("member = (sex != 'M') * 1")
        fit = smf.ols(f"pay ~ member + {formula}", pair).fit(cov_type="HC2")
        reach = (group.adjusted.high - group.adjusted.value) / fit.bse["member"]
        assert group.adjusted.value == pytest.approx(fit.params["member"])
        assert stats.t.ppf(0.975, len(pair)) < reach < stats.t.ppf(0.975, group.n - 1)
    assert (len(knots), audit.reversal) == (3, False)


def test_each_stratum_has_welchs_interval(staff):
    audit = audit_of(staff, control=["grade", "team"])
    for stratum, (key, own) in zip(audit.strata, staff.groupby(["grade", "team"]), strict=True):
        hers, his = (own["pay"][own["sex"] == sex] for sex in "FM")
        welch = stats.ttest_ind(hers, his, equal_var=False).confidence_interval()
        assert all(value in stratum.name for value in key)
        assert ends(stratum.groups[0].gap) == pytest.approx(tuple(welch))


def test_matched_pairs_get_the_paired_interval():
    pay = np.random.default_rng(0).normal(size=(12, 2)) + np.arange(12)[:, None]
    jobs = np.repeat(list("abcdefghijkl"), 2)
    frame = pd.DataFrame({"sex": ["F", "M"] * 12, "job": jobs, "pay": pay.ravel()})
    paired = stats.ttest_rel(pay[:, 1], pay[:, 0]).confidence_interval()
    assert ends(audit_of(frame, control=["job"]).groups[1].adjusted) == pytest.approx(tuple(paired))


@pytest.mark.parametrize("is_rate", [True, False])
def test_adjusted_intervals_cover_the_true_gap_in_sparse_skewed_strata(is_rate):
    rng, covered = np.random.default_rng(0), []
    for _ in range(500):
        strata = rng.integers(6, size=300)
        member = rng.random(300) < 0.03 + 0.04 * strata
        found = rng.random(300) < 0.02 + 0.02 * strata
        values = found if is_rate else strata + rng.lognormal(0, 0.5, 300)
        gap = adjusted_gap(values, member, strata, np.ones(300, int), [])
        covered.append(gap.low <= 0 <= gap.high)
    assert np.mean(covered) >= 0.93


def test_a_curved_control_leaves_no_false_gap():
    rng = np.random.default_rng(0)
    sex = rng.choice(["F", "M"], 4000)
    age = np.where(sex == "F", rng.normal(45, 6, 4000), rng.uniform(20, 70, 4000))
    frame = pd.DataFrame({"sex": sex, "age": age, "pay": 60 - (age - 45) ** 2 / 20})
    (other,) = audit_of(frame, control=["age"]).compared
    assert abs(other.adjusted.value) < abs(other.gap.value) / 10


def test_whole_numbers_are_matched_as_codes_while_strata_stay_large(staff):
    staff["office"] = np.arange(600) % 15 + 1
    audit = audit_of(staff, control=["office"])
    assert [stratum.name for stratum in audit.strata[8:10]] == ["office 9", "office 10"]
    assert audit.continuous == ()
    assert audit_of(staff, control=["office", "team"]).continuous == ("office",)


@pytest.mark.parametrize(
    "question",
    [
        {"label": "grade", "positive": "senior", "control": ["team", "years"]},
        {"control": ["grade", "years"]},
        {"control": ["grade", "team"], "reference": "X"},
        {"group": "years"},
        {"group": "years", "cut": [8, 15], "control": ["sex"]},
    ],
)
def test_counts_give_what_their_rows_give(staff, question):
    counts = staff.assign(count=np.random.default_rng(1).integers(4, size=600))

    def result(frame, **more):
        written = outcomes_export.to_json(audit_of(frame, **question, **more))
        return json.loads(written, parse_float=lambda number: round(float(number), 7))["recorded"]

    assert result(counts, weight="count") == result(expanded(counts))


@pytest.mark.parametrize("name", ["count", "Freq", "Anzahl"])
def test_a_table_of_counts_is_noticed(name, staff):
    counts = BERKELEY.rename(columns={"count": name}).assign(rownames=range(1, 25))
    assert f"If “{name}” says how many people" in audit_of(counts, **ADMISSION).notes[0]
    assert audit_of(counts, **ADMISSION, weight=name).notes == ()
    assert audit_of(staff.assign(n=staff.index % 7 * 3)).notes == ()


def test_a_column_for_each_outcome_is_noticed():
    wide = BERKELEY.pivot(index=["department", "sex"], columns="decision", values="count")
    assert "a row of its own" in audit_of(wide.reset_index(), label="admitted").notes[0]


def test_a_cut_point_belongs_to_the_band_below():
    frame = pd.DataFrame({"age": [20, 25, 25.5, 45, 45, 46], "pay": range(6)})
    audit = audit_of(frame, group="age", cut=[45, 25, 90], reference=50)
    sizes = {group.name: group.n for group in audit.groups}
    assert sizes == {"up to 25": 2, "over 25 to 45": 3, "over 45 to 90": 1}
    assert audit.reference == "over 45 to 90"
    assert "No complete row is left for “over 90”." in audit.notes


def test_a_group_called_none_is_kept_and_others_can_be(staff):
    staff["sex"] = staff["sex"].map({"F": "None", "M": "EU", "X": "NA"})
    audit = audit_of(staff)
    assert [group.name for group in audit.groups] == ["EU", "None"]
    assert "That includes “NA”; keep any" in audit.notes[0]
    assert "“None” counts as a value" in audit.notes[1]
    audit = audit_of(staff, keep=["na"], missing=["none"])
    assert [group.name for group in audit.groups] == ["EU", "NA"]


def test_a_missing_control_costs_only_the_adjusted_gap(staff):
    whole = audit_of(staff[50:], control=["grade"]).groups[0]
    staff.loc[:49, "grade"] = "?"
    audit = audit_of(staff, control=["grade"])
    assert audit.groups[0].gap == audit_of(staff).groups[0].gap
    assert audit.groups[0].adjusted == whole.adjusted
    assert "missing in 50 of 600 rows" in audit.notes[0]


def test_a_control_that_gives_away_the_group_leaves_nothing_to_compare(staff):
    audit = audit_of(staff.assign(title=staff["sex"] + "s"), control=["title", "years"])
    assert (audit.groups[0].adjusted.value, audit.reversal) == (None, False)
    assert "Nobody in “F” can be compared" in text(audit)


def test_a_small_group_does_not_set_the_reversal():
    rows = [("M", "a", 10)] * 90 + [("M", "b", 50)] * 10 + [("X", "b", 45)] * 5
    frame = pd.DataFrame([*rows, *[("F", "a", 9)] * 40], columns=["sex", "team", "pay"])
    audit = audit_of(frame, control=["team"])
    assert (audit.groups[2].reversal, audit.reversal) == (True, False)
    assert "“X” (" not in " ".join(outcomes.raw_sentences(audit))


def test_yes_and_no_need_no_positive_value_and_several_may_count(staff):
    senior = (staff["grade"] == "senior").groupby(staff["sex"]).mean().tolist()
    for yes, no in (("Yes", "No"), (1, 0), (True, False)):
        frame = staff.assign(pay=staff["grade"].map({"senior": yes, "junior": no}))
        assert [group.value for group in audit_of(frame).groups] == senior
    audit = audit_of(staff, label="team", positive=["RED", "blue"], adverse=True)
    assert sum(group.measure.hits for group in audit.groups) == (staff["team"] != "green").sum()
    assert "higher is worse" in text(audit)


@pytest.mark.parametrize(
    ("change", "options", "error", "words"),
    [
        ({"w": 1.5}, {"weight": "w"}, TableError, "row 2: 1.5 is not a count"),
        ({"w": -1}, {"weight": "w"}, TableError, "not a count"),
        ({"w": 0}, {"weight": "w"}, DataError, "adds up to 0"),
        ({}, {"label": "team"}, UsageError, "which value"),
        ({}, {"control": ["sex"]}, UsageError, "cannot be controls"),
        ({"team": "?"}, {"control": ["team"]}, DataError, "choose other controls"),
        ({}, {"reference": "Y"}, UsageError, "no group “Y”"),
        ({}, {"cut": [3]}, TableError, "is not a number"),
        ({}, {"group": "years", "cut": [np.nan]}, UsageError, "must be numbers"),
    ],
)
def test_refusals(staff, change, options, error, words):
    with pytest.raises(error, match=words):
        audit_of(staff.assign(**change), **options)


@settings(max_examples=60)
@given(
    rows=st.integers(2, 80),
    cells=st.lists(st.sampled_from(["?", "0", "1", "-7.5", "1e300"]), min_size=1, max_size=4),
    control=st.lists(st.sampled_from(["team", "x", "n"]), max_size=3),
    options=st.sampled_from([{}, {"weight": "w"}, {"positive": "1"}, {"group": "n", "cut": [3]}]),
)
def test_any_small_table_is_reported_in_every_format_or_refused(rows, cells, control, options):
    rng = np.random.default_rng(rows)
    frame = pd.DataFrame(
        {
            "sex": rng.choice(["a", "b", "c"], rows, p=[0.6, 0.35, 0.05]),
            "pay": rng.choice(cells, rows),
            "team": rng.choice(["red", "blue", "?"], rows),
            "x": rng.normal(size=rows),
            "n": rng.integers(30, size=rows),
            "w": rng.integers(3, size=rows),
        }
    )
    try:
        audit = audit_of(frame, control=control, **options)
    except SlantwiseError:
        return
    assert json.loads(outcomes_export.to_json(audit))["recorded"]["groups"]
    for written in (text(audit), outcomes_export.to_csv(audit)):
        assert "nan" not in written.lower()
        assert "None" not in written
