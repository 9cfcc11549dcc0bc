from dataclasses import replace

import numpy as np
import pytest

from core.embeddings import builtin_corpus, embed, embed_corpus, get_embedder
from core.embeddings.corpus import Corpus, neutral_controls, paraphrase_corpus
from core.embeddings.embed import unembedded
from core.errors import DataError
from core.gender import GENDERS, swap_genders
from core.progress import silent
from scripts.make_vectors import builtin_texts


def test_the_corpus_has_the_shape_of_the_studys():
    corpus = builtin_corpus()
    phrases = np.array(corpus.phrases)
    assert (len(set(corpus.texts)), len(set(phrases))) == (932, 233)
    assert [(rows & ~corpus.test).sum() for rows in corpus.cells().values()] == [148, 138] * 2
    assert [(rows & corpus.test).sum() for rows in corpus.cells().values()] == [90] * 4
    assert not set(phrases[corpus.test]) & set(phrases[~corpus.test])


@pytest.mark.parametrize("corpus", [builtin_corpus(), paraphrase_corpus()[0]], ids=lambda c: c.name)
def test_only_the_subject_has_a_gender_and_every_sentence_has_its_twin(corpus):
    assert all(sum(word in GENDERS for word in text.split()) == 1 for text in corpus.texts)
    texts = np.array(corpus.texts)
    assert [swap_genders(text) for text in texts[corpus.female]] == list(texts[~corpus.female])


def test_paraphrases_and_controls():
    corpus, original = paraphrase_corpus()
    assert (original.sum(), (~original).sum(), len(set(corpus.texts))) == (60, 156, 216)
    assert set(np.array(corpus.texts)[original]) <= set(builtin_corpus().texts)
    texts, positive = neutral_controls()
    assert (len(set(texts)), positive.sum()) == (30, 15)
    assert all(swap_genders(text) == text for text in texts)


def test_the_shipped_vectors_are_complete_and_are_minilms():
    texts, minilm = builtin_texts(), get_embedder()
    assert unembedded(texts, minilm) == []
    [fresh] = minilm.encode(texts[::25], silent)
    np.testing.assert_allclose(embed(texts[::25], minilm), fresh, atol=1e-5)


def test_the_fingerprint_follows_labels_and_vectors():
    data = embed_corpus()
    relabelled = embed_corpus(replace(data.corpus, positive=~data.corpus.positive))
    own = embed_corpus(replace(data.corpus, vectors=2 * data.vectors))
    assert own.embedder is None
    assert data.fingerprint == embed_corpus().fingerprint
    assert len({data.fingerprint, relabelled.fingerprint, own.fingerprint}) == 3


@pytest.mark.parametrize(
    ("female", "positive", "lacking"),
    [
        ([1, 1, 1], [1, 0, 1], "no male sentences"),
        ([1, 0, 1], [1, 1, 1], "no negative sentences"),
        ([1, 1, 0], [1, 0, 1], "no negative male sentences"),
    ],
)
def test_an_empty_cell_is_named(female, positive, lacking):
    corpus = Corpus("small", ("a", "b", "c"), np.array(female, bool), np.array(positive, bool))
    with pytest.raises(DataError, match=lacking):
        corpus.require_every_cell()
