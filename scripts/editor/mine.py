"""Lists the unlabelled sentences of a pool that the present models flag or doubt, in context.

    python -m scripts.editor.mine POOL [MINIMUM] > unread.tsv

Each line has a work's id, a sentence's key, its highest probability, and the text with the sentence
in ⟦brackets⟧. Read each, add its codes to `labels/`, and train again.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from core.models import ROBERTA, ensure_model
from core.prose.editor.encoder import load_encoder
from core.prose.editor.scoring import Read, score

from .pool import Work, read_pool

BEFORE, AFTER = 2, 1


def unread(work: Work, read: Read, least: float) -> Iterator[tuple[str, float, str]]:
    texts = [""] * len(work.keys)
    for part in work.segments:
        texts[part.sentence] += part.text
    for at, scores in score(work.segments, read, ()).items():
        highest = max([scores.stereotype, *scores.generic.values()])
        if highest >= least and at not in work.codes:
            before, after = texts[max(0, at - BEFORE) : at], texts[at + 1 : at + 1 + AFTER]
            yield work.keys[at], highest, " ".join([*before, f"⟦{texts[at]}⟧", *after])


def main(pool: str, least: str = "0.15") -> None:
    read = load_encoder(ensure_model(ROBERTA)).read
    for work in read_pool(Path(pool)):
        for key, highest, text in unread(work, read, float(least)):
            print(work.id, key, f"{highest:.2f}", text, sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
