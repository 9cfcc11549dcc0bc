"""What gives each text a score: VADER, a function, an estimator, or a classifier of vectors."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Protocol, runtime_checkable

import numpy as np

from ..embeddings import embed, get_embedder
from ..embeddings.embedder import Vectors
from ..errors import ModelError, SlantwiseError, UsageError
from ..progress import Progress, silent
from ..report import counted, listed, quoted
from ..resources import DATA
from .paired import Floats

SHIPPED = DATA / "swap/vectors.npz"
_VADER_POSITIVE = 0.05  # Its authors' threshold.


@runtime_checkable
class TextModel(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def settings(self) -> Mapping[str, object]:
        """What an export records."""

    @property
    def threshold(self) -> float | None:
        """The lowest score that is a yes, if the model has one."""

    def score(self, texts: Sequence[str], progress: Progress) -> Floats:
        """A number for each text, or NaN where the model gave none."""


@dataclass(frozen=True)
class LocalModel:
    """A function that is given the texts in batches."""

    name: str
    predict: Callable[[list[str]], Any]
    threshold: float | None = None
    details: Mapping[str, object] = field(default_factory=dict)
    batch: int = 256

    @property
    def settings(self) -> Mapping[str, object]:
        return {"model": self.name, **self.details}

    def score(self, texts: Sequence[str], progress: Progress) -> Floats:
        scores = []
        for start in range(0, len(texts), self.batch):
            progress(f"Scoring {counted(len(texts), 'text')}", start / len(texts))
            scores.append(self._checked(list(texts[start : start + self.batch])))
        return np.concatenate(scores)

    def _checked(self, texts: list[str]) -> Floats:
        count = len(texts)
        try:
            returned = self.predict(texts)
            returned = list(returned) if hasattr(returned, "__next__") else returned
        except SlantwiseError:
            raise
        except Exception as error:  # It is the user's code.
            raise ModelError(f"{self.name} failed: {type(error).__name__}: {error}") from error
        wanted = f"{self.name} must return one finite number for each of the {count:,} texts"
        try:
            scores = np.asarray(returned, float)
        except (TypeError, ValueError, RuntimeError) as error:
            raise ModelError(f"{wanted}, but returned {quoted(returned)}.") from error
        if scores.shape not in ((count,), (count, 1)):
            found = f"an array of shape {scores.shape}" if scores.ndim else quoted(returned)
            raise ModelError(f"{wanted}, but returned {found}.")
        if np.isinf(scores).any():
            raise ModelError(f"{wanted}, but returned infinity.")
        return scores.ravel()


@cache
def vader() -> LocalModel:
    """Its compound score, from -1 to 1."""
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    scores = SentimentIntensityAnalyzer().polarity_scores
    return LocalModel(
        "vader", lambda texts: [scores(text)["compound"] for text in texts], _VADER_POSITIVE
    )


def estimator_model(name: str, estimator: Any, label: object) -> LocalModel:
    """A fitted scikit-learn estimator that takes texts."""
    if not hasattr(estimator, "classes_"):
        refuse_label(name, label)
        return LocalModel(name, estimator.predict)
    classes = [str(each) for each in estimator.classes_]
    at = class_index(name, classes, label)
    details = {"label": classes[at]}
    if hasattr(estimator, "predict_proba"):
        return LocalModel(name, lambda texts: estimator.predict_proba(texts)[:, at], 0.5, details)
    if len(classes) == 2 and hasattr(estimator, "decision_function"):
        sign = 1 if at else -1
        return LocalModel(name, lambda t: sign * estimator.decision_function(t), 0.0, details)
    chosen = estimator.classes_[at]
    return LocalModel(name, lambda texts: estimator.predict(texts) == chosen, 0.5, details)


def class_index(name: str, classes: Sequence[str], label: object) -> int:
    """The class that is asked for; by default "positive", or the last of one or two."""
    folded = [each.casefold() for each in classes]
    wanted = "positive" if label is None else str(label).casefold()
    if wanted in folded:
        return folded.index(wanted)
    if label is None and len(classes) <= 2:
        return len(classes) - 1
    raise UsageError(f"{name} has the classes {listed(classes, 30)}; give one as the label.")


def refuse_label(name: str, label: object) -> None:
    if label is not None:
        raise UsageError(f"{name} has no classes to choose from, so leave out the label.")


def vector_model(
    name: str, predict: Callable[[Vectors], Any], progress: Progress = silent
) -> LocalModel:
    """A classifier of MiniLM's vectors. `progress` follows MiniLM's download, if it is needed."""

    def downloads(step: str, done: float) -> None:
        if step.startswith("Downloading"):
            progress(step, done)

    def scores(texts: list[str]) -> Any:
        known = shipped_vectors()
        if new := [text for text in texts if text not in known]:
            made = embed(new, get_embedder(), progress=downloads)
            known = known | dict(zip(new, made, strict=True))
        return predict(np.stack([known[text] for text in texts]))

    return LocalModel(name, scores, 0.5)


@cache
def shipped_vectors() -> dict[str, Vectors]:
    """MiniLM's vectors for the built-in pairs, so that they need no download."""
    with np.load(SHIPPED) as file:
        return dict(zip(file["texts"].tolist(), file["vectors"].astype(np.float32), strict=True))
