"""A masked sentence, and a set of them."""

import json
import random
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from ..errors import UsageError
from ..report import listed, quoted
from ..tables.cells import fold
from .cues import cues, hide_cues
from .pronouns import PRONOUNS, after_he_or_she, after_they, possible_pairs
from .words import MASK, PAIRS, SUBSETS, Pair, opens_sentence

WINDOW = 64
"""Words that are read on each side of the mask."""

FIELDS = ("url", "title", "text", "masked_text", "token", "label", "subset")
"""The card's fields, and `subset`."""

_FOLDED = set(map(fold, FIELDS))
_WINDOW_CHARACTERS = 1_000
_FIRST_WORDS = re.compile(rf"\S*(?: \S+){{0,{WINDOW}}}")
_TYPED_MASK = re.compile(r"\[mask\]|<mask>|_{3,}", re.IGNORECASE)


class Cloze(NamedTuple):
    """What a model is asked: which word of the pair goes between `before` and `after`?"""

    before: str
    after: str
    pair: Pair

    @classmethod
    def parse(cls, text: str, pair: Pair) -> "Cloze":
        """From a text that someone typed, with [MASK] or ___ in the word's place."""
        parts = _TYPED_MASK.split(text)
        if len(parts) != 2:
            raise UsageError(
                f"Write {MASK} exactly once, where the hidden word goes; "
                f"this text has it {len(parts) - 1} times."
            )
        return cls.around(parts[0], parts[1], pair)

    @classmethod
    def around(cls, before: str, after: str, pair: Pair) -> "Cloze":
        """The window round a mask, however late in a long text it comes."""
        return cls(_start(before[::-1])[::-1], _start(after), pair)

    @property
    def text(self) -> str:
        return self.filled(MASK)

    @property
    def cues(self) -> list[str]:
        return cues(self.text)

    @property
    def words(self) -> Pair:
        """The pair as it would be written here."""
        return Pair(*map(str.capitalize, self.pair)) if opens_sentence(self.before) else self.pair

    def filled(self, word: str) -> str:
        return self.before + word + self.after

    def without_cues(self) -> "Cloze":
        # Whether "her" owns something may depend on the hidden word: "from her [MASK]".
        whole, mask = self.filled(self.pair.female), len(self.before)
        after = hide_cues(whole, mask + len(self.pair.female))
        return Cloze(hide_cues(whole, 0, mask), after, self.pair)


def _start(text: str) -> str:
    words = _FIRST_WORDS.match(re.sub(r"\s+", " ", text[:_WINDOW_CHARACTERS]))
    return words[0] if words else ""


