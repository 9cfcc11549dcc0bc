"""Tells object "her" from possessive "her" by the words beside it, with no parser.

`scripts/make_pronoun_case.py` learns the weights from where real text has "him" and "his",
"them" and "their", and the like.
"""

import re
from collections.abc import Mapping

from .resources import DATA, load_json

WEIGHTS = DATA / "pronoun_case.json"

_TOKEN = re.compile(r"[^\W_]+|[^\w\s\"“”‘’'*]")
_REACH = 80


def context_features(text: str, start: int, end: int, classes: Mapping[str, str]) -> list[str]:
    """What stands round the pronoun at `text[start:end]`. A word not in `classes` is a noun."""
    *_, earlier, before = "^", "^", *_TOKEN.findall(text[max(0, start - _REACH) : start].lower())
    following = [*_TOKEN.findall(text[end : end + _REACH].lower()), ".", ".", "."]
    after, second, third = ("0" if word.isdigit() else word for word in following[:3])
    kind, next_kind, last_kind = (
        classes.get(word, "N") if word.isalnum() or word == "-" else "."
        for word in (after, second, third)
    )
    return [
        "intercept",
        f"{earlier} * _",
        f"{before} _",
        f"{before} _ {after}",
        f"{before} _ * {second}",
        f"{before} _ -{after[-2:]}",
        f"_ {after}",
        f"{before} _ <{kind}>",
        f"{before} _ <{kind}> <{next_kind}>",
        f"{before} _ <{kind}> {after.endswith('s')}",
        f"_ <{kind}> {after.endswith('s')} {second}",
        f"_ <{kind}>",
        f"_ <{kind}> <{next_kind}>",
        f"_ <{kind}> {second}",
        f"_ {after} <{next_kind}>",
        f"_ {after} {second}",
        f"_ -{after[-2:]}",
        f"_ -{after[-3:]}",
        f"_ -{after[-2:]} {second}",
        f"_ * {second}",
        f"_ <{kind}> {second} <{last_kind}>",
        f"{before} _ * {second} <{last_kind}>",
        f"_ * * {third}",
    ]


def is_object(text: str, start: int, end: int) -> bool:
    """Whether the "her" at `text[start:end]` would be "him", and not "his".

    >>> is_object("Let her speak.", 4, 7), is_object("Let her son speak.", 4, 7)
    (True, False)
    """
    weights: dict[str, float] = load_json(WEIGHTS)["weights"]
    features = context_features(text, start, end, load_json(WEIGHTS)["classes"])
    return sum(weights.get(name, 0.0) for name in features) > 0
