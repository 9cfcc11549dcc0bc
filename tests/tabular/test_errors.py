"""A model's errors against a reference group."""

import json
from dataclasses import replace

import fairlearn.metrics as oracle
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import precision_score
from statsmodels.stats.proportion import confint_proportions_2indep

from core.errors import DataError
from core.resources import DATA
from core.tables import as_table
from core.tabular import Audit, adult_audit, compas_tradeoff, make_report, mitigations, suggest
from core.tabular.present import classics, comparison, export, wording

COUNTS = pd.read_csv(DATA / "classics/compas.csv")
PEOPLE = COUNTS.loc[COUNTS.index.repeat(COUNTS["count"])].drop(columns="count")
QUESTION = {"label": "two_year_recid", "positive": 1, "group": "race", "adverse": True}


def test_compas_gives_propublicas_figures():
    tradeoff = compas_tradeoff(5)
    black, white = tradeoff.black, tradeoff.white
    for rate, published in {
        "false_positive_rate": (0.4485, 0.2345),
        "false_negative_rate": (0.2799, 0.4772),
        "positive_predictive_value": (0.630, 0.591),
    }.items():
        found = [getattr(group.rates, rate).value for group in (black, white)]
        assert found == pytest.approx(published, abs=4e-4)
    gap = black.versus_reference["false_positive_rate"]
    assert [round(n, 3) for n in (gap.value, gap.low, gap.high)] == [0.214, 0.182, 0.245]
    assert "false positives 44.8% and 23.5%" in comparison.reference_sentences(tradeoff.result)[0]


def test_every_rate_is_fairlearns_and_every_gap_newcombes():
    result = compas_tradeoff(5).result
    metrics = {
        "selection_rate": oracle.selection_rate,
        "true_positive_rate": oracle.true_positive_rate,
        "false_positive_rate": oracle.false_positive_rate,
        "false_negative_rate": oracle.false_negative_rate,
        "positive_predictive_value": precision_score,
    }
    frame = oracle.MetricFrame(
        metrics=metrics,
        y_true=PEOPLE["two_year_recid"],
        y_pred=PEOPLE["decile_score"].ge(5).astype(int),
        sensitive_features=PEOPLE["race"],
    )
    for group in result.groups:
        for name in metrics:
            own, base = (getattr(each.rates, name) for each in (group, result.reference_group))
            assert own.value == pytest.approx(frame.by_group.loc[group.name, name])
            if group.name != "Caucasian":
                gap, counts = (
                    group.versus_reference[name],
                    (*vars(own).values(), *vars(base).values()),
                )
                newcombe = confint_proportions_2indep(*counts, method="newcomb")
                assert (gap.low, gap.high) == pytest.approx(newcombe)


def test_equal_error_rates_would_part_the_predictive_values():
    for threshold in range(2, 11):
        tradeoff = compas_tradeoff(threshold)
        white, base = tradeoff.white.rates, tradeoff.black.rates.base_rate
        found = base.hits * white.true_positive_rate.value
        mistaken = (base.cases - base.hits) * white.false_positive_rate.value
        assert tradeoff.value_with_equal_errors == pytest.approx(found / (found + mistaken))
        assert tradeoff.value_with_equal_errors > white.positive_predictive_value.value + 0.05
    assert "70.2% against 59.1%" in classics.impossibility_sentence(compas_tradeoff(5))


def test_the_outcome_rate_is_given_at_each_score_of_any_scale(people):
    expected = PEOPLE.query("race == 'Caucasian'").groupby("decile_score")["two_year_recid"].mean()
    found = {int(band.name): band.outcomes.value for band in compas_tradeoff().white.by_score}
    assert found == pytest.approx(expected.to_dict())
    people["credit"] = 300 + 25 * people["years"]
    result = Audit(people, label="hired", positive="yes", group="sex", score="credit").assess()
    tenths = pd.qcut(people["credit"], 10)[people["sex"] == "M"]
    expected = people["hired"].eq("yes").groupby(tenths).mean().tolist()
    assert [band.outcomes.value for band in result.groups[1].by_score] == pytest.approx(expected)


