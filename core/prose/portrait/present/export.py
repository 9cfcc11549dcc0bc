"""A portrait as CSV, and as text for a terminal."""

from collections.abc import Iterator

from ....report import csv_text
from ..result import PEOPLE, Gender, Portrait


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


def _lines(portrait: Portrait) -> Iterator[str]:
    yield from (
        "Portrait",
        portrait.caveat,
        "",
        "Mentions",
        portrait.mentions.says,
        portrait.course.says,
    )
    if portrait.course.enough:
        yield from (f"  {c.title}: {_listed(c.mentions)}" for c in portrait.course.chapters)
    yield from ("", "Subject or object", portrait.agency.says)
    for gender, roles in portrait.agency.roles.items():
        yield f"  {PEOPLE[gender]}: subject {roles.subject:,}, object {roles.object:,}"
    for vocabulary in portrait.vocabularies:
        yield from ("", vocabulary.title, vocabulary.says)
        for word in vocabulary.leaning:
            assert word.lean is not None
            odds = "{:.1f} times the odds ({:.1f} to {:.1f})".format(*word.lean.ratios)
            people = PEOPLE[word.lean.gender]
            yield f"  {word.text}: {odds} for {people}; {_listed(word.counts)}"


def _listed(counts: dict[Gender, int]) -> str:
    return ", ".join(f"{PEOPLE[gender]} {count:,}" for gender, count in counts.items())


def to_text(portrait: Portrait) -> str:
    return "\n".join(_lines(portrait)) + "\n"
