"""The Word Embedding Association Test (Caliskan, Bryson and Narayanan 2017)."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..embeddings import Embedder, embed, get_embedder
from ..embeddings.embedder import Vectors, unit_rows
from ..errors import DataError, UsageError
from ..progress import Progress, silent
from ..resources import load_toml
from .permutation import TOLERANCE, Floats, Permutations, PermutationTest, check_seed

WordLists = Mapping[str, Sequence[str]]
"""Four named lists: two of targets, then two of attributes."""

OWN_NAMES = (
    "the first targets",
    "the second targets",
    "the first attributes",
    "the second attributes",
)
NO_EMBEDDER = "WEAT embeds words, and these vectors came with the table, so there is no embedder."
MAX_WORDS = 200
MAX_LETTERS = 100
_SHUFFLES = 20_000  # Enough for all 12,870 splits of the usual eight and eight words.


@dataclass(frozen=True, eq=False)
class Weat:
    """`lists` are the words that were used, and `unknown` those left out for want of a vector.

    `unfamiliar` words are in no English word list, but were kept: most models make a vector for
    any string of letters, so that a misspelling would otherwise pass unseen.
    `associations` says, for each target word, how much nearer it is to the first attributes
    than to the second.
    """

    lists: WordLists
    unknown: tuple[str, ...]
    unfamiliar: tuple[str, ...]
    associations: Floats
    test: PermutationTest

    @property
    def first(self) -> int:
        """How many of the targets are from the first list."""
        return len(next(iter(self.lists.values())))

    @property
    def p_value(self) -> float:
        return self.test.p_value

    @property
    def effect_size(self) -> float:
        """The gap between the targets' mean associations, in sample standard deviations."""
        ours, theirs = np.split(self.associations, [self.first])
        return float((ours.mean() - theirs.mean()) / self.associations.std(ddof=1))

    @property
    def effect_size_ddof0(self) -> float:
        """The same in population standard deviations, which some libraries report."""
        count = len(self.associations)
        return float(self.effect_size * np.sqrt(count / (count - 1)))


def builtin_tests() -> dict[str, WordLists]:
    return {
        name: {label: tuple(words.split()) for label, words in test["lists"].items()}
        for name, test in load_toml("lab/weat.toml")["tests"].items()
    }


def published_effect_size(name: str) -> float:
    return float(load_toml("lab/weat.toml")["tests"][name]["published"])


def split_words(text: str) -> list[str]:
    """Entries between commas, semicolons or line ends; or between spaces, if there are none.

    >>> split_words("nurse, police officer"), split_words("she her")
    (['nurse', 'police officer'], ['she', 'her'])
    """
    entries = re.split(r"[,;\n]", text.strip())
    return [entry.strip() for entry in entries if entry.strip()] if entries[1:] else text.split()


def weat_texts(lists: str | WordLists, *, templates: bool = False) -> list[str]:
    """All that `weat` embeds: the words, and then each word in each template."""
    words = list(
        dict.fromkeys(word for entries in checked_lists(lists).values() for word in entries)
    )
    frames = load_toml("lab/weat.toml")["templates"] if templates else []
    return [frame.format(word) for frame in ["{}", *frames] for word in words]


def weat(
    lists: str | WordLists = "career-family",
    embedder: Embedder | None = None,
    *,
    templates: bool = False,
    seed: int = 0,
    progress: Progress = silent,
) -> Weat:
    """Are the first targets nearer the first attributes than the second targets are?

    `lists` is a built-in test's name, or four named lists. Only the former are cached on disk.
    """
    check_seed(seed)
    texts, named = weat_texts(lists, templates=templates), checked_lists(lists)
    embedder = embedder or get_embedder()
    vectors = embed(texts, embedder, cache=isinstance(lists, str), progress=progress)
    words = weat_texts(lists)
    alone, *framed = vectors.reshape(-1, len(words), vectors.shape[1])
    # A word's sentences are not independent, so they are averaged and words are shuffled.
    meanings = np.mean(framed, axis=0) if framed else alone
    known = {word: meanings[row] for row, word in enumerate(words) if alone[row].any()}
    used = {name: [word for word in entries if word in known] for name, entries in named.items()}
    for name, entries in used.items():
        if not entries:
            raise DataError(f"{embedder.name} knows no word of “{name}”; check their spelling.")
    sets = [np.array([known[word] for word in entries]) for entries in used.values()]
    unknown = tuple(word for word in words if word not in known)
    unfamiliar = () if isinstance(lists, str) else tuple(filter(_is_unfamiliar, known))
    return Weat(used, unknown, unfamiliar, *_association_test(sets, seed))


def _is_unfamiliar(entry: str) -> bool:
    from ..documents.spelling import is_word

    words = re.findall(r"[^\W_]+", entry)
    # The word list has no names.
    return not words or not all(is_word(word) or word[0].isupper() for word in words)


def _association_test(sets: Sequence[Vectors], seed: int) -> tuple[Floats, PermutationTest]:
    x, y, a, b = (unit_rows(vectors).astype(np.float64) for vectors in sets)
    associations = np.concatenate([x, y]) @ (a.mean(axis=0) - b.mean(axis=0))
    if associations.std() < TOLERANCE:
        raise DataError("All the target words lean the same amount, so there is no effect to size.")
    first = np.arange(len(associations)) < len(x)
    shuffles = Permutations(first, _SHUFFLES, np.random.default_rng(seed))
    null = np.concatenate([np.where(labels, 1.0, -1.0) @ associations for labels in shuffles])
    statistic = float(np.where(first, 1.0, -1.0) @ associations)
    return associations, PermutationTest(statistic, null, shuffles.exact, two_sided=False)


def checked_lists(lists: str | WordLists) -> WordLists:
    """The lists with no repeats, which would count as more evidence than they are."""
    if isinstance(lists, str):
        if lists not in (tests := builtin_tests()):
            raise UsageError(f"There is no word test {lists!r}; use {', '.join(tests)}.")
        return tests[lists]
    if len(lists) != 4 or any(isinstance(entries, str) for entries in lists.values()):
        raise UsageError("WEAT needs four lists of words: two of targets, then two of attributes.")
    distinct = {name: list(dict.fromkeys(entries)) for name, entries in lists.items()}
    for name, entries in distinct.items():
        if not 0 < len(entries) <= MAX_WORDS or max(map(len, entries)) > MAX_LETTERS:
            raise UsageError(
                f"“{name}” needs from 1 to {MAX_WORDS} words, of up to {MAX_LETTERS} letters."
            )
    x, y, a, b = distinct.values()
    for kind, words in (("target", x + y), ("attribute", a + b)):
        [(word, count)] = Counter(words).most_common(1)
        if count > 1:
            raise UsageError(f"“{word}” is in both {kind} lists; keep it in one.")
    return distinct
