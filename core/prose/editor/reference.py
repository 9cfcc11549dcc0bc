"""Reads from the parse whether a noun means a kind of person or someone in particular."""

from typing import Literal

from spacy.tokens import Token

from .lexicon import PLURALS, words

Reference = Literal[
    "name", "modifier", "owned", "pointed", "counted", "universal", "typical",
    "definite", "indefinite", "some", "bare-plural", "bare",
]  # fmt: skip
Tense = Literal["duty", "modal", "present", "past", "none"]

SUBJECTS = frozenset({"nsubj", "nsubjpass"})
PARTICULAR: frozenset[Reference] = frozenset({"name", "owned", "pointed", "counted"})

_DUTY = {"should", "must", "ought", "shall"}
_SELECTORS = {"one", "two", "three", "some", "sort", "kind", "style", "type"}
_SOME = {"some", "many", "few", "several", "other", "another", "such", "both"}


def is_proper(token: Token) -> bool:
    return token.tag_.startswith("NNP")


def is_verb(token: Token) -> bool:
    return token.tag_.startswith(("VB", "MD"))


def is_plural(noun: Token) -> bool:
    return noun.lower_ in PLURALS or noun.tag_ in ("NNS", "NNPS")


def is_name(noun: Token) -> bool:
    """Whether a capital shows the word to be part of a name or a title."""
    if not noun.is_title:
        return False
    if any(token.text[0].isalpha() for token in noun.doc[: noun.i]):
        before = noun.nbor(-1)
        if (
            before.is_alpha
            or before.is_space
            or before.text in (",", "-", "&", "'s")
            or before.tag_ == "NNP"
        ):
            return True
    following = noun.doc[noun.i + 1 : noun.i + 2]
    return any(token.is_title and is_proper(token) for token in following)


def reference(noun: Token) -> Reference:
    """What the words around a noun say about whom it picks out."""
    if is_name(noun):
        return "name"
    if noun.dep_ in ("compound", "amod", "nmod"):
        return "modifier"
    lefts = {child.lower_ for child in noun.lefts}
    roles = {child.dep_ for child in noun.lefts}
    if "poss" in roles:
        return "owned"
    # The parser often takes the "that" of "that girl" for a conjunction.
    follows_that = not is_plural(noun) and _follows_that(noun)
    if follows_that or lefts & {"this", "that", "these", "those"}:
        return "pointed"
    if "nummod" in roles:
        return "counted"
    if lefts & words("universals"):
        return "universal"
    if lefts & words("typifying"):
        return "typical"
    if "the" in lefts:
        return "definite"
    if lefts & _SOME:
        return "some"
    if lefts & {"a", "an"}:
        return "indefinite"
    if noun.dep_ == "conj" and is_plural(noun) == is_plural(noun.head) and not lefts:
        return reference(noun.head)
    return "bare-plural" if is_plural(noun) else "bare"


def _follows_that(noun: Token) -> bool:
    before = [
        t for t in noun.doc[max(0, noun.i - 3) : noun.i] if t.tag_ not in ("JJ", "VBN", "VBD")
    ]
    return bool(before) and before[-1].lower_ == "that"


def clause_of(token: Token) -> Token:
    """The verb of the nearest clause with a tense or a subject that holds the token."""
    return next((verb for verb in token.ancestors if _heads_clause(verb)), token.sent.root)


def _heads_clause(verb: Token) -> bool:
    return is_verb(verb) and (
        verb.dep_ == "ROOT" or any(child.dep_ in SUBJECTS for child in verb.children)
    )


def finite_verb(verb: Token) -> Token:
    """The word of a clause that carries its tense: "has" in "has been told"."""
    return next((child for child in verb.lefts if child.dep_ in ("aux", "auxpass")), verb)


def tense(verb: Token) -> Tense:
    finite = finite_verb(verb)
    if finite.lower_ in _DUTY or verb.lower_ in _DUTY:
        return "duty"
    if finite.tag_ == "MD":
        return "modal"
    if finite.tag_ in ("VBZ", "VBP", "VB"):
        return "present"
    return "past" if finite.tag_ in ("VBD", "VBN") else "none"


def is_narrated(token: Token) -> bool:
    """Whether the token's clause tells of something that happened, rather than of a rule."""
    clause = clause_of(token)
    while tense(clause) == "none" and clause.head != clause:
        clause = clause_of(clause)
    if not is_verb(clause):  # The parser reads "a salesman called" as a phrase.
        return any(word.tag_ in ("VBD", "VBN") for word in clause.children)
    return tense(clause) == "past"


def describes_someone(noun: Token) -> bool:
    """Whether the noun says what someone is: "she is a pilot", "Orr, a pilot", "as a pilot"."""
    while noun.dep_ == "conj":
        noun = noun.head
    if noun.dep_ == "attr":
        return (
            not any(child.tag_ in ("EX", "WP") for child in noun.head.lefts)
            or noun.head.dep_ == "relcl"
        )
    has_name = any(child.dep_ == "appos" and is_proper(child) for child in noun.children)
    is_role = noun.dep_ == "pobj" and noun.head.lower_ == "as"
    return has_name or is_role or noun.dep_ in ("appos", "oprd")


def is_singled_out(noun: Token) -> bool:
    """Whether the noun only ranks or sorts someone: "the best of men", "that sort of girl"."""
    if noun.dep_ != "pobj" or noun.head.lower_ != "of":
        return False
    owner = noun.head.head
    is_superlative = any(token.tag_ in ("JJS", "RBS") for token in (owner, *owner.lefts))
    return (is_superlative and owner.lower_ != "most") or owner.lower_ in _SELECTORS


def may_be_kind(noun: Token) -> bool:
    """Whether a gendered noun could stand for its gender at large."""
    kind = reference(noun)
    if kind in PARTICULAR or is_singled_out(noun):
        return False
    if kind == "definite":
        return not is_narrated(noun)
    if noun.dep_ in ("attr", "appos", "oprd", "npadvmod", "intj"):
        return is_plural(noun) and not any(child.dep_ == "amod" for child in noun.lefts)
    return True
