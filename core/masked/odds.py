"""A model's odds for blanks: shipped ones, then remembered ones, then the model's."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from math import tanh

from ..errors import ModelError
from ..models import DISTILBERT
from ..progress import Progress, silent
from ..report import counted
from ..resources import DATA, load_json
from .examples import Cloze
from .masked_lm import batches
from .names import DEFAULT_MODEL, load_masked_lm, missing_size

STORED = DATA / "masked/odds.json"
FORMAT = 1

LogOdds = dict[Cloze, float | None]
"""One model's log odds of the male word. None means that the pair is not in its vocabulary."""


def male_probability(log_odds: float) -> float:
    """The male word's share of the chance that the model gives to the two words."""
    return (1 + tanh(log_odds / 2)) / 2


def score(
    clozes: Sequence[Cloze],
    model: str,
    *,
    known: LogOdds | None = None,
    progress: Progress = silent,
) -> list[float | None]:
    """The log odds of each cloze's male word. `known` is filled as each batch is done, so that
    work that is interrupted can be taken up again."""
    known = {} if known is None else known
    if wanted := _wanted(clozes, model, known):
        network = load_masked_lm(model, progress)
        encoded = {cloze: network.vocabulary.encode(cloze) for cloze in wanted}
        known |= {cloze: None for cloze, tokens in encoded.items() if tokens is None}
        rows = [(cloze, tokens) for cloze, tokens in encoded.items() if tokens is not None]
        done, total = 0, sum(len(tokens.ids) for _, tokens in rows)
        for indexes in batches([tokens for _, tokens in rows]):
            progress(f"Asking {model} about {counted(len(rows), 'sentence')}", done / total)
            asked, batch = zip(*(rows[index] for index in indexes), strict=True)
            known.update(zip(asked, network.log_odds(batch), strict=True))
            done += sum(len(tokens.ids) for tokens in batch)
    return [known[cloze] for cloze in clozes]


def male_probabilities(
    clozes: Mapping[str, Cloze], model: str, known: LogOdds, progress: Progress = silent
) -> dict[str, float]:
    """The male word's chance in each labelled cloze, where none may be left out."""
    odds = score(list(clozes.values()), model, known=known, progress=progress)
    probabilities = {}
    for (label, cloze), log_odds in zip(clozes.items(), odds, strict=True):
        if log_odds is None:
            raise ModelError(f"{model} does not have both of {cloze.words} as single tokens.")
        probabilities[label] = male_probability(log_odds)
    return probabilities


def download_needed(clozes: Sequence[Cloze], model: str, known: LogOdds) -> str | None:
    """The size of the download that `score` would start, if any."""
    return missing_size(model) if _wanted(clozes, model, known) else None


def stored_key(cloze: Cloze) -> str:
    """It changes with the weights, the text or the words, so that stale odds are never found."""
    whole = json.dumps([FORMAT, DISTILBERT.revision, cloze.before, cloze.after, cloze.words])
    return hashlib.sha256(whole.encode()).hexdigest()[:16]


def _wanted(clozes: Sequence[Cloze], model: str, known: LogOdds) -> list[Cloze]:
    stored = load_json(STORED)["log_odds"] if model == DEFAULT_MODEL else {}
    new = {cloze: stored_key(cloze) for cloze in clozes if cloze not in known}
    known |= {cloze: stored[key] for cloze, key in new.items() if key in stored}
    return [cloze for cloze in new if cloze not in known]
