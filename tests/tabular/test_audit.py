import json

import fairlearn.metrics as oracle
import numpy as np
import pandas as pd
import pytest
from fairlearn.preprocessing import CorrelationRemover
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from core.errors import DataError, SlantwiseError, UsageError
from core.tables import read_table
from core.tabular import Audit, mitigations, result
from core.tabular.mitigations import QUICK
from core.tabular.present import export, wording

pytestmark = pytest.mark.filterwarnings(
    "error::RuntimeWarning", "error::UserWarning", "ignore::DeprecationWarning:fairlearn"
)


def audit_of(frame, **options):
    table = read_table(frame.to_csv(index=False).encode(), "people.csv", max_rows=10_000)
    return Audit(table, **{"label": "hired", "positive": "yes", "group": "sex", **options})


def noted(audit, *words):
    return any(all(word in note for word in words) for note in audit.notes)


def test_given_scores_are_measured_on_every_row_as_fairlearn_does(people):
    people["p"] = 1 / (1 + np.exp(5 - people["years"] / 2))
    result = audit_of(people, group="team", score="p").assess(threshold=0.4)
    rows = (people["hired"].eq("yes").astype(int), people["p"].ge(0.4).astype(int))
    for ours, metric in {
        result.demographic_parity: oracle.demographic_parity_difference,
        result.parity_ratio: oracle.demographic_parity_ratio,
        result.equal_opportunity: oracle.equal_opportunity_difference,
        result.equalized_odds: oracle.equalized_odds_difference,
    }.items():
        assert ours.value == pytest.approx(metric(*rows, sensitive_features=people["team"]))
    assert result.score_gap.value == pytest.approx(np.ptp(people.groupby("team")["p"].mean()))
    assert result.auc == pytest.approx(roc_auc_score(rows[0], people["p"]))
    assert sum(group.rows for group in result.groups) == 600


@pytest.mark.parametrize("model", ["drop", "keep", "shift", "reweighing", "correlation"])
def test_each_model_equals_one_built_by_hand_from_training_rows(people, model):
    people.loc[::9, "years"] = np.nan
    audit = audit_of(people)
    train, test = audit.design.train.rows, audit.design.test.rows
    assert sorted([*train, *test]) == list(range(600))
    years, hired = people["years"], people["hired"].eq("yes")
    inputs = pd.DataFrame({"years": years.fillna(years[train].median()), "gone": years.isna()})
    inputs = (inputs - inputs.loc[train].mean()) / inputs.loc[train].std(ddof=0)
    inputs = inputs.join(pd.get_dummies(people[["team", "sex"] if model == "keep" else ["team"]]))
    inputs, weights = inputs.astype(float), None
    if model == "shift":
        inputs["years"] -= people["sex"].map(inputs["years"][train].groupby(people["sex"]).mean())
    if model == "reweighing":
        shares = [
            people.loc[train].groupby(by)["team"].transform("size")
            for by in ("sex", "hired", ["sex", "hired"])
        ]
        weights = shares[0] * shares[1] / shares[2] / len(train)
    if model == "correlation":
        both = np.column_stack([people["sex"].eq("M"), inputs])
        remover = CorrelationRemover(sensitive_feature_ids=[0]).fit(both[train])
        inputs = pd.DataFrame(remover.transform(both))
    fitted = LogisticRegression().fit(inputs.loc[train], hired[train], weights)
    scores = pd.Series(fitted.predict_proba(inputs.loc[test])[:, 1], test)
    expected = scores.groupby(people["sex"]).mean().tolist()
    assert [g.score.value for g in audit.assess(model).groups] == pytest.approx(expected, abs=1e-4)


def test_test_rows_teach_the_encoding_nothing(people):
    before = audit_of(people).design
    people.loc[before.test.rows, ["years", "team"]] = [1e6, "unseen"]
    after = audit_of(people).design
    assert (before.train.inputs != after.train.inputs).nnz == 0


def test_a_seed_repeats_every_model_and_progress_is_reported(people):
    steps = []
    first, again = audit_of(people), audit_of(people)
    found = first.compare(first.models, progress=lambda step, done: steps.append(step))
    assert found == again.compare(again.models)
    assert found[0] != audit_of(people, seed=1).assess()
    assert "ExponentiatedGradient: training model 2" in steps


