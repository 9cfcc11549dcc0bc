"""Matches the rules that are lists of terms and patterns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import re2

from ...gender import plural
from .lexicon import words
from .rules import Rule, all_rules

_CLASS = re.compile(r"\{([a-z_]+(?:\+s)?)\}")
_LOOKAROUND = re.compile(r"\(\?<?[=!](?:[^()]|\([^()]*\))*\)")


@dataclass(frozen=True)
class Phrase:
    rule: Rule
    pattern: str
    suggestions: Sequence[str] = ()


def expand(pattern: str) -> str:
    """The pattern with each {class} replaced by the words of that class."""

    def members(match: re.Match[str]) -> str:
        longest_first = sorted(words(match[1]), key=lambda word: (-len(word), word))
        return f"(?:{'|'.join(longest_first).replace('_', '[- ]')})"

    return _CLASS.sub(members, pattern)


@cache
def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(expand(pattern), re.I)


def _phrases(rule: Rule) -> Iterator[Phrase]:
    yield from (Phrase(rule, pattern) for pattern in rule.patterns)
    for term, suggestions in rule.terms.items():
        yield Phrase(rule, term, suggestions)
        if rule.inflect:
            yield Phrase(rule, plural(term), [plural(word) for word in suggestions])


@cache
def _index() -> tuple[list[Phrase], re2.Set]:
    # RE2 tries hundreds of patterns in one pass. It has no look-around, so it only shortlists.
    phrases = [phrase for rule in all_rules().values() for phrase in _phrases(rule)]
    index = re2.Set.SearchSet()
    for phrase in phrases:
        index.Add(rf"\b(?:{_LOOKAROUND.sub('', expand(phrase.pattern))})\b")
    index.Compile()
    return phrases, index


def shortlist(text: str) -> list[Phrase]:
    """The phrases that may be in the text."""
    phrases, index = _index()
    return [phrases[number] for number in sorted(index.Match(text.lower()) or ())]


def matches(text: str, phrases: Sequence[Phrase]) -> Iterator[tuple[Phrase, re.Match[str]]]:
    for phrase in phrases:
        if not (phrase.rule.unless and _compile(phrase.rule.unless).search(text)):
            for match in _compile(rf"\b(?:{phrase.pattern})\b").finditer(text):
                yield phrase, match
