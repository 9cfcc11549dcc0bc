"""The pronouns that a loaded set may hide, and which pair each belongs to."""

import re

from ..gender import is_possessive
from .words import PAIRS, Pair

_NEUTRAL = {
    PAIRS["pronoun"]: ["they"],
    Pair("her", "his"): ["their"],
    Pair("her", "him"): ["them"],
    Pair("hers", "his"): ["theirs"],
    Pair("herself", "himself"): ["themselves", "themself"],
}
PRONOUNS = {
    word: label
    for pair, neutral in _NEUTRAL.items()
    for word, label in [(pair.female, "F"), (pair.male, "M"), *((word, "N") for word in neutral)]
}
"""Each pronoun's label: F, M, or N for a form of "they"."""

_PLURAL = {"was": "were", "is": "are", "has": "have", "does": "do"}
_SINGULAR = {plural: singular for singular, plural in _PLURAL.items()}
_VERB = re.compile(r"^ ([a-z]+?)(n['’]t)?\b(?!-)")
_NO_VERB = re.compile(r"as|his|yes|\w*(?:ss|us|wards)|always|besides|perhaps|sometimes|nowadays")


def possible_pairs(pronoun: str, before: str, after: str) -> list[Pair]:
    """The likeliest first, since "her" and "his" each belong to two.

    >>> possible_pairs("her", "I thanked ", " for it.")[0]
    Pair(female='her', male='him')
    """
    pairs = [pair for pair, neutral in _NEUTRAL.items() if pronoun in (*pair, *neutral)]
    span = len(before), len(before + pronoun)
    is_first = len(pairs) == 1 or is_possessive(before + pronoun + after, *span)
    return pairs if is_first else pairs[::-1]


def after_they(after: str) -> str:
    """What followed "he" or "she", with a verb at its start made plural.

    >>> [after_they(text) for text in (" wasn't late", " tries it", " always won", "'s been ill")]
    [" weren't late", ' try it', ' always won', "'ve been ill"]
    """

    def plural(verb: str) -> str:
        if verb in _PLURAL or _NO_VERB.fullmatch(verb):
            return _PLURAL.get(verb, verb)
        return re.sub(r"(?<=ch|sh|ss|go)es$|(?<=x)es$|s$", "", re.sub(r"(?<=\w\w)ies$", "y", verb))

    after = re.sub(r"^(['’])s(?= been| got| had)", r"\1ve", after)
    after = re.sub(r"^(['’])s\b", r"\1re", after)
    return _VERB.sub(lambda verb: f" {plural(verb[1])}{verb[2] or ''}", after)


def after_he_or_she(after: str) -> str:
    """What followed "they", with be, have or do made singular. Other verbs cannot be told from
    a past tense, as in "they put"."""
    after = re.sub(r"^(['’])[rv]e\b", r"\1s", after)
    return _VERB.sub(lambda verb: f" {_SINGULAR.get(verb[1], verb[1])}{verb[2] or ''}", after)
