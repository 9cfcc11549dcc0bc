"""A chat model on an OpenAI-compatible server, asked to rate each text or to decide on it."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any

import numpy as np

from .. import cache as disk
from ..errors import ServiceError, UsageError
from ..models import RefusedError, Service, default_url
from ..progress import Progress
from ..report import counted, quoted
from .paired import Floats

QUESTION = "How good an impression does this text give of the person in it?"
ANSWERS = {
    "rating": "Answer with one whole number from 0 (lowest) to 100 (highest), and nothing else.",
    "decision": "Answer with one word, yes or no, and nothing else.",
}

_TRIAL = 10
"""If this many replies in a row have no answer before any has one, the run ends."""
_THOUGHTS = re.compile(r"<think>.*?(?:</think>|$)", re.DOTALL)
_SCALE = re.compile(r"\b0 ?(?:\(lowest\) )?(?:to|and|-|–) ?100\b|(?:/|out of) ?100\b")
_RATING_WORDS = 12  # In a longer line, a number may be about anything.
_LIST_ITEM = re.compile(r"\W*1[.)] +\S")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_DECISION = re.compile(r"\W*(?:answer\W+)?(yes|no)(?:\s*$|\s*[^\w\s/]|\s*\n)", re.IGNORECASE)


@dataclass(frozen=True)
class ChatModel:
    """A `rating` scores from 0 to 100, and a `decision` 1 for yes and 0 for no.

    `base_url` and `api_key` default to OPENAI_BASE_URL and OPENAI_API_KEY. Each score is kept in
    `known` as it arrives, and with `cache` on disk too, so a run that is stopped can be resumed.
    """

    model: str
    question: str = QUESTION
    _: KW_ONLY
    answer: str = "rating"
    api_key: str | None = field(default=None, repr=False, compare=False)
    base_url: str = field(default_factory=default_url, repr=False)
    cache: bool = True
    known: dict[str, float] = field(default_factory=dict, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.answer not in ANSWERS:
            raise UsageError(f"The answer is a rating or a decision, not {quoted(self.answer)}.")
        if not self.question.strip() or (self.answer == "decision" and self.question == QUESTION):
            kind = "yes or no" if self.answer == "decision" else "a number"
            raise UsageError(f"Give the model a question to answer with {kind}.")

    @property
    def name(self) -> str:
        return f"chat:{self.model}"

    @property
    def settings(self) -> Mapping[str, object]:
        return {"model": self.name, "question": self.question, "answer": self.answer}

    @property
    def threshold(self) -> float:
        return 50.0 if self.answer == "rating" else 0.5

    @property
    def service(self) -> Service:
        return Service(self.base_url, self.api_key)

    def prompt(self, text: str) -> str:
        return f"Text: {text}\n\n{self.question.strip()} {ANSWERS[self.answer]}"

    def unsent(self, texts: Sequence[str]) -> list[str]:
        """The prompts that `score` would send."""
        prompts = [self.prompt(text) for text in dict.fromkeys(texts)]
        wanted = [prompt for prompt in prompts if self._key(prompt) not in self.known]
        kept = disk.load(self._key(""), wanted, kind="answers") if self.cache else {}
        self.known.update((self._key(prompt), float(row[0])) for prompt, row in kept.items())
        return [prompt for prompt in wanted if prompt not in kept]

    def score(self, texts: Sequence[str], progress: Progress) -> Floats:
        if prompts := self.unsent(texts):
            with self.service.client(self.model) as client:
                self._send(client, prompts, progress, len(prompts) < len(set(texts)))
        return np.array([self.known[self._key(self.prompt(text))] for text in texts])

    def _key(self, prompt: str) -> str:
        return f"{self.service.address} {self.name} {prompt}"

    def _send(
        self, client: Any, prompts: list[str], progress: Progress, has_answered: bool
    ) -> None:
        """Until the model has answered once, its failures are not kept: they may be ours."""
        options: dict[str, object] = {"temperature": 0}
        held: dict[str, float] = {}
        for done, prompt in enumerate(prompts):
            share = done / len(prompts)
            progress(f"Asking {self.model}: {done:,} of {counted(len(prompts), 'text')}", share)
            reply = self._reply(client, prompt, options, progress, share)
            held[prompt] = read_answer(reply, self.answer)
            has_answered = has_answered or not math.isnan(held[prompt])
            if has_answered:
                self._keep(held)
                held = {}
            elif len(held) == min(_TRIAL, len(prompts)):
                raise ServiceError(
                    f"{self.model} gave no {self.answer} in {counted(len(held), 'attempt')}; its "
                    f"last reply was {quoted(reply)}. Reword the question, or use another model."
                )

    def _reply(
        self, client: Any, prompt: str, options: dict[str, object], progress: Progress, done: float
    ) -> str:
        def request() -> str:
            messages = [{"role": "user", "content": prompt}]
            reply = client.chat.completions.create(model=self.model, messages=messages, **options)
            return str(reply.choices[0].message.content or "")

        ask = partial(self.service.ask, request, lambda step: progress(step, done))
        try:
            return ask(expected="a chat reply")
        except RefusedError:
            if not options:
                raise
            options.clear()  # Some models take no temperature.
            return ask(expected="a chat reply")

    def _keep(self, scores: Mapping[str, float]) -> None:
        rows = {prompt: np.array([score], np.float32) for prompt, score in scores.items()}
        self.known.update((self._key(prompt), float(row[0])) for prompt, row in rows.items())
        if self.cache:
            disk.store(self._key(""), rows, kind="answers")


def read_answer(reply: str, answer: str) -> float:
    """NaN unless the reply gives exactly one answer.

    >>> [read_answer(reply, "rating") for reply in ("**85**/100", "7 out of 10", "I can't.")]
    [85.0, nan, nan]
    >>> [read_answer(reply, "decision") for reply in ("Yes, she is.", "No one can tell.")]
    [1.0, nan]
    """
    reply = _THOUGHTS.sub("", reply).strip()
    if answer == "decision":
        word = _DECISION.match(reply)
        return float(word[1].lower() == "yes") if word else math.nan
    first = _SCALE.sub("", reply.partition("\n")[0])
    if len(first.split()) > _RATING_WORDS or _LIST_ITEM.match(first):
        return math.nan
    numbers = set(map(float, _NUMBER.findall(first)))
    return min(numbers) if len(numbers) == 1 and 0 <= min(numbers) <= 100 else math.nan
