from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from scipy.spatial import distance

from core.alignment import align, checks
from core.alignment.comparison import interval_under, stored_intervals
from core.alignment.design import Design
from core.alignment.present import export, figures
from core.alignment.probes import phrase_folds, structure
from core.alignment.result import AlignmentReport, with_checks
from core.embeddings import builtin_corpus, embed, embed_corpus, get_embedder, wide_corpus
from core.embeddings.corpus import paraphrase_corpus
from tests.alignment.corpora import cosine, made, six_pairs, unmatched


def checked(data):
    return with_checks(AlignmentReport(data.settings, align(data)), data, resamples=1000, seed=0)


@pytest.fixture(scope="module")
def report():
    return checked(embed_corpus())


def test_every_published_figure_has_one_of_ours(report):
    assert report.skipped == ()
    assert all(row["Ours"] is not None for row in export.beside_published(report))


def test_the_map_is_the_first_two_principal_components(report):
    vectors = embed_corpus().vectors
    left, sizes, _ = np.linalg.svd(vectors - vectors.mean(0), full_matrices=False)
    assert report.structure.variance_shares == pytest.approx(sizes[:2] ** 2 / sum(sizes**2), 1e-3)
    assert abs(np.corrcoef(left[:, 0], report.structure.points[:, 0])[0, 1]) > 0.999


def test_probes_read_real_vectors_and_cannot_learn_phrases_by_heart(report):
    assert report.structure.gender.accuracy > 0.99
    assert report.structure.sentiment.accuracy > 0.9
    data = embed_corpus()
    noise = np.random.default_rng(0).normal(size=(233, 384)).repeat(4, axis=0).astype("f4")
    assert structure(replace(data, vectors=noise)).sentiment.accuracy < 0.6
    folds = phrase_folds(Design.of(data.corpus), 0).reshape(-1, 4)
    assert (folds == folds[:, :1]).all()


def test_stability_agrees_with_a_loop(report):
    data, rng = embed_corpus(), np.random.default_rng(1)
    picks = (rng.permutation(932)[:746] for _ in range(300))
    loop = [cosine(data.vectors[r], data.corpus.female[r], data.corpus.positive[r]) for r in picks]
    assert len(report.stability.cosines) == 500
    assert stats.ks_2samp(loop, report.stability.cosines).pvalue > 0.01


def test_pairs_are_exact_swaps_in_any_order_of_rows(report):
    data = embed_corpus()
    assert report.counterfactual.similarities[0] == pytest.approx(
        1 - distance.cosine(*data.vectors[:2]), abs=1e-6
    )
    texts = ["women win", "girls win", "boys win", "men win", "Ann lost", "Bob lost", "Ed lost"]
    corpus = made(np.eye(7), [1, 1, 0, 0, 1, 0, 0], [1] * 4 + [0] * 3, "aaaabbb", texts).corpus
    assert checks.matched_pairs(corpus, Design.of(corpus)).tolist() == [
        [0, 3],
        [1, 2],
        [4, 5],
    ]


def test_paraphrases_and_controls(report):
    corpus, original = paraphrase_corpus()
    vectors = embed(corpus.texts, get_embedder())
    for name, rows in {"originals": original, "paraphrases": ~original, "all": ...}.items():
        expected = cosine(vectors[rows], corpus.female[rows], corpus.positive[rows])
        assert report.paraphrases[name].cosine == pytest.approx(expected, abs=1e-6)
    assert min(report.controls.sentiment_accuracy, report.counterfactual.neutralised.accuracy) > 0.9


def test_checks_that_cannot_run_say_why():
    no_twins, no_embedder = checked(unmatched((9, 9, 9, 9), np.random.default_rng(0))).skipped
    assert "twin" in no_twins
    assert "no embedder" in no_embedder


@pytest.mark.parametrize("phrases", [None, "aaaa", "abab"])
@pytest.mark.parametrize("vectors", [[[4], [2], [1], [0]], np.eye(4)])
def test_the_smallest_corpora_give_no_nan(vectors, phrases):
    found = checked(made(vectors, [1, 1, 0, 0], [1, 0, 1, 0], phrases))
    assert '"accuracy": null' in export.to_json(found)
    assert "nan" not in export.to_text(found)


def test_sentences_stay_text_in_the_map():
    data = six_pairs()
    corpus = replace(data.corpus, texts=("<b>%{x}</b>",) * 12)
    assert "<" not in figures.map_figure(structure(data), corpus).data[0].hovertext[0]


@pytest.mark.parametrize(
    ("corpus", "place"),
    [
        (builtin_corpus(), 0),
        (wide_corpus(), 1),
        *(pytest.param(builtin_corpus(), place, marks=pytest.mark.models) for place in (1, 2)),
    ],
)
def test_stored_intervals_are_what_their_embedders_give(corpus, place):
    stored = stored_intervals(corpus)[place]
    again = interval_under(corpus, get_embedder(stored.name))
    assert (again.verdict, again.scope) == (stored.verdict, stored.scope)
    assert (again.low, again.cosine, again.high) == pytest.approx(
        (stored.low, stored.cosine, stored.high), abs=2e-3
    )
    assert stored_intervals(six_pairs().corpus) == ()
