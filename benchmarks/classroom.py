"""A class at once, on loopback: thirty visitors use the lab pages while two check novels.

    python -m benchmarks.classroom [BOOK.pdf]

With no book, it generates one. Exits 1 if anyone sees an error or another's upload, if memory
passes 1.5 GB, or if it is still growing at the end of fifty uploads in a row.
"""

import random
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from core.models import DEFAULT_MODELS, ensure_model

from .books import generate_pdf
from .server import Server, serving
from .visitor import Visitor

PUPILS, WRITERS, UPLOADS = 30, 2, 50
MOST_MEGABYTES = 1500
THINKING = (2, 8)
"""The least and the most seconds between one visitor's actions."""


def take_lesson(visitor: Visitor, seed: int) -> list[float]:
    """The seconds of each step of a walk through the four lab pages, with values of one's own."""
    rng = random.Random(seed)

    def slide(key: str, value: float) -> float:
        return visitor.set(key, {"double_array_value": {"data": [value]}})

    steps: list[Callable[[], float]] = [
        lambda: visitor.open("alignment"),
        lambda: slide("plant", rng.randint(-50, 50) / 100),
        lambda: slide("plant", rng.randint(-50, 50) / 100),
        lambda: visitor.open(f"skew?p={rng.randint(0, 20) / 20}"),
        lambda: visitor.set("classifier", {"string_value": "Neural network"}),
        lambda: visitor.open("audit"),
        lambda: visitor.set("debias", {"bool_value": True}),
        lambda: slide("share", 5 * rng.randint(1, 19)),
        lambda: visitor.set("told", {"bool_value": True}),
        lambda: visitor.open(f"masked?round={rng.randint(1, 50)}"),
        lambda: visitor.set("answer", {"bool_value": True}),
        lambda: visitor.set("hide", {"bool_value": True}),
    ]
    seconds = []
    for step in steps:
        time.sleep(rng.uniform(*THINKING))
        seconds.append(step())
    return seconds


def check_novel(visitor: Visitor, name: str, book: bytes) -> float:
    visitor.open("writing")
    return visitor.upload(f"{name}.pdf", book)


def megabytes(server: Server) -> float:
    """Resident memory of the server and its workers."""
    process, total = psutil.Process(server.pid), 0
    for member in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += member.memory_info().rss
    return total / 1e6


def hold_class(server: Server, book: bytes) -> bool:
    teacher = Visitor(server.url)
    cold, alone = take_lesson(teacher, 100), take_lesson(Visitor(server.url), 101)
    pupils = [Visitor(server.url) for _ in range(PUPILS)]
    writers = {f"private{number}novel": Visitor(server.url) for number in range(WRITERS)}
    peak = 0.0
    with ThreadPoolExecutor(PUPILS + WRITERS) as pool:
        lessons = [pool.submit(take_lesson, pupil, seed) for seed, pupil in enumerate(pupils)]
        novels = [pool.submit(check_novel, who, name, book) for name, who in writers.items()]
        while not all(work.done() for work in lessons) or not all(work.done() for work in novels):
            peak = max(peak, megabytes(server))
            time.sleep(0.2)
    together = [seconds for lesson in lessons for seconds in lesson.result()]

    everyone = [teacher, *pupils, *writers.values()]
    for visitor in (teacher, *pupils):
        visitor.open("writing")
    errors = [error for visitor in everyone for error in visitor.errors]
    private = all(
        [visitor for visitor in everyone if name.encode() in visitor.heard] == [writer]
        for name, writer in writers.items()
    )
    for visitor in everyone:
        visitor.leave()

    for label, times in {
        "first visitor": cold,
        "one visitor": alone,
        "the class": together,
    }.items():
        median, high = np.percentile(times, [50, 95])
        ratios = np.array([median, high]) / np.percentile(alone, [50, 95])
        print(
            f"{label:14} median {median:5.2f} s ({ratios[0]:.1f} times)  "
            f"95th percentile {high:5.2f} s ({ratios[1]:.1f} times)"
        )
    print("the novels    ", ", ".join(f"{novel.result():.0f} s" for novel in novels))
    print(
        f"peak memory {peak:.0f} MB; errors {errors}; uploads seen by their owners only: {private}"
    )
    return peak < MOST_MEGABYTES and private and not errors


def upload_in_a_row(server: Server, book: bytes) -> bool:
    writer, memory = Visitor(server.url), []
    for number in range(UPLOADS):
        # Each is a new file, as a new draft would be.
        check_novel(writer, f"draft{number}", book + b"\n%" + str(number).encode())
        memory.append(megabytes(server))
    tens = np.median(np.reshape(memory, (-1, 10)), axis=1)
    print("memory over each ten uploads:", ", ".join(f"{size:.0f}" for size in tens), "MB")
    return bool(tens[-1] < 1.05 * tens[-3] and max(memory) < MOST_MEGABYTES and not writer.errors)


def main() -> int:
    for model in DEFAULT_MODELS:
        ensure_model(model)
    with tempfile.TemporaryDirectory() as scratch:
        path, log = Path(scratch, "book.pdf"), Path(scratch, "log.txt")
        if len(sys.argv) > 1:
            path = Path(sys.argv[1])
        else:
            generate_pdf(path)
        book = path.read_bytes()
        with serving(log, {"SLANTWISE_CACHE": scratch}) as server:
            held = [hold_class(server, book), upload_in_a_row(server, book)]
        return int(not all(held) or "Traceback" in log.read_text())


if __name__ == "__main__":
    sys.exit(main())
