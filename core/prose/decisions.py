"""What a writer has decided about findings, and how that carries over to another draft."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..documents import Document
from ..errors import UsageError
from .findings import Decision, Finding
from .fingerprints import Fingerprint, fingerprints_of, letters, overlap, pair, sketch, untouched
from .review import Gone, Review
from .settings import Settings


@dataclass(frozen=True, kw_only=True)
class Decisions:
    """Every change gives a new `Decisions`, so that to undo is to go back to the one before.

    `seen` holds each method's findings when it last looked, decided or not, and `manuscript` a
    sketch of the text. A finding is named by its review, its sentence's index, and itself.
    """

    settings: Settings = field(default_factory=Settings)
    ignored_terms: tuple[str, ...] = ()
    ignored_rules: tuple[str, ...] = ()
    manuscript: tuple[str, ...] = ()
    seen: Mapping[str, tuple[Fingerprint, ...]] = field(default_factory=dict)

    def accept(
        self, review: Review, sentence: int, finding: Finding, replacement: str | None = None
    ) -> Decisions:
        """Agree with a finding. A `replacement` becomes a tracked change in a marked DOCX."""
        return self._decide(review, sentence, finding, "accepted", replacement)

    def dismiss(self, review: Review, sentence: int, finding: Finding) -> Decisions:
        return self._decide(review, sentence, finding, "dismissed")

    def restore(self, review: Review, sentence: int, finding: Finding) -> Decisions:
        """Take back the acceptance or the dismissal of a finding."""
        return self._decide(review, sentence, finding, None)

    def ignore(self, *, terms: Iterable[str] = (), rules: Iterable[str] = ()) -> Decisions:
        """Set aside every undecided finding on exactly these words, or by these rules."""
        spellings = {letters(term): term.lower() for term in (*terms, *self.ignored_terms)}
        return replace(
            self,
            ignored_terms=tuple(sorted(spellings.values())),
            ignored_rules=tuple(sorted({*self.ignored_rules, *rules})),
        )

    def heed(self, *, terms: Iterable[str] = (), rules: Iterable[str] = ()) -> Decisions:
        """Stop ignoring these terms and rules."""
        spellings = set(map(letters, terms))
        return replace(
            self,
            ignored_terms=tuple(t for t in self.ignored_terms if letters(t) not in spellings),
            ignored_rules=tuple(sorted(set(self.ignored_rules).difference(rules))),
        )

    def apply(self, review: Review) -> Review:
        """The review with each finding's decision, and the dismissed and ignored set aside."""
        terms = set(map(letters, self.ignored_terms))

        def decided(index: int, finding: Finding, known: Fingerprint | None) -> Finding:
            if known and known.decision:
                return replace(finding, decision=known.decision, replacement=known.replacement)
            words = review.document.sentences[index].text[finding.start : finding.end]
            is_ignored = finding.rule in self.ignored_rules or letters(words) in terms
            return replace(finding, decision="ignored" if is_ignored else None, replacement=None)

        old = self.seen.get(review.method, ())
        known = _known(review, old, pair(old, fingerprints_of(review)))
        return review.holding((at, decided(at, finding, was)) for at, finding, was in known)

    def compare(self, review: Review) -> Review:
        """The review with what is `new` and `gone`, if its method has looked before."""
        if (old := self.seen.get(review.method)) is None:
            return review
        pairs = pair(old, fingerprints_of(review))
        missing = [item for item in _unpaired(old, pairs) if not item.absent]
        # Where the text is as it was, only a setting can have silenced the finding.
        silenced = untouched(review.document, missing)
        gone = tuple(Gone(t.rule, t.words, t.decision) for t in missing if t not in silenced)
        marked = ((at, replace(f, new=was is None)) for at, f, was in _known(review, old, pairs))
        return replace(review.holding(marked), gone=gone)

    def remember(self, review: Review) -> Decisions:
        """Take this review as the last look. No decision is dropped, whatever has gone."""
        return replace(self._seeing(review), manuscript=sketch(review.document))

    def fits(self, document: Document) -> bool:
        """Whether the document is a draft of the manuscript that was remembered."""
        return bool(self.manuscript) and overlap(document, [self.manuscript])[0] >= 1

    def merged(self, other: Decisions) -> Decisions:
        """These decisions, and those of `other` wherever these have none."""
        seen = {m: _carried(other.seen.get(m, ()), own) for m, own in self.seen.items()}
        both = replace(
            self, seen={**other.seen, **seen}, manuscript=self.manuscript or other.manuscript
        )
        return both.ignore(terms=other.ignored_terms, rules=other.ignored_rules)

    @property
    def count(self) -> int:
        """How many findings are decided, and terms and rules ignored."""
        decided = sum(bool(item.decision) for group in self.seen.values() for item in group)
        return decided + len(self.ignored_terms) + len(self.ignored_rules)

    def _seeing(self, review: Review) -> Decisions:
        now = _carried(self.seen.get(review.method, ()), fingerprints_of(review))
        return replace(self, seen={**self.seen, review.method: now})

    def _decide(
        self,
        review: Review,
        sentence: int,
        finding: Finding,
        decision: Decision | None,
        replacement: str | None = None,
    ) -> Decisions:
        places = [(index, f.rule, f.start, f.end) for index, f in review.everything()]
        if (place := (sentence, finding.rule, finding.start, finding.end)) not in places:
            raise UsageError(f"Sentence {sentence} of this review has no such finding.")
        current = self._seeing(review) if self.manuscript else self.remember(review)
        seen, at = list(current.seen[review.method]), places.index(place)
        seen[at] = replace(seen[at], decision=decision, replacement=replacement)
        return replace(current, seen={**current.seen, review.method: tuple(seen)})


def _known(
    review: Review, old: Sequence[Fingerprint], pairs: Mapping[int, int]
) -> Iterator[tuple[int, Finding, Fingerprint | None]]:
    for at, (index, finding) in enumerate(review.everything()):
        yield index, finding, old[pairs[at]] if at in pairs else None


def _unpaired(old: Sequence[Fingerprint], pairs: Mapping[int, int]) -> list[Fingerprint]:
    taken = set(pairs.values())
    return [item for at, item in enumerate(old) if at not in taken]


def _carried(old: Sequence[Fingerprint], new: Sequence[Fingerprint]) -> tuple[Fingerprint, ...]:
    """`new` with the decisions of `old`, and then the decisions that found no place in it."""
    pairs, now = pair(old, new), list(new)
    for at, was in pairs.items():
        if not now[at].decision:
            now[at] = replace(now[at], decision=old[was].decision, replacement=old[was].replacement)
    # An undecided copy of a decided sentence is kept too, or it would inherit the decision.
    decided = {item.identity for item in old if item.decision}
    left = (replace(item, absent=True) for item in _unpaired(old, pairs))
    return (*now, *(item for item in left if item.identity in decided))
