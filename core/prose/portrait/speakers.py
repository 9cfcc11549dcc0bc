"""Who speaks each turn.

Each turn has odds for each candidate from its own clues, and neighbouring turns have odds from
turn-taking. The forward-backward algorithm joins the two, so a tag informs the turns on both sides.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

from .antecedents import Antecedent
from .cast import Cast, Person
from .evidence import Evidence, Reference, SpeechTurn
from .result import Basis, Gender

SURE_OF_SPEAKER = 0.6
SURE_OF_GENDER = 0.8
SCENE_GAP = 250
"""So many words of narration end a conversation."""

_TAGS_THAT_TELL = 30
"""With so many tags, a character who has none probably does not speak."""
_CANDIDATES = 5
_BEAM = 10
# How much each sign shows that a character is present, and how much of that outlasts a paragraph.
_TAGGED, _ADDRESSED, _ACTING, _MENTIONED = 2.0, 2.0, 0.6, 0.2
_FADING, _FADING_WORDS, _AHEAD, _NEW_CHAPTER = 0.93, 400, 0.6, 0.15
# Each of these multiplies a candidate's odds.
_STRANGER, _DESCRIBED, _NEVER_TAGGED, _NOT_ACTOR = 0.1, 1.5, 0.25, 0.15
_ANTECEDENT, _CLEAR_ANTECEDENT, _ACTOR, _LEADS_IN = 3.0, 20.0, 12.0, 2.0
_IS_ADDRESSED, _IS_SPOKEN_OF, _WAS_ADDRESSED, _NOT_CALLED = 0.01, 0.15, 6.0, 0.3
_SPEAKS_AGAIN, _ANSWERS, _RESUMES, _ANSWERS_LATER = 0.1, 7.0, 2.0, 2.5


class Stranger(NamedTuple):
    """A speaker who is not in the cast: "the waiter", or anyone at all."""

    words: str
    gender: Gender | None


class Attribution(NamedTuple):
    speaker: Person | None
    gender: Gender | None
    basis: Basis | None


Speaker = Person | Stranger
Odds = dict[Speaker, float]
_State = tuple[Speaker | None, Speaker | None]
"""Who spoke last, and who else spoke before that."""
_ANYONE = Stranger("", None)


def attribute(
    evidence: Evidence, cast: Cast, antecedents: Mapping[Reference, Antecedent]
) -> list[Attribution]:
    """The speaker of each of the turns, where one is likely enough."""
    clues = _Clues(evidence, cast, antecedents)
    odds = [clues.odds(at) for at in range(len(evidence.turns))]
    chances = _posteriors(evidence.turns, odds)
    return [_attribution(turn, each) for turn, each in zip(evidence.turns, chances, strict=True)]


def opens_scene(turn: SpeechTurn) -> bool:
    return turn.opens_chapter or turn.gap >= SCENE_GAP


class _Clues:
    def __init__(
        self, evidence: Evidence, cast: Cast, antecedents: Mapping[Reference, Antecedent]
    ) -> None:
        self._turns, self._cast, self._antecedents = evidence.turns, cast, antecedents
        self._addressed = [self._named(turn, is_address=True) for turn in self._turns]
        self._last_actor: dict[int, Reference] = {}
        tagged = [cast.named_by(t.tag.reference) for t in self._turns if t.tag and t.tag.reference]
        is_telling = len(list(filter(None, tagged))) >= _TAGS_THAT_TELL
        self._never_tagged = set(cast.people).difference(tagged) if is_telling else set()
        signs = self._signs(evidence.references)
        before = list(self._presence(signs, range(len(self._turns)), 0))
        after = list(self._presence(signs, range(len(self._turns))[::-1], 1))[::-1]
        self._present = list(zip(before, after, strict=True))

    def odds(self, at: int) -> Odds:
        turn = self._turns[at]
        if turn.cue:
            return {self._cast.by_name.get(turn.cue, _ANYONE): 1}
        tag = turn.tag.reference if turn.tag else None
        if tag and (person := self._cast.named_by(tag)):
            return {person: 1}
        if tag and tag.name:
            return {Stranger(tag.word, self._cast.gender_of(tag)): 1}
        before, after = self._present[at]
        odds: Odds = {_ANYONE: _STRANGER}
        odds |= {p: before.get(p, 0) + _AHEAD * after.get(p, 0) for p in before | after}
        for person, factor in self._factors(at):
            odds[person] = odds.get(person, _STRANGER) * factor
        if len(called := self._called(at)) == 1:
            for speaker in odds:
                odds[speaker] *= 1 if speaker.gender in {None, *called} else _NOT_CALLED
        for person in self._never_tagged.intersection(odds):
            odds[person] *= _NEVER_TAGGED
        if turn.tag:
            odds = self._fitting(odds, turn.tag.words, tag)
        elif turn.actor and turn.actor.form == "pronoun":
            fitting = self._fitting(odds, "", turn.actor)
            odds = {speaker: value * _NOT_ACTOR for speaker, value in odds.items()} | fitting
        return {speaker: odds[speaker] for speaker in nlargest(_CANDIDATES, odds, odds.__getitem__)}

    def _fitting(self, odds: Odds, words: str, tag: Reference | None) -> Odds:
        """Those whom "she" or "the old man" could mean."""
        gender = tag.gender if tag else None
        fitting: Odds = {
            speaker: value * (1 if speaker.gender or not gender else 0.3)
            for speaker, value in odds.items()
            if isinstance(speaker, Person)
            and speaker is not self._cast.narrator
            and (not gender or speaker.gender in (gender, None))
        }
        if tag and tag.form == "pronoun":
            return fitting | {Stranger("", gender): _STRANGER}
        if not fitting.keys().isdisjoint(self._cast.titled(words.removeprefix("the "))):
            return fitting
        return fitting | {Stranger(words, gender): _DESCRIBED * max([1, *fitting.values()])}

    def _factors(self, at: int) -> Iterator[tuple[Person, float]]:
        turn = self._turns[at]
        if turn.tag and (tag := turn.tag.reference) and tag in self._antecedents:
            person, is_clear = self._antecedents[tag]
            yield person, _CLEAR_ANTECEDENT if is_clear else _ANTECEDENT
        elif turn.actor and (actor := self._meant(turn.actor)):
            yield actor, _ACTOR
        elif turn.gap and at in self._last_actor and (actor := self._meant(self._last_actor[at])):
            yield actor, _LEADS_IN
        if turn.tag and turn.tag.words.startswith("the "):
            yield from ((p, _CLEAR_ANTECEDENT) for p in self._cast.titled(turn.tag.words[4:]))
        yield from ((person, _IS_ADDRESSED) for person in self._may_be_addressed(at))
        yield from ((person, _IS_SPOKEN_OF) for person in self._named(turn, is_address=False))
        for near in self._neighbours(at):
            yield from ((person, _WAS_ADDRESSED) for person in self._may_be_addressed(near))

    def _neighbours(self, at: int) -> Iterator[int]:
        for near, later in ((at - 1, at), (at + 1, at + 1)):
            if 0 <= near < len(self._turns) and not opens_scene(self._turns[later]):
                yield near

    def _may_be_addressed(self, at: int) -> Iterable[Person]:
        others = (
            p for r in self._turns[at].named if r.is_address for p in self._cast.also_meant(r)
        )
        return dict.fromkeys([*self._addressed[at], *others])

    def _called(self, at: int) -> set[Gender | None]:
        """The genders in the neighbouring turns' "sir" and "my dear girl"."""
        named = (each for near in self._neighbours(at) for each in self._turns[near].named)
        return {each.gender for each in named if each.is_address and not each.is_plural} - {None}

    def _meant(self, reference: Reference) -> Person | None:
        antecedent = self._antecedents.get(reference)
        return antecedent.person if antecedent else self._cast.named_by(reference)

    def _named(self, turn: SpeechTurn, *, is_address: bool) -> list[Person]:
        people = (self._cast.named_by(r) for r in turn.named if r.is_address == is_address)
        return list(dict.fromkeys(filter(None, people)))

    def _signs(self, references: Sequence[Reference]) -> list[dict[Person, float]]:
        """For each turn, who is shown to be there by it and by the narration before it."""
        signs: list[dict[Person, float]] = [defaultdict(float) for _ in self._turns]
        at = 0
        for reference in references:
            while at < len(signs) and self._turns[at].passages[-1].block < reference.block:
                at += 1
            if at < len(signs) and not reference.is_spoken:
                if reference.is_main_subject:
                    self._last_actor[at] = reference
                if person := self._meant(reference):
                    far = self._turns[at].passages[0].block - reference.block
                    weight = _ACTING if reference.is_main_subject else _MENTIONED
                    signs[at][person] += weight * 0.7 ** max(far, 0)
        for turn, addressed, sign in zip(self._turns, self._addressed, signs, strict=True):
            for person in sign:
                sign[person] = min(sign[person], _TAGGED)
            for person in addressed:
                sign[person] += _ADDRESSED
            if turn.tag and turn.tag.reference and (tagged := self._meant(turn.tag.reference)):
                sign[tagged] += _TAGGED * (0.3 if turn.tag.reference.form == "pronoun" else 1)
        return signs

    def _presence(
        self, signs: Sequence[Mapping[Person, float]], order: range, shift: int
    ) -> Iterator[dict[Person, float]]:
        present: dict[Person, float] = {}
        for at in order:
            crossed = self._turns[min(at + shift, len(self._turns) - 1)]
            left = _FADING * 0.5 ** (crossed.gap / _FADING_WORDS)
            left *= _NEW_CHAPTER if crossed.opens_chapter else 1
            present = {person: value * left for person, value in present.items() if value > 0.02}
            for person, value in signs[at].items():
                present[person] = present.get(person, 0) + value
            yield present


