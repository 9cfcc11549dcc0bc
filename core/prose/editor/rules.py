"""The rules of `data/editor/rules`: one file a category, one table a rule."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError, with_config

from ...errors import DataError, UsageError
from ...resources import DATA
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


@with_config(extra="forbid")
@dataclass(frozen=True, eq=False)
class Rule:
    """The fields are described in docs/architecture.md."""

    id: str
    kind: Literal["patterns", "terms", "model"]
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


_CHECKED = TypeAdapter(Rule)


@cache
def all_rules() -> Mapping[str, Rule]:
    """Every rule, by its id."""
    paths = (DATA / f"editor/rules/{category}.toml" for category in CATEGORIES)
    return {rule.id: rule for path in paths for rule in read_rules(path)}


def read_rules(path: Path) -> Iterator[Rule]:
    """The rules of one category's file. A mistake in it is reported with the file and the rule."""
    for name, table in tomllib.loads(path.read_text("utf-8")).items():
        try:
            rule = _CHECKED.validate_python({"id": f"{path.stem}.{name}", **table})
        except ValidationError as error:
            faults = "; ".join(f"{each['loc'][0]}: {each['msg']}" for each in error.errors())
            raise DataError(f"{path}, rule [{name}]: {faults}.") from None
        if {*table} & {"patterns", "terms"} != {rule.kind} - {"model"}:
            raise DataError(f"{path}, rule [{name}]: its keys do not fit kind {rule.kind!r}.")
        yield rule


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