def test_spellings_merge_and_missing_groups_are_counted(people):
    people["hired"] = people["hired"].map({"yes": ">50K", "no": "<=50K"})
    people.loc[::2, "hired"] = " " + people["hired"] + "."
    people.loc[:9, "sex"] = ["?", "", None, "NaN", "NA"] * 2
    audit = audit_of(people, positive=">50K.")
    assert audit.sample.missing == {"hired": 0, "sex": 10}
    (note,) = audit.notes
    assert note.startswith("“sex” is missing in 10 of 600 rows, which are left out.")
    assert [group.name for group in audit.assess().groups] == ["F", "M"]
    assert audit.sample.outcomes.sum() == people["hired"][10:].str.contains(">").sum()


def test_useless_and_leaking_columns_are_named(people):
    rng = np.random.default_rng(1)
    frame = people.assign(
        serial=rng.permutation(600) + 5000,
        email=[f"p{n}@example.org" for n in range(600)],
        site="HQ",
        blank="?",
        town=[f"t{n}" for n in rng.integers(150, size=600)],
        pay=rng.choice(100_000, 600, replace=False),
        badge=np.where(people["hired"] == "yes", rng.normal(size=600), np.nan),
        offer=people["hired"].map({"yes": "sent", "no": "held"}),
    )
    audit = audit_of(frame)
    assert audit.settings["features"] == ["years", "team", "town", "pay", "badge", "offer"]
    for name, word in {
        **dict.fromkeys(["serial", "email"], "identifier"),
        **dict.fromkeys(["badge", "offer"], "leaks"),
        "site": "one value",
        "blank": "empty",
        "town": "most common",
    }.items():
        assert noted(audit, name, word)
    assert len(audit.notes) == 7
    asked = audit_of(frame, features=["Serial"])
    assert asked.settings["features"] == ["serial"]
    assert noted(asked, "identifier")


def test_dates_are_numbers_unless_they_are_ambiguous(people):
    start = pd.Timestamp("2000-01-01") - pd.to_timedelta((people["years"] * 365).round(), "D")
    expected = audit_of(people, features=["years"]).assess().auc
    dated = people.assign(start=start)
    question = {"label": "hired", "positive": "yes", "group": "sex", "features": ["start"]}
    for audit in (audit_of(dated, **question), Audit(dated, **question)):
        assert audit.assess().auc == pytest.approx(expected, abs=1e-3)
    for form in ("%d.%m.%Y", "%m/%d/%y 09:30", "%B %d, %Y", "%d-%b-%Y"):
        audit = audit_of(people.assign(start=start.dt.strftime(form)), **question)
        assert audit.assess().auc == pytest.approx(expected, abs=1e-3)
    unclear = audit_of(people.assign(start=start.dt.strftime("01/%m/%Y")))
    assert noted(unclear, "start", "the day or the month first")


def test_numbers_are_banded_and_many_words_are_pooled(people):
    people["age"] = np.arange(600) % 40 + 20
    people["land"] = [f"land {min(n % 40, 29)}" for n in range(600)]
    people["code"] = np.arange(600) % 2 + 0.0
    names = {g: audit_of(people, group=g).sample.groups.names for g in ("age", "land", "code")}
    assert names["age"] == ("20 to 29", "30 to 39", "40 to 49", "50 to 59")
    assert (len(names["land"]), names["land"][-1]) == (20, "(11 other values)")
    assert names["code"] == ("0", "1")


def test_a_group_of_one_sinks_only_what_it_must(people):
    people.loc[0, ["sex", "hired"]] = ["X", "no"]
    audit = audit_of(people)
    results = audit.compare(audit.models)
    assert noted(audit, "“X”", "gaps omit")
    assert [r.name for r in results if r.groups] == ["drop", "keep", "shift", "correlation"]
    assert all("“X” has no training row with the outcome" in r.note for r in results if r.note)
    assert results[0].equalized_odds.value > 0
    assert results[0].groups[2].rates.selection_rate.value is None


def test_a_rate_with_no_cases_is_undefined(people):
    people.loc[people["sex"] == "F", "hired"] = "no"
    people["said"] = people["hired"].eq("yes").astype(int)
    result = audit_of(people, decision="said").assess()
    assert result.accuracy.value == 1
    assert result.equalized_odds.value is result.score_gap.value is result.threshold is None
    assert "No favourable outcome was seen for “F”" in wording.readings(result)[3].says


def test_scores_on_another_scale_get_a_threshold_on_it(people):
    audit = audit_of(people.assign(risk=-people["years"]), score="risk")
    result = audit.assess()
    assert sum(group.rates.selection_rate.hits for group in result.groups) == 300
    assert result.groups[0].calibration.error is None
    assert noted(audit, "outside 0 to 1")
    assert noted(audit, "go with the other outcome")


