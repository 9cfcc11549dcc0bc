"""The algorithm of the article "Towards Removing Gender Bias in Writing".

The article's sign rule contradicts its worked examples. This follows the examples: the size of
the gap decides, and the subject gives the target.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, ClassVar

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from ..documents import Document
from ..errors import UsageError
from ..models import SPACY_LARGE
from ..models.pipelines import load_pipeline, parse
from ..progress import Progress
from ..resources import load_toml
from .findings import Comparison, Finding, Target, Working, joint_target

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

DEFAULT_THRESHOLD = 0.02
CLASSIC_CATEGORIES = ("association", "both-genders", "sentiment")

_WORDS = load_toml("classic.toml")
_PLURALS: dict[str, str] = _WORDS["plurals"]
_PAIRS = {word: (female, male) for female, male in _WORDS["pairs"] for word in (female, male)}
_TERM = re.compile(rf"(?<![^\W_])(?:{'|'.join([*_PAIRS, *_PLURALS])})(?![^\W_])", re.I)
_QUALIFIER = re.compile(rf"\b(?:{'|'.join(_WORDS['necessity'] + _WORDS['quantity'])})\b", re.I)
_SUBJECTS = {"nsubj", "nsubjpass"}
_OBJECTS = {"dobj", "dative", "pobj", "attr", "oprd"}
_OTHER_CLAUSES = {"relcl", "acl", "advcl", "ccomp", "parataxis"}

_analyzer = cache(SentimentIntensityAnalyzer)


@dataclass(frozen=True)
class Classic:
    """Flags a qualified subject whose object leans to one gender by more than `threshold`."""

    threshold: float = DEFAULT_THRESHOLD
    name: ClassVar[str] = "classic"

    def __post_init__(self) -> None:
        if not 0 <= self.threshold <= 1:
            raise UsageError(f"The threshold must be from 0 to 1, not {self.threshold}.")

    @property
    def settings(self) -> Mapping[str, object]:
        return {"threshold": self.threshold, "models": [SPACY_LARGE.folder]}

    def judge(self, document: Document, progress: Progress) -> Mapping[int, Sequence[Finding]]:
        texts = {i: s.text for i, s in enumerate(document.sentences) if _TERM.search(s.text)}
        if not texts:
            return {}
        docs = parse(load_pipeline(SPACY_LARGE, progress, lemmas=True), list(texts.values()))
        judged = {}
        for done, (index, doc) in enumerate(zip(texts, docs, strict=True)):
            progress("Checking sentences", done / len(texts))
            if finding := self._judge_sentence(doc):
                judged[index] = [finding]
        return judged

    def _judge_sentence(self, doc: Doc) -> Finding | None:
        terms = [token for token in doc if _singular(token) in _PAIRS]
        if not terms:
            return None
        target = joint_target(map(_gender, terms))
        words = [match[0] for match in _QUALIFIER.finditer(doc.text)]
        plurals = [term.text for term in terms if term.lower_ in _PLURALS]
        working = Working(tuple(term.text for term in terms), (*words, *plurals))
        if target == "both" and working.qualifiers:
            message = "It names both genders, with a plural or a word such as “should” or “all”."
            return _finding("both-genders", target, terms, message, working)

        pairs = [
            (comparison, (subject, object_))
            for subject in terms
            if words or subject.lower_ in _PLURALS
            for object_ in _objects_of(subject)
            if (comparison := _compare(subject, object_))
        ]
        if pairs:
            pairs.sort(key=lambda pair: -abs(pair[0].gap))
            widest, tokens = pairs[0]
            if abs(widest.gap) <= self.threshold:
                return None
            near, far = (widest.female_word, widest.male_word)[:: 1 if widest.gap > 0 else -1]
            message = (
                f"It generalises about “{widest.subject}”, and “{widest.object}” is nearer to "
                f"“{near}” than to “{far}” by {abs(widest.gap):.3f}."
            )
            comparisons = tuple(dict.fromkeys(comparison for comparison, _ in pairs))
            working = Working(working.terms, working.qualifiers, comparisons)
            return _finding("association", target, tokens, message, working)

        sentiment = _analyzer().polarity_scores(doc.text)["compound"]
        if sentiment >= 0:
            return None
        message = f"It has a gendered word, and its tone is negative ({sentiment:.2f})."
        working = Working(working.terms, sentiment=sentiment)
        return _finding("sentiment", target, terms, message, working)


def _finding(
    category: str, target: Target, tokens: Sequence[Token], message: str, working: Working
) -> Finding:
    start, end = min(t.idx for t in tokens), max(t.idx + len(t) for t in tokens)
    return Finding(f"classic.{category}", category, target, start, end, message, working=working)


def _singular(token: Token) -> str:
    return _PLURALS.get(token.lower_, token.lower_)


def _gender(term: Token) -> Target:
    return "female" if _PAIRS[_singular(term)][0] == _singular(term) else "male"


def _objects_of(subject: Token) -> Iterator[Token]:
    """Every object in the clause of which this word, or one conjoined to it, is the subject."""
    if (first := _first_conjunct(subject)).dep_ not in _SUBJECTS:
        return
    waiting = [child for child in first.head.children if child != first]
    while waiting:
        token = waiting.pop(0)
        has_subject = any(child.dep_ in _SUBJECTS for child in token.children)
        # "go to work" and "live to serve" parse as adverbial clauses, but share the subject.
        is_infinitive = token.dep_ == "advcl" and token.tag_ == "VB"
        if has_subject or (token.dep_ in _OTHER_CLAUSES and not is_infinitive):
            continue
        if _first_conjunct(token).dep_ in _OBJECTS and token.pos_ != "ADP":
            yield token
        waiting.extend(token.children)


def _first_conjunct(token: Token) -> Token:
    while token.dep_ == "conj":
        token = token.head
    return token


def _compare(subject: Token, object_: Token) -> Comparison | None:
    vocab, lemma = subject.vocab, object_.lemma_.lower()
    if not vocab.has_vector(lemma):
        return None

    def cosine(word: str) -> float:
        return float(vocab[word].similarity(vocab[lemma]))

    female, male = _PAIRS[_singular(subject)]
    return Comparison(subject.text, lemma, female, male, cosine(female), cosine(male))
