"""Groups speech into turns, and finds what the narration says of each one's speaker."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ...documents import Document
from ...resources import word_set
from .evidence import Reference, SpeechTurn, Tag, Utterance
from .name_words import CAST_LISTS, cast_words, name_of
from .quotations import Spans, runs_on

_VERBS = word_set("english.toml", "speech_verbs") | cast_words("speech_verbs")
_VERB = rf"(?:{'|'.join([*CAST_LISTS['speech_phrases'], *sorted(_VERBS)])})\b"
_PREPOSITION = rf"(?:{'|'.join(sorted(cast_words('prepositions')))})\b"
_ABBREVIATION = rf"(?:[A-Z]|St|{'|'.join(map(str.title, sorted(cast_words('abbreviations'))))})\."
_WORD = rf"(?:{_ABBREVIATION}|(?!{_PREPOSITION})[\w'’-]+(?![\w'’-]))"
_LEAD = r"[\s,—–_)(-]*"
_VERB_FIRST = re.compile(rf"{_LEAD}(?:\w+ly )?(?:{_VERB}|[a-z]+ed\b) ((?:{_WORD} ?){{1,5}})")
_SPEAKER_FIRST = re.compile(rf"{_LEAD}((?:{_WORD} ){{1,5}}?)(?:(?:\w+ly|had|then|would) )?{_VERB}")
_WAS_THE_REPLY = re.compile(
    rf"{_LEAD}was (?:{_WORD} ){{1,4}}?(?:answer|reply|response|remark|retort|comment)\b"
)
_ENDS_IN_VERB = re.compile(rf"\b{_VERB}(?: \w+ly)?\W*$")
_LONGEST_INSET = 60
_INTRODUCES = re.compile(r"[,:][\s—–-]*$|[a-z](?:—|--)\s*$")


def find_turns(
    document: Document,
    chapter_of: Mapping[int, int],
    speech: Mapping[int, Spans],
    references: Sequence[Reference],
) -> list[SpeechTurn]:
    """`chapter_of` has each block that is read, in order."""
    by_block = defaultdict(list)
    for reference in references:
        by_block[reference.block].append(reference)
    turns: list[SpeechTurn] = []
    gap, chapter, is_open = 0, -1, False
    before: _Paragraph | None = None
    for block, its_chapter in chapter_of.items():
        paragraph = _Paragraph(document, block, speech.get(block, []), by_block[block])
        if not paragraph.spans:
            gap += paragraph.text.count(" ") + 1
        for at, turn in enumerate(paragraph.turns(before)):
            goes_on = is_open and not at and not paragraph.spans[0][0] and its_chapter == chapter
            if goes_on and not _differ(turns[-1], turn):
                turns[-1].passages += turn.passages
                turns[-1].words += turn.words
                turns[-1].named += turn.named
                turns[-1].tag = turns[-1].tag or turn.tag or _signature(turn)
            else:
                turn.gap, turn.opens_chapter = gap, its_chapter != chapter or document.lines
                turns.append(turn)
            gap, chapter = 0, its_chapter
        # Verse or a letter may stand inside a long speech.
        is_open = paragraph.is_open or (is_open and not paragraph.spans and gap < _LONGEST_INSET)
        before = paragraph
    return turns


def _signature(turn: SpeechTurn) -> Tag | None:
    """The name that stands alone at the end of a letter."""
    name = turn.named[-1] if turn.named else None
    is_alone = name and name.name and turn.words <= len(name.word.split()) + 1
    return Tag(name.word, name) if name and is_alone else None


def _differ(one: SpeechTurn, other: SpeechTurn) -> bool:
    """Whether the tags show two speakers."""
    if not (one.tag and other.tag and one.tag.reference and other.tag.reference):
        return False
    a, b = one.tag.reference, other.tag.reference
    if a.name and b.name:
        return set(a.name.parts).isdisjoint(b.name.parts) and a.name != b.name
    is_one_the_narrator = (a.form == "narrator") != (b.form == "narrator")
    return is_one_the_narrator or bool(a.gender and b.gender and a.gender != b.gender)


class _Paragraph:
    def __init__(
        self, document: Document, block: int, spans: Spans, references: Sequence[Reference]
    ) -> None:
        self.text, self.spans = document.blocks[block].text, spans
        self._block, self._cue = block, document.blocks[block].speaker
        self._references = references
        self._place = {r: document.sentences[r.sentence].start + r.start for r in references}
        self.is_open = bool(spans) and not self._cue and runs_on(self.text, spans[-1])

    def turns(self, before: "_Paragraph | None") -> Iterator[SpeechTurn]:
        if not self.spans:
            return
        edges = [0, *(edge for span in self.spans for edge in span), len(self.text)]
        turn: SpeechTurn | None = None
        for at, (start, end) in enumerate(self.spans):
            left, right = edges[2 * at], edges[2 * at + 3]
            tag = self._tag_after(end, right) or self.tag_before(left, start)
            if not tag and not start and before and not before.is_open:
                tag = before.tag_before(
                    before.spans[-1][1] if before.spans else 0, len(before.text)
                )
            new = SpeechTurn(
                [Utterance(self._block, start, end)],
                words=self.text.count(" ", start, end) + 1,
                cue=name_of(self._cue) if self._cue else None,
                tag=tag,
                actor=self._actor(left, start, -1) or self._actor(end, right, 0),
                named=tuple(r for r in self._within(start, end) if r.name or r.is_address),
            )
            if turn is None or _differ(turn, new):
                yield from [turn] if turn else []
                turn = new
            else:
                turn.passages += new.passages
                turn.words += new.words
                turn.named += new.named
                turn.tag = max(turn.tag, new.tag, key=_sureness)
                turn.actor = turn.actor or new.actor
        yield from [turn] if turn else []

    def tag_before(self, start: int, end: int) -> Tag | None:
        """As in: Anne turned and said, "No."."""
        if not _INTRODUCES.search(self.text[max(start, end - 6) : end]):
            return None
        references = self._within(start, end)
        last = [r for r in references if r.sentence == references[-1].sentence]
        subjects = [r for r in last if r.role == "subject" and not r.is_plural]
        if not subjects and _ENDS_IN_VERB.search(self.text, max(start, end - 30), end):
            subjects = [r for r in last if r.name and not r.is_like_a_thing][-1:]
        if not subjects:
            return None
        if re.search(r"[a-z]{4}[.!?] [A-Z]", self.text[self._place[last[-1]] : end]):
            return None
        saying = (r for r in reversed(subjects) if self._is_followed_by_verb(self._place[r], end))
        main = (r for r in reversed(subjects) if r.is_main_subject)
        speaker = next(saying, None) or next(main, None)
        if speaker is None and _ENDS_IN_VERB.search(self.text, max(start, end - 30), end):
            speaker = subjects[-1]
        return Tag(speaker.word, speaker) if speaker else None

    def _is_followed_by_verb(self, at: int, end: int) -> bool:
        return _SPEAKER_FIRST.match(self.text, at, end) is not None

    def _tag_after(self, start: int, end: int) -> Tag | None:
        """As in: "No," said Anne. After a full stop, a new sentence begins and is no tag."""
        stop = self.text[max(start - 3, 0) : start].rstrip("\"”'’»_ ")[-1:]
        match = _VERB_FIRST.match(self.text, start, end)
        if not match and (stop != "." or self.text[start:end].lstrip()[:1].islower()):
            match = _SPEAKER_FIRST.match(self.text, start, end)
        if match:
            people = [r for r in self._within(*match.span(1)) if not self._owns(r)]
            speaker = next((r for r in people if r.name), people[0] if people else None)
            if speaker is None or speaker.word not in ("him", "me"):
                return Tag(" ".join(match[1].lower().split()[:2]), speaker)
        if reply := _WAS_THE_REPLY.match(self.text, start, end):
            owners = [r for r in self._within(*reply.span()) if self._owns(r)]
            return Tag(owners[0].word, owners[0]) if owners else None
        first = self._within(start, min(start + 4, end))
        if stop == "," and first and first[0].role == "subject":
            return Tag(first[0].word, first[0])
        return None

    def _owns(self, reference: Reference) -> bool:
        if reference.form in ("pronoun", "narrator"):
            return reference.word in ("his", "her", "my", "their") or "sel" in reference.word
        end = self._place[reference] + reference.end - reference.start
        return self.text.startswith(("'s", "’s"), end)

    def _actor(self, start: int, end: int, nearest: int) -> Reference | None:
        """The subject of the nearest sentence that has a person for one."""
        subjects = [r for r in self._within(start, end) if r.is_main_subject and not r.is_plural]
        return subjects[nearest] if subjects else None

    def _within(self, start: int, end: int) -> list[Reference]:
        place = self._place.__getitem__
        first, stop = (bisect_left(self._references, at, key=place) for at in (start, end))
        return list(self._references[first:stop])


def _sureness(tag: Tag | None) -> int:
    if tag is None or tag.reference is None:
        return int(tag is not None)
    return 3 if tag.reference.form in ("name", "narrator") else 2
