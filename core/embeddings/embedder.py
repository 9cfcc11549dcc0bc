"""What every embedder offers."""

from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ..progress import Progress

Vectors = NDArray[np.float32]


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """What `get_embedder` takes, and exports record."""

    @property
    def key(self) -> str:
        """The same for two embedders only if they give the same vectors. It holds no secret."""

    @property
    def recipient(self) -> str | None:
        """The host that texts are sent to, or None if they stay on this machine."""

    def encode(self, texts: Sequence[str], progress: Progress) -> Iterator[Vectors]:
        """A row for each text, in order, a batch at a time.

        `progress` is for loading a model, or waiting for a server.
        A row of zeros means that the model knows no word of the text.
        """


def unit_rows(vectors: Vectors) -> Vectors:
    """Each row scaled to length 1. A row of zeros stays as it is."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return (vectors / np.where(lengths > 0, lengths, 1)).astype(np.float32)
