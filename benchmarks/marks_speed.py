"""What `--annotate` adds to the time of `slantwise check` on a book, as whole processes.

    python -m benchmarks.marks_speed [BOOK.docx BOOK.pdf ...]

With no book, it generates one in each format. Exits 1 if marking adds over half for any, or
if marks in one giant paragraph of a DOCX take over twice as long as in ordinary paragraphs.
"""

import io
import sys
import tempfile
import time
from pathlib import Path

import docx

from benchmarks.books import PLAIN, generate_docx, generate_pdf, measure
from core.documents import read_document
from core.documents.marks import Mark, write_marks

MAX_ADDED = 0.5
MAX_GIANT_RATIO = 2
FINDINGS = 600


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


def marking_seconds(paragraphs: list[list[str]]) -> float:
    """The quickest of three markings of paragraphs of runs, with a change to each "chairman"."""
    draft, file = docx.Document(), io.BytesIO()
    for runs in paragraphs:
        paragraph = draft.add_paragraph()
        for run in runs:
            paragraph.add_run(run)
    draft.save(file)
    document = read_document(original := file.getvalue())
    marks = [
        Mark(index, 4, 12, "Anyone can hold this post.", "chair")
        for index, sentence in enumerate(document.sentences)
        if sentence.text.startswith("The chairman")
    ]
    seconds = []
    for _ in range(3):
        started = time.process_time()
        write_marks(original, document, marks)
        seconds.append(time.process_time() - started)
    return min(seconds)


def giant_paragraph_ratio() -> float:
    """The worst of three ways in which one paragraph can hold the same text as many."""
    texts = [f"The chairman left. {PLAIN[0]} "] * FINDINGS
    ordinary = marking_seconds([[text] for text in texts])
    layouts = {"one run": ["".join(texts)], "many runs": texts, "line breaks": ["\n".join(texts)]}
    ratios = {name: marking_seconds([runs]) / ordinary for name, runs in layouts.items()}
    for name, ratio in ratios.items():
        print(f"{FINDINGS} changes in one paragraph, {name}: {ratio:.1f} times {ordinary:.2f} s")
    return max(ratios.values())


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        books = [Path(argument) for argument in sys.argv[1:]]
        if not books:
            books = [Path(scratch, "book.docx"), Path(scratch, "book.pdf")]
            generate_docx(books[0])
            generate_pdf(books[1])
        added = max(added_share(book, scratch) for book in books)
    return int(giant_paragraph_ratio() > MAX_GIANT_RATIO or added > MAX_ADDED)


if __name__ == "__main__":
    sys.exit(main())