def _step(state: _State, speaker: Speaker, turn: SpeechTurn) -> tuple[_State, float]:
    last, other = (None, None) if opens_scene(turn) else state
    if speaker == last:
        factor = _RESUMES if turn.gap else _SPEAKS_AGAIN
        return state, 1 if speaker is _ANYONE else factor
    if speaker == other and speaker is not _ANYONE:
        return (speaker, last), _ANSWERS_LATER if turn.gap else _ANSWERS
    return (speaker, last), 1


def _posteriors(turns: Sequence[SpeechTurn], odds: Sequence[Odds]) -> list[Odds]:
    forward: list[dict[_State, float]] = [{(None, None): 1}]
    for turn, candidates in zip(turns, odds, strict=True):
        reached: dict[_State, float] = defaultdict(float)
        for state, weight in forward[-1].items():
            for speaker, value in candidates.items():
                after, factor = _step(state, speaker, turn)
                reached[after] += weight * value * factor
        total = sum(reached.values())
        forward.append(
            {s: reached[s] / total for s in nlargest(_BEAM, reached, reached.__getitem__)}
        )
    chances: list[Odds] = []
    backward = dict.fromkeys(forward[-1], 1.0)
    for at in reversed(range(len(turns))):
        joint: Odds = defaultdict(float)
        earlier = dict.fromkeys(forward[at], 0.0)
        for state, weight in forward[at].items():
            for speaker, value in odds[at].items():
                after, factor = _step(state, speaker, turns[at])
                share = value * factor * backward.get(after, 0)
                earlier[state] += share
                joint[speaker] += weight * share
        total = sum(joint.values())
        chances.append({speaker: value / total for speaker, value in joint.items()})
        backward = {state: value / total for state, value in earlier.items()}
    return chances[::-1]


def _attribution(turn: SpeechTurn, chances: Odds) -> Attribution:
    best = max(chances, key=chances.__getitem__)
    tag = turn.tag.reference if turn.tag else None
    if isinstance(best, Person) and chances[best] > SURE_OF_SPEAKER:
        gender = best.gender or (tag.gender if tag and not best.is_set else None)
        return Attribution(best, gender, _basis(turn, tag))
    genders: Counter[Gender | None] = Counter()
    for speaker, chance in chances.items():
        genders[speaker.gender] += round(100 * chance)
    gender, percent = genders.most_common(1)[0]
    if tag and not tag.name:
        gender, percent = (tag.gender, 100) if tag.gender else (gender, percent)
    if gender and percent >= 100 * SURE_OF_GENDER:
        return Attribution(None, gender, _basis(turn, tag))
    return Attribution(None, None, None)


def _basis(turn: SpeechTurn, tag: Reference | None) -> Basis:
    if turn.cue:
        return "cue"
    if tag:
        return "tag" if tag.form in ("name", "narrator") else "pronoun"
    return "action" if turn.actor else "turn"
