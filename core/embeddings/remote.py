"""Embeddings from OpenAI, or from any server that speaks its protocol."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from ..errors import ServiceError, UsageError
from ..progress import Progress
from .embedder import Vectors, unit_rows

OPENAI_URL = "https://api.openai.com/v1"

# The service takes 2,048 inputs and 300,000 tokens a request, and the SDK enforces neither. A
# token is at least a byte. Smaller requests lose less when one fails.
_MAX_TEXTS = 512
_MAX_BYTES = 300_000

_REFUSALS = {
    400: "refused the request; check the model's settings, and that no text passes 8,192 tokens",
    401: "did not accept the API key; check it and try again",
    403: "does not let this API key use the model",
    404: "does not know the model; check its name and the server's address",
    429: "says that the rate limit or the quota is used up; wait, or check the account's billing",
}


@dataclass(frozen=True)
class OpenAI:
    """`base_url` and `api_key` default to OPENAI_BASE_URL and OPENAI_API_KEY."""

    model: str
    dimensions: int | None = None
    api_key: str | None = field(default=None, repr=False)
    base_url: str = field(
        default_factory=lambda: os.environ.get("OPENAI_BASE_URL") or OPENAI_URL, repr=False
    )
    timeout: float = 60.0
    retries: int = 3

    @property
    def name(self) -> str:
        return f"openai:{self.model}" + (f"@{self.dimensions}" if self.dimensions else "")

    @property
    def key(self) -> str:
        address = urlsplit(self.base_url)
        return f"{address.netloc.rpartition('@')[2]}{address.path.rstrip('/')} {self.name}"

    @property
    def recipient(self) -> str:
        return urlsplit(self.base_url).hostname or "the server in OPENAI_BASE_URL"

    def encode(self, texts: Sequence[str], progress: Progress) -> Iterator[Vectors]:
        secret = self._secret()
        import openai

        with openai.OpenAI(
            api_key=secret, base_url=self.base_url, timeout=self.timeout, max_retries=self.retries
        ) as client:
            for batch in _requests(texts):
                yield self._ask(client, batch)

    def _secret(self) -> str:
        secret = (self.api_key or os.environ.get("OPENAI_API_KEY", "")).strip()
        if not secret and self.base_url.rstrip("/") == OPENAI_URL:
            raise UsageError(f"{self.model} needs an API key; set OPENAI_API_KEY.")
        if not (secret.isascii() and secret.isprintable()):
            raise UsageError("The API key has a character that no key has; copy it again.")
        return secret or "none"  # The SDK insists on one; a local server may not.

    def _ask(self, client: Any, texts: list[str]) -> Vectors:
        import openai

        asked = {"dimensions": self.dimensions} if self.dimensions else {}
        try:
            reply = client.embeddings.create(model=self.model, input=texts, **asked)
            rows = {row.index: row.embedding for row in reply.data}
            vectors = np.array([rows[index] for index in range(len(texts))], np.float32)
            if vectors.ndim == 2 and vectors.size and np.isfinite(vectors).all():
                return unit_rows(vectors)
            cause = "sent something other than a vector for each text"
        except openai.APIStatusError as error:
            cause = _REFUSALS.get(error.status_code, f"failed with status {error.status_code}")
        except openai.APITimeoutError:
            cause = f"did not answer within {self.timeout:g} seconds; try again"
        except openai.APIConnectionError:
            cause = "could not be reached; check the connection"
        except (openai.OpenAIError, AttributeError, KeyError, TypeError, ValueError):
            cause = "sent something other than a vector for each text"
        # Raised outside the handlers, because the service's own message can quote the key.
        raise ServiceError(f"{self.recipient} {cause}.")


def _requests(texts: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        length = len(text.encode())
        if batch and (len(batch) == _MAX_TEXTS or size + length > _MAX_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(text)
        size += length
    if batch:
        yield batch