def test_subgroups_are_marked_small_and_missing_cells_counted(people):
    people.loc[:19, "team"] = ["gold", "?"] * 10
    result = audit_of(people, score="years").assess(by="team")
    assert [g.name for g in result.groups if g.is_small] == ["F, gold", "M, gold"]
    assert sum(group.rows for group in result.groups) == 590
    assert "missing in 10" in result.note


def test_proxies_are_ranked(people):
    proxies = audit_of(people.assign(title=people["sex"].map({"F": "Ms", "M": "Mr"}))).proxies()
    assert list(proxies.features) == ["title", "years", "team"]
    assert proxies.together == proxies.features["title"] == 1


def test_correlation_remover_says_when_it_learns_from_a_sample(people, monkeypatch):
    whole = audit_of(people).assess("correlation")
    monkeypatch.setattr(mitigations, "DENSE_CELLS", 600)
    part = audit_of(people).assess("correlation")
    assert whole.note is None
    assert "sample of 100 training rows" in part.note
    assert part.auc == pytest.approx(whole.auc, abs=0.1)


@pytest.mark.parametrize(
    ("change", "options", "error", "words"),
    [
        ({"hired": "no"}, {}, DataError, "only one outcome"),
        ({"hired": "yes"}, {}, DataError, "only one outcome"),
        ({"sex": "F"}, {}, DataError, "two or more groups"),
        ({"sex": "?"}, {}, DataError, "“sex” is empty"),
        ({"sex": [f"p{n}" for n in range(600)]}, {}, DataError, "sorts people"),
        ({"years": 1, "team": "a"}, {}, DataError, "no feature"),
        ({}, {"group": "Hired"}, UsageError, "different columns"),
        ({}, {"features": ["sex"]}, UsageError, "cannot be features"),
        ({}, {"shift": ["team"]}, UsageError, "is a number"),
        ({}, {"decision": "team"}, UsageError, "which value"),
        ({}, {"score": "years", "features": ["team"]}, UsageError, "needs none"),
        ({}, {"seed": -1}, UsageError, "seed"),
    ],
)
def test_refusals(people, change, options, error, words):
    with pytest.raises(error, match=words):
        audit_of(people.assign(**change), **options)


@settings(max_examples=30)
@given(
    rows=st.integers(2, 60),
    rare=st.sampled_from([0.03, 0.5]),
    cells=st.lists(st.sampled_from(["?", "0", "1", "-7.5", "1e300"]), min_size=2, max_size=4),
    options=st.sampled_from([{}, {"seed": 1}, {"score": "x"}, {"decision": "x"}]),
)
def test_any_small_table_is_reported_in_every_format_or_refused(rows, rare, cells, options):
    rng = np.random.default_rng(rows)
    frame = pd.DataFrame(
        {
            "sex": rng.choice(["a", "b", "c"], rows, p=[0.95 - rare, rare, 0.05]),
            "hired": np.where(rng.random(rows) < rare, "yes", "no"),
            "x": rng.choice(cells, rows),
            "team": rng.choice(["red", "blue", "?"], rows),
        }
    )
    try:
        audit = audit_of(frame, **options)
        made = result.make_report(audit, QUICK if audit.design else (), by="team")
    except SlantwiseError:
        return
    assert json.loads(export.to_json(made))["rows"][0]["accuracy"] is not None
    for text in (export.to_text(made), export.to_csv(made)):
        assert "nan" not in text.lower()
        assert "-0.000 " not in text


def test_a_small_group_does_not_set_the_headline():
    chosen = [1] * 10 + [0] * 30 + [1] * 20 + [0] * 20 + [1, 1]
    frame = pd.DataFrame({"sex": list("F" * 40 + "M" * 40 + "XX"), "hired": ["yes", "no"] * 41})
    result = audit_of(frame.assign(d=chosen), decision="d").assess()
    parity = wording.readings(result)[1]
    assert (parity.estimate.value, result.demographic_parity.value) == (0.25, 0.75)
    assert "50.0% for “M” (20 of 40), against 25.0%" in parity.says
    assert "With the small figures it is 0.750" in parity.says


def test_lists_of_codes_and_a_models_own_scores_are_named_among_features(root, people):
    survey = pd.read_csv(root / "tests/fixtures/tables/multi_select.csv")
    audit = audit_of(survey)
    assert noted(audit, "“roles”", "lists of codes")
    assert not audit.design.features[0].is_number
    assert noted(audit_of(people.rename(columns={"years": "score"})), "“score”", "--score")
