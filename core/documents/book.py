"""Several files, such as a folder of chapters, as one document."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from ..errors import UsageError
from . import limits
from .model import Block, Document, Sentence


def natural_key(name: str) -> tuple[object, ...]:
    """Sorts names as a file manager does: folder by folder, numbers by value, in any case.

    >>> sorted(["ch10.md", "Ch2.md", "ch1b.md", "ch1.md"], key=natural_key)
    ['ch1.md', 'ch1b.md', 'Ch2.md', 'ch10.md']
    """
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)).casefold()
    *folders, file = re.split(r"[/\\]", plain)
    stem = re.sub(r"(?<=.)\.[a-z]\w*$", "", file)
    steps = (re.split(r"(\d+)", step) for step in (*folders, stem))
    key = tuple(tuple(int(s) if at % 2 else s for at, s in enumerate(step)) for step in steps)
    return key, name


def join_documents(documents: Iterable[Document], name: str = "book") -> Document:
    """One document of format "book", whose `parts` are these, in the order given.

    Each sentence has the name of its `file`, and its page, line and origins are that file's.
    """
    parts = tuple(part for document in documents for part in document.parts or [document])
    if not parts:
        raise UsageError("A book needs at least one file.")
    words = sum(part.words for part in parts)
    limits.check_words(words)
    blocks: list[Block] = []
    sentences: list[Sentence] = []
    for part in parts:
        first = len(blocks)
        sentences += (
            replace(sentence, block=first + sentence.block, file=part.name, first_block=first)
            for sentence in part.sentences
        )
        blocks += part.blocks
    return Document(
        name,
        "book",
        tuple(blocks),
        tuple(sentences),
        words,
        tuple(f"{part.name}: {warning}" for part in parts for warning in part.warnings),
        sum(part.pages or 0 for part in parts) if all(part.pages for part in parts) else None,
        all(part.lines for part in parts),
        parts,
    )
