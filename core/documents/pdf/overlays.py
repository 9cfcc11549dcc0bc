"""Deals with type that stands over or in the text: watermarks and drop caps."""

import re
from collections import Counter

from ..spelling import is_word
from .page import Body, Line, Page

_INITIAL = re.compile(r"[\"'“‘]?[A-ZÀ-Þ]")
_MAX_CANDIDATES = 200  # On one page, each of which is compared with every line.


def clear_overlays(pages: list[Page], body: Body) -> None:
    def place(line: Line) -> tuple[str, int]:
        return line.text, round(line.y)

    repeats = Counter(place(line) for page in pages for line in page.lines if line.pale)
    for page in pages:
        _attach_drop_caps(page, body)
        striking = [line for line in page.lines if line.pale or line.size > 1.9 * body.size]
        dropped = {
            line
            for line in striking[:_MAX_CANDIDATES]
            if _is_watermark(line, page, body, repeated=repeats[place(line)] > 1)
        }
        if dropped:
            page.lines = [line for line in page.lines if line not in dropped]


def _is_watermark(line: Line, page: Page, body: Body, *, repeated: bool) -> bool:
    if line.pale and line.size > 1.9 * body.size and (repeated or line.size > 3.5 * body.size):
        return True
    return any(
        (other.size < 0.7 * line.size or (line.pale and not other.pale))
        and min(line.right, other.right) - max(line.left, other.left) > line.size
        and line.y - 0.7 * line.size < other.y < line.y + 0.6 * other.size
        for other in page.lines
    )


def _attach_drop_caps(page: Page, body: Body) -> None:
    large = [line for line in page.lines if line.size > 1.6 * body.size]
    for cap in [line for line in large if _INITIAL.fullmatch(line.text)][:_MAX_CANDIDATES]:
        beside = [
            line
            for line in page.lines
            if line.size < 0.65 * cap.size
            and -0.2 * cap.size < line.left - cap.right < 1.5 * line.size
            and cap.y - 0.8 * cap.size < line.y < cap.y + 1.5 * line.size
        ]
        first = min(beside, key=lambda line: line.y, default=None)
        if first is None or first.y > cap.y + 0.5 * first.size:
            continue
        for line in beside:
            line.left = cap.left
        rest = re.split(r"\W", first.text)[0]
        alone = cap.text[-1] in "AIO" and is_word(rest) and not is_word(cap.text[-1] + rest)
        first.spans[:1] = [*cap.spans, first.spans[0]._replace(spaced=alone)]
        first.text = cap.text + " " * alone + first.text
        page.lines.remove(cap)
