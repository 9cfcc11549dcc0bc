"""Finds the parts of a paragraph that a character speaks."""

import re

from ...documents import Block

# An apostrophe inside a word, or after a plural, is no quotation mark.
_MARK = re.compile(
    r"(?P<open>[“«„]|(?<![^\s(\[—–-])[\"‘'](?=\S)(?!(?:tis|twas|em|\d\ds)\b))"
    r"|(?P<close>[”»\"]|(?<=[.,!?…—;-])[’'](?!\w)|(?<=[^s\W])(?<!in)[’'](?!\w))"
)
_DASH_LED = re.compile(r"[—―] ?\w")


def spoken_in(block: Block) -> list[tuple[int, int]]:
    """All of a speech in a screenplay; otherwise what is in quotation marks."""
    return [(0, len(block.text))] if block.kind == "speech" else speech(block.text)


def speech(text: str) -> list[tuple[int, int]]:
    """The spans in quotation marks. Speech may run on from, or into, another paragraph."""
    if _DASH_LED.match(text):
        return [(0, len(text))]
    spans: list[tuple[int, int]] = []
    opened: re.Match[str] | None = None
    for mark in _MARK.finditer(text):
        is_single = mark[0] in "‘’'"
        if opened is None:
            if mark["open"]:
                opened = mark
            elif not spans and (not is_single or text[mark.start() - 1] in ".,!?"):
                spans.append((0, mark.end()))
        elif mark["close"] and is_single == (opened[0] in "‘'"):
            spans.append((opened.start(), mark.end()))
            opened = None
    return [*spans, (opened.start(), len(text))] if opened else spans
