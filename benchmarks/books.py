"""A generated book for the benchmarks of `check`, and the measure of a whole process."""

import os
import random
import subprocess
import sys
import textwrap
import time
from collections.abc import Iterator
from pathlib import Path

import docx
from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from scripts.editor.written import read_corpus

PLAIN = [
    "The carriage was ordered for nine, and nobody was ready when it came round to the door.",
    "She read the letter twice, put it away, and said nothing of it until the evening.",
    "It had rained all week, so that the lane was impassable and the visit was put off again.",
]


def _pages() -> Iterator[str]:
    """About 120,000 words, with one sentence in seven taken from the corpus's fiction."""
    rng = random.Random(0)
    gendered = [
        row.text for row in read_corpus() if row.kind == "particular" and row.text.isascii()
    ]
    for _ in range(400):
        yield " ".join(rng.choice(gendered if rng.random() < 1 / 7 else PLAIN) for _ in range(18))


def generate_docx(path: Path) -> None:
    document = docx.Document()
    for text in _pages():
        document.add_paragraph(text)
    document.save(str(path))


def generate_pdf(path: Path) -> None:
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Times-Roman"}
    fonts = {
        NameObject("/F"): DictionaryObject({NameObject(k): NameObject(v) for k, v in font.items()})
    }
    writer = PdfWriter()
    for text in _pages():
        lines = "".join(f"<{line.encode().hex()}> Tj T* " for line in textwrap.wrap(text, 85))
        page = writer.add_blank_page(612, 792)
        page[NameObject("/Resources")] = DictionaryObject(
            {NameObject("/Font"): DictionaryObject(fonts)}
        )
        stream = ContentStream(None, writer)
        stream.set_data(f"BT /F 12 Tf 24 TL 72 720 Td {lines}ET".encode())
        page.replace_contents(stream)
    writer.write(path)


def measure(*arguments: str | Path) -> tuple[float, float]:
    """Seconds and peak megabytes of one Python process."""
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{arguments} failed")
    unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - started, usage.ru_maxrss * unit / 1e6
