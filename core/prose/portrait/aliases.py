"""Gathers names into characters: Lizzy with Miss Elizabeth Bennet, but not with Mrs. Bennet."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from .evidence import Name
from .name_facts import NameFacts, gender_of_title, winner
from .name_words import cast_words
from .result import Gender

_TOGETHER = 0.03
"""Names that share more of their sentences than this belong to two people."""
_DOMINANCE = 3
_ENOUGH_VOTES = 7


@dataclass(eq=False)
class _Group:
    names: list[Name] = field(default_factory=list)
    gender: Gender | None = None
    uses: int = 0
    company: set[tuple[str, int]] = field(default_factory=set)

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
        self._people = {name for name in facts if self._is_person(name)}

    def groups(self) -> list[list[Name]]:
        names = sorted(self._facts, key=lambda name: -self._facts[name].uses)
        known = {name.parts[0] for name in self._people if len(name.parts) == 1}
        usable = [name for name in names if name in self._people or self._may_join(name)]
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
            if (group := self._by_surname(name)) or name in self._people:
                self._add(name, group)
        for name in (name for name in names if not name.parts):
            if (group := self._by_title(name)) or self._is_narrated(name):
                self._add(name, group)
        for group in self._groups:
            if longer := self._by_nickname(group):
                longer.names, group.names = longer.names + group.names, []
        return [group.names for group in self._groups if group.names]

    def _may_join(self, name: Name) -> bool:
        return not (self._facts[name].is_thing or _is_seldom_a_name(name))

    def _is_person(self, name: Name) -> bool:
        facts = self._facts[name]
        if name.title and name.parts:  # But not the Miss Orrs.
            return not (facts.is_thing and name.parts[-1].endswith("s"))
        if _is_seldom_a_name(name):
            return facts.tags + facts.cues > 1
        return facts.is_person

    def _add(self, name: Name, group: _Group | None) -> None:
        if group is None:
            self._groups.append(group := _Group())
        group.names.append(name)
        group.gender = group.gender or self._gender(name)
        group.uses += self._facts[name].uses
        group.company |= self._facts[name].company
        for word in name.parts:
            if group not in self._by_word[word]:
                self._by_word[word].append(group)

    def _gender(self, name: Name) -> Gender | None:
        forms = {name, Name("", name.parts[:1])} if name.parts[1:] else {name}
        votes = (self._facts[form].votes for form in forms if form in self._facts)
        return gender_of_title(name) or winner(votes)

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
        own = self._facts[name].company
        return len(own & group.company) > _TOGETHER * min(len(own), len(group.company)) + 0.5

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
        fitting = self._fitting(name, self._by_word[word])
        groups = [group for group in fitting if group.has_first_name(word)]
        titled = [group for group in groups if name.title in group.titles]
        if not name.title:
            # A wife may go by her husband's first name, but not without her title.
            is_woman = self._gender(name) == "female"
            groups = [g for g in groups if is_woman or any(n.title != "mrs" for n in g.names)]
        elif titled or name.title in {"mrs", *cast_words("ranks")}:
            groups = titled
        # Fitzwilliam is rather Colonel Fitzwilliam than Fitzwilliam Darcy.
        as_surname = [g.uses for g in fitting if g not in groups and g.has_last_name(word)]
        ranked = (Name(rank, name.parts) for rank in cast_words("ranks") if not name.title)
        as_surname += [self._facts[each].uses for each in ranked if each in self._facts]
        groups = [group for group in groups if not self._is_apart(name, group)] or groups
        return groups[0] if groups and groups[0].uses >= max(as_surname, default=0) else None

    def _by_title_and_surname(self, name: Name) -> _Group | None:
        word = name.parts[0]
        groups = [g for g in self._fitting(name, self._by_word[word]) if g.has_last_name(word)]
        titled = [group for group in groups if name.title in group.titles]
        if name.title in ("mrs", "lady") and Name("miss", name.parts) in self._facts:
            groups = titled  # A woman with this surname and no title may be her daughter.
        elif name.title in ("miss", "mr") and groups[1:] and groups[0].uses < 5 * groups[1].uses:
            return None  # It means the eldest, and the text need not say who that is.
        elif name.title != "mr":
            groups = titled or [group for group in groups if group.gender and self._gender(name)]
        group = _dominant(groups)
        return group if group and not self._is_apart(name, group) else None

    def _by_surname(self, name: Name) -> _Group | None:
        word = name.parts[0]
        groups = [group for group in self._by_word[word] if group.has_last_name(word)]
        if self._facts[name].votes.total() >= _ENOUGH_VOTES:
            groups = self._fitting(name, groups)
        elif len({group.gender for group in groups} - {None}) > 1:
            # Where a man and a woman share a surname, it is he who goes by it alone.
            groups = [group for group in groups if group.gender == "male"]
        return max(groups, key=lambda group: group.uses, default=None)

    def _by_nickname(self, short: _Group) -> _Group | None:
        """A name that people say and the narration does not, made from a longer first name."""
        name = max(short.names, key=lambda each: self._facts[each].uses)
        references = [each for n in short.names for each in self._facts[n].references]
        is_spoken = sum(each.is_spoken for each in references) >= 0.8 * len(references)
        if not (is_spoken and name.parts and any(each.is_address for each in references)):
            return None
        longer = (
            group
            for group in self._groups
            if group.uses > short.uses
            and (not short.gender or group.gender in (None, short.gender))
            and any(
                _is_short_for(name.parts[0], n.parts[0])
                for n in group.names
                if n.parts and not n.title
            )
        )
        group = _dominant(sorted(longer, key=lambda group: -group.uses))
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


def _is_seldom_a_name(name: Name) -> bool:
    return " ".join(name.parts).lower() in cast_words("seldom_names")


def _is_within(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return len(shorter) > 1 and shorter[0] == longer[0] and set(shorter) <= set(longer)


def _is_short_for(short: str, name: str) -> bool:
    """
    >>> [_is_short_for(short, "Elizabeth") for short in ("Lizzy", "Eliza", "Beth", "Lydia")]
    [True, True, True, False]
    """
    stem = re.sub(r"(.)\1$", r"\1", re.sub(r"(?:ie|e?y)$", "", short.lower()))
    return len(stem) > 2 and short != name and stem in name.lower()
