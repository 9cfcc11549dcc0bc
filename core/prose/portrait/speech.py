"""From attributed turns to results: the quotes, who has the words, and the scenes.

Their `says` is left for `draw` to word.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from .cast import Cast, Person
from .evidence import Evidence, Reference
from .lexicon import is_surely_person
from .places import Locator
from .result import PEOPLE, ChapterSpeech, Gender, Quote, Scene, Scenes, Speech
from .speakers import Attribution, opens_scene

MIN_WORDS = 100
_FEWEST_ANSWERS = 2
"""One woman speaks, another answers, and is answered."""


def list_quotes(
    evidence: Evidence, attributions: Sequence[Attribution], places: Locator
) -> tuple[Quote, ...]:
    read = sorted(places.chapter_of)
    starts = [(s.block, s.start) for s in map(evidence.document.sentences.__getitem__, read)]
    quotes = []
    for turn, (speaker, gender, basis) in zip(evidence.turns, attributions, strict=True):
        for block, start, end in turn.passages:
            text = evidence.document.blocks[block].text[start:end]
            index = read[max(bisect_right(starts, (block, start)) - 1, 0)]
            name, words = speaker.name if speaker else None, len(text.split())
            chapter, place = places.chapter_of[index], places.place(index)
            quotes.append(Quote(text, name, gender, words, basis, index, chapter, place))
    return tuple(quotes)


def share_speech(evidence: Evidence, quotes: Sequence[Quote]) -> Speech:
    words: Counter[tuple[int, Gender | None]] = Counter()
    for quote in quotes:
        words[quote.chapter, quote.gender] += quote.words
    present = {"female", "male"} | {gender for _, gender in words}
    genders = [gender for gender in PEOPLE if gender in present]
    chapters = tuple(
        ChapterSpeech(
            part.title, {gender: words[at, gender] for gender in genders}, words[at, None]
        )
        for at, part in enumerate(evidence.parts)
    )
    totals = {gender: sum(chapter.words[gender] for chapter in chapters) for gender in genders}
    unknown = sum(chapter.unknown for chapter in chapters)
    unattributed = sum(quote.words for quote in quotes if quote.speaker is None)
    enough = sum(totals.values()) >= MIN_WORDS
    return Speech(words.total(), totals, unknown, unattributed, chapters, enough, says="")


def find_scenes(
    evidence: Evidence, cast: Cast, attributions: Sequence[Attribution], quotes: Sequence[Quote]
) -> Scenes:
    turns = evidence.turns
    first_quote = list(accumulate((len(turn.passages) for turn in turns), initial=0))
    men = Counter(each.block for each in evidence.references if _is_talk_of_a_man(each, cast))
    found, conversations = [], 0
    for scene in _scenes(evidence):
        named = [(at, p) for at in scene if (p := attributions[at].speaker) and _is_named(p)]
        answers = [(a, b, i) for (i, a), (j, b) in pairwise(named) if j == i + 1 and a is not b]
        conversations += len(answers) >= _FEWEST_ANSWERS
        answers = [(a, b, at) for a, b, at in answers if a.gender == b.gender == "female"]
        if len(answers) >= _FEWEST_ANSWERS:
            start, stop = first_quote[answers[0][2]], first_quote[answers[-1][2] + 2]
            women = dict.fromkeys(person.name for a, b, _ in answers for person in (a, b))
            theirs = {at + step for _, _, at in answers for step in (0, 1)}
            blocks = {passage.block for at in theirs for passage in turns[at].passages}
            words = sum(
                q.words for at in theirs for q in quotes[first_quote[at] : first_quote[at + 1]]
            )
            of_men = sum(men[block] for block in blocks)
            found.append(Scene(quotes[start].place, tuple(women), words, of_men, start, stop))
    return Scenes(tuple(found), conversations, conversations > 0, says="")


def _scenes(evidence: Evidence) -> Iterator[list[int]]:
    """The indexes of the turns in each run that no chapter break or long narration parts."""
    sentences = evidence.document.sentences
    headings = {sentence.block: sentence.heading for sentence in sentences}
    numbers = accumulate(map(opens_scene, evidence.turns), lambda n, new: n + new, initial=0)
    next(numbers)
    keys = [(next(numbers), headings.get(turn.passages[0].block)) for turn in evidence.turns]
    return (list(run) for _, run in groupby(range(len(keys)), keys.__getitem__))


def _is_named(person: Person) -> bool:
    """A screenplay's WAITRESS has no name, and nor has "Mother". The narrator is taken to have."""
    names = (name for name in person.names if name.parts)
    return not person.names or any(
        n.title or not is_surely_person(n.parts[-1].lower()) for n in names
    )


def _is_talk_of_a_man(reference: Reference, cast: Cast) -> bool:
    return reference.is_spoken and not reference.is_address and cast.gender_of(reference) == "male"
