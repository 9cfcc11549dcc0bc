"""Finds the speech in a text, in whichever quotation marks the text uses."""

import re
from collections.abc import Iterable, Iterator

from ...documents import Block
from ..editor.dialogue import speech

Spans = list[tuple[int, int]]

_OPENS_DOUBLE = re.compile(r"(?:^|\s)[\"“«„]\w")
_OPENS_SINGLE = re.compile(r"(?:^|[,.:] )['‘`][A-Z]")
_NO_SINGLES = str.maketrans("'‘’", "```")
# Italics may open before a quotation mark.
_ITALICS = re.compile(r"(?<![^\s])_(?=[\"“‘'])")
_ENDS_AS_SPEECH = re.compile(r"[.,!?…—–;:-][\s_)'’]*[\"”»“'’]$|[\"”»’'][,.!?]$")
# As in "a cup o' tea,' he said": the speech closes later.
_ELISION = re.compile(r"(?<=\w)['’](?= (?:(?!\s['‘][A-Z]).){0,400}?[.,!?…—;-]['’](?!\w))")
_BACKTICK = re.compile(r"(?<!\S)`(?=\w)")
_SHORTEST_UNPUNCTUATED = 8


def find_speech(blocks: dict[int, Block]) -> dict[int, Spans]:
    """The spans of speech in each block that has any. A quoted word or title is not speech."""
    if any(block.kind == "speech" for block in blocks.values()):
        return {at: [(0, len(b.text))] for at, b in blocks.items() if b.kind == "speech"}
    has_singles = _uses_single_marks(block.text for block in blocks.values())
    found = {at: list(_spoken(block.text, has_singles)) for at, block in blocks.items()}
    return {at: spans for at, spans in found.items() if spans}


def runs_on(text: str, span: tuple[int, int]) -> bool:
    """Whether the speech is left open, to go on in the next paragraph."""
    opening = text[span[0]]
    closing = "'’" if opening in "'‘`" else '"”»“'
    return span[1] == len(text) and opening not in "—―" and text.rstrip("_*")[-1] not in closing


def _uses_single_marks(texts: Iterable[str]) -> bool:
    counts = [(len(_OPENS_SINGLE.findall(t)), len(_OPENS_DOUBLE.findall(t))) for t in texts]
    return 2 * sum(single for single, _ in counts) > sum(double for _, double in counts)


def _spoken(text: str, has_singles: bool) -> Iterator[tuple[int, int]]:
    if has_singles:
        plain = _ELISION.sub("`", _BACKTICK.sub("‘", text))
    else:
        plain = text.translate(_NO_SINGLES)
    for start, end in speech(_ITALICS.sub(" ", plain)):
        words, before = text[start:end], text[max(start - 3, 0) : start].strip()
        is_in_a_phrase = before[-1:].isalpha()
        is_long = words.count(" ") >= _SHORTEST_UNPUNCTUATED
        is_sentence = _ENDS_AS_SPEECH.search(text[max(start, end - 6) : end]) is not None
        is_punctuated = is_sentence or text[end : end + 1] in ("", ",") or not before
        if any(map(str.isalnum, words)) and (is_long or (is_punctuated and not is_in_a_phrase)):
            yield start, end
