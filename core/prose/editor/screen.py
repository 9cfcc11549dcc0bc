"""The first stage: a logistic regression on words, which picks the segments worth encoding."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .cues import is_cue
from .lexicon import NOUNS, PEOPLE, PLURALS, PRONOUNS, ROLES, words
from .segments import Segment, neighbourhood_sums
from .weights import load_weights

FAMILIES = ("stereotype", "pronoun", "term")

_TOKEN = re.compile(r"[^\W\d_]+|\d+|[\"'?!;:,(-]")
_MARKERS = (
    words("past") | {"-ed"},
    words("timeless"),
    {'"'},
    {"i", "my", "me"},
    {"you", "your"},
    {"NAME"},
    {"mr", "mrs", "miss", "said"},
    PRONOUNS,
    PLURALS & PEOPLE,
    NOUNS - PLURALS,
    {"ROLE"},
)
_REACHES = (0, 1, 4, 15)


def tokens(text: str) -> list[str]:
    """Words in lower case, with one stand-in for names and one for numbers."""
    found = _TOKEN.findall(text)
    return [_plain(word, at == 0 or found[at - 1] in "\"'(:") for at, word in enumerate(found)]


def _plain(word: str, is_first: bool) -> str:
    lower = word.lower()
    if word.istitle() and not is_first and lower not in _common() and not is_cue(lower):
        return "NAME"
    return "0" if word.isdigit() else lower


@cache
def _common() -> frozenset[str]:
    return ROLES | {"i", "mr", "mrs", "miss"}


def _shape(word: str) -> str:
    """A coarse class, by which words that were never seen still count."""
    if word in NOUNS:
        return ("PERSON" if word in PEOPLE else "KIN") + "S" * (word in PLURALS)
    if word in ROLES:
        return "ROLE"
    if len(word) > 4 and word not in words("timeless") and word not in PRONOUNS:
        if is_cue(word):
            return "CUE"
        return next((f"-{end}" for end in ("ed", "ing", "ly", "s") if word.endswith(end)), word)
    return word


def word_features(plain: Sequence[str], shapes: Sequence[str]) -> set[str]:
    found = {*plain, *shapes, *map(" ".join, pairwise(shapes))}
    padded, exact = ["^", "^", *shapes, "$", "$"], ["^", *plain, "$"]
    for at, word in enumerate(plain):
        if word in PRONOUNS or not is_cue(word):
            continue
        found.update(" ".join(padded[at + shift : at + shift + 3]) for shift in range(3))
        found.update((" ".join(exact[at : at + 2]), " ".join(exact[at + 1 : at + 3])))
        found.update(f"{shapes[at]} ~ {near}" for near in shapes[max(0, at - 4) : at + 5])
    return found


def features(segments: Sequence[Segment]) -> tuple[list[set[str]], NDArray[np.float64]]:
    """Each segment's words, if it has a cue, and the style of the text at and around it."""
    shape = cache(_shape)
    worded, shares = [], np.ones((len(segments), len(_MARKERS) + 1))
    for at, segment in enumerate(segments):
        plain = tokens(segment.text)
        shapes = [shape(word) for word in plain]
        present = {*plain, *shapes}
        shares[at, 1:] = [not present.isdisjoint(marker) for marker in _MARKERS]
        worded.append(word_features(plain, shapes) if segment.cues else set())
    around = [neighbourhood_sums(segments, shares, reach) for reach in _REACHES]
    return worded, np.hstack([sums[:, 1:] / sums[:, :1] for sums in around])


@cache
def _rows() -> dict[str, int]:
    return {name: row for row, name in enumerate(load_weights("screen")["features"].tolist())}


def screen(segments: Sequence[Segment]) -> NDArray[np.float64]:
    """The log-odds of each of FAMILIES for each segment; -inf where there is no cue."""
    stored, rows = load_weights("screen"), _rows()
    worded, style = features(segments)
    logits: NDArray[np.float64] = style @ stored["style"] + stored["intercept"]
    for at, names in enumerate(worded):
        known = sorted(rows[name] for name in names if name in rows)
        logits[at] += stored["words"][known].sum(0, np.float64) if names else -np.inf
    return logits
