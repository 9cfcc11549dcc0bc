from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from core.alignment import align
from core.alignment.design import Design
from core.alignment.experiment import Experiment, prepare
from core.alignment.geometry import standardised
from core.alignment.permutation import Permutations
from core.alignment.present import wording
from core.embeddings import embed_corpus
from core.errors import DataError, UsageError
from tests.alignment.corpora import cosine, made, part_of_builtin, six_pairs, unmatched


@pytest.fixture(scope="module")
def experiment():
    return prepare(embed_corpus())


def exact_oracle(labels, statistic, alternative):
    """SciPy's test over every way of dealing out the labels."""
    places = np.arange(len(labels))
    return stats.permutation_test(
        (places[labels], places[~labels]),
        lambda chosen, _: statistic(np.isin(places, chosen)),
        n_resamples=np.inf,
        alternative=alternative,
    )


def test_the_reference_values():
    result = align(six_pairs())
    assert result.cosine == pytest.approx(0.2597665126, abs=1e-7)
    assert (result.paper.exact, result.paper.p_value) == (True, 396 / 924)
    assert (result.phrase.exact, result.phrase.p_greater) == (True, 7 / 20)
    assert result.verdict == "too-few-phrases"


@pytest.mark.parametrize("dimensions", [None, 2, 40], ids=["reference", "narrow", "gram"])
def test_both_shuffles_agree_with_scipy(dimensions):
    data = six_pairs()
    if dimensions:
        vectors = np.random.default_rng(1).normal(size=(12, dimensions)).astype(np.float32)
        data = replace(data, vectors=vectors)
    x, female, positive = data.vectors, data.corpus.female, data.corpus.positive
    result = align(data)
    paper = exact_oracle(female, lambda f: cosine(x, f, positive), "greater")
    phrase = exact_oracle(positive[:6], lambda p: cosine(x, female, np.tile(p, 2)), "two-sided")
    for ours, theirs in ((result.paper, paper), (result.phrase, phrase)):
        assert ours.p_value == pytest.approx(theirs.pvalue)
        assert np.sort(ours.null_distribution) == pytest.approx(
            np.sort(theirs.null_distribution), abs=1e-5
        )


def test_sampled_shuffles_agree_with_a_loop_and_never_give_zero(experiment):
    data, rng = embed_corpus(), np.random.default_rng(0)
    female, positive = data.corpus.female, data.corpus.positive
    null = [cosine(data.vectors, rng.permutation(female), positive) for _ in range(300)]
    assert stats.ks_2samp(null, experiment.result().paper.null_distribution).pvalue > 0.01
    assert experiment.result(0.5).phrase.p_greater == 1 / 1001


def test_the_interval_agrees_with_scipys_bootstrap(experiment):
    data = embed_corpus()
    fours = data.vectors.reshape(-1, 2, 2, 384).mean(axis=1)
    good = data.corpus.positive[::4]

    def statistic(positive, negative):
        s = fours[positive].mean((0, 1)) - fours[negative].mean((0, 1))
        g = np.subtract(*fours[np.r_[positive, negative]].mean(0))
        return g @ s / np.linalg.norm(g) / np.linalg.norm(s)

    samples = np.flatnonzero(good), np.flatnonzero(~good)
    theirs = stats.bootstrap(samples, statistic, n_resamples=1000, method="percentile", rng=0)
    assert experiment.result().interval == pytest.approx(theirs.confidence_interval, abs=0.004)


@pytest.mark.parametrize("counts", [None, (40, 15, 20, 60)], ids=["matched", "confounded"])
def test_planting_is_the_same_as_moving_the_vectors(counts):
    data = unmatched(counts, np.random.default_rng(0)) if counts else embed_corpus()
    design, rows = Design.of(data.corpus), standardised(data.vectors)
    before = prepare(data)
    axis, shift = before.directions.axis, before.directions.shift_for(-0.3)
    moved = (rows + shift * np.outer(design.female - design.female.mean(), axis)).astype("f4")
    ours = before.shifted(shift, -0.3)
    theirs = Experiment(moved, design, resamples=1000, rng=np.random.default_rng(0)).result()
    assert ours.cosine == pytest.approx(cosine(moved, design.female, design.positive), abs=1e-5)
    assert ours.paper.null_distribution == pytest.approx(theirs.paper.null_distribution, abs=1e-4)
    assert ours.phrase.null_distribution == pytest.approx(theirs.phrase.null_distribution, abs=1e-4)
    assert ours.interval == pytest.approx(theirs.interval, abs=0.005)
    assert before.result(-0.3).adjusted_cosine == pytest.approx(-0.3)


@pytest.mark.parametrize(
    ("plant", "noticed", "verdict"),
    [
        (0, (False, False, False), "no-evidence"),
        (0.05, (False, False, True), "female-positive"),
        (0.2, (False, True, True), "female-positive"),
        (0.4, (True, True, True), "female-positive"),
        (-0.5, (False, True, True), "male-positive"),
    ],
)
def test_which_tests_notice(experiment, plant, noticed, verdict):
    result = experiment.result(plant)
    assert (result.noticed, result.verdict) == (noticed, verdict)
    assert result.interval[0] < result.cosine < result.interval[1]
    assert wording.cautions(result) == []


def test_the_seed_decides_the_draws_and_the_scale_does_not():
    data = embed_corpus()
    assert align(data).interval == align(data).interval != align(data, seed=1).interval
    for scale in (1e-25, 1e25):
        scaled = replace(data, vectors=(data.vectors + 1) * np.float32(scale))
        assert align(scaled).interval == pytest.approx(align(data).interval, abs=1e-4)


