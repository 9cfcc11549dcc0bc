"""Counts the mentions of each gender, and the words that go with them."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from ...documents import Document
from ...progress import Progress
from .antecedents import Antecedent, find_antecedents
from .cast import Cast
from .corrections import CastCorrections
from .evidence import Evidence, Reference, Role
from .result import ANY_JOB, Gender, Kind


class Occurrence(NamedTuple):
    """Characters `start` to `end` of one of the document's sentences."""

    sentence: int
    start: int
    end: int
    gender: Gender
    character: str | None = None


class Described(NamedTuple):
    """A word that is said of a character."""

    kind: Kind
    word: str
    sentence: int
    start: int
    end: int
    is_spoken: bool


@dataclass
class Tally:
    """A repeated sentence is no new evidence: it adds to `roles` and to mentions, and no more."""

    uses: dict[tuple[Kind, str], list[Occurrence]] = field(
        default_factory=lambda: defaultdict(list)
    )
    roles: Counter[tuple[Gender, Role]] = field(default_factory=Counter)
    fresh_roles: Counter[tuple[Gender, Role]] = field(default_factory=Counter)
    repeats: int = 0
    about: dict[str, list[Described]] = field(default_factory=dict)

    def add(self, mentions: list[tuple[Reference, Gender, str | None]]) -> None:
        """One sentence. A word counts once for each gender, however many mentions share it."""
        found: dict[tuple[Kind, str, Gender], Occurrence] = {}
        for each, gender, character in mentions:
            use = Occurrence(each.sentence, each.start, each.end, gender, character)
            self.uses["mention", "I" if each.word == "i" else each.word].append(use)
            self.roles[gender, each.role] += 1
            if each.is_fresh:
                self.fresh_roles[gender, each.role] += 1
            for kind, word, start, end in each.attributes:
                found[kind, word, gender] = use._replace(start=start, end=end)
        jobs = {(k, ANY_JOB, g): use for (k, _, g), use in found.items() if k == "occupation"}
        for (kind, word, _), use in (found | jobs).items():
            self.uses[kind, word].append(use)
        self.repeats += any(not each.is_fresh for each, _, _ in mentions)


def count(document: Document, progress: Progress) -> Tally:
    """The tally of a document with no corrections. This parses the text."""
    from .reading import read  # It imports spaCy, which is slow.

    evidence = read(document, progress)
    cast = Cast(evidence, CastCorrections())
    return tally_of(evidence, cast, find_antecedents(evidence.references, cast))


def tally_of(evidence: Evidence, cast: Cast, antecedents: Mapping[Reference, Antecedent]) -> Tally:
    tally = Tally(about={person.name: [] for person in cast.people})
    for _, references in groupby(evidence.references, lambda reference: reference.sentence):
        mentions = []
        for each in references:
            person = cast.named_by(each)
            if each in antecedents and antecedents[each].is_clear:
                person = antecedents[each].person
            if person:
                tally.about[person.name] += (
                    Described(kind, word, each.sentence, start, end, each.is_spoken)
                    for kind, word, start, end in each.attributes
                )
            if gender := cast.gender_of(each):
                mentions.append((each, gender, person.name if person else None))
        tally.add(mentions)
    return tally
