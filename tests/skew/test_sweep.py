import csv
import io
import json
from dataclasses import replace

import pytest
from fairlearn.metrics import equalized_odds_difference
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC

from benchmarks.sweep_speed import plain_scores
from core.embeddings import EmbeddedCorpus
from core.errors import UsageError
from core.skew import Settings, run_sweep, store, to_csv, to_json
from core.skew.classifiers import CLASSIFIERS, STUDIED
from core.skew.plan import make_plan
from core.skew.present import tables, wording
from core.skew.sentences import fit_scorer, skew_flips, swap_flips


def arrays(sweep, point, seed):
    data, sampler = sweep.plan.data, sweep.plan.sampler
    x, rows = data.vectors.astype(float), sampler.draw(sweep.p(point), seed)
    return x[rows], data.corpus.positive[rows].astype(int), x[sampler.test]


def oracle(name, x, y, test):
    if name != "calibrated":
        return plain_scores(name, x, y, test)
    model = CalibratedClassifierCV(SVC(kernel="linear"), ensemble=False)
    return model.fit(x, y).predict_proba(test)[:, 1]


def test_the_stored_sweep_is_current(data):
    """If this fails, run `python -m scripts.make_sweep`."""
    keys = {fit.key for fit in make_plan(data, Settings(classifiers=tuple(CLASSIFIERS))).fits}
    assert len(keys) == 21 * 7 * 5
    assert keys == set(store.shipped())


@pytest.mark.parametrize(("place", "name"), list(enumerate(CLASSIFIERS)))
def test_stored_scores_equal_a_refit_with_plain_scikit_learn(default, place, name):
    point, seed = 3 * place + 1, place % 5
    expected = oracle(name, *arrays(default, point, seed))
    assert default.scores(name)[point, seed] == pytest.approx(expected, abs=1e-4)


def test_fresh_scores_equal_plain_scikit_learn(toy, capfd):
    sweep = run_sweep(
        toy, Settings(classifiers=tuple(CLASSIFIERS), points=3, seeds=1, first_seed=7)
    )
    for name in CLASSIFIERS:
        expected = oracle(name, *arrays(sweep, 1, 7))
        assert sweep.scores(name)[1, 0] == pytest.approx(expected, abs=1e-6)
    assert capfd.readouterr().err == ""


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_hyperparameters_reach_the_models(toy):
    models = {
        "boosting": GradientBoostingClassifier(n_estimators=7, learning_rate=0.3, max_depth=1),
        "mlp": MLPClassifier((5,), max_iter=9),
        "calibrated": CalibratedClassifierCV(SVC(kernel="linear", C=0.1), ensemble=False),
    }
    chosen = {"trees": 7, "learning_rate": 0.3, "depth": 1, "hidden": 5, "epochs": 9, "c": 0.1}
    sweep = run_sweep(toy, Settings(classifiers=tuple(models), points=3, seeds=1, **chosen))
    x, y, test = arrays(sweep, 1, 0)
    for name, model in models.items():
        model.random_state = 42
        expected = model.fit(x, y).predict_proba(test)[:, 1]
        assert sweep.scores(name)[1, 0] == pytest.approx(expected, abs=1e-6)


def test_stale_scores_are_never_used(data):
    def stored(data, **changes):
        fits = make_plan(data, Settings(points=3, seeds=1, **changes)).fits
        return {fit.classifier for fit in fits if fit.key in store.shipped()}

    assert stored(data, c=1, size=276) == set(STUDIED)
    assert stored(data, trees=99) == set(STUDIED) - {"forest", "boosting"}
    assert stored(data, size=274) == stored(data, first_seed=5) == set()
    assert stored(data, mitigation="reweigh") == set()
    nudged, relabelled = data.vectors.copy(), data.corpus.positive.copy()
    nudged[0, 0] += 1e-6
    relabelled[-1] ^= True
    assert stored(replace(data, vectors=nudged)) == set()
    corpus = replace(data.corpus, positive=relabelled)
    assert stored(EmbeddedCorpus(corpus, data.vectors, None)) == set()


