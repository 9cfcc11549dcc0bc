"""What a writer has decided about findings, and how that carries over to another draft."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..documents import Document
from ..errors import UsageError
from .findings import Finding
from .fingerprints import Fingerprint, fingerprints_of, letters, overlap, pair, sketch
from .portrait.corrections import CastCorrections
from .relocation import changes_in, gone_from
from .review import Review
from .rewording import one_line
from .settings import Settings


@dataclass(frozen=True, kw_only=True)
class Decisions:
    """Every change gives a new `Decisions`, so that to undo is to go back to the one before.

    `seen` holds each method's findings when it last looked, decided or not, and `manuscript` a
    sketch of the text. A finding is named by its review, its sentence's index, and itself.
    `cast` holds the corrections to the portrait's characters.
    """

    settings: Settings = field(default_factory=Settings)
    ignored_terms: tuple[str, ...] = ()
    ignored_rules: tuple[str, ...] = ()
    manuscript: tuple[str, ...] = ()
    seen: Mapping[str, tuple[Fingerprint, ...]] = field(default_factory=dict)
    cast: CastCorrections = field(default_factory=CastCorrections)

    def accept(
        self, review: Review, sentence: int, finding: Finding, replacement: str | None = None
    ) -> Decisions:
        """Agree with a finding. A `replacement`, a suggestion or any other, takes its place."""
        accepted = replace(finding, decision="accepted", replacement=replacement)
        return self.decide(review, [(sentence, accepted)])

    def dismiss(self, review: Review, sentence: int, finding: Finding) -> Decisions:
        return self.decide(review, [(sentence, replace(finding, decision="dismissed"))])

    def restore(self, review: Review, sentence: int, finding: Finding) -> Decisions:
        """Take back the acceptance or the dismissal of a finding."""
        return self.decide(review, [(sentence, replace(finding, decision=None))])

    def decide(self, review: Review, found: Iterable[tuple[int, Finding]]) -> Decisions:
        """Record the `decision` and the `replacement` that each of these findings holds."""
        current = self._seeing(review) if self.manuscript else self.remember(review)
        seen = {method: list(items) for method, items in current.seen.items()}
        places = {_place(*item): (review.method, at) for at, item in enumerate(review.everything())}
        places = {_place(*item): key for key, item in current._unlisted(review)} | places
        for index, finding in found:
            if (place := places.get(_place(index, finding))) is None:
                raise UsageError(f"Sentence {index} of this review has no such finding.")
            method, at = place
            wording = finding.replacement if finding.decision == "accepted" else None
            wording = wording and one_line(wording)
            seen[method][at] = replace(
                seen[method][at], decision=finding.decision, replacement=wording
            )
        return replace(current, seen={method: tuple(items) for method, items in seen.items()})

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
            words = review.words(index, finding)
            is_ignored = finding.rule in self.ignored_rules or letters(words) in terms
            return replace(finding, decision="ignored" if is_ignored else None, replacement=None)

        old = self.seen.get(review.method, ())
        known = _known(review, old, pair(old, fingerprints_of(review)))
        held = review.holding((at, decided(at, finding, was)) for at, finding, was in known)
        return replace(held, unlisted=tuple(item for _, item in self._unlisted(review)))

    def compare(self, review: Review) -> Review:
        """The review with what is `new` and `gone`, if its method has looked before."""
        if (old := self.seen.get(review.method)) is None:
            return review
        pairs = pair(old, fingerprints_of(review))
        missing = [item for item in _unpaired(old, pairs) if not item.absent]
        gone = tuple(gone_from(review.document, missing))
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
            self,
            seen={**other.seen, **seen},
            manuscript=self.manuscript or other.manuscript,
            cast=_merged_cast(self.cast, other.cast),
        )
        return both.ignore(terms=other.ignored_terms, rules=other.ignored_rules)

    @property
    def count(self) -> int:
        """How many findings are decided, terms and rules ignored, and corrections made."""
        decided = sum(bool(item.decision) for group in self.seen.values() for item in group)
        corrected = len(self.cast.edits) + bool(self.cast.narrator)
        return decided + len(self.ignored_terms) + len(self.ignored_rules) + corrected

    def _seeing(self, review: Review) -> Decisions:
        now = _carried(self.seen.get(review.method, ()), fingerprints_of(review))
        return replace(self, seen={**self.seen, review.method: now})

    def _unlisted(self, review: Review) -> Iterator[tuple[tuple[str, int], tuple[int, Finding]]]:
        """The accepted changes that the review has no finding for, each by its place in `seen`."""
        for method, old in self.seen.items():
            if any(item.replacement is not None for item in old):
                new = fingerprints_of(review) if method == review.method else []
                pairs = pair(old, new)
                paired = set(pairs.values())
                left = {at: item for at, item in enumerate(old) if at not in paired}
                for at, index, finding in changes_in(review.document, left, new):
                    yield (method, at), (index, finding)


def _merged_cast(own: CastCorrections, other: CastCorrections) -> CastCorrections:
    """`own`, and then the edits of `other` that neither repeat nor dispute one of them."""
    made = {(edit.action, edit.name) for edit in own.edits}
    disputed = {edit.name for edit in own.edits if edit not in other.edits}
    added = (e for e in other.edits if (e.action, e.name) not in made and e.name not in disputed)
    return CastCorrections((*own.edits, *added), own.narrator or other.narrator)


def _place(index: int, finding: Finding) -> tuple[int, str, int, int]:
    return index, finding.rule, finding.start, finding.end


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
