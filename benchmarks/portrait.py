"""The portrait's false alarms, its power, and its time and memory, on a book.

    python -m benchmarks.portrait [BOOK]

With no book, it generates one. Exits 1 if a word or a theme leans in over 5% of copies with random
genders, if a planted skew is missed in more than 5%, or if four times the book takes more than 5
times as long or 1.5 times the memory.
"""

import random
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from core.documents import Document, read_file
from core.progress import silent
from core.prose.portrait.draw import comparable
from core.prose.portrait.keyness import find_keywords
from core.prose.portrait.result import Gender
from core.prose.portrait.tally import Occurrence, Tally, count
from core.prose.portrait.themes import compare_themes
from scripts.editor.written import read_corpus

from .books import measure

COPIES = 500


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


def cost(document: Document, times: int, folder: Path) -> tuple[float, float]:
    """Each copy's sentences get a word of their own, so that none is passed over as a repeat."""
    path = folder / "longer.txt"
    texts = (f"{'So ' * copy}{s.text}" for copy in range(times) for s in document.sentences)
    path.write_text("\n\n".join(texts), "utf-8")
    script = (
        "from pathlib import Path; from core.documents import read_file; "
        "from core.prose.portrait import draw_portrait; "
        f"draw_portrait(read_file(Path({str(path)!r})))"
    )
    return measure("timeit", "-n1", "-r1", script)


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        book = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(scratch, "book.txt")
        if len(sys.argv) == 1:
            generate_book(book)
        document = read_file(book)
        (seconds, memory), (long_seconds, long_memory) = (
            cost(document, times, Path(scratch)) for times in (1, 4)
        )
    print(f"{document.words:,} words   {seconds:5.1f} s {memory:4.0f} MB")
    print(f"four times that {long_seconds:5.1f} s {long_memory:4.0f} MB")

    tally = count(document, silent)
    by_sentence = false_alarms(document, tally, lambda use: use.sentence)
    by_paragraph = false_alarms(document, tally, lambda use: document.sentences[use.sentence].block)
    for name, one, other in zip(("words", "themes"), by_sentence, by_paragraph, strict=True):
        print(f"false alarms of {name}: {one:.1%} swapped by sentence, {other:.1%} by paragraph")
    found = {(n, share): power(tally, n, share) for n, share in ((20, 0.9), (40, 0.9), (100, 0.75))}
    for (uses, share), rate in found.items():
        print(f"a verb used {uses} times, {share:.0%} of them for women, is found in {rate:.0%}")
    is_sound = max(*by_sentence, *by_paragraph) <= 0.05 and found[40, 0.9] >= 0.95
    return int(not (is_sound and long_seconds <= 5 * seconds and long_memory <= 1.5 * memory))


if __name__ == "__main__":
    sys.exit(main())
