"""What `--annotate` adds to the time of `slantwise check` on a book, as whole processes.

    python -m benchmarks.marks_speed [BOOK.docx BOOK.pdf ...]

With no book, it generates one in each format. Exits 1 if marking adds over half for any.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.books import generate_docx, generate_pdf, measure

MAX_ADDED = 0.5


def added_share(book: Path, scratch: str) -> float:
    """The runs take turns, and the quickest of three counts, so that a busy spell misleads less."""
    marked = Path(scratch, f"marked{book.suffix}")
    checking, marking = [], []
    for _ in range(3):
        checking.append(measure("core", "check", book)[0])
        marking.append(measure("core", "check", book, "--annotate", marked)[0])
        marked.unlink()
    plain, both = min(checking), min(marking)
    print(f"{book.name:12} check {plain:5.1f} s  marked {both:5.1f} s  {both / plain - 1:+.0%}")
    return both / plain - 1


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        books = [Path(argument) for argument in sys.argv[1:]]
        if not books:
            books = [Path(scratch, "book.docx"), Path(scratch, "book.pdf")]
            generate_docx(books[0])
            generate_pdf(books[1])
        return int(max(added_share(book, scratch) for book in books) > MAX_ADDED)


if __name__ == "__main__":
    sys.exit(main())
