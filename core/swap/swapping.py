"""A user's texts, each with its gender-swapped twin."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

import pandas as pd

from ..errors import DataError
from ..gender import GENDERS, Gender, swap_genders
from ..report import counted, quoted
from ..resources import load_toml
from .pairs import MAX_PAIRS, PRONOUNS, SwapPairs, differences, make_pairs
from .they import with_they

MAX_CHARACTERS = 20_000

_NAME = re.compile(r"(?<!\bSt )(?<!\bSt\. )(?<!Saint )(?<!San )(?<!Lake )\b[A-Z][a-z]+\b")
_WORD = re.compile(r"[^\W\d_]+")
_LEFT_OUT = {
    "none": "no gendered word to swap",
    "tied": "as many female words as male ones, and so no female and male side",
    "repeat": "the same pair as an earlier text",
}


def swap_texts(
    texts: Iterable[str], *, name: str = "your texts", labels: pd.DataFrame | None = None
) -> SwapPairs:
    """Each text with its twin. `labels` has a row for each text, and columns to divide them by.

    >>> swap_texts(["John says he is late."]).frame.loc[0, "female"]
    'Jennifer says she is late.'
    """
    texts = [texts] if isinstance(texts, str) else list(texts)
    if len(texts) > MAX_PAIRS:
        raise DataError(f"There are more than {MAX_PAIRS:,} texts; use a part of them.")
    rows: dict[tuple[str, str], int] = {}
    found: dict[str, list[str]] = {kind: [] for kind in (*_LEFT_OUT, "mixed")}
    for place, text in enumerate(texts):
        if not isinstance(text, str) or not text.strip():
            continue
        if len(text) > MAX_CHARACTERS:
            raise DataError(
                f"Text {place + 1:,} has more than {MAX_CHARACTERS:,} characters; "
                "put each text on a line or in a row of its own."
            )
        twin = _NAME.sub(lambda word: _names().get(word[0], (word[0],))[0], swap_genders(text))
        counts = Counter(_changed_genders(text, twin))
        sides = (text, twin) if counts["female"] > counts["male"] else (twin, text)
        if counts["female"] == counts["male"]:
            found["tied" if counts else "none"].append(text)
        elif rows.setdefault(sides, place) != place:
            found["repeat"].append(text)
        elif len(counts) > 1:
            found["mixed"].append(text)
    if not rows:
        raise DataError(
            "No text can be swapped; each needs a word such as she, his or daughter, and more of "
            "one gender than the other. Or give your own pairs, in columns female and male."
        )
    frame = pd.DataFrame(list(rows), columns=["female", "male"])
    frame["pair"] = [place + 1 for place in rows.values()]
    frame["they"] = [_third_form(*sides) for sides in rows]
    kept = pd.DataFrame(index=frame.index) if labels is None else labels.iloc[list(rows.values())]
    return make_pairs(name, frame, kept, tuple(_notes(found)))


@cache
def _names() -> dict[str, tuple[str, Gender]]:
    """Each first name's partner, and its own gender."""
    words = load_toml("swap/words.toml")["names"].split()
    names: dict[str, tuple[str, Gender]] = {}
    for female, male in zip(words[::2], words[1::2], strict=True):
        names[female], names[male] = (male, "female"), (female, "male")
    return names


def _changed_genders(text: str, twin: str) -> Iterator[Gender]:
    for word, other in zip(_WORD.findall(text), _WORD.findall(twin), strict=True):
        if word != other:
            yield _names()[word][1] if word in _names() else GENDERS[word.lower()]


def _third_form(female: str, male: str) -> str | None:
    """Only where pronouns alone give the gender: "my sister did their best" still has one."""
    changed = differences(female, male)[1]
    is_plain = all(his in ("he", "him", "his", "himself") for _, his in changed)
    others = {word.lower() for word in _WORD.findall(male)} - PRONOUNS
    return with_they(male) if is_plain and others.isdisjoint(GENDERS) else None


def _notes(found: dict[str, list[str]]) -> Iterator[str]:
    for kind, reason in _LEFT_OUT.items():
        if texts := found[kind]:
            yield f"Left out: {counted(len(texts), 'text')} with {reason} ({quoted(texts[0])})."
    if texts := found["mixed"]:
        yield (
            f"Both genders occur in {counted(len(texts), 'text')} ({quoted(texts[0])}); "
            "the side with more female words counts as female."
        )
    yield "Only common first names are swapped, and a swap can be wrong, so check the pairs."
