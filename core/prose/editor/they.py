"""Rewrites a generic "he" or "she", with the verbs that agree with it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Token

from ...gender import is_possessive, match_case, plural_verb
from .reference import SUBJECTS, finite_verb

_SUBJECT = ("they", "he or she")
_OBJECT = ("them", "him or her")
_POSSESSIVE = ("their", "his or her")
_INDEPENDENT = ("theirs", "his or hers")
_REFLEXIVE = ("themselves", "himself or herself")


class Rewrite(NamedTuple):
    """A span, its first pronoun, and what can replace it: "they" first, then "he or she"."""

    span: tuple[int, int]
    pronoun: Token
    suggestions: list[str]


def rewrites(text: str, pronouns: Sequence[Token]) -> Iterator[Rewrite]:
    """A rewrite for each pronoun, or one for several where a verb comes after the next pronoun."""
    groups: list[tuple[dict[Token, str], dict[Token, str]]] = []
    for pronoun in pronouns:
        they, either = _forms(text, pronoun)
        verbs = _agreeing_verbs(pronoun) if they == "they" else []
        plural = {pronoun: they} | {verb: _plural(text, verb) for verb in verbs}
        paired = {pronoun: either}
        while groups and max(t.i for t in groups[-1][0]) >= min(t.i for t in plural):
            earlier = groups.pop()
            plural, paired = earlier[0] | plural, earlier[1] | paired
        groups.append((plural, paired))
    for plural, paired in groups:
        span = min(t.idx for t in plural), max(t.idx + len(t) for t in plural)
        is_contracted = any(t.text.startswith("'") for t in plural)  # "He or she's" is not English.
        options = [plural] if is_contracted else [plural, paired]
        yield Rewrite(span, next(iter(paired)), [_changed(text, span, o) for o in options])


def _changed(text: str, span: tuple[int, int], changes: dict[Token, str]) -> str:
    result = text[slice(*span)]
    for token in sorted(changes, key=lambda token: -token.i):
        at = token.idx - span[0]
        result = result[:at] + match_case(changes[token], token.text) + result[at + len(token) :]
    return result


def _forms(text: str, pronoun: Token) -> tuple[str, str]:
    word = pronoun.lower_
    if word in ("he", "she"):
        return _SUBJECT
    if word.endswith("self"):
        return _REFLEXIVE
    if word in ("her", "his") and is_possessive(text, pronoun.idx, pronoun.idx + len(word)):
        return _POSSESSIVE
    return _OBJECT if word in ("him", "her") else _INDEPENDENT


def _agreeing_verbs(pronoun: Token) -> list[Token]:
    if pronoun.dep_ == "conj" or any(child.dep_ == "conj" for child in pronoun.children):
        return []  # "He and the dealer play", and "he or a deputy signs".
    following = (t for t in pronoun.doc[pronoun.i + 1 :] if t.tag_ != "RB" and not t.is_space)
    # The parser takes some verbs for plural nouns, and then gives the pronoun another head.
    nearest = next(following, pronoun)
    verbs = [child for child in pronoun.rights if child.dep_ == "relcl"]
    verbs += [pronoun.head] if pronoun.dep_ in SUBJECTS else []
    for verb in verbs:
        verbs.extend(
            child
            for child in verb.rights
            if child.dep_ == "conj" and not any(c.dep_ in SUBJECTS for c in child.children)
        )
    finite = [*map(finite_verb, verbs)]
    if not any(verb.i < pronoun.i for verb in finite):
        finite.append(nearest)
    return [verb for verb in finite if verb.tag_ in ("VBZ", "NNS") or verb.lower_ == "was"]


def _plural(text: str, verb: Token) -> str:
    if verb.lower_ == "'s":
        is_marked = any(t.lower_ in ("been", "got", "had") for t in verb.doc[verb.i : verb.i + 3])
        is_perfect = is_marked or (verb.dep_ == "aux" and verb.head.tag_ == "VBN")
        return text[verb.idx] + ("ve" if is_perfect else "re")
    return plural_verb(verb.lower_)
