"""What a text shows about each of its names: whether it is a person's, and of which gender."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from .evidence import Evidence, Name, Reference
from .lexicon import NOUNS, TITLES
from .result import Gender

# What a sign of gender is worth: "herself", then "her" with no other woman about, then with one.
_SURE, _LIKELY, _POSSIBLE = 6, 3, 1
_IS_A = re.compile(r"(?:,| was| is) (?:an?|the|my|his|her|our|their) (?:[\w-]+,? ){0,3}")
_FEWEST_VOTES = 3
_MAJORITY, _MAJORITY_OF_MANY, _MANY = 0.7, 0.6, 25


@dataclass
class NameFacts:
    references: list[Reference] = field(default_factory=list)
    spellings: Counter[str] = field(default_factory=Counter)
    votes: Counter[Gender] = field(default_factory=Counter)
    """From the pronouns and nouns that point back to the name."""
    tags: int = 0
    cues: int = 0
    company: set[tuple[str, int]] = field(default_factory=set)
    """Its sentences, turns and exchanges. Two names of one person seldom share these."""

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
        signs = self.votes.total() / _LIKELY + sum(
            reference.is_address for reference in self.references
        )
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
            kind = "spoken" if reference.is_spoken else "narrated"
            facts[name].company.add((kind, reference.sentence))
            text = evidence.document.sentences[reference.sentence].text
            for gender, weight in _votes(references, at, text):
                facts[name].votes[gender] += weight
    for at, turn in enumerate(evidence.turns):
        for each in turn.named:
            if each.name and each.is_address:
                facts[each.name].company.add(("turn", at))
        if turn.cue:
            facts[turn.cue].cues += 1
        elif turn.tag and turn.tag.reference and turn.tag.reference.name:
            speaker = facts[turn.tag.reference.name]
            speaker.tags += 1
            speaker.company |= {("turn", at), ("exchange", at + 1)}
            speaker.company |= set() if turn.gap else {("exchange", at)}
    return dict(facts)


def gender_of_title(name: Name) -> Gender | None:
    return TITLES.get(name.title) or NOUNS.get(name.title)


def winner(votes: Iterable[Counter[Gender]]) -> Gender | None:
    """The gender with a clear majority of enough votes, if there is one."""
    pooled = sum(votes, Counter[Gender]())
    for gender, count in pooled.most_common(1):
        majority = _MAJORITY_OF_MANY if pooled.total() >= _MANY else _MAJORITY
        if count >= max(_FEWEST_VOTES, majority * pooled.total()):
            return gender
    return None


def _votes(references: Sequence[Reference], at: int, text: str) -> Iterator[tuple[Gender, int]]:
    """What the words round one use of a name say of its gender. `text` is its sentence."""
    name, before, after = (
        references[at],
        references[max(at - 6, 0) : at],
        references[at + 1 : at + 16],
    )
    if name.gender:
        yield name.gender, _SURE
        return
    for noun in (*before[-1:], *after[:2]):
        if noun.sentence == name.sentence and noun.form == "noun" and not noun.is_plural:
            # "Her brother Tom", "Tom was a tall boy".
            is_same = name.start - noun.end == 1 or _IS_A.fullmatch(text, name.end, noun.start)
            is_owner = text[noun.end : noun.end + 1] in ("'", "’")
            if noun.gender and is_same and not (is_owner or name.is_address):
                yield noun.gender, _SURE
    pronoun = None if name.is_address else _next_pronoun(name, after)
    if pronoun and pronoun.gender:
        near = (r for r in before if r.block == name.block and r.is_spoken == name.is_spoken)
        has_rival = any(r.gender == pronoun.gender or r.name not in (None, name.name) for r in near)
        is_own = name.role == "subject" and pronoun.sentence == name.sentence
        if is_own and pronoun.word.endswith("self"):
            yield pronoun.gender, _SURE
        elif name.role == "subject" and (
            not has_rival or (is_own and pronoun.role == "possessive")
        ):
            yield pronoun.gender, _LIKELY
        elif not has_rival:
            yield pronoun.gender, _POSSIBLE


def _next_pronoun(name: Reference, following: Sequence[Reference]) -> Reference | None:
    """The first that could mean the name, if nobody else comes between."""
    others: set[Gender | None] = set()
    for other in following:
        if other.block != name.block or (name.is_spoken and other.sentence > name.sentence + 2):
            break
        if other.is_spoken != name.is_spoken or other.form == "narrator":
            continue
        if other.is_like_a_thing and other.role != "subject":
            continue
        if other.form != "pronoun":
            break
        is_object = other.role in ("object", "other") and not other.word.endswith("self")
        if is_object and other.sentence == name.sentence:  # "Anne saw him"
            others.add(other.gender)
        elif other.gender not in others:
            return other
    return None
