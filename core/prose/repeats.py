"""Findings that can be decided together: one chain of pronouns, or the uses of one term."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ..gender import indefinite_article, match_case
from .findings import Finding
from .fingerprints import letters
from .review import Review

MAX_TERM_WORDS = 4

_ARTICLE = re.compile(r"^an? ", re.I)
_ARTICLE_BEFORE = re.compile(r"\b(an?) $", re.I)


def repeat_key(finding: Finding, words: str) -> str | None:
    """Alike for the findings of one group, and None for a whole clause."""
    if finding.chain is not None:
        return f"chain {finding.chain}"
    if len(words.split()) > MAX_TERM_WORDS:
        return None
    return f"{finding.rule} {letters(_bare(words))}"


def repeat_counts(review: Review) -> dict[str, Counter[str]]:
    """For each group of two or more, how many of its findings have each decision, or "open"."""
    counts: dict[str, Counter[str]] = {}
    for index, finding in review.everything():
        if key := repeat_key(finding, review.words(index, finding)):
            counts.setdefault(key, Counter())[finding.decision or "open"] += 1
    return {key: count for key, count in counts.items() if count.total() > 1}


def with_repeats(
    review: Review, index: int, finding: Finding, replacement: str | None
) -> Iterator[tuple[int, Finding]]:
    """The finding and those of its group that stand as it does, each with its own replacement.

    One that the replacement cannot be fitted to is left out, for the writer to decide.
    """
    words = review.words(index, finding)
    key = repeat_key(finding, words)
    for at, other in review.everything():
        if (at, other) == (index, finding):
            yield at, replace(other, replacement=replacement)
        elif key and (key, finding.decision) == (
            repeat_key(other, review.words(at, other)),
            other.decision,
        ):
            if replacement is None:
                yield at, replace(other, replacement=None)
                continue
            if finding.chain is None:
                fitted = _term(replacement, words, review.document.sentences[at].text, other)
            else:
                # Each pronoun offers its forms in one order: "they", then "he or she".
                forms = dict(zip(finding.suggestions, other.suggestions, strict=False))
                fitted = forms.get(replacement)
            if fitted is not None:
                yield at, replace(other, replacement=fitted)


def _term(wording: str, written_for: str, text: str, finding: Finding) -> str | None:
    """The wording in the case of another use of the term, if it suits the "a" or "an" there."""
    words, wording = text[finding.start : finding.end], _bare(wording)
    if not wording:
        return wording
    if _case(written_for) != _case(words):
        # A word that is all capitals beside a term that is not, such as "MP", stays so.
        keeps = (lambda word: False) if written_for.isupper() else str.isupper
        lowered = " ".join(word if keeps(word) else word.lower() for word in wording.split())
        wording = match_case(lowered, _bare(words))
    article = indefinite_article(wording)
    if own := _ARTICLE.match(words):
        return f"{match_case(article, own[0].strip())} {wording}"
    before = _ARTICLE_BEFORE.search(text, max(0, finding.start - 4), finding.start)
    return None if before and before[1].lower() != article else wording


def _bare(words: str) -> str:
    return _ARTICLE.sub("", words)


def _case(words: str) -> tuple[bool, bool]:
    return _bare(words).isupper(), _bare(words)[:1].isupper()
