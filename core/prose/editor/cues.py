"""Finds the words that bear on gender. A sentence with none is not read any further."""

import re
from functools import lru_cache

from ...gender import GENDERS
from .lexicon import NOUNS, words

_WORD = re.compile(r"[^\W\d_]+")
_LISTED = (NOUNS | {*GENDERS} | words("qualities", "trans", "cues")) - {"mr", "mrs", "ms", "sir"}
_FORMED = re.compile(
    r"\w{2,}(?:m[ae]n|manship|boys?|girls?|maids?|masters?|lad(?:y|ies)|wi(?:fe|ves))"
    r"|\w+(?:tr|or|ard|host|poet|ager|erer)ess(?:es)?"
)
_UNGENDERED = words("ungendered")


@lru_cache(2**16)
def is_cue(word: str) -> bool:
    """Whether a word in lower case bears on gender."""
    return word in _LISTED or (bool(_FORMED.fullmatch(word)) and word not in _UNGENDERED)


def find_cues(text: str) -> list[re.Match[str]]:
    """The words of a text that bear on gender.

    >>> [cue[0] for cue in find_cues("The Chairman read her the German women's letters.")]
    ['Chairman', 'her', 'women']
    """
    return [match for match in _WORD.finditer(text) if is_cue(match[0].lower())]
