"""Gendered words, and swapping them."""

import re
from collections.abc import Iterator
from typing import Literal

from .pronoun_case import is_object
from .resources import load_toml, word_set

Gender = Literal["female", "male"]

_WORD = re.compile(r"[^\W\d_]+")
_NEXT = re.compile(r"[ _*]+[\"“‘']?([^\W_]+)(-)?")
_SHARED = re.compile(r"(?: (?:or|and|and/or) | ?/ ?)(his|her) (?=\w)", re.I)
# In "gave her book to him" the verb has its recipient, so it says nothing about "her".
_GIVEN = re.compile(r" \w+ to (?:me|you|him|her|us|them|the|an?|my|your|his|our|their)\b")
_TITLE = re.compile(r"(?:Lady|Sir|Father|Mother|Sister|Brother|King|Queen|Prince(?:ss)?) [A-Z]")
_VOWEL_SOUND = re.compile(r"(?!eu|one\b)[aeio]|u(?!ni|se|ti|ro)|h(?:eir|our|on[eo])|mp\b", re.I)
_INITIALS = re.compile(r"(?:[A-Z]{2,3}|[A-Z](?=[-.&]))\b")
_IRREGULAR = {"is": "are", "was": "were", "has": "have", "does": "do"}
_TAKES_ES = re.compile(r"(?:ss|sh|(?<!\ba)(?<!\bca)ch|x|zz|tz|go|do|echo|veto|focus|bias)es$")


def plural(noun: str) -> str:
    """The plural of a noun for a person."""
    if noun.endswith("man"):
        return noun[:-2] + "en"
    if noun.endswith("wife"):
        return noun[:-2] + "ves"
    if re.search("[^aeou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "hero")) else "s")


def plural_verb(word: str) -> str:
    """The form for "they" of a verb, in lower case, that agrees with "she"."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith("ies") and len(word) > 4 and word not in ("unties", "belies", "underlies"):
        return word[:-3] + "y"
    return word[:-2] if _TAKES_ES.search(word) else word.removesuffix("s")


def _pairs() -> Iterator[tuple[str, str]]:
    words = load_toml("gender.toml")
    for female, male in map(str.split, words["people"] + words["relatives"]):
        yield from ((female, male), (plural(female), plural(male)))
    for female, male in map(str.split, words["others"]):
        yield female, male
    yield from (("her", "him"), ("hers", "his"))


def _entries() -> Iterator[tuple[str, Gender, str]]:
    for female, male in reversed(list(_pairs())):
        yield female, "female", male
        if male not in word_set("gender.toml", "one_way"):
            yield male, "male", female


GENDERS: dict[str, Gender] = {word: gender for word, gender, _ in _entries()}
"""The gender of each gendered word, in lower case."""

_PARTNERS = {word: partner for word, _, partner in _entries()}


def match_case(word: str, model: str) -> str:
    """`word` in capitals, or with a first capital, if `model` is."""
    if model.isupper() and len(model) > 1:
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word


def indefinite_article(words: str) -> str:
    """
    >>> [indefinite_article(words) for words in ("officer", "usher", "union rep", "MP", "heir")]
    ['an', 'an', 'a', 'an', 'an']
    """
    if _INITIALS.match(words):  # They are read by the letters' names: an HR manager, a UX designer.
        return "an" if words[0] in "AEFHILMNORSX" else "a"
    return "an" if _VOWEL_SOUND.match(words) else "a"


def swap_genders(text: str) -> str:
    """The text with each gendered word replaced by its counterpart. Names stay as they are.

    >>> swap_genders("Women love her, and her husband knows his place.")
    'Men love him, and his wife knows her place.'
    """

    def swap(match: re.Match[str]) -> str:
        word = match[0].lower()
        if word not in _PARTNERS or _TITLE.match(text, match.start()):
            return match[0]
        if word in ("her", "his") and is_possessive(text, *match.span()):
            return match_case("his" if word == "her" else "her", match[0])
        return match_case(_PARTNERS[word], match[0])

    return _WORD.sub(swap, text)


def is_possessive(text: str, start: int, end: int) -> bool:
    """Whether the "her" or "his" at `text[start:end]` comes before a thing that is owned."""
    word, shared = text[start:end].lower(), _SHARED.match(text, end)
    if shared and (word == "his" or shared[1].lower() == "his"):  # "Her or his book"
        return True
    first = start if _GIVEN.match(text, end) else max(0, start - 100)
    return may_possess(text, end) and (
        word != "her" or not is_object(text[first : end + 100], start - first, end - first)
    )


def may_possess(text: str, end: int) -> bool:
    """Whether what follows `end` could begin a noun phrase."""
    following = _NEXT.match(text, end)
    return following is not None and (
        bool(following[2]) or following[1].lower() not in word_set("gender.toml", "not_possessed")
    )