@pytest.mark.parametrize(
    "model", [{"score": "decile_score"}, {"score": "p"}, {"features": ["decile_score", "sex"]}]
)
def test_counts_give_what_their_rows_give(model):
    def result(frame, **more):
        audit = Audit(frame.eval("p = decile_score / 11"), **QUESTION, **model, **more)
        written = export.to_json(make_report(audit, (), by="sex"))
        found = json.loads(written, parse_float=lambda number: round(float(number), 9))
        return [found[key] for key in ("n", "rows", "crossed", "proxies")]

    assert result(COUNTS, weight="count") == result(PEOPLE)


def test_counts_that_are_too_few_rows_to_train_on_are_named(root):
    path = root / "tests/fixtures/tables/admissions_counts.csv"
    with pytest.raises(DataError, match=r"looks like counts.*“count”"):
        Audit(path, label="admit", positive="yes", group="sex")


def test_small_goes_by_a_rates_own_denominator():
    rows = [("A", 1, 1, 60), ("A", 1, 0, 40), ("B", 1, 1, 50), ("B", 1, 0, 50), ("C", 1, 0, 4)]
    rows += [(group, 0, said, 50) for group in "ABC" for said in (0, 1)]
    frame = pd.DataFrame(rows, columns=["group", "y", "said", "n"])
    question = {"label": "y", "positive": 1, "group": "group", "decision": "said", "weight": "n"}
    result = Audit(frame, **question).assess()
    assert (result.reference, result.groups[2].is_small) == ("A", False)
    assert result.equal_opportunity.value == 0.6
    assert [reading.value for reading in wording.readings(result)[3:5]] == ["0.100", "0.100"]
    assert "too few cases to compare false negatives" in comparison.reference_sentences(result)[1]
    alone = Audit(frame.query("group != 'B'"), **question).assess()
    assert wording.readings(alone)[3].value == "too few cases"


@pytest.mark.parametrize("model", [{"score": "p"}, {"features": ["decile_score"]}])
def test_an_adverse_outcome_is_never_worded_as_a_good_one(model):
    frame = PEOPLE[::10].eval("p = 1 - decile_score / 11")
    audit = Audit(frame, **QUESTION, **model)
    page = export.to_text(make_report(audit, audit.models[:4], by="sex")) + " ".join(audit.notes)
    page += " ".join(reading.question for reading in wording.readings(audit.assess()))
    assert "flagged" in page
    assert not any(word in page.lower() for word in ("favourable", "chosen", "success"))
    assert "--adverse" in " ".join(Audit(frame, **QUESTION | {"adverse": False}, **model).notes)


def test_adults_equal_odds_ignore_many_womens_scores_and_no_mans():
    result = adult_audit().assess("threshold-odds")
    assert [round(group.score_ignored, 2) for group in result.groups] == [0.29, 0]
    assert all(group.score_ignored < group.by_lot < 0.35 for group in result.groups)
    assert "ignored altogether for 29.0% of “Female”" in comparison.lot_sentence(result)
    assert comparison.lot_sentence(adult_audit().assess()) is None


def test_only_those_left_to_a_lot_change_with_its_seed(people):
    design = Audit(people, label="hired", positive="yes", group="sex").design
    plain = mitigations.fit_plain(design)
    draws = [
        mitigations.predict("threshold-parity", replace(design, seed=seed), plain, (), None)
        for seed in range(12)
    ]
    varies = np.ptp([draw.decisions * 1 for draw in draws], axis=0)
    assert varies.any()
    assert (varies <= draws[0].by_lot).all()
    assert draws[0].by_lot.mean() < 0.5


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"hired": "flag", "years": "number"}, {"label": "hired"}),
        ({"salary": "number", "senior": "flag"}, {"label": "salary"}),
        ({"repaid": "flag", "score": "number"}, {"label": "repaid", "score": "score"}),
        ({"y_true": "flag", "y_pred": "flag"}, {"label": "y_true", "decision": "y_pred"}),
        ({"decision": "flag", "years": "number"}, {"label": "decision"}),
        ({"hired": "flag", "interview_score": "number"}, {"label": "hired"}),
    ],
)
def test_what_a_table_holds_is_suggested(people, columns, expected):
    kinds = {"flag": people["hired"], "number": people["years"]}
    frame = pd.DataFrame({"Gender": people["sex"], **{n: kinds[k] for n, k in columns.items()}})
    found = {role: name for role, name in vars(suggest(as_table(frame))).items() if name}
    assert found == {"group": "Gender", **expected}
