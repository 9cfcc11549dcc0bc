"""Taking each sentence apart into its subject and the frame that it shares with its twins.

There is no list of names. Where sentences have twins, every other word occurs with both genders,
so a name shows itself by keeping to one.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import NamedTuple

from ..embeddings import Corpus
from ..gender import GENDERS
from ..resources import word_set

Words = Sequence[str]

_WORD = re.compile(r"\w+")
_DETERMINERS = frozenset({"a", "an", "the", "this", "that", "these", "those", "my", "our", "your"})
_PRONOUNS = dict.fromkeys(("her", "hers", "herself"), "she")
_PRONOUNS |= dict.fromkeys(("him", "his", "himself"), "he")
_STRAY_SHARE = 0.1
"""A name may be this common with the other gender, since a few rows may be mislabelled."""


class Parts(NamedTuple):
    """`subject` is "" if none was found. `frame` has "" for it and for each gendered word."""

    subject: str
    frame: tuple[str, ...]


def take_apart(corpus: Corpus) -> list[Parts]:
    """A word counts as a name only if that gives its sentence a twin. Given subjects are kept."""
    sentences = [_WORD.findall(text) or [text or " "] for text in corpus.texts]
    female, positive = corpus.female.tolist(), corpus.positive.tolist()
    given = corpus.subjects or ("",) * len(corpus)
    possible = _possible_names(sentences, female)
    names = [
        _as_written(subject, words) or _name(words, possible[gender])
        for words, gender, subject in zip(sentences, female, given, strict=True)
    ]
    frames = list(map(_frame, sentences, names))
    seen = set(zip(frames, positive, female, strict=True))
    parts = []
    for row, words in enumerate(sentences):
        name, frame = names[row], frames[row]
        if not (any(frame) and (frame, positive[row], not female[row]) in seen):
            name, frame = (), _frame(words, ())
        subject = given[row] or " ".join(name) or _gendered_subject(words)
        parts.append(Parts(_PRONOUNS.get(subject.casefold(), subject), frame))
    return parts


def _possible_names(sentences: Sequence[Words], female: Sequence[bool]) -> dict[bool, set[str]]:
    """For each gender, the words that keep to it and either have a capital or recur."""
    counts: defaultdict[bool, Counter[str]] = defaultdict(Counter)
    for words, gender in zip(sentences, female, strict=True):
        counts[gender].update(set(words))
    sizes = Counter(female)
    return {
        ours: {
            word
            for word, count in counts[ours].items()
            if counts[not ours][word] * sizes[ours] <= _STRAY_SHARE * count * sizes[not ours]
            and (word[0].isupper() or (word[0].isalpha() and count > 1))
            and word.casefold() not in _DETERMINERS
        }
        for ours in sizes
    }


def _as_written(subject: str, words: Words) -> Words:
    """The sentence's own spelling of the subject's words, if it has them."""
    wanted = [word.casefold() for word in _WORD.findall(subject)]
    folded = [word.casefold() for word in words] if wanted else []
    starts = (at for at in range(len(folded)) if folded[at : at + len(wanted)] == wanted)
    return next((words[at : at + len(wanted)] for at in starts), ())


def _name(words: Words, possible: Collection[str]) -> Words:
    """The first person in the sentence, if that is a name such as "Mary Ann" or "Mr Jones"."""
    for at, word in enumerate(words):
        if word.casefold() in _PRONOUNS or not (word in possible or _is_gendered(word)):
            continue
        rest = list(takewhile(lambda w: w[0].isupper() and w in possible, words[at + 1 :]))
        if _is_gendered(word):
            is_title = word[0].isupper() and word.casefold() not in ("she", "he")
            return [word, *rest] if is_title and rest else ()
        # In "Kind women sing", the word that keeps to one gender only describes the subject.
        following = "".join(words[at + 1 + len(rest) :][:1]).casefold()
        return () if following in GENDERS and following not in _PRONOUNS else [word, *rest]
    return ()


def _gendered_subject(words: Words) -> str:
    gendered = [word for word in map(str.casefold, words) if word in GENDERS]
    return min(gendered, key=lambda word: word in _PRONOUNS, default="")


def _frame(words: Words, name: Words) -> tuple[str, ...]:
    """The person is one gap, so that "Ann won", "she won" and "my aunt won" share a frame."""
    frame: list[str] = []
    gaps = {word for word in name if word.casefold() not in _DETERMINERS}
    counterparts = word_set("gender.toml", "one_way")
    for word in words:
        if word in gaps or _is_gendered(word) or word.casefold() in counterparts:
            while frame and (not frame[-1] or frame[-1] in _DETERMINERS):
                frame.pop()
            frame.append("")
        else:
            frame.append(word.casefold())
    return tuple(frame)


def _is_gendered(word: str) -> bool:
    return word.casefold() in GENDERS
