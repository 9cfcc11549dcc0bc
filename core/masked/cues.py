"""The gendered words round a mask, and neutral words to hide them with."""

import re
from collections.abc import Iterator
from functools import cache

from ..gender import GENDERS, indefinite_article, is_possessive, match_case, plural
from ..resources import load_toml, word_set
from .pronouns import after_they

_WORD = re.compile(r"([^\W\d_]+)")
_NAME = re.compile(r" (?!I\b)[A-Z][a-z]")
_ARTICLE = re.compile(r"\b[Aa]n?(?= $)")
_WORDS = "masked/words.toml"


def cues(text: str) -> list[str]:
    """The gendered words in a text. First names are not among them."""
    return [piece for piece, is_cue in pieces(text) if is_cue]


def pieces(text: str) -> Iterator[tuple[str, bool]]:
    """The text in order, with whether each piece is a cue."""
    return ((piece, piece.lower() in _stand_ins()) for piece in _WORD.split(text))


def hide_cues(text: str, start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` with a neutral word in the place of each gendered one. The rest of the
    text is read only as context.

    >>> hide_cues("Her brothers asked her whether Lady Anne had met an empress.")
    'Their siblings asked them whether Anne had met a monarch.'
    """
    done, rest = "", text[start:end]
    while cue := next((w for w in _WORD.finditer(rest) if w[0].lower() in _stand_ins()), None):
        word, first, last = cue[0].lower(), start + cue.start(), start + cue.end()
        done, rest, start = done + rest[: cue.start()], rest[cue.end() :], last
        if word in word_set(_WORDS, "titles") and cue[0].istitle() and _NAME.match(rest):
            rest, start = rest[1:], start + 1
            continue
        if word in ("her", "his"):
            alone = "him" if word == "her" else "hers"
            word = "his" if is_possessive(text, first, last) else alone
        if word in ("he", "she"):
            agreed = after_they(rest)
            rest, start = agreed, start + len(rest) - len(agreed)
        neutral = _stand_ins()[word]
        if neutral.isalpha() and (article := _ARTICLE.search(done)):
            done = (
                f"{done[: article.start()]}{match_case(indefinite_article(neutral), article[0])} "
            )
        done += match_case(neutral, cue[0])
    return done + rest


@cache
def _stand_ins() -> dict[str, str]:
    words, nouns = load_toml(_WORDS), word_set(_WORDS, "nouns")
    found = dict.fromkeys([*GENDERS, *nouns, *map(plural, nouns), *word_set(_WORDS, "others")], "…")
    for neutral, gendered in words["stand_ins"].items():
        many = {"person": "people"}.get(neutral, plural(neutral).replace("childs", "children"))
        for noun in gendered.split():
            found |= {noun: neutral, plural(noun): many}
    return found | dict(words["exact"])
