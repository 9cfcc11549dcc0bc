"""Embeddings from OpenAI, or from any server that speaks its protocol."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np

from ..errors import ServiceError
from ..models import RefusedError, Service, default_url
from ..progress import Progress
from .embedder import Vectors, unit_rows

# OpenAI takes 2,048 inputs and 300,000 tokens a request, and the SDK enforces neither. A token is
# at least a byte. Smaller requests lose less when one fails, and let a local server that has no
# GPU answer within the time-out.
_MAX_TEXTS = 128
_MAX_BYTES = 300_000


@dataclass(frozen=True)
class OpenAI:
    """`base_url` and `api_key` default to OPENAI_BASE_URL and OPENAI_API_KEY."""

    model: str
    dimensions: int | None = None
    api_key: str | None = field(default=None, repr=False)
    base_url: str = field(default_factory=default_url, repr=False)
    timeout: float = 60.0
    retries: int = 3

    @property
    def name(self) -> str:
        return f"openai:{self.model}" + (f"@{self.dimensions}" if self.dimensions else "")

    @property
    def key(self) -> str:
        return f"{self._service.address} {self.name}"

    @property
    def recipient(self) -> str:
        return self._service.recipient

    @property
    def _service(self) -> Service:
        return Service(self.base_url, self.api_key, self.timeout, self.retries)

    def encode(self, texts: Sequence[str], progress: Progress) -> Iterator[Vectors]:
        """Servers do not say how many texts they take, so a refused batch is halved."""
        done, most = 0, _MAX_TEXTS

        def waiting(step: str) -> None:
            progress(step, done / len(texts))

        with self._service.client(self.model) as client:
            while batch := _fitting(texts[done : done + most]):
                request = partial(self._vectors, client, batch)
                try:
                    yield self._service.ask(request, waiting, expected="a vector for each text")
                except RefusedError:
                    if len(batch) == 1:
                        raise
                    most = len(batch) // 2
                else:
                    done += len(batch)

    def _vectors(self, client: Any, texts: list[str]) -> Vectors:
        asked = {"dimensions": self.dimensions} if self.dimensions else {}
        rows = client.embeddings.create(model=self.model, input=texts, **asked).data
        # Some servers leave out an index of 0, and some number no row at all.
        rows = sorted(rows, key=lambda row: row.index or 0)
        if [row.index or 0 for row in rows] not in (list(range(len(texts))), [0] * len(texts)):
            raise ValueError("The rows do not match the texts.")
        vectors = np.array([row.embedding for row in rows], np.float32)
        if vectors.ndim != 2 or not vectors.size or not np.isfinite(vectors).all():
            raise ValueError("The rows are not vectors.")
        if self.dimensions and vectors.shape[1] != self.dimensions:
            raise ServiceError(
                f"{self.recipient} sent {vectors.shape[1]} dimensions, not {self.dimensions}; "
                f"leave @{self.dimensions} out of the embedder's name."
            )
        return unit_rows(vectors)


def _fitting(texts: Sequence[str]) -> list[str]:
    """As many of the first texts as one request may hold, and at least one."""
    sizes = accumulate(len(text.encode()) for text in texts)
    return list(texts[: max(1, sum(size <= _MAX_BYTES for size in sizes))])