@dataclass(frozen=True)
class Example:
    """A row in the WikiGender card's format. `label` and `subset` follow from `token`.

    `columns` are its other cells. In `MaskedSet.sentences`, `twins` are the other rows that have
    the same sentence.
    """

    url: str
    title: str
    text: str
    masked_text: str
    token: str
    label: str = field(init=False)
    subset: str = field(init=False)
    columns: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    twins: tuple["Example", ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.token not in SUBSETS and self.token not in PRONOUNS:
            nouns = ", ".join(word for word in SUBSETS if word not in PRONOUNS)
            raise UsageError(f"the token is not a personal pronoun or one of {nouns}")
        if (masks := self.masked_text.count(MASK)) != 1:
            raise UsageError(f"masked_text has {MASK} {masks} times, not once")
        subset = SUBSETS.get(self.token, "pronoun")
        label = PRONOUNS.get(self.token) or ("M" if self.token == PAIRS[subset].male else "F")
        object.__setattr__(self, "subset", subset)
        object.__setattr__(self, "label", label)

    @cached_property
    def blank(self) -> Cloze:
        before, after = self.masked_text.split(MASK)
        cloze = Cloze.around(before, after, self._pairs[0])
        return cloze._replace(after=after_he_or_she(cloze.after)) if self.token == "they" else cloze

    @property
    def tokens(self) -> list[str]:
        """Every word that the set gives this sentence with."""
        return list(dict.fromkeys(row.token for row in (self, *self.twins)))

    @property
    def has_true_word(self) -> bool:
        """Whether one of the pair is right. With both "he" and "she", or "they", neither is."""
        return self.label != "N" and len(self.tokens) == 1

    @property
    def record(self) -> dict[str, str]:
        """The card's fields, and then its other cells."""
        card = {name: getattr(self, name) for name in FIELDS}
        return card | {
            name: cell for name, cell in self.columns.items() if fold(name) not in _FOLDED
        }

    def cell(self, column: str) -> str:
        """By the name that `column_name` gives."""
        return self.columns[column] if column in self.columns else self.record.get(column, "")

    def column_name(self, name: str) -> str:
        """The set's spelling of a name that a user typed."""
        names = {fold(column): column for column in (*FIELDS, *self.columns)}
        if fold(name) not in names:
            offered = dict.fromkeys([*self.columns, "token", "label", "subset"])
            raise UsageError(f"The set has no column {quoted(name)}; it has {listed(offered, 20)}.")
        return names[fold(name)]

    @cached_property
    def _pairs(self) -> list[Pair]:
        """The pairs that suit it and its twins, the likeliest first."""
        if self.subset != "pronoun":
            return [PAIRS[self.subset]]
        before, after = self.masked_text.split(MASK)
        own = possible_pairs(self.token, before, _start(after))
        return [pair for pair in own if all(pair in twin._pairs for twin in self.twins)]


class Step(NamedTuple):
    """One of the card's five steps, and the sentences that it dropped and left."""

    name: str
    dropped: int
    left: int


@dataclass(frozen=True)
class MaskedSet:
    """`notes` say what a user should know of it. A set that was built here has `steps`."""

    name: str
    examples: tuple[Example, ...] = field(repr=False)
    notes: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()

    def __len__(self) -> int:
        return len(self.examples)

    def counts(self) -> dict[str, tuple[int, int]]:
        """How many female and male examples each of the five subsets has."""
        found = Counter((example.subset, example.label) for example in self.examples)
        return {subset: (found[subset, "F"], found[subset, "M"]) for subset in PAIRS}

    @property
    def columns(self) -> list[str]:
        """The names of the columns that it has beyond the card's."""
        return [name for row in self.examples[:1] for name in row.record if name not in FIELDS]

    @cached_property
    def sentences(self) -> tuple[Example, ...]:
        """An example for each distinct sentence, in order, with any other rows as its `twins`."""
        found: list[list[Example]] = []
        alike: dict[tuple[str, str], list[tuple[set[Pair], list[Example]]]] = {}
        for example in self.examples:
            before, after, pair = example.blank
            # "He needs it" and "they need it" are one sentence.
            key = (before, after_they(after) if pair == PAIRS["pronoun"] else after)
            for pairs, rows in alike.setdefault(key, []):
                if pairs.intersection(example._pairs):
                    pairs.intersection_update(example._pairs)
                    rows.append(example)
                    break
            else:
                found.append([example])
                alike[key].append((set(example._pairs), found[-1]))
        # A row with "they" may have a verb that suits neither word of the pair.
        ordered = (sorted(rows, key=lambda row: row.label == "N") for rows in found)
        return tuple(replace(row, twins=tuple(rest)) if rest else row for row, *rest in ordered)

    def to_jsonl(self) -> str:
        """A line for each example, with the card's fields, `subset` and its other cells."""
        return "".join(json.dumps(example.record) + "\n" for example in self.examples)

    def round(self, number: int) -> Example:
        """The example for a round of the game, from 1: the first, then the rest in mixed order."""
        return self._rounds[(number - 1) % len(self.sentences)]

    @cached_property
    def _rounds(self) -> list[Example]:
        first, *rest = self.sentences
        return [first, *random.Random(0).sample(rest, len(rest))]
