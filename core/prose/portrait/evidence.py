"""What one parse finds in a text. Every count is made from this, and again after a correction."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...documents import Document
from .chapters import Division
from .result import Gender, Kind

Role = Literal["subject", "object", "possessive", "other"]
Form = Literal["name", "pronoun", "noun", "narrator"]


class Name(NamedTuple):
    """Mr. John Orr is `Name("mr", ("John", "Orr"))`. Either field may be empty."""

    title: str
    parts: tuple[str, ...]


class Said(NamedTuple):
    """A word that a sentence ties to a person, and where in the sentence it stands."""

    kind: Kind
    word: str
    start: int
    end: int


@dataclass(frozen=True, slots=True, eq=False)
class Reference:
    """Characters `start` to `end` of a sentence may mean a person. `gender` is the words' own."""

    sentence: int
    block: int
    start: int
    end: int
    word: str
    form: Form
    gender: Gender | None
    name: Name | None
    role: Role
    attributes: tuple[Said, ...]
    is_fresh: bool
    """Whether its sentence is no repeat of an earlier one."""
    is_spoken: bool
    is_address: bool
    is_main_subject: bool
    is_plural: bool
    is_like_a_thing: bool
    """As in "the Thames" and "in Bath"."""


class Utterance(NamedTuple):
    """Speech, from `start` to `end` of a block."""

    block: int
    start: int
    end: int


class Tag(NamedTuple):
    """The speaker's part of "said the waiter". Not all such words are a reference."""

    words: str
    reference: Reference | None


@dataclass(slots=True)
class SpeechTurn:
    """What one person says before another speaks."""

    passages: list[Utterance]
    words: int
    cue: Name | None = None
    tag: Tag | None = None
    actor: Reference | None = None
    """Who does something beside the speech: She rose. "Good night."."""
    named: tuple[Reference, ...] = ()
    """The names in the speech, and forms of address such as "sir"."""
    gap: int = 0
    """The words in paragraphs of narration since the last turn."""
    opens_chapter: bool = False


@dataclass(frozen=True, slots=True)
class Evidence:
    document: Document
    parts: Sequence[Division]
    from_headings: bool
    references: Sequence[Reference]
    turns: Sequence[SpeechTurn]
    narrated_words: int
