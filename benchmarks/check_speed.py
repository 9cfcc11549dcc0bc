"""Time and memory of `slantwise check` on a book, as whole processes (Linux and macOS).

    python -m benchmarks.check_speed [BOOK.pdf]

With no book, it generates one. Exits 1 unless `check` is 5 times as fast as the article's way in
under 1,200 MB, and ten times the book takes at most 12 times as long in under 1,500 MB.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

import pypdfium2

from benchmarks.books import generate_pdf, measure
from core.models import DEFAULT_MODELS, SPACY_LARGE, ensure_model


def repeat_book(book: Path, path: Path, times: int) -> None:
    with pypdfium2.PdfDocument(book) as source, pypdfium2.PdfDocument.new() as longer:
        for _ in range(times):
            longer.import_pages(source)
        longer.save(path)


def main() -> int:
    for model in (*DEFAULT_MODELS, SPACY_LARGE):
        ensure_model(model)
    with tempfile.TemporaryDirectory() as scratch:
        book, longer = Path(scratch, "book.pdf"), Path(scratch, "longer.pdf")
        if len(sys.argv) > 1:
            book = Path(sys.argv[1])
        else:
            generate_pdf(book)
        repeat_book(book, longer, 10)
        runs = [measure("core", "check", book, "--format", "json") for _ in range(3)]
        seconds, memory = median(run[0] for run in runs), max(run[1] for run in runs)
        slow_seconds, slow_memory = measure("benchmarks.article_way", book)
        long_seconds, long_memory = measure("core", "check", longer, "--format", "json")

    speedup, growth = slow_seconds / seconds, long_seconds / seconds
    print(f"check              {seconds:6.1f} s {memory:6.0f} MB")
    print(f"the article's way  {slow_seconds:6.1f} s {slow_memory:6.0f} MB  {speedup:.1f} times")
    print(f"ten times the book {long_seconds:6.1f} s {long_memory:6.0f} MB  {growth:.1f} times")
    return int(not (speedup >= 5 and memory < 1200 and growth <= 12 and long_memory < 1500))


if __name__ == "__main__":
    sys.exit(main())
