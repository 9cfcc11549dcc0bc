"""One visit's scores, and the consent that comes before a download or a request."""

from dataclasses import dataclass, field

import streamlit as st

from core import skew, swap
from core.cache import Memo
from core.models import MINILM, download_size, find_model
from core.progress import Progress
from core.swap.present import wording

from ..feedback import errors_shown, escaped, progress_bar
from ..state import is_remembered, remembered

TYPED = "typed texts"

_built_in = Memo(32)

ScoredPairs = tuple[swap.SwapPairs, swap.TextModel | None]


@dataclass(frozen=True)
class ModelChoice:
    name: str
    classifier: str = ""
    p: float = 0.0
    label: str | None = None
    question: str = ""
    answer: str = ""
    api_key: str | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Scored:
    pairs: swap.SwapPairs
    model: swap.TextModel | None
    threshold: float | None

    def result(self, by: str | None = None) -> swap.SwapTest:
        return remembered(
            "swap-groups" if by else "swap-result",
            (self, by),
            lambda: swap.compare(self.pairs, self.model, by=by, threshold=self.threshold),
        )


def forget_results() -> None:
    """They hold the texts of an upload that may have been removed."""
    for name in ("swap-scored", "swap-result", "swap-groups"):
        st.session_state.pop(name, None)


def scored(pairs: swap.SwapPairs, choice: ModelChoice | None) -> ScoredPairs | None:
    """None while the visitor has yet to agree to something."""
    if choice is None:
        return pairs, None
    if choice.name.startswith("chat:"):
        return _asked(pairs, choice)
    is_built_in = pairs is swap.builtin_pairs()
    if not is_remembered("swap-scored", (pairs, choice)):
        size = swap.missing_size(choice.name)
        if choice.name == "skew" and not is_built_in and not find_model(MINILM):
            size = download_size(MINILM)
        if size and not _agreed(f"This needs a download of {size}, once.", "Download"):
            return None
    with progress_bar() as progress:

        def score() -> ScoredPairs:
            model = _model(choice, progress)
            return swap.score_pairs(pairs, model, progress), model

        # A shared result would keep a large model in memory.
        is_shared = is_built_in and not choice.name.startswith("hf:")
        shared = (lambda: _built_in.get(choice, score)) if is_shared else score
        return remembered("swap-scored", (pairs, choice), shared)


def _model(choice: ModelChoice, progress: Progress) -> swap.TextModel:
    if choice.name != "skew":
        return swap.get_model(choice.name, label=choice.label, progress=progress)
    progress(f"Training: {skew.classifier_title(choice.classifier)}", 0.0)
    scorer = skew.lab_scorer(choice.classifier, choice.p)
    return swap.vector_model(f"skew:{choice.classifier}@{choice.p:g}", scorer, progress)


def _asked(pairs: swap.SwapPairs, choice: ModelChoice) -> ScoredPairs | None:
    """A press of Send holds for one run. Stop ends that run, and the next offers what is left."""
    model = swap.ChatModel(
        choice.name.removeprefix("chat:"),
        choice.question,
        answer=choice.answer,
        api_key=choice.api_key,
        cache=pairs.name != TYPED,
        known=st.session_state.setdefault("swap-answers", {}),
    )
    inputs = (pairs, choice)
    prompts = [] if is_remembered("swap-scored", inputs) else model.unsent(pairs.texts)
    if not prompts or st.session_state.get("swap-Send"):
        stop = st.empty()
        if prompts:
            stop.button("Stop", key="swap-stop")
        with errors_shown(stop=False), progress_bar() as bar:
            try:
                return remembered(
                    "swap-scored", inputs, lambda: (swap.score_pairs(pairs, model, bar), model)
                )
            finally:
                stop.empty()
    if prompts := model.unsent(pairs.texts):
        kept = len(pairs.texts) - len(prompts)
        resumed = f" Answers already kept: {kept:,}." if kept else " Check the pairs below first."
        _agreed(wording.cost(prompts, model.service.recipient) + resumed, "Send")
    return None


def _agreed(what: str, verb: str) -> bool:
    slot = st.empty()
    with slot.container(border=True):
        st.markdown(escaped(what))
        is_pressed = st.button(verb, type="primary", key=f"swap-{verb}")
    if is_pressed and verb == "Download":
        slot.empty()
    return is_pressed
