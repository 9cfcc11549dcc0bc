"""The phrases that say what a person is like, and not how they feel or fare just now."""

from collections.abc import Iterator

from spacy.tokens import Span, Token

from .lexicon import is_surely_person, listed
from .themes import THEME_OF

_LASTING = {
    word
    for (kind, word), theme in THEME_OF.items()
    if kind == "adjective" and theme != "feeling" and word not in listed("passing")
} | listed("traits")
_FEATURES = {
    word for (kind, word), theme in THEME_OF.items() if (kind, theme) == ("has", "looks")
} | listed("features")


def describing_phrases(head: Token) -> Iterator[Span]:
    """As in "she was tall", "he was a man of forty", "Ann, a stout girl" and "his grey eyes"."""
    if head.dep_ == "poss":
        yield from _feature(head.head)
        return
    for child in head.children:
        if child.dep_ == "appos":
            yield from _kind_of_person(child)
        elif child.dep_ == "amod":
            yield from _traits(child)
    verb = head.head
    if head.dep_ != "nsubj" or any(c.dep_ == "neg" or c.tag_ == "MD" for c in verb.children):
        return
    if any(child.dep_ == "mark" and child.lower_ in ("if", "whether") for child in verb.lefts):
        return
    for child in verb.rights:
        if verb.lemma_ == "be" and child.dep_ == "attr":
            yield from _kind_of_person(child)
        elif verb.lemma_ == "be" and child.dep_ == "acomp":
            yield from _traits(child)
        elif verb.lemma_ == "have" and child.dep_ == "dobj":
            yield from _feature(child)


def _kind_of_person(noun: Token) -> Iterator[Span]:
    is_indefinite = any(child.lower_ in ("a", "an") for child in noun.lefts)
    if is_indefinite and is_surely_person(noun.lemma_.lower()):
        yield _phrase(noun)


def _feature(noun: Token) -> Iterator[Span]:
    adjectives = (child for child in noun.lefts if child.dep_ == "amod" and child.pos_ == "ADJ")
    if noun.lemma_.lower() in _FEATURES and any(
        each.lower_ in _LASTING or each.lower_ in listed("of_features") for each in adjectives
    ):
        owners = [child for child in noun.lefts if child.dep_ == "poss"]
        yield noun.doc[(owners[-1] if owners else noun).left_edge.i : noun.i + 1]


def _traits(first: Token) -> Iterator[Span]:
    """The whole of "tall and silent", but not "kind enough to come" or "kind to me"."""
    adjectives = [first, *(t for t in first.conjuncts if t.i > first.i and t.pos_ == "ADJ")]
    is_of_a_deed = any(
        c.dep_ in ("xcomp", "ccomp", "prep") or c.lower_ == "enough" for c in first.rights
    )
    if not is_of_a_deed and any(each.lower_ in _LASTING for each in adjectives):
        yield first.doc[first.left_edge.i : max(each.i for each in adjectives) + 1]


def _phrase(noun: Token) -> Span:
    """A noun with what goes before it, and with "of forty" but no clause after it."""
    end = noun.i
    for child in noun.rights:
        if child.dep_ == "prep":
            end = child.right_edge.i
        elif child.dep_ != "punct":
            break
    while noun.doc[end].is_punct:
        end -= 1
    return noun.doc[noun.left_edge.i : end + 1]
