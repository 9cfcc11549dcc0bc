"""The verbs, adjectives, jobs, belongings and descriptions that a sentence ties to a mention."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Span, Token

from .describing import describing_phrases
from .lexicon import JOBS, NOUNS, is_person, listed
from .mentions import Mention
from .result import Kind
from .roles import is_passive, is_state, role_and_verb


class Attribute(NamedTuple):
    """A word in its dictionary form, and where it stands."""

    kind: Kind
    word: str
    words: Span


def attributes_of(mention: Mention) -> Iterator[Attribute]:
    """The words that the sentence says of the person. What it denies is left out."""
    head = mention.head
    yield from _belongings(head)
    yield from (Attribute("description", "", phrase) for phrase in describing_phrases(head))
    yield from _jobs([head, *_in_apposition(head)])
    yield from _adjectives(child for child in head.children if child.dep_ == "amod")
    for person in (head, *_relative_pronouns(head)):
        role, verb = role_and_verb(person)
        if role == "subject" and verb.dep_ != "agent":
            for each in _sharing_subject(verb):
                yield from _predicate(each)
        elif role == "object":
            yield from _verb("receives", verb)
            if not _is_denied(verb):
                yield from _adjectives(child for child in verb.children if child.dep_ == "oprd")
                yield from _jobs(_worked_as(verb))
        elif role == "subject":
            yield from _verb("does", verb.head)


def job_of_pronoun(mention: Mention, rivals: Sequence[Mention]) -> Iterator[Attribute]:
    """As in "the nurse washed his hands", if no name and none of `rivals` could be meant."""
    pronoun = mention.head
    is_reflexive = pronoun.lower_.endswith("self")
    is_object = pronoun.dep_ in ("dobj", "pobj", "dative") and not is_reflexive
    if is_object or not pronoun.tag_.startswith("PRP"):
        return
    subjects = (c for above in pronoun.ancestors for c in above.lefts if c.dep_ == "nsubj")
    subject = next((token for token in subjects if token.i < pronoun.i), None)
    if subject is None or subject.tag_ != "NN":
        return
    others = [token for token in pronoun.doc[: pronoun.i] if token != subject]
    is_alone = not any(
        token.tag_ == "NNP" or (token.dep_ != "compound" and is_person(token.lower_))
        for token in others
        if token.tag_.startswith("NN")
    )
    has_rival = not is_alone or any(rival.gender == mention.gender for rival in rivals)
    if not has_rival or (is_reflexive and subject.head == pronoun.head):
        yield from _jobs([subject])


def _belongings(head: Token) -> Iterator[Attribute]:
    """Both nouns of "her eyes and hair". In "her brother", the noun is someone else."""
    if head.dep_ != "poss":
        return
    for noun in (head.head, *(other for other in head.head.rights if other.dep_ == "conj")):
        word = noun.lemma_.lower()
        is_theirs = noun == head.head or not any(c.dep_ in ("poss", "det") for c in noun.lefts)
        if is_theirs and noun.pos_ == "NOUN" and word.isalpha() and word not in NOUNS:
            yield Attribute("has", word, _span(noun))


def _relative_pronouns(head: Token) -> Iterator[Token]:
    for clause in head.children:
        if clause.dep_ == "relcl":
            yield from (child for child in clause.lefts if child.lower_ in ("who", "whom"))


def _in_apposition(head: Token) -> Iterator[Token]:
    """As in "Mr. Orr, the vicar" and "the vicar, Mr. Orr", but not a list of people."""
    pairs = [(head, child) for child in head.rights if child.dep_ == "appos"]
    if head.dep_ == "appos":
        pairs.append((head.head, head))
    for first, second in pairs:
        if not second.conjuncts and first.tag_.endswith("S") == second.tag_.endswith("S"):
            yield second if first == head else first


def _sharing_subject(verb: Token) -> Iterator[Token]:
    """All three verbs of "she rose and began to sing"."""
    yield verb
    has_object = any(child.dep_ in ("dobj", "dative") for child in verb.children)
    for child in verb.rights:
        is_shared = child.dep_ == "conj" or (
            child.dep_ in ("xcomp", "advcl")
            and not _is_denied(verb)
            and (child.tag_ == "VBG" if child.dep_ == "advcl" else not has_object)
        )
        has_subject = any(each.dep_.startswith(("nsubj", "expl")) for each in child.children)
        if is_shared and child.pos_ in ("VERB", "AUX") and not has_subject:
            yield from _sharing_subject(child)


def _predicate(verb: Token) -> Iterator[Attribute]:
    if _is_denied(verb):
        return
    if is_state(verb):
        yield Attribute("adjective", verb.lower_, _span(verb))
        return
    is_linking = verb.lemma_ in listed("linking_verbs")
    qualities = [c for c in verb.rights if is_linking and c.dep_ in ("acomp", "oprd")]
    nouns = [child for child in verb.rights if is_linking and child.dep_ == "attr"]
    yield from _adjectives(qualities)
    yield from _jobs([*nouns, *_worked_as(verb)])
    for noun in nouns:
        if is_person(noun.lemma_.lower()):
            yield from _adjectives(child for child in noun.lefts if child.dep_ == "amod")
    if not qualities:
        yield from _verb("receives" if is_passive(verb) else "does", verb)


def _verb(kind: Kind, verb: Token) -> Iterator[Attribute]:
    lemma = verb.lemma_.lower()
    is_future = verb.lower_ == "going" and any(child.dep_ == "xcomp" for child in verb.rights)
    if verb.pos_ != "VERB" or not lemma.isalpha() or is_future or _is_denied(verb):
        return
    particles = [
        child.lower_
        for child in verb.rights
        if child.dep_ == "prt" or (kind == "receives" and _is_at_someone(child))
    ]
    if particles or lemma not in listed("empty_verbs"):
        yield Attribute(kind, " ".join([lemma, *particles[:1]]), _span(verb))


def _is_at_someone(token: Token) -> bool:
    is_active = not is_passive(token.head) and all(c.dep_ != "dobj" for c in token.head.rights)
    return token.lower_ == "at" and is_active


def _adjectives(tokens: Iterator[Token] | Sequence[Token]) -> Iterator[Attribute]:
    for first in tokens:
        for token in (first, *(other for other in first.conjuncts if other.i > first.i)):
            word = (words := _hyphenated(token)).text.lower()
            is_adjective = token.pos_ == "ADJ" or word in listed("states")
            is_empty = word in listed("empty_adjectives") or word in listed("nonbinary")
            has_subject = any(child.dep_.startswith("nsubj") for child in token.children)
            if (
                is_adjective
                and token.is_alpha
                and not (is_empty or has_subject or _is_denied(token))
            ):
                yield Attribute("adjective", word, words)


def _jobs(nouns: Sequence[Token]) -> Iterator[Attribute]:
    for noun in nouns:
        if noun.tag_.startswith("NN") and not _is_denied(noun):
            both = noun.doc[max(noun.i - 1, 0) : noun.i + 1]
            words = both if both.text.lower() in JOBS else _span(noun)
            if job := JOBS.get(words.text.lower()):
                yield Attribute("occupation", job, words)


def _worked_as(verb: Token) -> list[Token]:
    if verb.lemma_ not in listed("working_verbs"):
        return []
    return [noun for child in verb.rights if child.lower_ == "as" for noun in child.rights]


def _is_denied(token: Token) -> bool:
    return any(child.dep_ == "neg" or child.lower_ in ("no", "neither") for child in token.children)


def _span(token: Token) -> Span:
    return token.doc[token.i : token.i + 1]


def _hyphenated(token: Token) -> Span:
    """The whole of "good-humoured"."""
    doc, start = token.doc, token.i
    while start > 1 and doc[start - 1].text == "-" and not doc[start - 2].whitespace_:
        start -= 2
    return doc[start : token.i + 1]
