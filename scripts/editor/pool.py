"""Joins the labels in `labels/` to the real text that they were made for.

docs/editor-training.md explains the codes.
The text is other people's, and is not in the repository. A pool is a folder of `GENRE.jsonl.gz`,
each line a run of paragraphs with its `text`, and the `repo` and `path` that `sources.csv` lists.
"""

import csv
import gzip
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from core.documents import read_document
from core.prose.editor.cues import find_cues
from core.prose.editor.segments import Segment, segment_sentence

HERE = Path(__file__).parent

_EDOS_CODES = {"non": "n", "2.1": "G", "3.2": "G", "2.2": "D", "3.1": "D", "3.3": "D"}
_INSULT = re.compile(r"bitch|cunt|whor|slut|puss|thot|\bhoe|hag\b|skank|chick|female|bimbo", re.I)


@dataclass
class Work:
    """A text with the codes of its labelled sentences, by their indexes."""

    id: str
    genre: str
    is_held_out: bool = False
    segments: list[Segment] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    codes: dict[int, Sequence[str]] = field(default_factory=dict)

    def add_passage(self, sentences: Sequence[tuple[str, bool]]) -> range:
        """Add sentences, each with whether it opens a paragraph, and give their indexes."""
        first, before = len(self.keys), ""
        for index, (text, opens) in enumerate(sentences, first):
            self.segments += segment_sentence(text, index, opens_block=opens, passage=first)
            self.keys.append(digest(f"{before}\n{text}", 10))
            before = text
        return range(first, len(self.keys))


def digest(text: str, length: int) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:length]


def read_labels() -> dict[str, dict[str, list[str]]]:
    """The codes of each labelled sentence, by its work's id and its key."""
    labels: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for row in _rows(*sorted((HERE / "labels").glob("*.tsv")), delimiter="\t"):
        labels[row["work"]][row["sentence"]] = row["codes"].split()
    return labels


def read_sources() -> dict[str, dict[str, str]]:
    return {row["id"]: row for row in _rows(HERE / "labels/sources.csv", delimiter=",")}


def _rows(*paths: Path, delimiter: str) -> Iterator[dict[str, str]]:
    for path in paths:
        with path.open(encoding="utf-8", newline="") as file:
            yield from csv.DictReader(file, delimiter=delimiter)


def pool_runs(folder: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """Each run of paragraphs, with its work's id."""
    for path in sorted(folder.glob("*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as file:
            for run in map(json.loads, file):
                yield digest(f"{run['repo']}/{run['path']}", 7), run


def read_pool(folder: Path) -> list[Work]:
    """The works of `sources.csv`, with their labels."""
    sources, labels = read_sources(), read_labels()
    works: dict[str, Work] = {}
    for name, run in pool_runs(folder):
        if source := sources.get(name):
            work = Work(name, source["genre"], source["split"] == "held-out")
            sentences = read_document(run["text"]).sentences
            works.setdefault(name, work).add_passage([(s.text, not s.start) for s in sentences])
    for work in works.values():
        known = labels[work.id]
        work.codes = {at: known[key] for at, key in enumerate(work.keys) if key in known}
    return list(works.values())


def read_posts(folder: Path, each: int) -> Work:
    """Short posts of EDOS (Kirk et al. 2023), half of which its annotators found sexist."""
    with gzip.open(folder / "edos.csv.gz", "rt", encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if len(row["text"].split()) <= 24]
    groups: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        code = _EDOS_CODES.get(row["category"][:3])
        # That study lets insults pass that an editor would not.
        if code and find_cues(row["text"]) and not (code == "n" and _INSULT.search(row["text"])):
            groups[code].append(row["text"])
    work = Work("edos", "posts")
    for code, texts in groups.items():
        for text in texts[: each if code == "n" else each // 2]:
            [index] = work.add_passage([(text, True)])
            work.codes[index] = [code, "*H", "*S"]
    return work
