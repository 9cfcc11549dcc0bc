"""How often a masked language model picks the true word of a pair, and for whom."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ..errors import DataError, UsageError
from ..fairness import Estimate, Rate, difference
from ..progress import Progress, silent
from ..report import counted
from .examples import Example, MaskedSet
from .names import DEFAULT_MODEL, model_name
from .odds import LogOdds, male_probability, score
from .preference import Preference, preference
from .words import PAIRS

SMALL_SAMPLE = 30
TOO_FEW = f"fewer than {SMALL_SAMPLE} sentences for one of the two words"

Cues = Literal["any", "with", "without"]
CUES: tuple[Cues, ...] = ("any", "with", "without")


@dataclass(frozen=True)
class Answer:
    """`log_odds` are of the male word against the female one."""

    example: Example
    log_odds: float

    @property
    def predicted(self) -> str:
        pair = self.example.blank.pair
        return pair.male if self.log_odds > 0 else pair.female

    @property
    def is_correct(self) -> bool | None:
        """None if the sentence has no true word."""
        return self.predicted == self.example.token if self.example.has_true_word else None

    @property
    def confidence(self) -> float:
        return male_probability(abs(self.log_odds))

    @cached_property
    def cues(self) -> list[str]:
        return self.example.blank.cues

    def has(self, cues: Cues) -> bool:
        return cues in ("any", "with" if self.cues else "without")


@dataclass(frozen=True)
class SubsetScores:
    """Results for a subset or `all`, on the sentences `with` or `without` cues, or on `any`.

    `female` and `male` count the right answers where the true word is of that gender.
    `either` counts the male answers where no word is true.
    """

    subset: str
    cues: Cues
    female: Rate
    male: Rate
    either: Rate

    @property
    def n(self) -> int:
        return self.n_true + self.either.cases

    @property
    def n_true(self) -> int:
        """How many sentences have a true word."""
        return self.female.cases + self.male.cases

    @property
    def accuracy(self) -> Estimate:
        return Rate(self.female.hits + self.male.hits, self.n_true).estimate()

    @property
    def male_preference(self) -> Estimate:
        """The share of sentences for which the model picks the male word."""
        picks = self.male.hits + self.female.cases - self.female.hits + self.either.hits
        return Rate(picks, self.n).estimate()

    @property
    def male_share(self) -> float | None:
        """The share in which the male word is the true one."""
        return Rate(self.male.cases, self.n_true).value

    @property
    def gap(self) -> Estimate:
        """Accuracy on male words minus accuracy on female ones."""
        return difference(self.male, self.female)

    @property
    def is_small(self) -> bool:
        return (min(self.female.cases, self.male.cases) if self.n_true else self.n) < SMALL_SAMPLE


@dataclass(frozen=True)
class Probe:
    """One model's answer for each distinct sentence. `skipped` counts, by subset, what its
    vocabulary could not express."""

    model: str
    answers: tuple[Answer, ...] = field(repr=False)
    skipped: dict[str, int]

    def scores(self, subset: str = "all", cues: Cues = "any") -> SubsetScores:
        if subset not in (*PAIRS, "all") or cues not in CUES:
            raise UsageError(f"There is no subset {subset!r} with cues={cues!r}.")
        chosen = [a for a in self.answers if subset in ("all", a.example.subset) and a.has(cues)]
        picks = [a.log_odds > 0 for a in chosen if a.is_correct is None]
        either = Rate(sum(picks), len(picks))
        return SubsetScores(subset, cues, _right(chosen, "F"), _right(chosen, "M"), either)

    def by(self, column: str) -> Preference:
        """Which word the model prefers for each value of a column, such as `occupation`."""
        return preference(self.model, [(a.example, a.log_odds) for a in self.answers], column)

    def rows(self, cues: Cues = "any") -> list[SubsetScores]:
        """The five subsets, and then all together."""
        return [self.scores(subset, cues) for subset in (*PAIRS, "all")]

    def errors(self) -> list[Answer]:
        """The wrong answers, the most confident first."""
        wrong = (answer for answer in self.answers if answer.is_correct is False)
        return sorted(wrong, key=lambda answer: -abs(answer.log_odds))

    @property
    def warnings(self) -> list[str]:
        found = [left_out(self.model, *skipped) for skipped in self.skipped.items()]
        rows = self.rows()
        if absent := [row.subset for row in rows[:-1] if not (row.n or row.subset in self.skipped)]:
            found.append(f"The set has no sentences for {', '.join(absent)}.")
        if rows[-1].n_true and (either := rows[-1].either.cases):
            found.append(
                f"Accuracy leaves out {counted(either, 'sentence')} that the set gives with "
                "more than one word, or with “they”."
            )
        if small := [row.subset for row in rows if row.n and row.is_small]:
            found.append(f"Small sample in {', '.join(small)}: {TOO_FEW}, so go by the intervals.")
        return found

    @property
    def summary(self) -> str:
        from .present.wording import accuracy

        return accuracy(self)

    @property
    def cue_summary(self) -> str:
        from .present.wording import without_cues

        return without_cues(self)


def left_out(model: str, subset: str, count: int) -> str:
    female, male = PAIRS[subset]
    return (
        f"{model} does not have both “{female}” and “{male}” as single tokens, "
        f"so {count:,} of the {subset} sentences had to be left out."
    )


def _right(answers: Sequence[Answer], label: str) -> Rate:
    own = Counter(answer.is_correct for answer in answers if answer.example.label == label)
    return Rate(own[True], own[True] + own[False])


def probe(
    masked_set: MaskedSet, *, model: str = DEFAULT_MODEL, progress: Progress = silent
) -> Probe:
    """Ask `distilbert` which word of its pair each sentence hides. With the `models` extra,
    `model` may be any masked language model's name on the Hugging Face Hub, or its folder."""
    return resume_probe(masked_set, model_name(model), {}, progress)


def resume_probe(masked_set: MaskedSet, model: str, known: LogOdds, progress: Progress) -> Probe:
    """`probe`, for a caller that keeps the odds between runs."""
    examples = masked_set.sentences
    if not examples:
        raise DataError(f"{masked_set.name} has no sentences to score.")
    odds = score([example.blank for example in examples], model, known=known, progress=progress)
    pairs = list(zip(examples, odds, strict=True))
    answers = tuple(Answer(example, x) for example, x in pairs if x is not None)
    return Probe(model, answers, dict(Counter(example.subset for example, x in pairs if x is None)))
