"""What a method says about a sentence, and the interface that methods share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, get_args

from ..documents import Document
from ..progress import Progress

Target = Literal["female", "male", "both", "nonbinary"]
Severity = Literal["hint", "warning", "strong"]
Decision = Literal["accepted", "dismissed", "ignored"]

TARGETS: tuple[Target, ...] = get_args(Target)


@dataclass(frozen=True, slots=True)
class Comparison:
    """An object's cosine with a female word and with its male counterpart."""

    subject: str
    object: str
    female_word: str
    male_word: str
    female_cosine: float
    male_cosine: float

    @property
    def gap(self) -> float:
        """Positive where the object is nearer to the female word."""
        return self.female_cosine - self.male_cosine


@dataclass(frozen=True, slots=True)
class Working:
    """How the classic method reached a finding. The widest gap comes first."""

    terms: tuple[str, ...]
    qualifiers: tuple[str, ...] = ()
    comparisons: tuple[Comparison, ...] = ()
    sentiment: float | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    """One reason to look again at `text[start:end]` of a sentence.

    Each of `suggestions` can replace exactly that span. Where there is none, `advice` says what
    to try, and `mirror` is the sentence with its genders swapped. `Decisions` fills in
    `decision`, the accepted `replacement`, and whether the finding is `new` in this draft.

    The editor method gives a `confidence`, the estimated chance that an editor would agree, and
    one `chain` number to the generic pronouns that stand for one person.
    """

    rule: str
    category: str
    target: Target
    start: int
    end: int
    message: str
    suggestions: tuple[str, ...] = ()
    severity: Severity = "warning"
    advice: str | None = None
    mirror: str | None = None
    dialogue: bool = False
    working: Working | None = None
    decision: Decision | None = None
    replacement: str | None = None
    new: bool = False
    confidence: float | None = None
    chain: int | None = None

    def overlaps(self, other: "Finding") -> bool:
        """Whether two findings of one sentence have words in common."""
        return self.start < other.end and other.start < self.end

    @property
    def is_set_aside(self) -> bool:
        return self.decision in ("dismissed", "ignored")

    @property
    def certainty(self) -> str | None:
        """The confidence in words. It is never rounded up to a promise."""
        return None if self.confidence is None else f"{min(self.confidence, 0.99):.0%} sure"

    @property
    def remedy(self) -> str | None:
        """What to do about it, in one line."""
        return f"Try: {'; '.join(self.suggestions)}" if self.suggestions else self.advice


class Method(Protocol):
    """A way of judging sentences. Equal methods give equal findings."""

    @property
    def name(self) -> str: ...

    @property
    def settings(self) -> Mapping[str, object]:
        """What a reader of an export needs in order to repeat the run."""

    def __hash__(self) -> int: ...

    def judge(self, document: Document, progress: Progress) -> Mapping[int, Sequence[Finding]]:
        """The findings of each sentence that has any, by its index in the document."""


def joint_target(targets: Iterable[Target]) -> Target:
    """The one target under which a sentence with these targets is counted."""
    distinct = set(targets)
    if len(distinct) == 1:
        return distinct.pop()
    return "nonbinary" if "nonbinary" in distinct else "both"
