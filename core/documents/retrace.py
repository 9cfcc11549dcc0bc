"""Carries origins from a text that a reader was given back to the file that holds it encoded."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from .model import Extraction, Origin, Piece


def unescaped(
    written: str, place: int, escape: re.Pattern[str], unescape: Callable[[str], str]
) -> Iterator[tuple[str, Origin]]:
    """The stretches of a text that stands at `place` in a file, each escape being one."""
    done = 0
    for match in escape.finditer(written):
        if done < match.start():
            yield written[done : match.start()], Origin(place + done, place + match.start())
        done = match.end()
        yield unescape(match[0]), Origin(place + match.start(), place + done)
    if done < len(written):
        yield written[done:], Origin(place + done, place + len(written))


def retrace(extraction: Extraction, pieces_of: Callable[[Origin], Sequence[Piece]]) -> Extraction:
    """`pieces_of` maps the text that an origin indexes to the file."""
    blocks = []
    for block in extraction.blocks:
        pieces = (new for old in block.pieces for new in _traced(old, pieces_of(old.origin)))
        blocks.append(replace(block, pieces=tuple(pieces)))
    return replace(extraction, blocks=tuple(blocks))


def _traced(piece: Piece, outer: Sequence[Piece]) -> list[Piece]:
    start, end = piece.origin.start, piece.origin.end
    shift = piece.start - start
    found = []
    for index in range(bisect_right(outer, start, key=lambda each: each.end), len(outer)):
        left, right, origin = outer[index]
        if left >= end:
            break
        low, high = max(left, start), min(right, end)
        if right - left == origin.end - origin.start:
            origin = Origin(origin.start + low - left, origin.start + high - left)
        found.append(Piece(low + shift, high + shift, origin))
    if found and piece.end - piece.start != end - start:
        return [piece._replace(origin=Origin(found[0].origin.start, found[-1].origin.end))]
    return found
