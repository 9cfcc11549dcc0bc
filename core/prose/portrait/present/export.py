"""A portrait's two tables, as CSV."""

from ....report import csv_text
from ..result import Portrait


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
