"""Finds the mentions of people whom the text itself shows to be nonbinary."""

import re
from collections.abc import Iterator, Sequence

from spacy.tokens import Doc, Token

from ...gender import match_case
from ..editor.lexicon import words
from .lexicon import LISTS, is_person, is_surely_person, listed
from .mentions import Mention, written

_WORD = re.compile(r"[^\W\d_]+")
_LABEL = rf"(?i)(?<![^\W_])(?:{'|'.join(sorted(listed('nonbinary')))}|they/them)(?![^\W_])"
_THEY = {"they", "them", "their", "theirs", "themself", "themselves"}


class Nonbinary:
    """Reads a text's sentences in order, and remembers whom "they" would mean.

    "They" counts after a nonbinary person, until the paragraph ends or it could mean anyone else.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        used = {word for text in texts for word in _WORD.findall(text.lower())}
        self._neopronouns: dict[str, str] = {}
        for forms in LISTS["neopronouns"]:
            if len(used & forms.keys()) > 1:
                self._neopronouns |= forms
        self.is_shown = bool(self._neopronouns or used & {"mx", "themself"}) or any(
            re.search(_LABEL, text) for text in texts
        )
        self._names: set[str] = set()
        self._in_focus = False
        self._things_since = False

    def with_stand_ins(self, text: str) -> str:
        """The text, at the same length, with words that the parser knows."""
        known = {**self._neopronouns, "mx": "mr"}
        forms = rf"(?ai)(?<![^\W_])(?:{'|'.join(known)})(?![^\W_])"
        return re.sub(forms, lambda match: match_case(known[match[0].lower()], match[0]), text)

    def new_paragraph(self) -> None:
        self._in_focus = False

    def find(self, doc: Doc, text: str, others: Sequence[Mention]) -> Iterator[Mention]:
        """The nonbinary mentions that are not among `others`, the sentence's other mentions."""
        labels = {mention.words.start: mention for mention in _labelled(doc)}
        self._learn_names([*others, *labels.values()])
        genders = {token.i: mention.gender for mention in others for token in mention.words}
        labelled = {token.i: m.head for m in labels.values() for token in (*m.words, m.head)}
        has_plural_they = False
        for token in doc:
            word = written(token, text)
            if token.i in labels:
                yield labels[token.i]
            if token.i in labelled:
                self._focus(labelled[token.i])
            elif word in _THEY and (has_plural_they or not self._is_singular(token, word)):
                has_plural_they = True
            elif word in _THEY or self._is_neopronoun(token, word):
                yield Mention(doc[token.i : token.i + 1], token, "nonbinary")
                self._focus(token)
            elif genders.get(token.i) == "nonbinary" or (
                token.text in self._names and token.i not in genders
            ):
                self._focus(token)
            elif token.i in genders or _is_rival(token):
                self._in_focus = False
            elif token.tag_ == "NNS":
                self._things_since = True

    def _learn_names(self, mentions: Sequence[Mention]) -> None:
        for mention in mentions:
            if mention.gender == "nonbinary":
                named = (*mention.words[1:], mention.head)
                self._names.update(token.text for token in named if token.tag_ == "NNP")

    def _focus(self, token: Token) -> None:
        self._in_focus, self._things_since = not _is_in_a_group(token), False

    def _is_neopronoun(self, token: Token, word: str) -> bool:
        follows_article = token.i > 0 and token.nbor(-1).lower_ in ("the", "a")
        return word in self._neopronouns and not follows_article

    def _is_singular(self, token: Token, word: str) -> bool:
        if word == "themself":
            return self._in_focus or not any(map(_means_anyone, token.doc[: token.i]))
        # After "Mx. Orr found the keys", "them" and "they were" may well be the keys.
        could_be_things = word == "them" or (word == "they" and token.head.lemma_ == "be")
        return self._in_focus and not (self._things_since and could_be_things)


def _labelled(doc: Doc) -> Iterator[Mention]:
    """As in "a nonbinary friend", "Sam is nonbinary" and "Sam uses they/them", of people only."""
    for match in re.finditer(_LABEL, doc.text):
        label = doc.char_span(*match.span(), alignment_mode="expand")
        assert label is not None
        head = label.root.head
        if label.text.lower().startswith("enb"):
            yield Mention(label, label.root, "nonbinary")
        elif label.end < len(doc) and is_surely_person(doc[label.end].lemma_.lower()):
            yield Mention(label, doc[label.end], "nonbinary")
        elif head.tag_.startswith("NN") and is_surely_person(head.lemma_.lower()):
            yield Mention(label, head, "nonbinary")
        elif (subject := _subject_above(label.root)) is not None and (
            "/" in label.text or not head.tag_.startswith("NN") or head.i < label.start
        ):
            yield Mention(label, subject, "nonbinary")


def _subject_above(token: Token) -> Token | None:
    """The person who is the subject of the token's clause, unless the clause is denied."""
    for above in token.ancestors:
        if any(child.dep_ == "neg" for child in above.children):
            return None
        for subject in (child for child in above.children if child.dep_ == "nsubj"):
            person = above.head if subject.tag_ == "WP" else subject
            is_someone = person.tag_ in ("NNP", "PRP") and person.lower_ != "it"
            return person if is_someone or is_surely_person(person.lemma_.lower()) else None
    return None


def _is_in_a_group(token: Token) -> bool:
    head = token.head if token.dep_ == "compound" else token
    return bool(head.conjuncts) or head.tag_ in ("NNS", "NNPS")


def _is_rival(token: Token) -> bool:
    """Whether a later "they" could mean this, alone or with the nonbinary person."""
    is_subject = token.dep_.startswith("nsubj")
    if token.tag_ in ("NNS", "NNPS"):
        return is_subject or is_person(token.lemma_.lower())
    if token.tag_ == "NNP":
        return is_subject or token.dep_ in ("dobj", "conj") or token.head.lower_ == "with"
    return token.lower_ in words("anybody") or (is_subject and is_person(token.lower_))


def _means_anyone(token: Token) -> bool:
    is_indefinite = token.lower_ in words("universals") | {"a", "an"}
    return token.lower_ in words("anybody") or (is_indefinite and is_person(token.head.lower_))
