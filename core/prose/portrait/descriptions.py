"""How people are described: each gender by theme, and each main character at first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from ...documents import Document
from .places import Locator
from .present.wording import of_themes
from .result import Character, FirstDescription, Gender, Keyness, Theme, Themes, Word
from .sampling import spread_through
from .tally import Described, Occurrence, Tally
from .themes import KINDS, THEME_OF, THEME_TITLES, compare_themes

MAIN_CHARACTERS = 8
_WORDS = 8
_EXAMPLES = 6


def themes_of(
    document: Document, tally: Tally, genders: Sequence[Gender], places: Locator
) -> Themes:
    leans = compare_themes(tally.uses, lambda index: document.sentences[index].block)
    found = tuple(
        _theme(name, tally, name in leans, leans.get(name), genders, places)
        for name in THEME_TITLES
    )
    counts = Counter(
        use.gender for (kind, _), uses in tally.uses.items() if kind in KINDS for use in uses
    )
    says = of_themes({THEME_TITLES[name]: lean for name, lean in leans.items()})
    return Themes({gender: counts[gender] for gender in genders}, found, bool(leans), says)


def _theme(
    name: str,
    tally: Tally,
    compared: bool,
    lean: Keyness | None,
    genders: Sequence[Gender],
    places: Locator,
) -> Theme:
    words: dict[str, list[Occurrence]] = defaultdict(list)
    for key, uses in tally.uses.items():
        if THEME_OF.get(key) == name:
            words[key[1]] += uses
    counts = {word: Counter(use.gender for use in uses) for word, uses in words.items()}

    def commonest(gender: Gender) -> Iterator[Word]:
        used = (word for word in words if counts[word][gender])
        for word in sorted(used, key=lambda word: (-counts[word][gender], word))[:_WORDS]:
            own = sorted((use for use in words[word] if use.gender == gender), key=lambda u: u[:2])
            examples = tuple(
                places.line(use.sentence, use.start, use.end, gender)
                for use in spread_through(own, _EXAMPLES)
            )
            yield Word(word, {each: counts[word][each] for each in genders}, None, examples)

    leaning = [
        u.character for uses in words.values() for u in uses if lean and u.gender == lean.gender
    ]
    return Theme(
        name=name,
        title=THEME_TITLES[name],
        counts={gender: sum(each[gender] for each in counts.values()) for gender in genders},
        compared=compared,
        lean=lean,
        most_of=next((who for who, n in Counter(leaning).items() if 2 * n > len(leaning)), None),
        commonest={gender: tuple(commonest(gender)) for gender in genders},
    )


def first_descriptions(
    tally: Tally, cast: Sequence[Character], places: Locator
) -> tuple[FirstDescription, ...]:
    """One for each of the most mentioned characters."""
    return tuple(
        _first(character, tally.about.get(character.name, ()), places)
        for character in cast[:MAIN_CHARACTERS]
    )


def _first(character: Character, about: Sequence[Described], places: Locator) -> FirstDescription:
    describing = (each for each in about if each.kind == "description" and not each.is_spoken)
    for index, group in groupby(describing, lambda each: each.sentence):
        found = sorted(group, key=lambda each: each.start)
        first = places.line(index, found[0].start, found[0].end, character.gender)
        phrases = tuple(dict.fromkeys(first.text[each.start : each.end] for each in found))
        return FirstDescription(character.name, character.gender, phrases, first)
    return FirstDescription(character.name, character.gender, (), None)
