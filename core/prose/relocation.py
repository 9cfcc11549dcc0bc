"""Finds the place of a remembered finding in a draft that does not flag it."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from ..documents import Document
from .findings import Finding
from .fingerprints import Fingerprint, digest, fingerprint, letters, pair
from .review import Gone

_MESSAGE = "This change was accepted, though the present settings do not flag the words."
_MAX_BETWEEN = 3
# One short digest can match by chance: among this many sentences, once in a hundred times.
_MAX_SEARCHED = 650


def changes_in(
    document: Document, old: Mapping[int, Fingerprint], taken: Collection[Fingerprint]
) -> Iterator[tuple[int, int, Finding]]:
    """Each accepted change among `old` whose sentence stands: its key, the sentence, a finding.

    A place in `taken` has a finding already. A neighbouring sentence must be as it was too, or a
    change that has been made could be made again in a copy of the sentence.
    """
    wanted = {(f.sentence, f.rule, f.span): f for f in old.values() if f.replacement is not None}
    if not wanted:
        return
    copies = defaultdict(list)
    for index, sentence in enumerate(document.sentences):
        copies[digest(sentence.text)].append(index)
    occupied = {(item.identity, item.near) for item in taken}
    places = []
    for item in wanted.values():
        for index in copies.get(item.sentence, ()):
            span = _span(document.sentences[index].text, item)
            finding = Finding(item.rule, item.rule.partition(".")[0], "both", *span, _MESSAGE)
            here = replace(fingerprint(document, index, finding), span=item.span)
            if (here.identity, here.near) not in occupied:
                places.append((index, finding, here))
    keys = list(old)
    for at, was in pair(list(old.values()), [place[2] for place in places]).items():
        (index, finding, here), then = places[at], old[keys[was]]
        is_same_place = here.near[0] == then.near[0] or here.near[1] == then.near[1]
        words = document.sentences[index].text[finding.start : finding.end]
        if is_same_place and then.replacement not in (None, words):
            accepted = replace(finding, decision="accepted", replacement=then.replacement)
            yield keys[was], index, accepted


def _span(text: str, item: Fingerprint) -> tuple[int, int]:
    """The characters that the fingerprint's span of letters covers."""
    offsets = range(len(text) + 1)
    start = bisect_right(offsets, item.span[0], key=lambda at: len(letters(text[:at]))) - 1
    end = bisect_left(offsets, item.span[1], key=lambda at: len(letters(text[:at])))
    while end < len(text) and unicodedata.combining(text[end]):
        end += 1
    # Marks at either end, as in "ladies'", are known only from the quoted words.
    before, after = re.sub(r"\w.*", "", item.words), re.sub(r".*\w", "", item.words)
    start -= len(before) * text.endswith(before, 0, start)
    end += len(after) * (after != "…" and text.startswith(after, end))
    return min(start, len(text)), min(max(start, end), len(text))


def gone_from(document: Document, missing: Sequence[Fingerprint]) -> Iterator[Gone]:
    """Each finding whose sentence has changed, with where it stood and what stands there now."""
    if not missing:
        return
    sentences = document.sentences
    # The two ends of the text count as empty sentences, so positions here are one too high.
    digests = [digest(text) for text in ("", *(sentence.text for sentence in sentences), "")]
    positions, sections = defaultdict(list), defaultdict(list)
    for position, value in enumerate(digests):
        positions[value[:4]].append(position)
    for position, sentence in enumerate(sentences, 1):
        sections[sentence.heading].append(position)
    under = {digest(heading or "", 4): set(section) for heading, section in sections.items()}
    for item in missing:
        before, after = positions[item.near[0]], positions[item.near[1]]
        # Where the text is as it was, only a setting can have silenced the finding.
        if any(digests[position + 1 : position + 2] == [item.sentence] for position in before):
            continue
        gone = Gone(item.rule, item.words, item.decision)
        gone.sentence = item.text
        if between := _between(before, after, under.get(item.near[2], set()), len(sentences)):
            first, last = between
            gone.now = " ".join(sentence.text for sentence in sentences[first : last - 1])
            gone.beside = sentences[
                min(first, len(sentences) - 1) if gone.now else max(first - 1, 0)
            ]
        yield gone


def _between(
    before: Sequence[int], after: Sequence[int], section: Collection[int], count: int
) -> tuple[int, int] | None:
    """The positions on either side of where a sentence stood, if there is no doubt of them."""
    later = set(after)
    both = [(a, b) for a in before for b in range(a + 1, a + 2 + _MAX_BETWEEN) if b in later]
    if both:
        return both[0] if len(both) == 1 else None
    if len(section) <= _MAX_SEARCHED:
        if len(found := [a for a in before if a in section]) == 1:
            return found[0], min(found[0] + 2, count + 1)
        if len(found := [b for b in after if b in section]) == 1:
            return max(found[0] - 2, 0), found[0]
    return None
