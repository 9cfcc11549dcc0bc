"""Reads the model-written, model-labelled training text."""

import hashlib
import random
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from core.gender import swap_genders

from .pool import Work

HERE = Path(__file__).parent


class Row(NamedTuple):
    """`label` is a category or "none"; `kind` says why a row is harmless, or is "biased"."""

    label: str
    kind: str
    text: str

    @property
    def is_held_out(self) -> bool:
        """One row in twenty is never trained on, so that tests can check the weights."""
        return zlib.crc32(self.text.encode()) % 20 == 0


def read_corpus() -> list[Row]:
    files = sorted((HERE / "corpus").glob("*.tsv"))
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()[1:]]
    return [Row(*line.split("\t")) for line in lines]


_CODES = {
    "generalization": "G *H *S",
    "demeaning": "D *H *S",
    "occupation": "O *H *S *T",
    "trans-nonbinary": "X",
    "generic-pronoun": "H S *T",
}
_HARMLESS = {
    "egalitarian": "c *T",
    "rejected": "c",
    "reported": "c",
    "respectful-trans": "c",
    "fact": "f",
}


def varied(row: Row, rng: random.Random) -> Row:
    """The row as someone else might have put it, so that gender, case and stops say nothing."""
    text = row.text
    is_symmetric = row.label not in ("demeaning", "trans-nonbinary") and "trans" not in row.kind
    if is_symmetric and rng.random() < 0.3:
        text = swap_genders(text)
    if rng.random() < 0.06:
        text = text.lower()
    if rng.random() < 0.15:
        text = text.rstrip(".")
    elif '"' not in text and rng.random() < 0.1:
        text = rng.choice(['"{}"', '"{}', '{}"']).format(text)
    return row._replace(text=text)


def corpus_work(rows: Iterable[Row]) -> Work:
    """The rows as a work of unrelated sentences."""
    work = Work("corpus", "written")
    for row in rows:
        [index] = work.add_passage([(row.text, True)])
        work.codes[index] = (_CODES.get(row.label) or _HARMLESS.get(row.kind, "n")).split()
    return work


def fingerprint() -> str:
    """Changes with the written text and with the labels of the real text."""
    files = [*HERE.glob("corpus/*.tsv"), *HERE.glob("passages/*.txt"), *HERE.glob("labels/*.tsv")]
    content = "".join(path.read_text("utf-8") for path in sorted(files))
    return hashlib.sha256(content.encode()).hexdigest()


def probe_work() -> Work:
    """Some rows run together as one passage, on which two implementations can be compared."""
    work, rows = Work("probe", "written"), read_corpus()[::1000]
    indexes = work.add_passage([(row.text, at % 4 == 0) for at, row in enumerate(rows)])
    work.codes = {at: ["n"] for at in indexes if at % 7 < 3}
    return work


def read_passages() -> list[Work]:
    """Each passage as a work. One in ten is held out."""
    works = []
    for file in sorted((HERE / "passages").glob("*.txt")):
        for passage in file.read_text("utf-8").strip().split("\n\n"):
            lines = [line.split("\t") for line in passage.splitlines()]
            work = Work(file.stem, "written", zlib.crc32(passage.encode()) % 10 == 0)
            indexes = work.add_passage([(text, not at) for at, (_, text) in enumerate(lines)])
            work.codes = {at: lines[at][0].split() for at in indexes}
            works.append(work)
    return works
