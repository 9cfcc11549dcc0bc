"""Finds the noun that a generic pronoun stands for, where only one could be meant."""

from spacy.tokens import Doc, Token

from ...gender import Gender
from .cues import is_cue
from .lexicon import GENDER_OF, PEOPLE, ROLES, words
from .reference import SUBJECTS, describes_someone, is_plural


def candidates(doc: Doc, gender: Gender, pronoun: Token | None = None) -> list[Token]:
    """The nouns before `pronoun`, or anywhere, that a pronoun of this gender could stand for."""
    before = doc[: None if pronoun is None else pronoun.i]
    found = [token for token in before if _is_animate(token, gender)]
    if found and not any(noun.dep_ in SUBJECTS for noun in found):
        # No list has every word for a person, and a subject is the likeliest antecedent.
        found += [token for token in before if token.dep_ in SUBJECTS and token.tag_ == "NN"]
    return [noun for noun in found if pronoun is None or not _is_disjoint(noun, pronoun)]


def only(nouns: list[Token], gender: Gender) -> Token | None:
    """The first of the nouns, if they are all one word, and it is known to be animate."""
    is_one_word = len({noun.lower_ for noun in nouns}) == 1
    return nouns[0] if is_one_word and _is_animate(nouns[0], gender) else None


def takes_gender(noun: Token) -> bool:
    """Whether "he" or "she" is the right word for it, as for "a boy", "the bride" or "a horse"."""
    return noun.lower_ in PEOPLE or noun.lower_ in words("partners", "creatures")


def _is_animate(token: Token, gender: Gender) -> bool:
    word = token.lower_
    if word in words("anybody"):
        return True
    is_role = word in ROLES or word in words("referents") or (word.endswith("man") and is_cue(word))
    is_head = token.dep_ not in ("compound", "amod") and token.tag_.startswith("NN")
    return (
        (is_role or takes_gender(token))
        and GENDER_OF.get(word, gender) == gender
        and is_head
        and not is_plural(token)
        and not describes_someone(token)
    )


def _is_disjoint(noun: Token, pronoun: Token) -> bool:
    """In "a doctor saw her" and "nobody lets her try", "her" cannot be the subject."""
    if pronoun.lower_ not in ("him", "her") or pronoun.dep_ == "poss" or noun.dep_ not in SUBJECTS:
        return False
    return noun.head in (pronoun.head, pronoun.head.head)
