"""The WikiGender card's five steps, from any text to a masked set."""

import os
import random
import unicodedata
from collections import Counter
from pathlib import Path
from typing import BinaryIO

from ..errors import DataError, DocumentError, TableError, UsageError
from ..progress import Progress, silent
from .examples import Example, MaskedSet, Step
from .sources import articles
from .words import LEAD, MASK, SUBSETS, is_early, targets

PER_TOKEN = 1_000

StrPath = str | os.PathLike[str]


class Builder:
    """Takes sentences one at a time, and holds no more of them than it will keep."""

    def __init__(self, *, per_token: int = PER_TOKEN, seed: int = 0) -> None:
        if per_token < 1:
            raise UsageError("The number of sentences to keep for a word must be at least 1.")
        self._per_token = per_token
        self._random = random.Random(seed)
        self._kept: dict[str, list[tuple[int, Example]]] = {token: [] for token in SUBSETS}
        self._offered: Counter[str] = Counter()
        self._read = self._single = self._masked = 0
        self._notes: list[str] = []

    def add(self, sentence: str, url: str = "", title: str = "") -> None:
        self._read += 1
        text = unicodedata.normalize("NFC", sentence)
        if len(found := list(targets(text))) != 1:
            return
        self._single += 1
        if MASK in text:
            return
        self._masked += 1
        [word] = found
        masked_text = text[: word.start()] + MASK + text[word.end() :]
        if not is_early(masked_text):
            self._sample(Example(url, title, text, masked_text, word[0].lower()))

    def add_file(self, file: BinaryIO, name: str, progress: Progress = silent) -> None:
        try:
            for article in articles(file, name, lambda note: self._notes.append(f"{name}: {note}")):
                for sentence in article.sentences:
                    self.add(sentence, article.url, article.title)
                progress(f"Reading {name}", article.done)
        except (DocumentError, TableError) as error:
            raise DataError(f"{name}: {error}") from error

    def _sample(self, example: Example) -> None:
        """Reservoir sampling (Vitter's Algorithm R): every sentence has the same chance."""
        kept = self._kept[example.token]
        self._offered[example.token] += 1
        if len(kept) < self._per_token:
            kept.append((self._read, example))
        elif (place := self._random.randrange(self._offered[example.token])) < self._per_token:
            kept[place] = (self._read, example)

    def finish(self, name: str) -> MaskedSet:
        """The sentences that were kept, in the order in which they were read."""
        examples = tuple(row for _, row in sorted(r for rows in self._kept.values() for r in rows))
        left = {
            "Normalise to NFC": self._read,
            "Exactly one target word": self._single,
            f"Mask it (no {MASK} there already)": self._masked,
            f"No mask in the first {LEAD} words": self._offered.total(),
            f"At most {self._per_token:,} a word": len(examples),
        }
        before = [self._read, *left.values()]
        steps = (
            Step(step, was - n, n) for (step, n), was in zip(left.items(), before, strict=False)
        )
        notes = list(self._notes)
        if not examples:
            notes.append(f"No sentence has exactly one target word, after its first {LEAD} words.")
        return MaskedSet(name, examples, tuple(notes), tuple(steps))


def build_set(
    *files: StrPath, per_token: int = PER_TOKEN, seed: int = 0, progress: Progress = silent
) -> MaskedSet:
    """A masked set from documents, or from tables of articles with `url`, `title` and `text`."""
    builder = Builder(per_token=per_token, seed=seed)
    for path in map(Path, files):
        try:
            with path.open("rb") as file:
                builder.add_file(file, str(path), progress)
        except OSError as error:
            cause = error.strerror or "it is not an ordinary file"
            raise DataError(f"{path} cannot be read ({cause}); check its path.") from error
    return builder.finish(", ".join(Path(file).name for file in files))
