"""A document with a method's findings: totals and filters that need no second analysis."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from ..documents import Document, Sentence
from .findings import TARGETS, Decision, Finding, Target, joint_target

if TYPE_CHECKING:
    from .portrait import Portrait


@dataclass(frozen=True, slots=True)
class Summary:
    """Totals. A flagged sentence counts under one target, and a finding under its category.

    Accepted findings are still in the text, and count. Dismissed and ignored ones count only
    under those names.
    """

    sentences: int
    flagged: int
    findings: int
    by_target: Mapping[Target, int]
    by_category: Mapping[str, int]
    accepted: int = 0
    dismissed: int = 0
    ignored: int = 0

    def percent(self, target: Target | None = None) -> float:
        """Flagged sentences, or those of one target, as a percentage of all sentences."""
        count = self.flagged if target is None else self.by_target[target]
        return 100 * count / self.sentences


class _Flagged(NamedTuple):
    rule: str
    words: str
    decision: Decision | None


class Gone(_Flagged):
    """A finding of the last draft that this one does not have. It unpacks as three values.

    Its old `sentence` is known unless the last draft came as a decisions file. If its neighbours
    can be found, `now` is the text between them, and `beside` a sentence of that place.
    """

    sentence: str | None = None
    now: str | None = None
    beside: Sentence | None = None


@dataclass(frozen=True, slots=True)
class Review:
    """`findings[i]` belongs to `document.sentences[i]`.

    `set_aside` holds the dismissed and ignored findings, each with its sentence's index. `gone`
    is None unless the review has been compared with an earlier one. `unlisted` holds the accepted
    changes whose findings a filter or a setting hides, which are written all the same.
    """

    document: Document
    method: str
    settings: Mapping[str, object]
    findings: tuple[tuple[Finding, ...], ...]
    set_aside: tuple[tuple[int, Finding], ...] = ()
    gone: tuple[Gone, ...] | None = None
    portrait: Portrait | None = None
    unlisted: tuple[tuple[int, Finding], ...] = ()

    def flagged(self) -> Iterator[tuple[Sentence, tuple[Finding, ...]]]:
        """The sentences that have findings, in order."""
        pairs = zip(self.document.sentences, self.findings, strict=True)
        return (pair for pair in pairs if pair[1])

    def everything(self) -> list[tuple[int, Finding]]:
        """Every finding with its sentence's index, in order, whether set aside or not."""
        standing = [(index, f) for index, group in enumerate(self.findings) for f in group]
        return sorted([*standing, *self.set_aside], key=_reading_order)

    def words(self, index: int, finding: Finding) -> str:
        """The flagged words of a finding in the sentence with this index."""
        return self.document.sentences[index].text[finding.start : finding.end]

    def replacements(self) -> list[tuple[int, Finding]]:
        """The accepted changes to write, in order. Of two that overlap, the longer is written."""
        accepted = [x for x in (*self.everything(), *self.unlisted) if x[1].replacement is not None]
        kept: dict[int, list[Finding]] = defaultdict(list)
        for index, finding in sorted(accepted, key=lambda item: item[1].start - item[1].end):
            if not any(map(finding.overlaps, kept[index])):
                kept[index].append(finding)
        return sorted(((i, f) for i, group in kept.items() for f in group), key=_reading_order)

    def holding(self, found: Iterable[tuple[int, Finding]]) -> Review:
        """This review with other findings, each kept or set aside as its decision says."""
        groups, aside = defaultdict(list), []
        for index, finding in sorted(found, key=_reading_order):
            if finding.is_set_aside:
                aside.append((index, finding))
            else:
                groups[index].append(finding)
        findings = tuple(tuple(groups.get(i, ())) for i in range(len(self.document.sentences)))
        return replace(self, findings=findings, set_aside=tuple(aside))

    @property
    def summary(self) -> Summary:
        groups = [group for group in self.findings if group]
        targets = Counter(joint_target(finding.target for finding in group) for group in groups)
        categories = Counter(finding.category for group in groups for finding in group)
        decisions = Counter(finding.decision for _, finding in self.everything())
        return Summary(
            sentences=len(self.findings),
            flagged=len(groups),
            findings=categories.total(),
            by_target={target: targets[target] for target in TARGETS},
            by_category=dict(categories.most_common()),
            accepted=decisions["accepted"],
            dismissed=decisions["dismissed"],
            ignored=decisions["ignored"],
        )

    @property
    def headline(self) -> str:
        """The result in a plain sentence."""
        from .present.wording import headline

        return headline(self)

    @property
    def decided(self) -> str | None:
        """How many findings have each decision, in a plain sentence, if any has one."""
        from .present.wording import decided

        return decided(self)

    @property
    def changes(self) -> str | None:
        """What is new and what is gone, in a plain sentence, if there was an earlier draft."""
        from .present.wording import changes

        return changes(self)

    def filtered(
        self,
        *,
        targets: Collection[str] = (),
        categories: Collection[str] = (),
        dialogue: bool = True,
    ) -> Review:
        """Only the findings with one of these targets and categories; none given means any."""
        if not targets and not categories and dialogue:
            return self

        def keeps(finding: Finding) -> bool:
            return (
                (not targets or finding.target in targets)
                and (not categories or finding.category in categories)
                and (dialogue or not finding.dialogue)
            )

        used = {"targets": sorted(targets), "categories": sorted(categories), "dialogue": dialogue}
        kept = self.holding(item for item in self.everything() if keeps(item[1]))
        hidden = [x for x in self.everything() if x[1].replacement is not None and not keeps(x[1])]
        settings = {**self.settings, "filters": used}
        return replace(kept, settings=settings, unlisted=(*self.unlisted, *hidden))


def _reading_order(item: tuple[int, Finding]) -> tuple[int, int, int, str]:
    index, finding = item
    return index, finding.start, finding.end, finding.rule
