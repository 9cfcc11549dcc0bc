"""A portrait's parts. Each has `enough`, whether there is text enough to chart, and `says`."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, replace
from math import exp
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from .corrections import CastCorrections, CastEdit
from .corrections import Gender as Gender

if TYPE_CHECKING:
    from .evidence import Evidence

Basis = Literal["cue", "tag", "pronoun", "action", "turn"]
Kind = Literal["mention", "does", "receives", "adjective", "occupation", "has", "description"]

PEOPLE: dict[Gender, str] = {"female": "women", "male": "men", "nonbinary": "nonbinary people"}
NARRATOR = "Narrator"
ANY_JOB = "any job"
"""Few books name one job often enough to compare, so all jobs are also counted as this one."""


@dataclass(frozen=True, slots=True)
class ConcordanceLine:
    """A sentence, in which `text[start:end]` is the word."""

    text: str
    start: int
    end: int
    gender: Gender | None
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
class Character:
    """`mentions` are by name; the narrator's are also "I", "me" and "my"."""

    name: str
    aliases: tuple[str, ...]
    gender: Gender | None
    mentions: int
    words_spoken: int
    examples: tuple[ConcordanceLine, ...]


@dataclass(frozen=True, slots=True)
class Quote:
    """A stretch of speech. "Said the old woman" gives it a gender but no speaker.

    `sentence` is an index of the document's sentences, and `chapter` of the portrait's chapters.
    """

    text: str
    speaker: str | None
    gender: Gender | None
    words: int
    basis: Basis | None
    sentence: int
    chapter: int
    place: str


@dataclass(frozen=True, slots=True)
class ChapterSpeech:
    title: str
    words: dict[Gender, int]
    unknown: int


@dataclass(frozen=True, slots=True)
class Speech:
    """Words spoken. `unknown` of the `total` have no gender, and `unattributed` no speaker."""

    total: int
    words: dict[Gender, int]
    unknown: int
    unattributed: int
    chapters: tuple[ChapterSpeech, ...]
    enough: bool
    says: str


@dataclass(frozen=True, slots=True)
class Scene:
    """Named women answer each other in `Portrait.quotes[start:stop]`."""

    place: str
    women: tuple[str, ...]
    words: int
    mentions_of_men: int
    start: int
    stop: int


@dataclass(frozen=True, slots=True)
class Scenes:
    """Of the `conversations` between named characters, those in which two women talk."""

    found: tuple[Scene, ...]
    conversations: int
    enough: bool
    says: str


@dataclass(frozen=True, slots=True)
class Narration:
    """`mentions` are "I", "me" and "my" outside speech: `uncounted` until they have a gender."""

    first_person: bool
    gender: Gender | None
    mentions: int
    uncounted: int
    says: str


@dataclass(frozen=True, slots=True)
class Theme:
    """`most_of` is the character known to have most of the uses that make it lean, if one does."""

    name: str
    title: str
    counts: dict[Gender, int]
    compared: bool
    lean: Keyness | None
    most_of: str | None
    commonest: dict[Gender, tuple[Word, ...]]


@dataclass(frozen=True, slots=True)
class Themes:
    """`totals` are all the adjectives, verbs and belongings of each gender."""

    totals: dict[Gender, int]
    found: tuple[Theme, ...]
    enough: bool
    says: str


@dataclass(frozen=True, slots=True)
class FirstDescription:
    """The first sentence of narration that describes a character, and its `phrases` that do."""

    name: str
    gender: Gender | None
    phrases: tuple[str, ...]
    line: ConcordanceLine | None


@dataclass(frozen=True, slots=True)
class Portrait:
    """Who is mentioned in a text, who acts, and which words lean to whom."""

    mentions: Mentions
    course: Timeline
    agency: Agency
    vocabularies: tuple[Vocabulary, ...]
    standouts: str
    repeated_sentences: int
    cast: tuple[Character, ...] = ()
    quotes: tuple[Quote, ...] = ()
    speech: Speech = field(default_factory=lambda: Speech(0, {}, 0, 0, (), False, ""))
    scenes: Scenes = field(default_factory=lambda: Scenes((), 0, False, ""))
    narration: Narration = field(default_factory=lambda: Narration(False, None, 0, 0, ""))
    themes: Themes = field(default_factory=lambda: Themes({}, (), False, ""))
    first_descriptions: tuple[FirstDescription, ...] = ()
    words_left_out: int = 0
    corrections: CastCorrections = field(default_factory=CastCorrections)
    unapplied: tuple[CastEdit, ...] = ()
    _evidence: Evidence | None = field(default=None, repr=False, compare=False)

    people: ClassVar = PEOPLE
    caveat: ClassVar = (
        "These are counts, not a verdict: a story may have good reasons for every one of them. "
        "Gender comes from pronouns, gendered nouns and titles, and is never guessed from a name."
    )

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        values = asdict(replace(self, _evidence=None))
        del values["_evidence"]
        return {"caveat": self.caveat, **values}

    def corrected(self, corrections: CastCorrections) -> Portrait:
        """The portrait with these corrections in place of its own. Nothing is parsed again."""
        from .draw import portrait_from

        if corrections == self.corrections:
            return self
        assert self._evidence is not None
        return portrait_from(self._evidence, corrections)

    def to_text(self) -> str:
        """The portrait for a terminal, without its sentences."""
        from .present.export import to_text

        return to_text(self)
