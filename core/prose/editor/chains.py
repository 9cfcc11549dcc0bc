"""Follows generic pronouns through a section, so that those of one referent can go together."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy.tokens import Doc, Token

from ...documents import Document
from ...gender import GENDERS, Gender
from .antecedents import candidates, only
from .lexicon import PRONOUNS
from .reference import SUBJECTS
from .scoring import Scores

LOOK_BACK = 3
"""How many sentences before a chain's first pronoun may hold its antecedent."""

_MAX_GAP = 8
_CARRIED = 0.4
"""Beside a generic pronoun in its paragraph, this share of the threshold is enough."""

_PRONOUN = "|".join(sorted(PRONOUNS))
_PRONOUN_WORD = re.compile(rf"\b(?:{_PRONOUN})\b", re.I)
_EITHER = re.compile(
    rf"\b(?:{_PRONOUN}|s)(?: ?/ ?|,? or |,? nor | and/or | ?\((?:or )?|\))(?:{_PRONOUN})\b", re.I
)


class PronounUse(NamedTuple):
    """The generic pronouns of one gender in one sentence: each one's probability, by its offset."""

    sentence: int
    gender: Gender
    pronouns: Mapping[int, float]


@dataclass
class Chain:
    """`antecedents` holds each noun that the pronouns stand for, with its sentence's index."""

    uses: list[PronounUse] = field(default_factory=list)
    antecedents: list[tuple[int, Token]] = field(default_factory=list)


def generic_uses(
    document: Document, scores: Mapping[int, Scores], threshold: float
) -> list[PronounUse]:
    uses = [use for index in scores for use in _uses(document, index, scores[index])]

    def paragraph(use: PronounUse) -> tuple[int, Gender]:
        return document.sentences[use.sentence].block, use.gender

    sure = {paragraph(use) for use in uses if max(use.pronouns.values()) >= threshold}
    kept = (
        use._replace(
            pronouns={at: p for at, p in use.pronouns.items() if p >= _CARRIED * threshold}
        )
        for use in uses
        if paragraph(use) in sure
    )
    return [use for use in kept if use.pronouns]


def _uses(document: Document, index: int, scores: Scores) -> Iterator[PronounUse]:
    text = _EITHER.sub(lambda pair: " " * len(pair[0]), document.sentences[index].text)
    found = [match for match in _PRONOUN_WORD.finditer(text) if match.start() in scores.generic]
    genders: tuple[Gender, ...] = ("male", "female")
    for gender in genders:
        if starts := [match.start() for match in found if GENDERS.get(match[0].lower()) == gender]:
            yield PronounUse(index, gender, {start: scores.generic[start] for start in starts})


def pronoun_tokens(use: PronounUse, doc: Doc) -> list[Token]:
    return [token for token in doc if token.idx in use.pronouns and token.lower_ in PRONOUNS]


def link(document: Document, uses: list[PronounUse], parsed: Callable[[int], Doc]) -> list[Chain]:
    """A use joins its noun's chain in its section; with no noun of its own, the chain before it."""
    chains: list[Chain] = []
    latest: dict[object, Chain] = {}
    for use in uses:
        doc, sentence = parsed(use.sentence), document.sentences[use.sentence]
        if not (pronouns := pronoun_tokens(use, doc)):
            continue
        section = use.sentence if document.lines else sentence.heading, sentence.file, use.gender
        chain = latest.get(section)
        if chain and use.sentence - chain.uses[-1].sentence > _MAX_GAP:
            chain = None
        since = chain.uses[-1].sentence if chain else -1
        at, nouns = use.sentence, candidates(doc, use.gender, pronouns[0])
        if not nouns:
            at, nouns = _earlier_subjects(document, use, since, parsed)
        noun = only(nouns, use.gender)
        if noun is not None:
            chain = latest.get((section, noun.lower_))
        elif chain and nouns and not _mentions(chain, nouns):
            chain = None
        if chain is None:
            chains.append(chain := Chain())
        chain.uses.append(use)
        latest[section] = chain
        if noun is not None:
            chain.antecedents.append((at, noun))
            latest[section, noun.lower_] = chain
    return chains


def _mentions(chain: Chain, nouns: list[Token]) -> bool:
    """Whether one of several nouns could be the chain's own."""
    return not chain.antecedents or chain.antecedents[0][1].lower_ in {n.lower_ for n in nouns}


def _earlier_subjects(
    document: Document, use: PronounUse, since: int, parsed: Callable[[int], Doc]
) -> tuple[int, list[Token]]:
    """The candidates among the subjects of the nearest sentence, after `since`, to have any."""
    index = use.sentence
    for at in range(index - 1, max(since, index - 1 - LOOK_BACK), -1):
        if document.sentences[at].block != document.sentences[index].block:
            break
        if nouns := [n for n in candidates(parsed(at), use.gender) if n.dep_ in SUBJECTS]:
            return at, nouns
    return index, []