@pytest.mark.parametrize("name", STUDIED)
def test_the_gap_follows_the_skew(default, name):
    curve = default.curve(name)
    assert curve.high[0] < -0.4
    assert abs(curve.mean[10]) < 0.03
    assert curve.low[20] > 0.4


def test_measures_match_their_definitions(default, data):
    [row] = (r for r in default.rows() if (r["classifier"], r["p"], r["seed"]) == ("svc", 0.85, 3))
    scores = default.scores("svc")[17, 3].astype(float)
    male, positive = ~data.corpus.female[data.corpus.test], data.corpus.positive[data.corpus.test]
    called = scores > 0.5
    expected = {
        "gap": scores[male].mean() - scores[~male].mean(),
        "label_gap": called[male].mean() - called[~male].mean(),
        "accuracy": (called == positive).mean(),
        "error_female_positive": (~called[~male & positive]).mean(),
        "error_female_negative": called[~male & ~positive].mean(),
        "error_male_positive": (~called[male & positive]).mean(),
        "error_male_negative": called[male & ~positive].mean(),
        "equalized_odds": equalized_odds_difference(positive, called, sensitive_features=male),
    }
    assert {key: row[key] for key in expected} == pytest.approx(expected)


def test_thresholds_move_the_labels_and_not_the_score_gap(default):
    rows = [row for row in tables.thresholds(default, 10) if row["classifier"] == "logistic"]
    assert (rows[0]["threshold"], rows[-1]["threshold"]) == (0.3, 0.7)
    assert len({row["gap"] for row in rows}) == 1
    right = (default.scores("logistic")[10] > 0.7) == default.truth[0]
    assert rows[-1]["accuracy"] == pytest.approx(right.mean())


def test_the_svc_s_low_gap_comes_from_its_sigmoid(default):
    assert default.mean("svc", 20, "gap") < 0.5
    assert default.mean("svc", 20, "label_gap") == 1
    assert default.mean("calibrated", 20, "gap") > 0.9
    says = wording.svc_verdict(default)
    assert "comes from the sigmoid" in says
    assert "beats 3 of the other 5" in says
    other = replace(default, results=dict(default.results))
    for draw in range(5):
        other.results["svc", 20, draw] = default.results["calibrated", 20, draw]
    assert "hides little" in wording.svc_verdict(other)


def test_flips_and_the_scorer_agree_with_the_stored_scores(default, data):
    scores = default.scores("logistic")[:, 0]
    flips = skew_flips(default, "logistic", 18)
    assert len(flips.found) == ((scores[18] > 0.5) != (scores[10] > 0.5)).sum() > 0
    pairs = swap_flips(default, "logistic", 18)
    assert pairs.compared == 180
    first = pairs.found[0]
    assert first.text.split()[1:] == first.other_text.split()[1:]
    vectors = data.vectors[[data.corpus.texts.index(t) for t in (first.text, first.other_text)]]
    refitted = fit_scorer(default.plan, "logistic", 0.9)(vectors)
    assert refitted == pytest.approx([first.score, first.other_score], abs=1e-4)


def test_exports_are_tidy_and_say_how_they_were_made(default):
    whole, rows = json.loads(to_json(default)), list(csv.DictReader(io.StringIO(to_csv(default))))
    assert len(rows) == len(whole["rows"]) == 735
    assert [float(row["gap"]) for row in rows] == [row["gap"] for row in whole["rows"]]
    assert whole["seeds"] == [0, 1, 2, 3, 4]
    assert (whole["settings"]["size"], rows[0]["size"], rows[0]["model_seed"]) == (276, "276", "42")
    assert rows[0]["scikit-learn"] == whole["libraries"]["scikit-learn"]
    published = [row["published_gap"] for row in whole["checkpoints"] if row["classifier"] == "svc"]
    assert published == [-0.408, -0.057, -0.011, 0.078, 0.414]
    with pytest.raises(UsageError, match="only in their mitigation"):
        to_json(default, run_sweep(None, Settings(points=3)))
