"""Finds a house style's terms in a document, and words them as findings."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from ...documents import Document
from ...gender import GENDERS, indefinite_article, match_case
from ..findings import Finding, Target
from .dialogue import spoken_in
from .style import STYLE_CATEGORY, StyleTerm
from .verbatim import is_reference, verbatim_spans

# "Chairman's" holds the word "chairman", but "don't" does not hold "don".
_TOKEN = re.compile(r"\w+(?:['’]t\b)?|\S")
_ARTICLE = re.compile(r"\b(an?) $", re.I)
# The spelling of a number or an abbreviation does not tell whether it takes "a" or "an".
_SPELT_OUT = re.compile(r"(?:[A-Z]{2,5}s?|[A-Z])\b|[^A-Za-z]")


def with_style(
    document: Document, terms: Iterable[StyleTerm], found: Mapping[int, Sequence[Finding]]
) -> dict[int, Sequence[Finding]]:
    """`found` and the terms' findings, each in the place of any other on the same words."""
    index, merged = _TermIndex(terms), dict(found)
    spoken = cache(lambda block: spoken_in(document.blocks[block]))
    for at, sentence in enumerate(document.sentences):
        text = sentence.text
        if not (matches := [*index.matches(text)]) or is_reference(document, at):
            continue
        verbatim, findings = verbatim_spans(text), list(found.get(at, ()))
        for term, start, end in matches:
            if any(end - 1 in span for span in verbatim) or _is_preferred(text, term, start, end):
                continue
            article = _article_before(text, start)
            first = article.start() if article else start
            same = [f for f in findings if first <= f.start and start < f.end <= end]
            target = term.target or (same[0].target if same else _target(term))
            middle = sentence.start + (start + end) // 2
            is_spoken = any(left <= middle < right for left, right in spoken(sentence.block))
            findings = [f for f in findings if f not in same]
            findings.append(_finding(text, term, (start, end), target, is_spoken))
        merged[at] = findings
    return merged


class _TermIndex:
    """Looks words up, so that a long list takes no more time than a short one."""

    def __init__(self, terms: Iterable[StyleTerm]) -> None:
        self.terms: defaultdict[str, list[StyleTerm]] = defaultdict(list)
        self.longest: dict[str, int] = {}
        for term in sorted(terms, key=lambda term: _is_any_case(term.words)):
            self.terms[_folded(term.words)].append(term)
            first, *rest = map(_folded, _TOKEN.findall(term.words))
            self.longest[first] = max(self.longest.get(first, 0), 1 + len(rest))

    def matches(self, text: str) -> Iterator[tuple[StyleTerm, int, int]]:
        """From left to right, the longest term that starts at each word."""
        tokens, done = [*_TOKEN.finditer(text)], 0
        for at, token in enumerate(tokens):
            start, reach = token.start(), self.longest.get(_folded(token[0]), 0)
            for last in reversed(tokens[at : at + reach] if start >= done else []):
                words = text[start : last.end()]
                alike = self.terms.get(_folded(words), ())
                if term := next((term for term in alike if _has_case(words, term.words)), None):
                    yield term, start, (done := last.end())
                    break


def _article_before(text: str, start: int) -> re.Match[str] | None:
    return _ARTICLE.search(text, max(0, start - 4), start)


def _straight(words: str) -> str:
    return words.replace("’", "'")


def _folded(words: str) -> str:
    return _straight(words).lower()


def _is_any_case(term: str) -> bool:
    return term == term.lower()


def _has_case(words: str, term: str) -> bool:
    forms = (term, term.upper(), term[0].upper() + term[1:])
    return _is_any_case(term) or _straight(words) in map(_straight, forms)


def _offered(term: StyleTerm, words: str) -> list[str]:
    is_as_listed = _straight(words) == _straight(term.words)
    return [new if is_as_listed else match_case(new, words) for new in term.replacements]


def _is_preferred(text: str, term: StyleTerm, start: int, end: int) -> bool:
    """Whether the words already are one of their replacements, or stand inside one."""
    words = text[start:end]
    for new in {*term.replacements, *_offered(term, words)}:
        if len(new) == len(words):
            if new == words:
                return True
        else:
            near = text[max(0, end - len(new)) : start + len(new)]
            if len(new) > len(words) and _folded(new) in _folded(near):
                return True
    return False


def _target(term: StyleTerm) -> Target:
    genders = {GENDERS[word] for word in re.findall(r"\w+", term.words.lower()) if word in GENDERS}
    return genders.pop() if len(genders) == 1 else "both"


def _finding(
    text: str, term: StyleTerm, span: tuple[int, int], target: Target, is_spoken: bool
) -> Finding:
    start, end = span
    words = text[start:end]
    offered = _offered(term, words)
    if article := _article_before(text, start):
        was, model = article[1].lower(), article[0] + words
        articles = [
            was if _SPELT_OUT.match(n) else indefinite_article(n) for n in term.replacements
        ]
        if {*articles} - {was}:
            pairs = zip(articles, offered, strict=True)
            start, offered = article.start(), [f"{match_case(a, model)} {new}" for a, new in pairs]
    return Finding(
        term.rule,
        STYLE_CATEGORY,
        target,
        start,
        end,
        " ".join(filter(None, [f"The house style avoids “{words}”.", term.reason])),
        tuple(dict.fromkeys(offered)),
        advice=None if offered else "Reword it, or leave it out.",
        dialogue=is_spoken,
    )
