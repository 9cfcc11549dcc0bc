"""A portrait's parts. Each has `enough`, whether there is text enough to chart, and `says`."""

from dataclasses import asdict, dataclass
from math import exp
from typing import Any, ClassVar, Literal

Gender = Literal["female", "male", "nonbinary"]
Kind = Literal["mention", "does", "receives", "adjective", "occupation"]

PEOPLE: dict[Gender, str] = {"female": "women", "male": "men", "nonbinary": "nonbinary people"}
ANY_JOB = "any job"
"""Few books name one job often enough to compare, so all jobs are also counted as this one."""


@dataclass(frozen=True, slots=True)
class ConcordanceLine:
    """A sentence, in which `text[start:end]` is the word."""

    text: str
    start: int
    end: int
    gender: Gender
    place: str


@dataclass(frozen=True, slots=True)
class Keyness:
    """`log_odds` is for `gender` against everyone else, with a 95% interval."""

    gender: Gender
    log_odds: float
    interval: tuple[float, float]
    q_value: float

    @property
    def ratios(self) -> tuple[float, ...]:
        """The odds ratio, and the two ends of its interval."""
        return tuple(map(exp, (self.log_odds, *self.interval)))


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    counts: dict[Gender, int]
    lean: Keyness | None
    examples: tuple[ConcordanceLine, ...]


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    words: int
    mentions: dict[Gender, int]


@dataclass(frozen=True, slots=True)
class Mentions:
    totals: dict[Gender, int]
    commonest: dict[Gender, tuple[Word, ...]]
    enough: bool
    says: str


@dataclass(frozen=True, slots=True)
class Timeline:
    """The mentions from start to end: in chapters, or else in equal parts."""

    chapters: tuple[Chapter, ...]
    from_headings: bool
    enough: bool
    says: str


@dataclass(frozen=True, slots=True)
class Roles:
    """`subject_share` is of subjects and objects together, and None if they are too few."""

    subject: int
    object: int
    possessive: int
    other: int
    subject_share: float | None
    interval: tuple[float, float] | None


@dataclass(frozen=True, slots=True)
class Agency:
    roles: dict[Gender, Roles]
    enough: bool
    says: str


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The words of one kind. `compared` of them were used often enough to test."""

    kind: Kind
    title: str
    totals: dict[Gender, int]
    compared: int
    leaning: tuple[Word, ...]
    commonest: dict[Gender, tuple[Word, ...]]
    enough: bool
    says: str


@dataclass(frozen=True, slots=True)
class Portrait:
    """Who is mentioned in a text, who acts, and which words lean to whom."""

    mentions: Mentions
    course: Timeline
    agency: Agency
    vocabularies: tuple[Vocabulary, ...]
    standouts: str
    repeated_sentences: int

    people: ClassVar = PEOPLE
    caveat: ClassVar = (
        "These are counts, not a verdict: a story may have good reasons for every one of them. "
        "Gender comes from pronouns, gendered nouns and titles, and is never guessed from a name."
    )

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return {"caveat": self.caveat, **asdict(self)}

    def to_text(self) -> str:
        """The portrait for a terminal, without its sentences."""
        from .present.export import to_text

        return to_text(self)
