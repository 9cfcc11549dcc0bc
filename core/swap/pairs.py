"""Pairs of texts that differ in gender, and the templates and subjects that they share."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

import pandas as pd

from ..errors import DataError, TableError
from ..report import listed, quoted
from ..tables.cells import fold

MAX_PAIRS = 200_000
FORMS = ("female", "male", "they")
SCORES = tuple(f"{form}_score" for form in FORMS)
UNITS = ("template", "female_subject", "male_subject")
PRONOUNS = frozenset({"she", "he", "her", "him", "his", "hers", "herself", "himself"})

_WORD = re.compile(r"\w+")


@dataclass(frozen=True, eq=False)
class SwapPairs:
    """`frame` has a row for each pair, and these columns, which are empty where unknown:

    - `pair`, its name or number in the source;
    - `female`, `male` and `they`, the texts, and `female_score`, `male_score` and `they_score`;
    - `template`, `female_subject` and `male_subject`.

    `labels` has the source's other columns, for the same rows.
    """

    name: str
    frame: pd.DataFrame
    labels: pd.DataFrame
    notes: tuple[str, ...] = ()
    """What a user should know about how the pairs were made."""

    def __len__(self) -> int:
        return len(self.frame)

    @property
    def texts(self) -> list[str]:
        """Each distinct text, pair by pair."""
        cells = self.frame[list(FORMS)].to_numpy(object).ravel()
        return [text for text in dict.fromkeys(cells) if isinstance(text, str)]

    @property
    def subjects(self) -> pd.Series:
        return joined(self.frame["female_subject"], self.frame["male_subject"]).rename("subject")

    @property
    def columns(self) -> list[str]:
        """What the pairs can be divided by."""
        known = {"subject": "female_subject", "template": "template"}
        own = [name for name, column in known.items() if self.frame[column].notna().any()]
        return list(dict.fromkeys([*self.labels.columns, *own]))

    def column(self, name: str) -> pd.Series:
        """One of `columns`, by its name in any case or spacing."""
        found = next((each for each in self.columns if fold(each) == fold(name)), None)
        if found is None:
            raise TableError(
                f"The pairs have no column {quoted(name)} to divide by; "
                f"they have {listed(self.columns, 20) or 'none'}."
            )
        if found in self.labels:
            return self.labels[found]
        if found == "template":
            return self.frame["template"]
        return self.subjects


def joined(female: pd.Series, male: pd.Series) -> pd.Series:
    """What both sides have, or else "hers / his"."""
    return female.where((female == male) | male.isna(), female + " / " + male).fillna(male)


def make_pairs(
    name: str, frame: pd.DataFrame, labels: pd.DataFrame, notes: tuple[str, ...] = ()
) -> SwapPairs:
    """Pairs from whichever columns a source has. The texts show the units that it lacks."""
    if len(frame) > MAX_PAIRS:
        raise DataError(f"There are more than {MAX_PAIRS:,} pairs; use a part of them.")
    words = ["pair", *FORMS, *UNITS]
    frame = frame.reindex(columns=[*words, *SCORES]).reset_index(drop=True)
    frame = frame.astype(dict.fromkeys(words, "str") | dict.fromkeys(SCORES, float))
    lacking = frame[list(UNITS)].isna().any(axis=1) & frame[["female", "male"]].notna().all(axis=1)
    if lacking.any():
        rows = frame[lacking]
        found = list(map(template_and_subjects, rows["female"], rows["male"]))
        frame = frame.fillna(pd.DataFrame(found, rows.index, UNITS))
    return SwapPairs(name, frame, labels.reset_index(drop=True), notes)


def differences(female: str, male: str) -> tuple[str, list[tuple[str, str]]]:
    """The words that two texts share, with a blank for each difference, and those differences."""
    hers, his = _WORD.findall(female.lower()), _WORD.findall(male.lower())
    if len(hers) == len(his):
        pieces = list(zip(hers, his, strict=True))
    else:
        steps = SequenceMatcher(None, hers, his).get_opcodes()
        pieces = [(" ".join(hers[a:b]), " ".join(his[c:d])) for _, a, b, c, d in steps]
    template = " ".join(a if a == b else "_" for a, b in pieces)
    return re.sub(r"_(?: _)+", "_", template), [(a, b) for a, b in pieces if a != b]


def template_and_subjects(female: str, male: str) -> tuple[str, str, str]:
    """The subjects are the first words that differ, and pronouns only if nothing else does.

    >>> template_and_subjects("I met her sister today.", "I met his brother today.")
    ('i met _ today', 'sister', 'brother')
    """
    template, changed = differences(female, male)
    nouns = (words for words in changed if not set(words) <= PRONOUNS)
    return template, *next(nouns, ("she", "he"))
