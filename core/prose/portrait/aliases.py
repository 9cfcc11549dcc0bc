"""Gathers names into characters: Lizzy with Miss Elizabeth Bennet, but not with Mrs. Bennet."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from .evidence import Name
from .name_facts import NameFacts, gender_of_title, winner
from .name_words import cast_words
from .result import Gender

_TOGETHER = 0.04
"""Names that share more of their sentences than this belong to two people."""
_DOMINANCE = 3


@dataclass(eq=False)
class _Group:
    names: list[Name] = field(default_factory=list)
    gender: Gender | None = None
    uses: int = 0
    sentences: set[tuple[int, bool]] = field(default_factory=set)

    @property
    def titles(self) -> set[str]:
        return {name.title for name in self.names if name.title}

    def has_first_name(self, word: str) -> bool:
        return any(len(name.parts) > 1 and name.parts[0] == word for name in self.names)

    def has_last_name(self, word: str) -> bool:
        return any(name.parts[-1:] == (word,) for name in self.names)


def gather(facts: Mapping[Name, NameFacts]) -> list[list[Name]]:
    """The names of each character. Those of places and things are left out."""
    return _Gatherer(facts).groups()


class _Gatherer:
    """Takes the fullest names first, so that the shorter ones have a character to join."""

    def __init__(self, facts: Mapping[Name, NameFacts]) -> None:
        self._facts = facts
        self._groups: list[_Group] = []
        self._by_word: dict[str, list[_Group]] = defaultdict(list)
        self._people = {n for n, f in facts.items() if (n.title and n.parts) or f.is_person}

    def groups(self) -> list[list[Name]]:
        names = sorted(self._facts, key=lambda name: -self._facts[name].uses)
        known = {name.parts[0] for name in self._people if len(name.parts) == 1}
        usable = [n for n in names if n in self._people or not self._facts[n].is_thing]
        for name in usable:
            if name.parts[1:] and (name in self._people or known & {name.parts[0], name.parts[-1]}):
                self._add(name, self._same_full_name(name))
        single = [name for name in usable if len(name.parts) == 1]
        waiting = []
        for name in (name for name in single if not name.title):
            if group := self._by_first_name(name):
                self._add(name, group)
            else:
                waiting.append(name)
        for name in (name for name in single if name.title):
            self._add(name, self._by_first_name(name) or self._by_title_and_surname(name))
        for name in waiting:
            if (group := self._by_surname(name) or self._by_nickname(name)) or name in self._people:
                self._add(name, group)
        for name in (name for name in names if not name.parts):
            if (group := self._by_title(name)) or self._is_narrated(name):
                self._add(name, group)
        return [group.names for group in self._groups]

    def _add(self, name: Name, group: _Group | None) -> None:
        if group is None:
            self._groups.append(group := _Group())
        group.names.append(name)
        group.gender = group.gender or self._gender(name)
        group.uses += self._facts[name].uses
        group.sentences |= self._sentences(name)
        for word in name.parts:
            if group not in self._by_word[word]:
                self._by_word[word].append(group)

    def _gender(self, name: Name) -> Gender | None:
        forms = {name, Name("", name.parts[:1])} if name.parts[1:] else {name}
        votes = (self._facts[form].votes for form in forms if form in self._facts)
        return gender_of_title(name) or winner(votes)

    def _sentences(self, name: Name) -> set[tuple[int, bool]]:
        return {(each.sentence, each.is_spoken) for each in self._facts[name].references}

    def _fitting(self, name: Name, groups: Iterable[_Group]) -> list[_Group]:
        """Those whose gender and titles allow the name, the most mentioned first."""
        gender, exclusive = self._gender(name), cast_words("exclusive_titles")
        fitting = (
            group
            for group in groups
            if (not gender or group.gender in (None, gender))
            and (name.title not in exclusive or group.titles & exclusive <= {name.title})
        )
        return sorted(fitting, key=lambda group: -group.uses)

    def _is_apart(self, name: Name, group: _Group) -> bool:
        own = self._sentences(name)
        return len(own & group.sentences) > _TOGETHER * min(len(own), len(group.sentences)) + 0.5

    def _same_full_name(self, name: Name) -> _Group | None:
        for group in self._fitting(name, self._by_word[name.parts[-1]]):
            # Mrs. John Orr is not John Orr, whatever is known of him.
            is_unsure = "mrs" in {name.title, *group.titles} and not (
                group.gender and self._gender(name)
            )
            if not is_unsure and any(_is_within(name.parts, n.parts) for n in group.names):
                return group
        return None

    def _by_first_name(self, name: Name) -> _Group | None:
        word = name.parts[0]
        groups = [g for g in self._fitting(name, self._by_word[word]) if g.has_first_name(word)]
        if not name.title:
            # A wife may go by her husband's first name, but not without her title.
            is_woman = self._gender(name) == "female"
            groups = [g for g in groups if is_woman or any(n.title != "mrs" for n in g.names)]
        elif name.title in ("mr", "mrs"):
            groups = [group for group in groups if name.title in group.titles]
        surnamed = (g for g in self._fitting(name, self._by_word[word]) if g not in groups)
        rival = next((g for g in surnamed if g.has_last_name(word)), None)
        return groups[0] if groups and not (rival and rival.uses > groups[0].uses) else None

    def _by_title_and_surname(self, name: Name) -> _Group | None:
        word = name.parts[0]
        groups = [g for g in self._fitting(name, self._by_word[word]) if g.has_last_name(word)]
        if name.title not in cast_words("ranks"):
            groups = [group for group in groups if group.gender or name.title == "mr"]
        elif not self._gender(name):
            groups = [g for g in groups if name.title in g.titles or len(groups) == 1]
        titled = [group for group in groups if name.title in group.titles]
        if name.title in ("miss", "mrs") and len(groups) > 1:
            # Among sisters, Miss Orr is the eldest, and the text need not say which that is.
            is_clear = len(titled) == 1 and name.title == "mrs"
            if not is_clear and groups[0].uses < 10 * groups[1].uses:
                titled = titled if name.title == "mrs" else []
                groups = []
        group = _dominant(titled or groups)
        return group if group and not self._is_apart(name, group) else None

    def _by_surname(self, name: Name) -> _Group | None:
        word = name.parts[0]
        groups = [g for g in self._fitting(name, self._by_word[word]) if g.has_last_name(word)]
        is_one_gender = len({group.gender for group in groups} - {None}) <= 1
        return groups[0] if groups and is_one_gender else _dominant(groups)

    def _by_nickname(self, name: Name) -> _Group | None:
        """A name that people say and the narration does not, made from a longer first name."""
        references = self._facts[name].references
        if not references or sum(each.is_spoken for each in references) < 0.8 * len(references):
            return None
        if not any(each.is_address for each in references):
            return None
        longer = (
            group
            for group in self._groups
            if group.uses > len(references)
            and any(_is_short_for(name.parts[0], n.parts[0]) for n in group.names if not n.title)
        )
        group = _dominant(self._fitting(name, longer))
        return group if group and not self._is_apart(name, group) else None

    def _by_title(self, name: Name) -> _Group | None:
        """The Admiral is Admiral Croft, if there is no other to speak of."""
        group = _dominant(self._fitting(name, (g for g in self._groups if name.title in g.titles)))
        is_kin = name.title in ("mother", "father", "sister", "brother")
        return group if group and not is_kin and not self._is_apart(name, group) else None

    def _is_narrated(self, name: Name) -> bool:
        """In speech, "Mother" is a different person for each speaker."""
        facts = self._facts[name]
        narrated = sum(not each.is_spoken and each.role == "subject" for each in facts.references)
        return bool(facts.cues or facts.tags) or narrated > 2


def _dominant(groups: Sequence[_Group]) -> _Group | None:
    is_clear = len(groups) == 1 or (groups and groups[0].uses >= _DOMINANCE * groups[1].uses)
    return groups[0] if is_clear else None


def _is_within(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return len(shorter) > 1 and shorter[-1] == longer[-1] and set(shorter) <= set(longer)


def _is_short_for(short: str, name: str) -> bool:
    """
    >>> [_is_short_for(short, "Elizabeth") for short in ("Lizzy", "Eliza", "Beth", "Lydia")]
    [True, True, True, False]
    """
    stem = re.sub(r"(.)\1$", r"\1", re.sub(r"(?:ie|e?y)$", "", short.lower()))
    return len(stem) > 2 and short != name and stem in name.lower()
