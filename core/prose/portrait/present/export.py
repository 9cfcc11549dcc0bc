"""A portrait as CSV, and as text for a terminal."""

from collections.abc import Iterator

from ....report import csv_text
from ..result import PEOPLE, Portrait
from .cast_text import by_gender, cast_lines, description_lines, speech_lines
from .wording import of_left_out


def chapters_csv(portrait: Portrait) -> str:
    """A row for each chapter, with the mentions of each gender."""
    rows = ((c.title, c.words, *c.mentions.values()) for c in portrait.course.chapters)
    return csv_text(["chapter", "words", *portrait.mentions.totals], rows)


def words_csv(portrait: Portrait) -> str:
    """A row for each word that is shown. Those that do not lean have only their counts."""
    rows: dict[tuple[str, str], list[object]] = {}
    for vocabulary in portrait.vocabularies:
        commonest = (word for words in vocabulary.commonest.values() for word in words)
        for word in (*vocabulary.leaning, *commonest):
            lean = word.lean
            test = (lean.gender, lean.log_odds, *lean.interval, lean.q_value) if lean else [""] * 5
            rows.setdefault((vocabulary.kind, word.text), [*word.counts.values(), *test])
    genders = portrait.mentions.totals
    header = ["kind", "word", *genders, "leans_to", "log_odds", "low", "high", "q_value"]
    return csv_text(header, ([*key, *row] for key, row in rows.items()))


def cast_csv(portrait: Portrait) -> str:
    """A row for each character."""
    rows = (
        (each.name, "; ".join(each.aliases), each.gender or "", each.mentions, each.words_spoken)
        for each in portrait.cast
    )
    return csv_text(["name", "aliases", "gender", "mentions", "words_spoken"], rows)


def quotes_csv(portrait: Portrait) -> str:
    """A row for each stretch of speech, in order."""
    rows = (
        (each.place, each.speaker or "", each.gender or "", each.basis or "", each.words, each.text)
        for each in portrait.quotes
    )
    return csv_text(["place", "speaker", "gender", "basis", "words", "text"], rows)


def _lines(portrait: Portrait) -> Iterator[str]:
    yield from (
        "Portrait",
        portrait.caveat,
        *filter(None, [of_left_out(portrait.words_left_out)]),
        "",
        "Mentions",
        portrait.mentions.says,
        *([portrait.narration.says] if portrait.narration.first_person else []),
        portrait.course.says,
    )
    if portrait.course.enough:
        yield from (f"  {c.title}: {by_gender(c.mentions)}" for c in portrait.course.chapters)
    yield from (*cast_lines(portrait), *speech_lines(portrait), *description_lines(portrait))
    yield from ("", "Subject or object", portrait.agency.says)
    for gender, roles in portrait.agency.roles.items():
        yield f"  {PEOPLE[gender]}: subject {roles.subject:,}, object {roles.object:,}"
    for vocabulary in portrait.vocabularies:
        yield from ("", vocabulary.title, vocabulary.says)
        for word in vocabulary.leaning:
            assert word.lean is not None
            odds = "{:.1f} times the odds ({:.1f} to {:.1f})".format(*word.lean.ratios)
            people = PEOPLE[word.lean.gender]
            yield f"  {word.text}: {odds} for {people}; {by_gender(word.counts)}"


def to_text(portrait: Portrait) -> str:
    return "\n".join(_lines(portrait)) + "\n"
