"""The sentence with its genders swapped, where that makes sense."""

from collections.abc import Sequence

from spacy.tokens import Doc, Token

from ...gender import GENDERS, swap_genders
from .cues import is_cue
from .lexicon import words
from .reference import is_proper


def mirror(text: str, doc: Doc, speech: Sequence[range]) -> str | None:
    """None if a name or a word would keep its gender, or if the result would be absurd.

    With `speech`, the span that holds the finding, a name outside it need not prevent the mirror.
    """
    for span in (range(len(text)), *speech):
        if not any(_is_fixed(token) for token in doc if token.idx in span):
            swapped = swap_genders(text[span.start : span.stop])
            whole = text[: span.start] + swapped + text[span.stop :]
            return whole if whole != text else None
    return None


def _is_fixed(token: Token) -> bool:
    """Whether the word is a name, or speaks of one gender and has no counterpart."""
    word = token.lower_
    if word in words("sexed"):
        return True
    if word in GENDERS:
        return any(
            after.is_title for after in token.doc[token.i + 1 : token.i + 2] if token.is_title
        )
    return (is_proper(token) and token.is_title) or (is_cue(word) and word not in words("unsexed"))
