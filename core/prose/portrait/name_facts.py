"""What a text shows about each of its names: whether it is a person's, and of which gender."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from .evidence import Evidence, Name, Reference
from .lexicon import NOUNS, TITLES
from .result import Gender

_SURE = 3
_FEWEST_VOTES = 2
_MAJORITY = 0.7


@dataclass
class NameFacts:
    references: list[Reference] = field(default_factory=list)
    spellings: Counter[str] = field(default_factory=Counter)
    votes: Counter[Gender] = field(default_factory=Counter)
    """From the pronouns and nouns that point back to the name."""
    tags: int = 0
    cues: int = 0

    @property
    def uses(self) -> int:
        return len(self.references) + self.cues

    @property
    def is_thing(self) -> bool:
        """Whether it mostly stands where a place or a thing would, and does not speak."""
        things = sum(reference.is_like_a_thing for reference in self.references)
        return things > 0.3 * self.uses and self.tags + self.cues < max(1, 0.05 * self.uses)

    @property
    def is_person(self) -> bool:
        acts = sum(r.role in ("subject", "possessive") or r.is_address for r in self.references)
        signs = self.votes.total() + sum(reference.is_address for reference in self.references)
        is_active = acts >= 0.25 * self.uses and signs >= max(2, 0.05 * self.uses)
        return not self.is_thing and bool(self.tags or self.cues or is_active)


def gather_facts(evidence: Evidence) -> dict[Name, NameFacts]:
    facts: dict[Name, NameFacts] = defaultdict(NameFacts)
    references = evidence.references
    for at, reference in enumerate(references):
        if name := reference.name:
            facts[name].references.append(reference)
            if name.parts[-1:] == tuple(reference.word.split()[-1:]) or not name.parts:
                facts[name].spellings[reference.word] += 1
            for gender, weight in _votes(references, at):
                facts[name].votes[gender] += weight
    for turn in evidence.turns:
        if turn.cue:
            facts[turn.cue].cues += 1
        elif turn.tag and turn.tag.reference and turn.tag.reference.name:
            facts[turn.tag.reference.name].tags += 1
    return dict(facts)


def gender_of_title(name: Name) -> Gender | None:
    return TITLES.get(name.title) or NOUNS.get(name.title)


def winner(votes: Iterable[Counter[Gender]]) -> Gender | None:
    """The gender with a clear majority of enough votes, if there is one."""
    pooled = sum(votes, Counter[Gender]())
    for gender, count in pooled.most_common(1):
        if count >= _FEWEST_VOTES and count >= _MAJORITY * pooled.total():
            return gender
    return None


def _votes(references: Sequence[Reference], at: int) -> Iterator[tuple[Gender, int]]:
    """What the words round one use of a name say of its gender."""
    name = references[at]
    if name.gender:
        yield name.gender, _SURE
        return
    before = references[at - 1] if at else None
    if before and before.sentence == name.sentence and before.form == "noun" and before.gender:
        if name.start - before.end == 1 and not before.is_plural:  # "Her brother Tom"
            yield before.gender, _SURE
    if name.role == "subject" and not name.is_address:
        yield from _next_pronoun(name, references[at + 1 : at + 12])


def _next_pronoun(name: Reference, following: Sequence[Reference]) -> Iterator[tuple[Gender, int]]:
    """The first pronoun after a subject, if nobody else comes between. "Anne saw him" is no sign."""
    for other in following:
        if other.block != name.block or other.sentence > name.sentence + 2:
            return
        if other.is_spoken != name.is_spoken or other.form == "narrator" or other.is_like_a_thing:
            continue
        if other.form != "pronoun" or other.gender is None:
            return
        is_near = other.sentence == name.sentence
        if other.word.endswith("self") and is_near:
            yield other.gender, _SURE
        elif other.role == "subject" or (other.role == "possessive" and is_near):
            yield other.gender, 1 if name.is_spoken else 2
        return
