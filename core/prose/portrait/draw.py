"""From a document to its portrait."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from ...documents import Document
from ...fairness import Estimate, Rate
from ...progress import Progress, silent
from .antecedents import find_antecedents
from .cast import Cast
from .corrections import CastCorrections
from .descriptions import first_descriptions, themes_of
from .evidence import Evidence
from .keyness import MIN_TOTAL, Counts, find_keywords
from .lexicon import GENDERED_JOBS
from .outline import words_left_out
from .places import Locator
from .present import cast_wording, wording
from .result import (
    ANY_JOB,
    PEOPLE,
    Agency,
    Chapter,
    Character,
    ConcordanceLine,
    Gender,
    Keyness,
    Kind,
    Mentions,
    Narration,
    Portrait,
    Quote,
    Roles,
    Scenes,
    Speech,
    Timeline,
    Vocabulary,
    Word,
)
from .sampling import spread_through
from .speakers import attribute
from .speech import find_scenes, list_quotes, share_speech
from .tally import Occurrence, Tally, tally_of

MIN_MENTIONS = 20
MIN_CHAPTER_MENTIONS = 5
"""Mentions, on average."""
COMMONEST = 8
EXAMPLES = 20
"""For each gender, of a word that leans."""
EXAMPLES_OF_COMMONEST = 5


def draw_portrait(
    document: Document, corrections: CastCorrections | None = None, *, progress: Progress = silent
) -> Portrait:
    """Count who is mentioned, who acts and speaks, and which words go with whom.

    This parses the text. `Portrait.corrected` takes other corrections without doing so again.
    """
    from .reading import read  # It imports spaCy, which is slow.

    return portrait_from(read(document, progress), corrections or CastCorrections())


def portrait_from(evidence: Evidence, corrections: CastCorrections) -> Portrait:
    cast, places = Cast(evidence, corrections), Locator(evidence)
    antecedents = find_antecedents(evidence.references, cast)
    tally = tally_of(evidence, cast, antecedents)
    attributions = attribute(evidence, cast, antecedents)
    quotes = list_quotes(evidence, attributions, places)
    builder = _PortraitBuilder(evidence, tally, places)
    leans = find_keywords(*comparable(tally))
    vocabularies = tuple(builder.vocabulary(kind, leans) for kind in wording.TITLES)
    mentions, characters = builder.mentions(), _characters(evidence, cast, quotes, places)
    return Portrait(
        mentions=mentions,
        course=builder.course(),
        agency=builder.agency(),
        vocabularies=vocabularies,
        standouts=wording.of_standouts(vocabularies),
        repeated_sentences=tally.repeats,
        cast=characters,
        quotes=quotes,
        speech=_worded_speech(share_speech(evidence, quotes)),
        scenes=_worded_scenes(find_scenes(evidence, cast, attributions, quotes)),
        narration=_narration(evidence, cast, tally),
        themes=themes_of(evidence.document, tally, list(mentions.totals), places),
        first_descriptions=first_descriptions(tally, characters, places),
        words_left_out=words_left_out(evidence.document, places.chapter_of),
        corrections=corrections,
        unapplied=cast.unapplied,
        _evidence=evidence,
    )


def _characters(
    evidence: Evidence, cast: Cast, quotes: Sequence[Quote], places: Locator
) -> tuple[Character, ...]:
    references = defaultdict(list)
    for reference in evidence.references:
        references[cast.named_by(reference)].append(reference)
    words: Counter[str | None] = Counter()
    for quote in quotes:
        words[quote.speaker] += quote.words
    characters = (
        Character(
            name=person.name,
            aliases=tuple(alias for alias in person.aliases if alias != person.name),
            gender=person.gender,
            mentions=len(references[person]),
            words_spoken=words[person.name],
            examples=tuple(
                places.line(each.sentence, each.start, each.end, person.gender)
                for each in spread_through(references[person], EXAMPLES_OF_COMMONEST)
            ),
        )
        for person in cast.people
    )
    return tuple(sorted(characters, key=lambda each: (-each.mentions, -each.words_spoken)))


def _worded_speech(speech: Speech) -> Speech:
    says = cast_wording.of_speech(speech.words, speech.unknown, speech.unattributed, speech.enough)
    return replace(speech, says=says)


def _worded_scenes(scenes: Scenes) -> Scenes:
    return replace(scenes, says=cast_wording.of_scenes(scenes.found, scenes.conversations))


def _narration(evidence: Evidence, cast: Cast, tally: Tally) -> Narration:
    if cast.narrator is None:
        return Narration(False, None, 0, 0, "")
    gender = cast.narrator.gender
    mentions = sum(reference.form == "narrator" for reference in evidence.references)
    says = cast_wording.of_narration(gender, mentions, tally.roles.total())
    return Narration(True, gender, mentions, 0 if gender else mentions, says)


def comparable(tally: Tally) -> tuple[dict[tuple[Kind, str], Counts], dict[Kind, Counts]]:
    """The counts of the words that could lean, and for each kind what they are counted out of."""
    words: dict[tuple[Kind, str], Counts] = {}
    totals: dict[Kind, Counter[Gender]] = {kind: Counter() for kind in wording.TITLES}
    for (kind, word), uses in tally.uses.items():
        if kind in totals and not (kind == "occupation" and word in GENDERED_JOBS):
            words[kind, word] = Counter(use.gender for use in uses)
            totals[kind].update(words[kind, word])
    # Out of jobs alone, "doctor" would not lean in a book where only men have work.
    totals["occupation"] = Counter(gender for gender, _ in tally.fresh_roles.elements())
    return words, dict(totals)


class _PortraitBuilder:
    def __init__(self, evidence: Evidence, tally: Tally, places: Locator) -> None:
        self._tally, self._places, self._part_of = tally, places, places.chapter_of
        self._parts, self._from_headings = evidence.parts, evidence.from_headings
        present = {"female", "male"} | {gender for gender, _ in tally.roles}
        self._genders = [gender for gender in PEOPLE if gender in present]

    def mentions(self) -> Mentions:
        totals = self._counts(self._uses("mention"))
        enough = sum(totals.values()) >= MIN_MENTIONS
        says = wording.of_mentions(totals, enough)
        return Mentions(totals, self._commonest("mention"), enough, says)

    def course(self) -> Timeline:
        uses = self._uses("mention")
        found = Counter((self._part_of[use.sentence], use.gender) for use in uses)
        chapters = tuple(
            Chapter(part.title, part.words, {gender: found[at, gender] for gender in self._genders})
            for at, part in enumerate(self._parts)
        )
        fewest = max(MIN_MENTIONS, MIN_CHAPTER_MENTIONS * len(chapters))
        enough = len(chapters) > 1 and len(uses) >= fewest
        says = wording.of_course(chapters, self._from_headings, enough)
        return Timeline(chapters, self._from_headings, enough, says)

    def agency(self) -> Agency:
        fresh = self._tally.fresh_roles
        rates = {
            gender: Rate(fresh[gender, "subject"], both)
            for gender in self._genders
            if (both := fresh[gender, "subject"] + fresh[gender, "object"]) >= MIN_TOTAL
        }
        roles = {gender: self._roles(gender, rates.get(gender)) for gender in self._genders}
        return Agency(roles, len(rates) > 1, wording.of_agency(rates))

    def vocabulary(
        self, kind: Kind, leans: Mapping[tuple[Kind, str], Keyness | None]
    ) -> Vocabulary:
        compared = {word: lean for (each, word), lean in leans.items() if each == kind}
        found = sorted(
            (self._genders.index(lean.gender), -lean.log_odds, word)
            for word, lean in compared.items()
            if lean
        )
        leaning = tuple(
            self._word(kind, word, compared[word], self._genders, EXAMPLES) for *_, word in found
        )
        return Vocabulary(
            kind=kind,
            title=wording.TITLES[kind],
            totals=self._counts(self._uses(kind)),
            compared=len(compared),
            leaning=leaning,
            commonest=self._commonest(kind),
            enough=bool(compared),
            says=wording.of_vocabulary(kind, compared),
        )

    def _roles(self, gender: Gender, rate: Rate | None) -> Roles:
        share = rate.estimate() if rate else Estimate()
        return Roles(
            subject=self._tally.roles[gender, "subject"],
            object=self._tally.roles[gender, "object"],
            possessive=self._tally.roles[gender, "possessive"],
            other=self._tally.roles[gender, "other"],
            subject_share=share.value,
            interval=None if share.low is None or share.high is None else (share.low, share.high),
        )

    def _commonest(self, kind: Kind) -> dict[Gender, tuple[Word, ...]]:
        found: dict[Gender, Counter[str]] = {gender: Counter() for gender in self._genders}
        for word, uses in self._words(kind).items():
            for use in uses:
                found[use.gender][word] += 1
        return {
            gender: tuple(
                self._word(kind, word, None, [gender], EXAMPLES_OF_COMMONEST)
                for word, _ in counts.most_common(COMMONEST)
            )
            for gender, counts in found.items()
        }

    def _word(
        self, kind: Kind, text: str, lean: Keyness | None, genders: Sequence[Gender], most: int
    ) -> Word:
        uses = self._tally.uses[kind, text]
        examples = (
            self._example(use)
            for gender in genders
            for use in spread_through([use for use in uses if use.gender == gender], most)
        )
        return Word(text, self._counts(uses), lean, tuple(examples))

    def _example(self, use: Occurrence) -> ConcordanceLine:
        return self._places.line(use.sentence, use.start, use.end, use.gender)

    def _words(self, kind: Kind) -> dict[str, list[Occurrence]]:
        uses = self._tally.uses
        return {word: uses[kind, word] for each, word in uses if each == kind and word != ANY_JOB}

    def _uses(self, kind: Kind) -> list[Occurrence]:
        return [use for uses in self._words(kind).values() for use in uses]

    def _counts(self, uses: Iterable[Occurrence]) -> dict[Gender, int]:
        counts = Counter(use.gender for use in uses)
        return {gender: counts[gender] for gender in self._genders}
