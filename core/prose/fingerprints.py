"""Knows a finding, and a manuscript, again in a later draft: by wording, never by position."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from ..documents import Document
from .findings import Decision, Finding
from .review import Review

_NOT_SPELLING = re.compile(r"[\W_ʼ]+")
_NOTE_MARKS = re.compile("[⁰¹²³⁴-⁹]+")
_WORDS_QUOTED = 5
_SKETCH_SIZE = 32
_CLAIMS = {"generalization", "demeaning", "occupation", "trans-nonbinary"}
# The parts of `Fingerprint.near` that must agree, from the surest match to the least sure.
_CLUES = ((0, 1, 2), (0, 1), (0,), (1,), (2,), ())


@dataclass(frozen=True, slots=True)
class Fingerprint:
    """What is remembered of a finding.

    `sentence` is a digest, and `span` counts its letters. `near` holds digests of the sentence
    before, the sentence after and the heading. An `absent` finding was not in the last review.
    The sentence's `text` is never saved.
    """

    rule: str
    words: str
    sentence: str
    span: tuple[int, int]
    near: tuple[str, str, str]
    decision: Decision | None = None
    replacement: str | None = None
    absent: bool = False
    text: str | None = field(default=None, compare=False, repr=False)

    @property
    def identity(self) -> tuple[object, ...]:
        # Which rule of a category words the learned model's verdict can turn on a comma.
        return self.sentence, self.span, self.rule.partition(".")[0]


def letters(text: str) -> str:
    """The text without what formats and typists vary: case, spacing, accents and punctuation.

    >>> letters("“Soft- hearted”, he’d say.") == letters('"soft-hearted," he\\'d say')
    True
    """
    plain = unicodedata.normalize("NFKD", _NOTE_MARKS.sub("", text))
    return _NOT_SPELLING.sub("", plain.casefold())


def digest(text: str, length: int = 12) -> str:
    return hashlib.sha256(letters(text).encode()).hexdigest()[:length]


def fingerprint(document: Document, index: int, finding: Finding) -> Fingerprint:
    sentences = document.sentences
    text = sentences[index].text
    before = sentences[index - 1].text if index else ""
    after = sentences[index + 1].text if index + 1 < len(sentences) else ""
    words = text[finding.start : finding.end].split()
    return Fingerprint(
        finding.rule,
        " ".join(words[:_WORDS_QUOTED]) + "…" * (len(words) > _WORDS_QUOTED),
        digest(text),
        (len(letters(text[: finding.start])), len(letters(text[: finding.end]))),
        (digest(before, 4), digest(after, 4), digest(sentences[index].heading or "", 4)),
        text=text,
    )


def fingerprints_of(review: Review) -> list[Fingerprint]:
    """A fingerprint for each of `review.everything()`."""
    return [fingerprint(review.document, index, finding) for index, finding in review.everything()]


def pair(old: Sequence[Fingerprint], new: Sequence[Fingerprint]) -> dict[int, int]:
    """For each of `new` that is known, by its index, the index of the same finding in `old`.

    Copies of a sentence are told apart by what stands near them. Where that leaves a doubt, a
    copy stays unpaired: better to ask again than to hide a finding that was never dismissed.
    """
    pairs: dict[int, int] = {}
    for clues in _CLUES:
        earlier = _groups(old, clues, taken=set(pairs.values()))
        for key, now in _groups(new, clues, taken=pairs).items():
            then = earlier.get(key, [])
            verdicts = {(old[at].decision, old[at].replacement) for at in then}
            if len(then) == len(now) or (clues == _CLUES[0] and len(verdicts) == 1):
                pairs.update(zip(now, then, strict=False))
    return pairs | _recast(old, new, pairs)


def _recast(
    old: Sequence[Fingerprint], new: Sequence[Fingerprint], pairs: Mapping[int, int]
) -> dict[int, int]:
    """Findings to which another release of the models gave another span or kind of stereotype.

    A replacement fits only the span that it was accepted for, so it is never carried this way.
    """

    def left(found: Sequence[Fingerprint], taken: Collection[int]) -> dict[object, list[int]]:
        groups: dict[object, list[int]] = defaultdict(list)
        for at, item in enumerate(found):
            if at not in taken:
                category = item.rule.partition(".")[0]
                groups[item.sentence, item.near, category in _CLAIMS or category].append(at)
        return groups

    earlier = left(old, set(pairs.values()))
    return {
        now[0]: then[0]
        for key, now in left(new, pairs).items()
        if len(now) == len(then := earlier.get(key, [])) == 1
        and old[then[0]].replacement is None
        and old[then[0]].span[0] < new[now[0]].span[1]
        and new[now[0]].span[0] < old[then[0]].span[1]
    }


def _groups(
    found: Sequence[Fingerprint], clues: Sequence[int], taken: Collection[int]
) -> dict[object, list[int]]:
    groups: dict[object, list[int]] = defaultdict(list)
    for at, item in enumerate(found):
        if at not in taken:
            groups[item.identity, *(item.near[clue] for clue in clues)].append(at)
    return groups


def sketch(document: Document) -> tuple[str, ...]:
    """The lowest digests of the sentences: a sample that edits hardly move (Broder's MinHash)."""
    return tuple(sorted(_telling(document))[:_SKETCH_SIZE])


def overlap(document: Document, sketches: Sequence[Sequence[str]]) -> list[float]:
    """For each sketch, the sentences that the document shares with it; 1 is enough for a draft.

    Enough is a quarter of a full sketch, or half of a short one, in which chance counts for more.
    """
    present = _telling(document)
    return [len(present.intersection(s)) / min(_SKETCH_SIZE / 4, len(s) / 2 or 1) for s in sketches]


def _telling(document: Document) -> set[str]:
    """Digests of the sentences, without "Chapter 2" and "Yes.", which any two books share."""
    texts = [sentence.text for sentence in document.sentences]
    return {digest(text, 8) for text in [t for t in texts if t.count(" ") > 2] or texts}