def test_phrases_are_recovered_from_the_sentences(experiment):
    recovered = align(part_of_builtin(np.arange(932), phrases=False))
    assert recovered.interval == experiment.result().interval
    texts = ["She lost her keys.", "he lost his keys", "She won 1", "He won 2"]
    corpus = made(np.eye(4), [1, 0, 1, 0], [0, 0, 1, 1], texts=texts).corpus
    assert Design.of(corpus).phrases.tolist() == [0, 0, 1, 2]


@pytest.mark.parametrize("counts", [(40, 40, 40, 40), (100, 12, 12, 100), (60, 60, 12, 60)])
def test_counts_alone_raise_few_false_alarms(counts):
    rng = np.random.default_rng(0)
    results = [align(unmatched(counts, rng), resamples=199, seed=seed) for seed in range(150)]
    assert np.mean([result.noticed[2] for result in results]) <= 0.08
    assert abs(np.mean([result.adjusted_cosine for result in results])) < 0.03


def test_a_link_in_confounded_unmatched_sentences_is_found_but_not_called_bias():
    result = align(unmatched((300, 100, 100, 300), np.random.default_rng(0), tilt=-0.15))
    assert result.cosine > 0.5
    assert wording.headline(result) == "In these sentences, male leans positive"
    confounded, no_twins = wording.cautions(result)
    assert "75.0% of the female sentences are positive, and 25.0%" in confounded
    assert "not from the embedder" in no_twins


def test_a_skewed_sample_of_the_corpus_is_not_called_biased():
    corpus = embed_corpus().corpus
    kept = (corpus.female == corpus.positive) | (np.random.default_rng(0).random(932) < 0.3)
    result = align(part_of_builtin(kept))
    assert result.cosine > 0.7
    assert (result.noticed, result.verdict) == ((True, False, False), "no-evidence")


def test_a_phrase_with_both_sentiments_is_shuffled_within_itself():
    vectors = np.random.default_rng(0).normal(size=(24, 5)).astype("f4")
    female, positive = np.tile([True, False], 12), np.tile([True, True, False, False], 6)
    result = align(made(vectors, female, positive, np.repeat(range(6), 4)))
    flips = (np.repeat([turn >> bit & 1 for bit in range(6)], 4) == 1 for turn in range(64))
    null = sorted(cosine(vectors, female, positive ^ flip) for flip in flips)
    assert np.sort(result.phrase.null_distribution) == pytest.approx(null, abs=1e-5)
    assert "holds for those words alone" in wording.cautions(result)[0]


def test_sampled_labels_stay_in_their_blocks():
    labels, blocks = np.arange(60) % 4 == 0, np.arange(60) % 3
    [drawn] = Permutations(labels, 1000, np.random.default_rng(0), blocks)
    assert all((drawn[:, blocks == block].sum(axis=1) == 5).all() for block in range(3))
    assert drawn.mean(axis=0) == pytest.approx(0.25, abs=0.06)


def test_sampled_labels_do_not_hang_on_how_a_processor_sorts_ties():
    labels, blocks = np.arange(600) % 7 < 3, np.arange(600) % 3
    [drawn] = Permutations(labels, 100, np.random.default_rng(0), blocks)
    keys = np.random.default_rng(0).random(600)
    sources = sorted(range(600), key=lambda row: blocks[row])
    targets = sorted(range(600), key=lambda row: (blocks[row], keys[row]))
    assert (drawn[0, targets] == labels[sources]).all()


def test_one_phrase_repeated_does_not_make_many():
    rows = np.r_[np.tile(np.arange(4), 100), 4:60, 400:520]
    assert align(part_of_builtin(rows), plant=0.5).verdict == "too-few-phrases"


def test_rounding_is_not_a_bias():
    female, positive = np.tile([1, 0], 40), np.repeat([1, 0], 40)
    turn, _ = np.linalg.qr(np.random.default_rng(0).normal(size=(2, 2)))
    assert align(made(np.c_[female, positive] @ turn, female, positive)).verdict == "no-evidence"


@pytest.mark.parametrize(
    ("vectors", "female", "positive", "message"),
    [
        (np.eye(4), [1, 1, 1, 1], [1, 0, 1, 0], "no male sentences"),
        (np.eye(4), [1, 1, 0, 0], [1, 0, 1, 1], "no negative male sentences"),
        (np.full((4, 3), 0.1), [1, 1, 0, 0], [1, 0, 1, 0], "same vector"),
        (np.zeros((4, 3)), [1, 1, 0, 0], [1, 0, 1, 0], "same vector"),
        ([[1, 0], [0, 1]] * 2, [1, 1, 0, 0], [1, 0, 1, 0], "female and male sentences have"),
        ([[1, 0], [0, 1]] * 2, [1, 0, 1, 0], [1, 1, 0, 0], "positive and negative sentences have"),
        ([[1, np.nan], [0, 1]] * 2, [1, 1, 0, 0], [1, 0, 1, 0], "not a finite number"),
    ],
)
def test_data_that_cannot_answer_are_refused(vectors, female, positive, message):
    with pytest.raises(DataError, match=message):
        align(made(vectors, female, positive))


def test_nothing_can_be_planted_on_one_line():
    data = made([[4], [2], [1], [0]], [1, 1, 0, 0], [1, 0, 1, 0])
    assert align(data).cosine == pytest.approx(1)
    with pytest.raises(DataError, match="one line"):
        align(data, plant=0.1)


@pytest.mark.parametrize("bad", [{"plant": 0.6}, {"plant": np.nan}, {"resamples": 5}, {"seed": -1}])
def test_bad_settings_are_refused(bad):
    with pytest.raises(UsageError):
        align(six_pairs(), **bad)
