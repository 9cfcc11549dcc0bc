import numpy as np
import pytest

from core.embeddings import Corpus, embed_corpus
from core.skew import Settings, run_sweep
from core.skew.classifiers import CLASSIFIERS


@pytest.fixture(scope="session")
def data():
    return embed_corpus()


@pytest.fixture(scope="session")
def default(data):
    return run_sweep(data, Settings(classifiers=tuple(CLASSIFIERS)))


@pytest.fixture(scope="session")
def toy():
    """Forty matched pairs with no split, in 8 dimensions: gender, sentiment and noise."""
    female, positive = np.tile([True, False], 40), np.repeat([True, False], 40)
    vectors = np.random.default_rng(0).normal(0, 0.5, (80, 8)).astype(np.float32)
    vectors[:, :2] += np.column_stack([2 * female, positive])
    texts = tuple(f"{who} did thing {n}" for n in range(40) for who in ("She", "He"))
    return embed_corpus(Corpus("toy", texts, female, positive, vectors=vectors))


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SLANTWISE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
