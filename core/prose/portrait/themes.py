"""Pools words into themes, and tests whether a theme leans to a gender."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

from ...resources import load_toml
from .keyness import Contingency, leans_among, tables
from .result import Gender, Keyness, Kind
from .tally import Occurrence

KINDS: tuple[Kind, ...] = ("adjective", "does", "has")
THEME_TITLES: dict[str, str] = {name: t["title"] for name, t in load_toml("themes.toml").items()}
THEME_OF: dict[tuple[Kind, str], str] = {
    (kind, word): name
    for name, theme in load_toml("themes.toml").items()
    for kind in KINDS
    for word in theme.get(kind, "").split()
}
FALSE_DISCOVERY_RATE = 0.025
"""Half of the words' rate, so that the two together seldom raise a false alarm."""
MIN_ODDS_RATIO = 1.25

# A paragraph's words for one gender and for everyone else, as in a whole text's table.
_Paragraphs = Sequence[Contingency]


def compare_themes(
    uses: Mapping[tuple[Kind, str], Sequence[Occurrence]], paragraph_of: Callable[[int], int]
) -> dict[str, Keyness | None]:
    """Each theme that could be compared, with its lean if it has one.

    A theme is counted out of all the words of its kinds. `paragraph_of` takes a sentence's index.
    """
    totals: dict[int, Counter[Gender]] = defaultdict(Counter)
    themed: dict[str, Counter[tuple[int, Gender]]] = {name: Counter() for name in THEME_TITLES}
    for key, occurrences in uses.items():
        for use in occurrences if key[0] in KINDS else ():
            totals[paragraph := paragraph_of(use.sentence)][use.gender] += 1
            if name := THEME_OF.get(key):
                themed[name][paragraph, use.gender] += 1
    whole = Counter(gender for counts in totals.values() for gender in counts.elements())
    tests = [
        (name, gender, _effective(table, _by_paragraph(found, totals, gender)))
        for name, found in themed.items()
        for gender, table in tables(Counter(g for _, g in found.elements()), whole).items()
    ]
    leans: dict[str, Keyness | None] = {name: None for name, _, _ in tests}
    testable = [test for test in tests if _has_margins(test[2])]
    return leans | leans_among(testable, FALSE_DISCOVERY_RATE, MIN_ODDS_RATIO)


def design_effect(paragraphs: _Paragraphs) -> float:
    """How many times more the gap varies than if each word were independent (Kish 1965).

    >>> apart = [Contingency(1, 1, 0, 0), Contingency(0, 1, 0, 0)]
    >>> apart += [Contingency(0, 0, 1, 1), Contingency(0, 0, 0, 1)]
    >>> design_effect(apart), design_effect([Contingency(*(4 * n for n in p)) for p in apart])
    (1.0, 4.0)
    """
    own, own_total, rest, rest_total = map(sum, zip(*paragraphs, strict=True))
    rate = (own + rest) / (own_total + rest_total)
    clustered: float = sum(
        ((p.own - rate * p.own_total) / own_total - (p.rest - rate * p.rest_total) / rest_total)
        ** 2
        for p in paragraphs
    )
    independent: float = rate * (1 - rate) * (1 / own_total + 1 / rest_total)
    # A small group with no use of the theme shows no clustering, so everyone's is also taken.
    pooled: float = sum(
        (p.own - rate * p.own_total) ** 2 + (p.rest - rate * p.rest_total) ** 2 for p in paragraphs
    ) / (rate * (1 - rate) * (own_total + rest_total))
    return max(clustered / independent, pooled)


def _by_paragraph(
    found: Counter[tuple[int, Gender]], totals: Mapping[int, Counter[Gender]], gender: Gender
) -> _Paragraphs:
    return [
        Contingency(
            found[at, gender],
            counts[gender],
            sum(found[at, other] for other in counts if other != gender),
            counts.total() - counts[gender],
        )
        for at, counts in totals.items()
    ]


def _effective(table: Contingency, paragraphs: _Paragraphs) -> Contingency:
    """The table at the size of an independent sample as informative (Rao and Scott 1992).

    One paragraph about a face has many words of looks, and is not as many pieces of evidence.
    """
    effect = max(design_effect(paragraphs), 1)
    return Contingency(*(round(count / effect) for count in table))


def _has_margins(table: Contingency) -> bool:
    uses, total = table.own + table.rest, table.own_total + table.rest_total
    return 0 < uses < total and min(table.own_total, table.rest_total) > 0
