"""Requests to OpenAI, or to any server that speaks its protocol: retries, waits and errors."""

import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Thread
from typing import Any, TypeVar
from urllib.parse import urlsplit

from ..errors import ServiceError, UsageError

T = TypeVar("T")

OPENAI_URL = "https://api.openai.com/v1"

Waiting = Callable[[str], None]
"""Called on the caller's thread, about once a second, with what it is waiting for. If it raises,
as a page does when it is stopped, the request is abandoned."""

_TICK = 1.0
_LONGEST_PAUSE = 60.0
_NO_CREDIT = "says that the account has no credit; check its billing"
_TOO_LARGE = "refused the request as too large; shorten the longest texts"
_REFUSED = "refused the request; check the model's settings, and that no text is too long for it"
_CAUSES = {
    401: "did not accept the API key; check it and try again",
    403: "does not let this API key use the model",
    404: "does not know the model; check its name and the server's address",
    429: "says that the rate limit is reached; wait, and try again",
    501: "does not offer this kind of request; check the model and how the server was started",
}
_MALFORMED = (AttributeError, LookupError, TypeError, ValueError)


class RefusedError(ServiceError):
    """The server objected to what was in the request, and may take a smaller one."""


def default_url() -> str:
    return os.environ.get("OPENAI_BASE_URL") or OPENAI_URL


@dataclass(frozen=True)
class Service:
    """`base_url` and `api_key` default to OPENAI_BASE_URL and OPENAI_API_KEY."""

    base_url: str = field(default_factory=default_url, repr=False)
    api_key: str | None = field(default=None, repr=False)
    timeout: float = 60.0
    retries: int = 3

    @property
    def recipient(self) -> str:
        return urlsplit(self.base_url).hostname or "the server in OPENAI_BASE_URL"

    @property
    def address(self) -> str:
        """The URL without any password in it, for a cache's key."""
        parts = urlsplit(self.base_url)
        return parts.netloc.rpartition("@")[2] + parts.path.rstrip("/")

    @contextmanager
    def client(self, model: str) -> Iterator[Any]:
        """The SDK's client. Make each of its requests through `ask`, which does the retrying."""
        secret = (self.api_key or os.environ.get("OPENAI_API_KEY", "")).strip()
        if not secret and self.base_url.rstrip("/") == OPENAI_URL:
            raise UsageError(f"{model} needs an API key; set OPENAI_API_KEY.")
        if not (secret.isascii() and secret.isprintable()):
            raise UsageError("The API key has a character that no key has; copy it again.")
        import openai

        # The SDK insists on a key; a local server may not.
        with openai.OpenAI(
            api_key=secret or "none", base_url=self.base_url, timeout=self.timeout, max_retries=0
        ) as client:
            yield client

    def ask(self, request: Callable[[], T], waiting: Waiting, *, expected: str) -> T:
        """The result of `request`, which calls the client once and reads the reply.

        If it cannot read the reply, the error says that the server did not send what was
        `expected`. A rate limit, a server's error and a lost connection are retried. A time-out
        is not, since the server may still do the work and charge for it.
        """
        import openai

        for attempt in range(self.retries + 1):
            kind, pause = ServiceError, None
            backoff = 0.5 * 2**attempt
            try:
                return self._watched(request, waiting)
            except openai.APIStatusError as error:
                status = error.status_code
                cause = _CAUSES.get(status, f"failed with status {status}")
                if status == 402 or "insufficient_quota" in (error.code, error.type):
                    cause = _NO_CREDIT
                elif status == 413 or "too large" in error.message:
                    # llama.cpp says so with status 500, and OpenAI with 429.
                    kind, cause = RefusedError, _TOO_LARGE
                elif status in (400, 422):
                    kind, cause = RefusedError, _REFUSED
                elif status in (408, 409, 429) or (status >= 500 and status != 501):
                    pause = _retry_after(error.response.headers) or backoff
            except openai.APITimeoutError:
                cause = f"did not answer within {self.timeout:g} seconds; try again"
            except openai.APIConnectionError:
                cause, pause = "could not be reached; check the connection", backoff
            except (openai.OpenAIError, *_MALFORMED):
                cause = f"sent something other than {expected}; check that its address is the API's"
            if pause is None or pause > _LONGEST_PAUSE or attempt == self.retries:
                break
            self._pause(pause, waiting)
        # Raised outside the handlers, because the service's own message can quote the key.
        raise kind(f"{self.recipient} {cause}.")

    def _watched(self, request: Callable[[], T], waiting: Waiting) -> T:
        reply: Future[T] = Future()

        def send() -> None:
            try:
                reply.set_result(request())
            except BaseException as error:
                reply.set_exception(error)

        # Not an executor's thread, which Python would wait for at exit.
        Thread(target=send, daemon=True).start()
        start = time.monotonic()
        while not wait([reply], _TICK).done:
            waiting(f"Waiting for {self.recipient} ({time.monotonic() - start:.0f} s)")
        return reply.result()

    def _pause(self, seconds: float, waiting: Waiting) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            waiting(f"Trying {self.recipient} again in {max(left, 1):.0f} s")
            time.sleep(min(left, _TICK))


def _retry_after(headers: Any) -> float | None:
    """The pause that the server asks for, in seconds."""
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        if (value := headers.get(name, "")).replace(".", "", 1).isdecimal():
            return float(value) / per_second
    return None
