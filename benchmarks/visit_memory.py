"""Whether the server gives back the memory of large uploads.

    python -m benchmarks.visit_memory

One visitor uploads a 90 MB DOCX eight times, and leaves. Then eight visitors each upload it once
and leave, well within the expiry. Exits 1 if replaced uploads or idle visits pile up, or if memory
is not within 15% of its start once the visits have expired.
"""

import io
import random
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import docx

from core.models import EDITOR_MODELS, ensure_model

from .classroom import megabytes
from .server import Server, serving
from .visitor import Visitor

UPLOADS, UPLOAD_MB, IDLE_MB, EXPIRY_SECONDS = 8, 90, 250, 90
_SETTLING_SECONDS = 5


def word_file(picture_mb: int) -> bytes:
    document, stream = docx.Document(), io.BytesIO()
    document.add_paragraph("Every pilot must renew his licence. Boys are smarter than girls.")
    document.save(stream)
    with zipfile.ZipFile(stream, "a") as archive:
        archive.writestr("word/media/scan.jpeg", random.Random(0).randbytes(picture_mb * 10**6))
    return stream.getvalue()


def visit(server: Server, file: bytes, uploads: int = 1) -> Visitor:
    visitor = Visitor(server.url)
    visitor.open("writing")
    for number in range(uploads):
        visitor.upload(f"draft{number}.docx", file)
    if visitor.errors:
        raise RuntimeError(visitor.errors)
    return visitor


def main() -> int:
    for model in EDITOR_MODELS:
        ensure_model(model)
    large = word_file(UPLOAD_MB)
    settings = {
        "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": str(EXPIRY_SECONDS),
        "SLANTWISE_IDLE_MB": str(IDLE_MB),
    }
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder, "log"), settings) as server:

        def measure(label: str, after: float = _SETTLING_SECONDS) -> float:
            time.sleep(after)
            print(f"{label:34} {(held := megabytes(server)):5.0f} MB")
            return held

        visit(server, word_file(0)).leave()
        start = measure("with the models loaded")
        writer = visit(server, large, UPLOADS)
        replaced = measure("after eight uploads in one visit")
        writer.leave()
        for _ in range(UPLOADS):
            visit(server, large).leave()
        idle = measure("with nine visits idle")
        end = measure("after they expire", EXPIRY_SECONDS + _SETTLING_SECONDS)
    print(f"{end / start:.2f} times the start")
    is_bounded = replaced < start + 2 * UPLOAD_MB and idle < start + IDLE_MB + UPLOAD_MB
    return int(not is_bounded or end > 1.15 * start)


if __name__ == "__main__":
    sys.exit(main())
