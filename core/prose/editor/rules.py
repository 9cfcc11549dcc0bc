"""The rules of `data/editor/rules`: one file a category, one table a rule."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from ...errors import UsageError
from ...resources import load_toml
from ..findings import Finding, Severity, Target

CATEGORIES = (
    "generalization",
    "demeaning",
    "generic-pronoun",
    "gendered-term",
    "marked-role",
    "occupation",
    "trans-nonbinary",
)


@dataclass(frozen=True, eq=False)
class Rule:
    """The fields are described in docs/architecture.md."""

    id: str
    message: str
    flags: Sequence[str]
    passes: Sequence[str]
    advice: str | None = None
    severity: Severity = "warning"
    target: Target | None = None
    patterns: Sequence[str] = ()
    terms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    inflect: bool = False
    unless: str | None = None
    needs: Literal["generic", "generic-owner", "support"] | None = None

    @property
    def category(self) -> str:
        return self.id.partition(".")[0]

    def finding(
        self,
        text: str,
        span: tuple[int, int],
        target: Target,
        confidence: float,
        *,
        words: str = "",
        who: str = "",
        suggestions: Iterable[str] = (),
    ) -> Finding:
        message = self.message.format(words=words or text[span[0] : span[1]], who=who)
        offered = tuple(dict.fromkeys(suggestions))
        return Finding(
            self.id,
            self.category,
            self.target or target,
            *span,
            message,
            offered,
            self.severity,
            None if offered else self.advice,
            confidence=round(confidence, 3),
        )


@cache
def all_rules() -> Mapping[str, Rule]:
    """Every rule, by its id."""
    return {
        f"{category}.{name}": Rule(f"{category}.{name}", **fields)
        for category in CATEGORIES
        for name, fields in load_toml(f"editor/rules/{category}.toml").items()
    }


def select_rules(names: Iterable[str]) -> frozenset[str]:
    """The ids of the rules that these rule ids and category names stand for."""
    chosen: set[str] = set()
    for name in names:
        matching = {rule.id for rule in all_rules().values() if name in (rule.id, rule.category)}
        if not matching:
            raise UsageError(
                f"There is no rule or category {name!r}; `slantwise rules` lists them."
            )
        chosen |= matching
    return frozenset(chosen)
