"""Finds where sentences end, from punctuation and a few word lists."""

import re
from collections.abc import Iterator
from functools import partial

from ..resources import word_set

MAX_LENGTH = 2_000
"""Text that runs on for more characters than this is cut, which bounds the cost of a parse."""

_words = partial(word_set, "english.toml")
_CLOSERS = "\"'”’»›)]_*"
ENDED = re.compile(r"[.!?…:][\"'”’)\]_*]*$")
_NUMBERS = r"\d{1,3}(?:[,–-]\d{1,3}){0,20}"
# As in [4,5], [citation needed], (6–8), [4]–[6], and with a page number [4]:23.
_BRACKETED = (
    r"(?:[,–-]?(?:\[[^\[\]]{1,60}\]|\(\d[\d,;– -]{0,40}\))(?:: ?\d[\d–-]{0,9})?"
    r"|,? \[\d[\d,;– -]{0,40}\](?! [a-z])){1,20}"
)
_STOP = re.compile(
    r"(?<![.!?…])(?P<stop>[.!?…]+(?: \.(?= |$|[\"'”’]))*|(?:—|--)(?=[\"'”’] ))"
    rf"(?P<close>[{re.escape(_CLOSERS)}]*)"
    # Citation marks: bracketed, signs, or raised numbers flattened as by copying from a PDF.
    rf"(?:(?!,){_BRACKETED}|[†‡]+|(?:(?<=[a-z]{{3}}[.?])|(?<=[.!?][”’)])|(?<=[)%]\.)){_NUMBERS})? "
)
_OPEN_END = re.compile(r"(?:[,;]|\b(?:a|an|the|of|and|to|with|Mrs?\.|Ms\.|Dr\.))$")
_NEXT_WORD = re.compile(r"[^\w]{0,8}_?([^\W_]+)")
_SPEAKER = re.compile(r"(?:[A-Z][\w’'-]*\.? ){1,3}(\w+)(?![,:]? [\"“‘']| that |\w)")
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}[.-]+)*[^\W\d_]")
_LIST_MARK = re.compile(r"\d{1,3}(?:\.\d{1,3})*|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4}")


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence in one block's text.

    >>> split_sentences("“Is it far?” Dr. Orr asked. It was.")
    [(0, 27), (28, 35)]
    """
    spans: list[tuple[int, int]] = []
    start = 0
    for stop in _STOP.finditer(text):
        if _ends_sentence(text, start, stop):
            spans.extend(_bounded(text, start, stop.end() - 1))
            start = stop.end()
    spans.extend(_bounded(text, start, len(text)))
    return spans


def is_open(line: str) -> bool:
    """Whether a line's last word or comma calls for more."""
    return _OPEN_END.search(line[-8:]) is not None


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    following = _NEXT_WORD.match(text, stop.end())
    if following is None or stop.start() <= start:
        return False
    after, mark = following[1], stop["stop"]
    if mark == ".":
        space = text.rfind(" ", start, stop.start())
        word = re.split(r"--|[—–(\[“‘\"_]", text[max(space + 1, start) : stop.start()])[-1]
        lower = word.lower()
        if space < 0 and text[start] == word[:1] and _LIST_MARK.fullmatch(word):
            return False
        is_numbered = after[0].isdigit() or text[stop.end("stop")].isdigit()
        if lower in _words("before_numbers") and is_numbered:
            return False
        if not stop["close"]:
            if lower in _words("titles"):
                return False
            if (lower in _words("abbreviations") or _INITIALS.fullmatch(word)) and word != "I":
                is_initial = len(after) == 1 and text.startswith(".", following.end())
                return after in _words("openers") and not is_initial
    if after[0].islower():
        # Only someone who began this sentence without a capital would begin the next one so.
        return text[start].islower() and len(mark) == 1 and mark != "…" and not stop["close"]
    if mark[-1] in "!?—-" and stop["close"]:
        speaker = _SPEAKER.match(text, stop.end())
        is_tag = speaker is not None and speaker[1] in _words("speech_verbs")
        return not is_tag or (after != "I" and after in _words("openers") - {"Mr", "Mrs"})
    return not (mark != "." and mark[-1] in ".…" and after == "I" and not stop["close"])


def _bounded(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > MAX_LENGTH:
        window = (start + MAX_LENGTH // 2, start + MAX_LENGTH)
        breaks = (text.rfind(mark, *window) + len(mark) for mark in ("; ", ", ", " "))
        cut = next((at for at in breaks if at > window[0]), window[1])
        yield start, cut - (text[cut - 1] == " ")
        start = cut + (text[cut] == " ")
    if start < end:
        yield start, end
