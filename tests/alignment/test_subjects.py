from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from scipy import stats

from benchmarks.alignment_placebos import CLEAR_BIAS, rates, simulated
from core.alignment import align, check_subjects, power_curve, prepare
from core.alignment.present import figures, wording
from core.alignment.present.view import Slider, frames, result_at
from core.embeddings import embed_corpus
from tests.alignment.corpora import cosine, made, unmatched


def quirks_alone(leans, names=None):
    """Phrases add no error at all. The first half of the subjects are female."""
    phrase, subject = np.divmod(np.arange(30 * len(leans)), len(leans))
    female, positive = subject < len(leans) / 2, phrase % 2
    vectors = np.c_[100 * female, positive + leans[subject]]
    names = names or [f"Name{number}" for number in range(len(leans))]
    return made(vectors, female, positive, phrase, subjects=tuple(names[s] for s in subject))


@pytest.mark.parametrize("pairs", ["", "fixed", "random"])
def test_quirks_are_not_blamed_on_gender_and_a_clear_bias_is_found(pairs):
    make = partial(simulated, women=6, men=6, pairs=pairs)
    blamed, by_phrases_alone = rates(make, 100)
    assert blamed <= 0.08 < by_phrases_alone
    assert rates(partial(make, bias=CLEAR_BIAS), 30)[0] >= 0.9


def test_with_no_error_from_phrases_the_interval_is_students():
    leans = np.random.default_rng(0).normal(size=12)
    result = align(quirks_alone(leans), resamples=5000)
    theirs = stats.ttest_ind(leans[:6], leans[6:]).confidence_interval()
    assert 100 * np.array(result.interval) == pytest.approx(theirs, abs=0.04 * np.ptp(theirs))
    assert np.ptp(result.interval_for_these_words) < 1e-5


def test_counterparts_are_compared_as_pairs():
    rng = np.random.default_rng(0)
    leans = np.tile(rng.normal(scale=5, size=6), 2) + rng.normal(size=12)
    names = ["she", "aunt", "girl", "wife", "queen", "my niece"]
    names += ["he", "uncle", "boy", "husband", "king", "my nephew"]
    result = align(quirks_alone(leans, names), resamples=5000)
    theirs = stats.ttest_rel(leans[:6], leans[6:]).confidence_interval()
    assert 100 * np.array(result.interval) == pytest.approx(theirs, abs=0.04 * np.ptp(theirs))


def test_subjects_that_occur_once_are_not_counted_twice():
    result = align(simulated(np.random.default_rng(0), 40, 40, pairs="fixed"))
    assert result.scope == "gender"
    assert np.ptp(result.interval) < 1.1 * np.ptp(result.interval_for_these_words)


def test_planting_is_the_same_as_moving_the_vectors():
    data = simulated(np.random.default_rng(0), 6, 6)
    experiment = prepare(data)
    axis = experiment.directions.axis
    moved = replace(data, vectors=(data.vectors + 0.1 * np.outer(data.corpus.female, axis)))
    theirs = align(moved)
    assert experiment.result(theirs.cosine).interval == pytest.approx(theirs.interval, abs=0.005)


@pytest.mark.parametrize(
    ("subjects", "scope", "headline"),
    [(4, "these-words", "For these words only,"), (5, "gender", "Bias found:")],
)
def test_only_enough_subjects_speak_for_a_gender(subjects, scope, headline):
    result = align(simulated(np.random.default_rng(0), subjects, 9, bias=6))
    assert (result.scope, wording.headline(result)) == (scope, f"{headline} female leans positive")
    assert ("“Name0”" in wording.verdict(result)) == (scope == "these-words")


def test_one_subject_in_most_rows_is_not_many_and_unknown_ones_are_none():
    leans = np.random.default_rng(0).normal(size=24)
    assert (
        align(quirks_alone(leans, ["Ann"] * 7 + list("abcdefghijklmnopq"))).scope == "these-words"
    )
    unknown = align(quirks_alone(leans, [""] * 24))
    assert unknown.scope == "these-sentences"
    assert "subject column" in wording.cautions(unknown)[0]


def test_leans_add_up_to_the_cosine_and_a_placebo_is_the_test_within_one_gender():
    data = embed_corpus()
    found = check_subjects(data)
    leans = {subject.name: subject.lean for subject in found.subjects}
    gap = (leans["girls"] + leans["women"] - leans["boys"] - leans["men"]) / 2
    assert gap == pytest.approx(align(data).cosine, abs=1e-6)
    hers, his = found.placebos
    assert (hers.first, hers.second, his.gender) == (("girls",), ("women",), "male")
    rows, girls = data.corpus.female, np.char.startswith(data.corpus.texts, "girls")
    expected = cosine(data.vectors[rows], girls[rows], data.corpus.positive[rows])
    assert hers.cosine == pytest.approx(expected, abs=1e-5)


def test_no_placebo_compares_different_sentences():
    rng = np.random.default_rng(0)
    assert check_subjects(unmatched((20, 20, 20, 20), rng)).subjects == ()
    found = check_subjects(simulated(rng, 4, 4, pairs="fixed"))
    assert (len(found.subjects), found.placebos) == (8, ())


def test_names_stay_text_in_the_figures():
    data = quirks_alone(np.arange(4.0), ["<b>", "<i>", "<u>", "<s>"])
    found = check_subjects(data)
    for figure in (figures.leans_figure(found), figures.placebo_figure(found, align(data))):
        assert not any("<" in text for trace in figure.data for text in trace.hovertext)


def test_the_power_curve_allows_for_subjects():
    curve = power_curve(simulated(np.random.default_rng(0), 6, 6), corpora=100, resamples=199)
    assert 0.01 <= curve.at(0)[2] <= 0.12


def test_the_slider_starts_at_a_cosine_beyond_its_usual_range():
    experiment = prepare(simulated(np.random.default_rng(0), 5, 5, bias=12), resamples=100)
    low, high, start = Slider.of(experiment)
    assert (low, high) == (-0.5, start)
    assert start > 0.5
    assert result_at(experiment, start).altered_from is None
    assert result_at(experiment, 0).adjusted_cosine == pytest.approx(0, abs=1e-6)
    assert ["altered" in frame["verdict"] for _, frame in frames(experiment)].count(False) == 1
