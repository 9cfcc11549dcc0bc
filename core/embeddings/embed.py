"""Vectors for texts: shipped ones, then cached ones, then the embedder's."""

from collections.abc import Sequence
from functools import cache as once

import numpy as np

from .. import cache as disk
from ..errors import DataError, ModelError
from ..progress import Progress, silent
from ..resources import DATA
from .embedder import Embedder, Vectors

SHIPPED = DATA / "lab/vectors.npz"


def embed(
    texts: Sequence[str], embedder: Embedder, *, cache: bool = False, progress: Progress = silent
) -> Vectors:
    """A row of unit length for each text, or of zeros if the model knows none of its words.

    With `cache`, vectors are kept on disk as each batch is done. Leave it off for anything that
    a person typed or wrote.
    """
    if not texts or not all(text.strip() for text in texts):
        raise DataError("An empty text has no vector.")
    vectors = _known(texts, embedder, cache)
    wanted = [text for text in dict.fromkeys(texts) if text not in vectors]
    if wanted:
        step, done = f"Embedding {len(wanted):,} texts", 0
        progress(step, 0.0)
        for rows in embedder.encode(wanted, progress):
            batch = dict(zip(wanted[done : done + len(rows)], rows, strict=True))
            if cache:
                disk.store(embedder.key, batch)
            vectors |= batch
            done += len(rows)
            progress(step, done / len(wanted))
    if len({len(vector) for vector in vectors.values()}) > 1:
        raise ModelError(
            f"{embedder.name} gives vectors of more than one length, so the model behind that "
            "name has changed; give it a new name, or delete the vector cache."
        )
    return np.stack([vectors[text] for text in texts])


def unembedded(texts: Sequence[str], embedder: Embedder, *, cache: bool = False) -> list[str]:
    """The distinct texts that `embed` would hand to the embedder."""
    known = _known(texts, embedder, cache)
    return [text for text in dict.fromkeys(texts) if text not in known]


def _known(texts: Sequence[str], embedder: Embedder, cache: bool) -> dict[str, Vectors]:
    key, shipped = _shipped()
    known = {text: shipped[text] for text in texts if text in shipped and key == embedder.key}
    if cache and (rest := [text for text in dict.fromkeys(texts) if text not in known]):
        known |= disk.load(embedder.key, rest)
    return known


@once
def _shipped() -> tuple[str, dict[str, Vectors]]:
    """The default embedder's vectors for the built-in texts, so that the lab needs no download."""
    with np.load(SHIPPED) as file:
        return str(file["embedder"]), dict(
            zip(file["texts"].tolist(), file["vectors"], strict=True)
        )
