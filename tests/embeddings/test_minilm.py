import numpy as np

from core.embeddings.minilm import MiniLMEncoder
from core.models import MINILM, ensure_model


def test_vectors_match_the_reference_whatever_the_batch():
    encoder = MiniLMEncoder(ensure_model(MINILM))
    vectors = encoder.mean_vectors(
        ["word " * 300, "girls write code", "a longer text than that one"]
    )
    unit = vectors[1] / np.linalg.norm(vectors[1])
    np.testing.assert_allclose(unit[:3], [-0.014651, -0.057094, 0.000366], atol=1e-5)
    np.testing.assert_allclose(encoder.mean_vectors(["girls write code"])[0], vectors[1], atol=1e-5)
