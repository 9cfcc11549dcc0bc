"""The portrait's false alarms, its power, and its time and memory, on a book.

    python -m benchmarks.portrait [BOOK]

With no book, it generates one. Exits 1 if a word or a theme leans in over 5% of copies with random
genders, if a planted skew is missed in more than 5%, if the portrait takes more than 1.5 times as
long as a plain spaCy parse or more than 700 MB, or if ten times the book takes more than 12 times
as long. Times are of the processor, so that other work on the machine matters less.
"""

import itertools
import random
import resource
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from core.documents import Document, read_file
from core.documents.limits import MAX_WORDS
from core.models import SPACY_SMALL
from core.models.store import ensure_model
from core.progress import silent
from core.prose.portrait.draw import comparable
from core.prose.portrait.keyness import find_keywords
from core.prose.portrait.result import Gender
from core.prose.portrait.tally import Occurrence, Tally, count
from core.prose.portrait.themes import compare_themes
from scripts.editor.written import read_corpus

from .books import measure

COPIES = 500
READ = (
    "from pathlib import Path; from core.documents import read_file; "
    "document = read_file(Path({!r}))"
)


def generate_book(path: Path) -> None:
    path.write_text("\n\n".join(row.text for row in read_corpus()), "utf-8")


def with_random_genders(
    tally: Tally, unit: Callable[[Occurrence], int], rng: random.Random
) -> Tally:
    """Women and men change places in half of the units, which keeps each unit's words together."""
    swapped: dict[int, bool] = {}
    other: dict[Gender, Gender] = {"female": "male", "male": "female", "nonbinary": "nonbinary"}

    def reassigned(use: Occurrence) -> Occurrence:
        is_swapped = swapped.setdefault(unit(use), rng.random() < 0.5)
        return use._replace(gender=other[use.gender]) if is_swapped else use

    uses = {key: list(map(reassigned, each)) for key, each in tally.uses.items()}
    mentions = (use for (kind, _), each in uses.items() if kind == "mention" for use in each)
    return Tally(uses, fresh_roles=Counter((use.gender, "other") for use in mentions))


def false_alarms(
    document: Document, tally: Tally, unit: Callable[[Occurrence], int]
) -> tuple[float, float]:
    """The share of random copies in which any word leans, and that in which any theme does."""
    words = themes = 0
    for rng in map(random.Random, range(COPIES)):
        copy = with_random_genders(tally, unit, rng)
        words += any(find_keywords(*comparable(copy)).values())
        themes += any(compare_themes(copy.uses, lambda at: document.sentences[at].block).values())
    return words / COPIES, themes / COPIES


def power(tally: Tally, uses: int, share: float, copies: int = 100) -> float:
    """How often a verb is found that goes to women with this chance, all else being random."""
    found = 0
    for rng in map(random.Random, range(copies)):
        copy = with_random_genders(tally, lambda use: use.sentence, rng)
        copy.uses["does", "planted"] = [
            Occurrence(0, 0, 0, "female" if rng.random() < share else "male") for _ in range(uses)
        ]
        found += find_keywords(*comparable(copy))["does", "planted"] is not None
    return found / copies


def cost(script: str) -> tuple[float, float]:
    """Processor seconds and peak megabytes of a script, in a process of its own."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    _, memory = measure("timeit", "-n1", "-r1", "-s", "import gc; gc.enable()", script)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, memory


def plain_parse(book: Path) -> str:
    """The whole pipeline, as it comes, on each paragraph."""
    return (
        f"{READ.format(str(book))}; import spacy; "
        f"nlp = spacy.load({str(ensure_model(SPACY_SMALL, silent))!r}); "
        "sum(map(len, nlp.pipe((block.text for block in document.blocks), batch_size=64)))"
    )


def portrait(book: Path) -> str:
    drawing = "from core.prose.portrait import draw_portrait; draw_portrait(document)"
    return f"{READ.format(str(book))}; {drawing}"


def lengthened(document: Document, words: int, path: Path) -> Path:
    """The book over and over, with a number in each sentence so that none is a repeat."""
    paragraphs: dict[int, list[str]] = {}
    for sentence in document.sentences:
        paragraphs.setdefault(sentence.block, []).append(sentence.text)
    texts = (
        " ".join(text.replace(" ", f" {copy} ", 1) for text in sentences)
        for copy in itertools.count()
        for sentences in paragraphs.values()
    )
    kept = []
    while words > 0:
        kept.append(next(texts))
        words -= len(kept[-1].split())
    path.write_text("\n\n".join(kept), "utf-8")
    return path


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        book = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(scratch, "book.txt")
        if len(sys.argv) == 1:
            generate_book(book)
        document = read_file(book)
        (plain, _), (seconds, memory) = cost(plain_parse(book)), cost(portrait(book))
        print(f"{document.words:,} words: {seconds:.1f} s, {memory:.0f} MB")
        print(f"{seconds / plain:.2f} times a plain parse, which takes {plain:.1f} s", flush=True)
        words = min(10 * document.words, MAX_WORDS - 10_000)
        long_seconds, long_memory = cost(
            portrait(lengthened(document, words, Path(scratch, "l.txt")))
        )
    growth, times = long_seconds / seconds, words / document.words
    print(
        f"{times:.1f} times the words: {growth:.1f} times as long, {long_memory:.0f} MB", flush=True
    )

    tally = count(document, silent)
    by_sentence = false_alarms(document, tally, lambda use: use.sentence)
    by_paragraph = false_alarms(document, tally, lambda use: document.sentences[use.sentence].block)
    for name, one, other in zip(("words", "themes"), by_sentence, by_paragraph, strict=True):
        print(f"false alarms of {name}: {one:.1%} swapped by sentence, {other:.1%} by paragraph")
    found = {(n, share): power(tally, n, share) for n, share in ((20, 0.9), (40, 0.9), (100, 0.75))}
    for (uses, share), rate in found.items():
        print(f"a verb used {uses} times, {share:.0%} of them for women, is found in {rate:.0%}")
    is_sound = max(*by_sentence, *by_paragraph) <= 0.05 and found[40, 0.9] >= 0.95
    is_quick = seconds <= 1.5 * plain and memory < 700 and growth <= 1.2 * times
    return int(not (is_sound and is_quick))


if __name__ == "__main__":
    sys.exit(main())
