"""Notices text that was extracted but that the checks cannot judge."""

import re
from collections.abc import Sequence

from ..errors import DocumentError
from ..resources import word_set
from .model import Block
from .spelling import is_word

# Replacement and private-use characters, and UTF-8 that was once decoded as Windows-1252.
_GARBLED = re.compile(r"[\ufffd\ue000-\uf8ff]|â€|Ã[\xa0-\xbf]|\(cid:\d+\)")
_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")
_ADDRESS = re.compile(r"(?:https?://|www\.|@)\S+")
_STRETCH = 1_500
_MAX_STRETCHES = 200


def legibility_warnings(blocks: Sequence[Block]) -> list[str]:
    """Warnings about garbled or foreign text. Text that is mostly garbage is refused."""
    text = " ".join(block.text for block in blocks)
    if not _WORD.search(text):
        raise DocumentError("This file is empty or has no words in it; choose one with text.")
    garbled = sum(1 for _ in _GARBLED.finditer(text))
    if garbled > 0.3 * len(text):
        raise DocumentError("The text in this file is garbled; export it again from its source.")

    warnings = []
    if garbled > len(text) / 1_000:
        warnings.append(
            "Some characters are garbled, so findings may be missed; "
            "export the file again from its source, or save it as UTF-8."
        )
    step = max(_STRETCH, len(text) // _MAX_STRETCHES)
    starts = range(0, max(1, len(text) - _STRETCH // 4), step)
    foreign = sum(not _looks_english(text[at : at + _STRETCH]) for at in starts) / len(starts)
    if foreign >= 0.1:
        part = "This text" if foreign > 0.8 else f"About {foreign:.0%} of this text"
        warnings.append(
            f"{part} does not look like English prose, or is garbled; "
            "Slantwise checks only English, so it may miss bias there."
        )
    return warnings


def _looks_english(text: str) -> bool:
    words = _WORD.findall(_ADDRESS.sub("", text).replace("’", "'"))
    letters = "".join(words)
    if len(letters.encode("ascii", "ignore")) < 0.7 * len(letters):
        return False
    if sum(len(word) for word in words if len(word) > 24) > 0.2 * len(letters):
        return False
    common = word_set("english.toml", "common")
    if sum(word.lower() in common for word in words) >= 0.25 * len(words):
        return True
    # Lists, headlines and verse have few common words. Names and very short words tell nothing.
    stems = [word.partition("'")[0] for word in words]
    known = sum(is_word(stem) for stem in stems if len(stem) > 2)
    unknown = sum(not (is_word(stem) or stem.istitle()) for stem in stems if len(stem) > 2)
    return unknown < 3 or known > 1.5 * unknown
