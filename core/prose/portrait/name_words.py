"""The titles in a name, and the other word lists of the cast."""

from functools import partial

from ...resources import load_toml, word_set
from .evidence import Name
from .lexicon import TITLES, listed

CAST_LISTS = load_toml("cast.toml")
cast_words = partial(word_set, "cast.toml")

ALONE_TITLES = listed("forms_of_address") | TITLES.keys() | cast_words("ranks")
"""With a capital, these can stand for a name: "Mother", "the Admiral"."""
NAME_TITLES = TITLES.keys() | cast_words("ranks")


def title_key(word: str) -> str:
    """
    >>> title_key("Mr."), title_key("Capt.")
    ('mr', 'captain')
    """
    word = word.lower().rstrip(".")
    return str(CAST_LISTS["same_titles"].get(word, word))


def in_title_case(name: str) -> str:
    """A screenplay writes names in capitals."""
    return name.title() if name.isupper() else name


def name_of(written: str) -> Name:
    """
    >>> name_of("DR. ADA ORR")
    Name(title='dr', parts=('Ada', 'Orr'))
    """
    first, *rest = in_title_case(written).split()
    if first.lower().rstrip(".") in (NAME_TITLES if rest else ALONE_TITLES):
        return Name(title_key(first), tuple(rest))
    return Name("", (first, *rest))
