"""Finds the pronouns, gendered nouns and titles that mention a woman or a man, and "Mx"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from .evidence import Name
from .lexicon import LISTS, NOUNS, PRONOUNS, TITLES, is_person, listed
from .result import Gender

_NOT_PEOPLE = "|".join(rf"(?<!\w)(?:{phrase})(?!\w)" for phrase in LISTS["not_people"])
_GENDERED = {*PRONOUNS, *NOUNS, *TITLES}
_ALWAYS_TITLES = {"mr", "mrs", "ms", "mx", "miss"}
_NO_NAMES = {"I", "Mr", "Mrs", "Ms", "Miss"}


class Mention(NamedTuple):
    """`head` stands for the person in the sentence's grammar: "doctor" in "a lady doctor"."""

    words: Span
    head: Token
    gender: Gender | None
    name: Name | None = None


def may_mention(text: str) -> bool:
    """Whether the text is worth a parse."""
    return not _GENDERED.isdisjoint(re.findall(r"ma'am|[^\W\d_]+", text.lower().replace("’", "'")))


def find_mentions(doc: Doc, text: str) -> Iterator[Mention]:
    """The mentions in one sentence. `text` is as written, and `doc` may have stand-ins."""
    idioms = [range(*match.span()) for match in re.finditer(_NOT_PEOPLE, text, re.IGNORECASE)]
    taken = 0
    for token in doc:
        word = written(token, text)
        if word not in _GENDERED or token.i < taken or any(token.idx in each for each in idioms):
            continue
        if not _starts_compound(token) and (mention := _mention(token, word)):
            taken = mention.words.end
            yield mention


def _mention(token: Token, word: str) -> Mention | None:
    itself = token.doc[token.i : token.i + 1]
    if word in PRONOUNS:
        return Mention(itself, token, PRONOUNS[word])
    name = _name_after(token) if token.text[0].isupper() else itself[:0]
    if word not in _ALWAYS_TITLES and any(part.lower_ in listed("places") for part in name):
        return None
    if _is_title(token, word) and (named := _with_name(token) or _with_shared_name(token)):
        return Mention(named if name else itself, named.root, TITLES[word])
    if word == "miss" and _is_address(token):
        return Mention(itself, token, "female")
    if word in NOUNS and not name and (head := _person(token)) is not None:
        return Mention(itself, head, NOUNS[word])
    return None


def written(token: Token, text: str) -> str:
    """The token as the writer spelled it, in lower case and with no full stop."""
    return text[token.idx : token.idx + len(token)].lower().replace("’", "'").rstrip(".")


def _name_after(title: Token) -> Span:
    """The run of names after a word, which may be empty."""
    doc, end = title.doc, title.i + 1
    is_sure = title.lower_.rstrip(".") in _ALWAYS_TITLES
    for token in doc[end:]:
        is_name = token.tag_.startswith("NNP") or (is_sure and token.i == title.i + 1)
        if token.text[0].isupper() and is_name and token.text.rstrip(".") not in _NO_NAMES:
            end = token.i + 1
        elif token.text not in listed("name_particles"):
            break
    return doc[title.i + 1 : end]


def _is_title(token: Token, word: str) -> bool:
    """Ms is a title, and ms and MS are not. Nor is the King of Stephen King."""
    is_cased = token.text.istitle() or (token.is_upper and word not in ("ms", "mx"))
    return word in TITLES and is_cased and not _is_surname(token)


def _with_name(title: Token) -> Span | None:
    name = _name_after(title)
    return title.doc[title.i : name.end] if name else None


def _with_shared_name(title: Token) -> Span | None:
    """For the first title of Mr. and Mrs. Orr, the second with its name."""
    after = title.doc[title.i + 1 : title.i + 3]
    is_pair = len(after) == 2 and after[0].lower_ in ("and", "&", "or")
    return _with_name(after[1]) if is_pair and after[1].lower_.rstrip(".") in TITLES else None


def _is_surname(token: Token) -> bool:
    before = token.doc[max(token.i - 1, 0)]
    follows_name = before != token and before.tag_ == "NNP" and before.text[0].isupper()
    return follows_name and not _name_after(token)


def _is_address(token: Token) -> bool:
    """As in “Yes, miss.”"""
    doc = token.doc
    return 0 < token.i < len(doc) - 1 and doc[token.i - 1].text == "," and doc[token.i + 1].is_punct


def _starts_compound(token: Token) -> bool:
    """As in "man-made" and "she-wolf", but not "son-in-law", "maid-servant" or a dash."""
    rest = token.doc[token.i + 1 : token.i + 3]
    if token.whitespace_ or len(rest) < 2 or rest[0].text != "-" or rest[0].whitespace_:
        return False
    return rest[1].lower_ not in ("in", "servant", "servants", "friend", "friends")


def _person(noun: Token) -> Token | None:
    """The word that stands for the person whom a gendered noun means, if it means one."""
    head = noun.head
    if noun.tag_.startswith("VB") and noun.lemma_ in ("man", "father", "mother", "lord", "queen"):
        return None
    if noun.text.istitle() and noun.lower_ not in listed("forms_of_address"):
        is_bare = not any(child.dep_ in ("det", "poss", "amod") for child in noun.lefts)
        could_be_name = noun.lower_ in ("guy", "earl", "duke", "king", "prince", "lord", "man")
        if _is_surname(noun) or (is_bare and could_be_name):
            return None
    if noun.dep_ in ("compound", "amod", "nmod") and head.i > noun.i:
        if head.tag_ == "NNP" or is_person(head.lemma_.lower()):
            return None if head.lower_ in NOUNS and head.i == noun.i + 1 else head
        return None if head.i == noun.i + 1 or noun.tag_ == "JJ" else noun
    return noun
