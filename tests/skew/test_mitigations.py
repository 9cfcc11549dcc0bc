from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from core.embeddings import Corpus, EmbeddedCorpus
from core.errors import DataError
from core.skew import Settings, run_sweep
from core.skew.classifiers import CLASSIFIERS
from core.skew.counterfactuals import missing_counterfactuals
from core.skew.plan import make_plan
from core.skew.present import wording
from core.skew.probe import probe_gender
from core.skew.sampling import make_sampler

FIXES = ["reweigh", "augment", "project"]


def fixed(data, mitigation, classifiers=("logistic",)):
    settings = Settings(classifiers=classifiers, points=11, seeds=1, mitigation=mitigation)
    return run_sweep(data, settings)


@pytest.mark.parametrize("mitigation", FIXES)
def test_each_mitigation_closes_most_of_the_gap_at_p_09(data, mitigation):
    before, after = (fixed(data, m, ("logistic", "svc")) for m in ("none", mitigation))
    for name in ("logistic", "svc"):
        old, new = before.means(name, 9), after.means(name, 9)
        assert abs(new["gap"]) < old["gap"] / 2
        assert abs(new["label_gap"]) < old["label_gap"] / 2
        assert new["accuracy"] > old["accuracy"] + 0.1


@pytest.mark.parametrize("mitigation", FIXES)
def test_every_classifier_takes_every_mitigation(toy, mitigation):
    settings = Settings(classifiers=tuple(CLASSIFIERS), points=5, seeds=1, trees=5, epochs=20)
    plain, sweep = (run_sweep(toy, replace(settings, mitigation=m)) for m in ("none", mitigation))
    for name in CLASSIFIERS:
        assert np.isfinite(sweep.scores(name)[3]).all()
        assert not np.allclose(sweep.scores(name)[3], plain.scores(name)[3])


def test_reweighing_equals_scikit_learn_with_weights_worked_by_hand(data):
    sweep = fixed(data, "reweigh")
    rows, corpus, x = sweep.plan.sampler.draw(0.9, 0), data.corpus, data.vectors.astype(float)
    weights = np.where(corpus.female[rows] == corpus.positive[rows], 69 / 14, 69 / 124)
    model = LogisticRegression().fit(x[rows], corpus.positive[rows], sample_weight=weights)
    expected = model.predict_proba(x[corpus.test])[:, 1]
    assert sweep.scores("logistic")[9, 0] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("mitigation", ["reweigh", "project"])
def test_an_empty_cell_is_undefined_and_says_so(data, mitigation):
    sweep = fixed(data, mitigation)
    assert [row["p"] for row in sweep.rows() if row["gap"] is None] == [0, 1]
    assert sweep.is_complete
    assert sweep.notes[0].endswith("at p = 0, 1.")
    assert "undefined" in wording.headline(sweep, "logistic", 10, "gap")


def test_the_direction_is_learnt_on_the_drawn_rows_alone(data):
    settings = Settings(mitigation="project")
    plan = make_plan(data, settings)
    scrambled = np.random.default_rng(0).normal(size=data.vectors.shape).astype(np.float32)
    drawn = plan.sampler.draw(0.9, 0)
    scrambled[drawn] = data.vectors[drawn]
    ours = plan.training_set(0.9, 0)
    theirs = make_plan(replace(data, vectors=scrambled), settings).training_set(0.9, 0)
    assert np.array_equal(ours.direction, theirs.direction)
    assert ours.view(data.vectors) @ ours.direction == pytest.approx(0, abs=1e-6)


def test_the_probe_finds_gender_only_where_some_is_left(data, toy):
    hidden = probe_gender(make_plan(data, Settings(mitigation="project")), 0.9)
    assert hidden.before > 0.95
    assert 0.6 < hidden.after < hidden.after_nonlinear
    # The toy's gender lies along one direction, so there projection does remove it.
    plan = make_plan(toy, Settings(mitigation="project"))
    removed = probe_gender(plan, 0.5)
    assert removed.before > 0.9
    assert removed.after < 0.7
    assert probe_gender(plan, 1) is None


def test_swapped_copies_are_each_row_s_twin_with_its_label(data):
    plan = make_plan(data, Settings(mitigation="augment"))
    drawn, training = plan.sampler.draw(1, 0), plan.training_set(1, 0)
    assert np.array_equal(training.x[276:], data.vectors[drawn ^ 1])  # Twins are neighbours.
    assert np.array_equal(training.y[276:], training.y[:276])


def test_missing_twins_are_embedded_unless_they_are_test_sentences(data, toy):
    texts = [f"{'She' if row % 2 == 0 else 'He'} did {row}" for row in range(80)]
    texts[1], texts[2], texts[39] = "It rained", "She won", "He won"
    test = np.arange(80) % 40 >= 36
    corpus = Corpus("unmatched", tuple(texts), toy.corpus.female, toy.corpus.positive, test)
    unmatched = EmbeddedCorpus(corpus, toy.vectors, data.embedder)
    counterfactuals = missing_counterfactuals(unmatched, make_sampler(corpus))
    assert (counterfactuals[0], counterfactuals[3], len(counterfactuals)) == (
        "He did 0",
        "She did 3",
        70,
    )
    with pytest.raises(DataError, match="Swapped copies are undefined"):
        make_plan(replace(unmatched, embedder=None), Settings(mitigation="augment"))
