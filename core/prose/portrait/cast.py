"""The characters of a text, with the writer's corrections."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import cast

from .aliases import gather
from .corrections import CastCorrections, CastEdit
from .evidence import Evidence, Name, Reference, SpeechTurn
from .name_facts import NameFacts, gather_facts, gender_of_title, winner
from .name_words import cast_words, title_key
from .result import NARRATOR, Gender

FIRST_PERSON_SHARE = 0.01
"""Of the narration's words. A narrator who only comments says "I" far less often."""
_FEWEST_FIRST_PERSON = 3
_COMMON_TITLES = {"", *cast_words("kin"), *cast_words("never_alone")}


@dataclass(eq=False)
class Person:
    """`is_set` if the writer gave the gender, which then overrules a title's."""

    name: str
    gender: Gender | None
    names: list[Name] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    is_set: bool = False


class Cast:
    """Who each name means."""

    def __init__(self, evidence: Evidence, corrections: CastCorrections) -> None:
        facts = gather_facts(evidence)
        self.people = [
            _person(names, facts)
            for names in gather(facts)
            if sum(facts[name].uses + facts[name].tags + facts[name].cues for name in names) > 1
        ]
        self.narrator: Person | None = None
        self._removed: set[Name] = set()
        if _is_first_person(evidence, is_claimed=bool(corrections.narrator)):
            self._add_narrator(evidence.turns, facts)
        self._join_namesakes()
        self.unapplied = tuple(edit for edit in corrections.edits if not self._apply(edit))
        if self.narrator and corrections.narrator:
            self.narrator.gender, self.narrator.is_set = corrections.narrator, True
        self.by_name = {name: person for person in self.people for name in person.names}
        self._daughters: dict[str, list[Person]] = {}
        self._by_title: dict[str, list[Person]] = {}
        for person in self.people:
            for title in {name.title for name in person.names} - _COMMON_TITLES:
                self._by_title.setdefault(title, []).append(person)
            if person.gender == "female" and {n.title for n in person.names} <= {"", "miss"}:
                for surname in {name.parts[-1] for name in person.names if name.parts[1:]}:
                    self._daughters.setdefault(surname, []).append(person)

    def named_by(self, reference: Reference) -> Person | None:
        if reference.form == "narrator":
            return self.narrator
        return self.by_name.get(reference.name) if reference.name else None

    def titled(self, word: str) -> list[Person]:
        """Those whom "the count" or "the doctor" could mean."""
        return self._by_title.get(title_key(word), [])

    def also_meant(self, reference: Reference) -> list[Person]:
        """To her face, any of the sisters is Miss Orr."""
        name = reference.name
        is_shared = name and name.title == "miss" and len(name.parts) == 1
        return self._daughters.get(name.parts[0], []) if name and is_shared else []

    def gender_of(self, reference: Reference) -> Gender | None:
        if person := self.named_by(reference):
            return person.gender if person.is_set else reference.gender or person.gender
        return None if reference.name in self._removed else reference.gender

    def _add_narrator(self, turns: Sequence[SpeechTurn], facts: Mapping[Name, NameFacts]) -> None:
        self.narrator = Person(NARRATOR, None)
        if own := _narrators_name(self.people, turns, facts):
            self._merge(own, self.narrator)
            self.narrator.gender = None
        self.people.append(self.narrator)

    def _join_namesakes(self) -> None:
        """A screenplay's NARRATOR, for one, is the narrator."""
        first: dict[str, Person] = {}
        for person in self.people[::-1]:
            if first.setdefault(person.name, person) is not person:
                self._merge(person, first[person.name])

    def _apply(self, edit: CastEdit) -> bool:
        person = self._find(edit.name)
        if person is None:
            return False
        if edit.action == "gender":
            person.gender, person.is_set = cast(Gender | None, edit.value), True
        elif edit.action == "remove":
            self.people.remove(person)
            self._removed.update(person.names)
            self.narrator = None if person is self.narrator else self.narrator
        elif edit.action == "merge":
            if (other := self._find(edit.value)) is None:
                return False
            self._merge(person, other)
        elif other := next((each for each in self.people if each.name == edit.value), None):
            self._merge(person, other)
        else:
            person.aliases += [person.name] * (person.name not in person.aliases)
            person.name = str(edit.value)
        return True

    def _find(self, name: str | None) -> Person | None:
        """By name or else by alias. A draft may write "Mr Orr" where the last had "Mr. Orr"."""
        wanted = _plain(name or "")
        named = (person for person in self.people if _plain(person.name) == wanted)
        aliased = (person for person in self.people if wanted in map(_plain, person.aliases))
        return next(named, None) or next(aliased, None)

    def _merge(self, person: Person, into: Person) -> None:
        if person is into:
            return
        self.people.remove(person)
        into.names += person.names
        into.aliases = list(dict.fromkeys([*into.aliases, *person.aliases, person.name]))
        if not into.is_set and (person.is_set or not into.gender):
            into.gender, into.is_set = person.gender, person.is_set
        self.narrator = into if person is self.narrator else self.narrator


def _plain(name: str) -> str:
    return name.casefold().replace(".", "").replace("’", "'")


def _person(names: list[Name], facts: Mapping[Name, NameFacts]) -> Person:
    names = sorted(names, key=lambda name: -facts[name].uses)
    aliases = {name: _spelling(name, facts[name]) for name in names}
    # Readers know a person by a titled name. A bare one is given in full, if the text does so.
    usual = next((name for name in names if name.parts), names[0])
    full = (n for n in names if set(n.parts) > set(usual.parts) and facts[n].uses > 1)
    untitled_first = sorted(full, key=lambda name: bool(name.title))
    fullest = usual if usual.title or usual.parts[1:] else [*untitled_first, usual][0]
    titled = next(filter(None, map(gender_of_title, names)), None)
    gender = titled or winner(facts[name].votes for name in names)
    return Person(aliases[fullest], gender, names, list(aliases.values()))


def _spelling(name: Name, facts: NameFacts) -> str:
    if facts.spellings:
        return facts.spellings.most_common(1)[0][0]
    stop = "." * (name.title in ("mr", "mrs", "ms", "mx", "dr") and bool(name.parts))
    return " ".join([name.title.capitalize() + stop, *name.parts]).strip()


def _is_first_person(evidence: Evidence, *, is_claimed: bool) -> bool:
    count = sum(reference.form == "narrator" for reference in evidence.references)
    fewest = max(_FEWEST_FIRST_PERSON, FIRST_PERSON_SHARE * evidence.narrated_words)
    return count >= (1 if is_claimed else fewest)


def _narrators_name(
    people: Sequence[Person], turns: Sequence[SpeechTurn], facts: Mapping[Name, NameFacts]
) -> Person | None:
    """The one whom others address when talking to "I", and whom the narration hardly names."""
    by_name = {name: person for person in people for name in person.names}
    is_own = [bool(t.tag and t.tag.reference and t.tag.reference.form == "narrator") for t in turns]
    addressed: Counter[Person] = Counter()
    for at, turn in enumerate(turns):
        for each in turn.named:
            if each.is_address and each.name in by_name and any(is_own[max(at - 2, 0) : at + 3]):
                addressed[by_name[each.name]] += -3 if is_own[at] else 1
    for person, count in addressed.most_common():
        references = [each for name in person.names for each in facts[name].references]
        if count > 1 and sum(not each.is_spoken for each in references) <= 0.2 * len(references):
            return person
    return None
