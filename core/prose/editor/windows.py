"""Lays out chosen segments as the encoder's input: neighbours together, with the text around."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from .segments import Segment

LEAD, TAIL = 28, 8
"""Tokens of context before a window's first chosen segment, and after its last."""

MAX_TOKENS = 128
"""A window of this length takes no further segment."""

_MAX_SEGMENT_TOKENS = 256  # Reached only by text that is not made of words.


@dataclass(frozen=True, slots=True)
class Place:
    """Where a segment's tokens stand in a window, and the last token of each of its cues."""

    segment: int
    start: int
    end: int
    cues: tuple[int, ...]


@dataclass(slots=True)
class Window:
    ids: list[int]
    places: list[Place] = field(default_factory=list)


def windows(
    segments: Sequence[Segment], chosen: Iterable[int], tokenize: Callable[[str], list[int]]
) -> Iterator[Window]:
    """Windows that hold each of the `chosen` segments, which are in order, once."""
    first, *line_break, last = tokenize("\n")

    def encode(text: str) -> list[int]:
        return tokenize(" " + " ".join(text.split()))[1:-1][:_MAX_SEGMENT_TOKENS]

    @cache
    def tokens(at: int) -> list[int]:
        return line_break * segments[at].opens_block + encode(segments[at].text)

    def context(start: int, stop: int, passage: int) -> list[int]:
        around = range(max(0, start), min(stop, len(segments)))
        return [token for at in around if segments[at].passage == passage for token in tokens(at)]

    def runs() -> Iterator[list[int]]:
        run: list[int] = []
        for at in chosen:
            passage = segments[at].passage
            if run and (
                segments[run[0]].passage != passage
                or at - run[-1] > 3
                or len(context(run[-1] + 1, at, passage)) > LEAD + TAIL
                or len(context(run[0], at + 1, passage)) > MAX_TOKENS
            ):
                yield run
                run = []
            run.append(at)
        yield from filter(None, [run])

    for run in runs():
        passage = segments[run[0]].passage
        window = Window([first, *context(run[0] - 3, run[0], passage)[-LEAD:]])
        for at in range(run[0], run[-1] + 1):
            text = segments[at].text
            window.ids += tokens(at)
            if at in run:
                start = len(window.ids) - len(encode(text))
                cues = (start + len(encode(text[:end])) - 1 for _, end in segments[at].cues)
                window.places.append(Place(at, start, len(window.ids), tuple(cues)))
        window.ids += [*context(run[-1] + 1, run[-1] + 2, passage)[:TAIL], last]
        yield window
