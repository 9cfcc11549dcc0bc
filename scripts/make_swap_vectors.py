"""Stores MiniLM's vectors for the swap test's built-in pairs, at half precision.

python -m scripts.make_swap_vectors
"""

import numpy as np

from core.embeddings import embed, get_embedder
from core.swap import builtin_pairs
from core.swap.models import SHIPPED

if __name__ == "__main__":
    texts = builtin_pairs().texts
    vectors = embed(texts, get_embedder()).astype(np.float16)
    np.savez_compressed(SHIPPED, format=1, texts=texts, vectors=vectors)
