"""The plain sentence that goes with each part of a portrait."""

from collections.abc import Iterable, Mapping, Sequence

from ....fairness import Rate, spread
from ....report import counted, quoted
from ..corrections import CastEdit
from ..keyness import MIN_TOTAL, MIN_USES
from ..result import ANY_JOB, PEOPLE, Chapter, Gender, Keyness, Kind, Vocabulary

TOO_LITTLE = "Too little to say"
TITLES: dict[Kind, str] = {
    "does": "Verbs: what they do",
    "receives": "Verbs: what is done to them",
    "adjective": "Adjectives: how they are described",
    "occupation": "Occupations: the work they have",
}
GENDER_LABELS: dict[Gender | None, str] = {
    "female": "woman",
    "male": "man",
    "nonbinary": "nonbinary",
    None: "gender unknown",
}
_NOUNS = {"does": "verb", "receives": "verb", "adjective": "adjective", "occupation": "occupation"}
_OBJECTS = {"female": "her", "male": "him", "nonbinary": "them"}
_STANDOUTS = 5
# Stricter than usual, because the mentions in one passage are not independent.
_GAP_ALPHA = 0.01


def of_mentions(totals: dict[Gender, int], enough: bool) -> str:
    total = sum(totals.values())
    if not total:
        return f"{TOO_LITTLE}: no pronoun, noun or title here gives anyone a gender."
    if not enough:
        return f"{TOO_LITTLE}: only {counted(total, 'mention')} of anyone with a gender."
    shares = _and(f"{_percent(n / total)} are of {PEOPLE[g]}" for g, n in totals.items())
    return f"Of {total:,} mentions, {shares}."


def of_left_out(words: int) -> str:
    return f"Left out as front matter, back matter or licence: {counted(words, 'word')}." * bool(
        words
    )


def of_course(chapters: Sequence[Chapter], from_headings: bool, enough: bool) -> str:
    if not enough:
        return f"{TOO_LITTLE} about how this changes from start to end."
    leaders = [_leader(chapter) for chapter in chapters]
    leads = [f"{PEOPLE[g]} in {leaders.count(g)}" for g in PEOPLE if g in leaders]
    unit = "chapters" if from_headings else "equal parts (the text has no chapter headings)"
    if not leads:
        return f"No gender is mentioned most in any of the {len(chapters)} {unit}."
    return f"Of {len(chapters)} {unit}, the most mentioned are {_and(leads)}.{_extremes(chapters)}"


def _extremes(chapters: Sequence[Chapter]) -> str:
    shares = sorted(
        (chapter.mentions["female"] / total, chapter.title)
        for chapter in chapters
        if (total := sum(chapter.mentions.values())) >= MIN_TOTAL
    )
    if not shares or _percent(shares[0][0]) == _percent(shares[-1][0]):
        return ""
    ends = (f"{_percent(share)} ({title})" for share, title in (shares[0], shares[-1]))
    return f" Women’s share runs from {' to '.join(ends)}."


def of_agency(rates: dict[Gender, Rate]) -> str:
    if len(rates) < 2:
        return (
            f"{TOO_LITTLE}: it takes {MIN_TOTAL} subjects and objects each, "
            "of two genders, in different sentences."
        )
    shares = (f"{_percent(r.hits / r.cases)} of the time for {PEOPLE[g]}" for g, r in rates.items())
    is_clear = (spread(list(rates.values()), _GAP_ALPHA).low or 0) > 0
    verdict = "That gap is more than chance." if is_clear else "Chance could explain that gap."
    return f"The person is the subject, not the object, {_and(shares)}. {verdict}"


def of_vocabulary(kind: Kind, compared: Mapping[str, Keyness | None]) -> str:
    if not compared:
        return (
            f"{TOO_LITTLE}: it takes {MIN_USES} uses of one {_NOUNS[kind]}, "
            "and enough text about each of two genders."
        )
    words = _of_words(_NOUNS[kind], [lean for word, lean in compared.items() if word != ANY_JOB])
    if ANY_JOB not in compared:
        return words
    if lean := compared[ANY_JOB]:
        return f"{PEOPLE[lean.gender].capitalize()} are more often given a job. {words}"
    return f"Chance could explain any gap in who is given a job. {words}"


def of_standouts(vocabularies: Sequence[Vocabulary]) -> str:
    """The surest few leans to each gender, or nothing."""
    surest = sorted(
        (-word.lean.interval[0], word.lean.gender, word.text, vocabulary.kind)
        for vocabulary in vocabularies
        for word in vocabulary.leaning
        if word.lean and word.text != ANY_JOB
    )
    named: dict[Gender, list[str]] = {gender: [] for gender in PEOPLE}
    for _, gender, text, kind in surest:
        named[gender].append(f"“{text} {_OBJECTS[gender]}”" if kind == "receives" else f"“{text}”")
    return " ".join(
        f"Leaning to {PEOPLE[gender]}: {', '.join(words[:_STANDOUTS])}."
        for gender, words in named.items()
        if words
    )


def of_themes(compared: Mapping[str, Keyness | None]) -> str:
    """`compared` has the lean, or none, of each theme by its title."""
    if not compared:
        return (
            f"{TOO_LITTLE}: it takes {MIN_USES} words of one theme, "
            "and enough text about each of two genders."
        )
    said = []
    for gender, people in PEOPLE.items():
        own = [f"“{t.lower()}”" for t, lean in compared.items() if lean and lean.gender == gender]
        if own:
            said.append(f"A larger share of what is said of {people} is about {_and(own)}.")
    if not (rest := sum(lean is None for lean in compared.values())):
        return " ".join(said)
    which = f"{counted(rest, 'other theme' if said else 'theme')} used often enough to compare"
    return " ".join([*said, f"No clear lean in the {which}. A small one could still be there."])


def described_edit(edit: CastEdit) -> str:
    """
    >>> described_edit(CastEdit("merge", "Kitty", "Catherine"))
    'Merged “Kitty” into “Catherine”'
    """
    name, value = quoted(edit.name), quoted(edit.value)
    return {
        "merge": f"Merged {name} into {value}",
        "rename": f"Renamed {name} to {value}",
        "remove": f"Removed {name}",
        "gender": f"Set the gender of {name} to {edit.value or 'unknown'}",
    }[edit.action]


def _of_words(noun: str, leans: Sequence[Keyness | None]) -> str:
    if not leans:
        return f"{TOO_LITTLE} about any one {noun}."
    tested = f"{counted(len(leans), noun)} used often enough to compare"
    genders = [lean.gender for lean in leans if lean]
    if not genders:
        return f"No clear lean in the {tested}. A small one could still be there."
    found = (
        f"{count} {'leans' if count == 1 else 'lean'} to {PEOPLE[gender]}"
        for gender in PEOPLE
        if (count := genders.count(gender))
    )
    return f"Of {tested}, {_and(found)}."


def _leader(chapter: Chapter) -> Gender | None:
    most = max(chapter.mentions.values())
    leaders = [gender for gender, count in chapter.mentions.items() if count == most]
    return leaders[0] if len(leaders) == 1 else None


def _percent(share: float) -> str:
    if 0 < share < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def _and(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last
