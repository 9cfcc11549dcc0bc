"""Enough of CSS to tell how an element is displayed, or that it is not.

Selectors of tags, classes and identifiers count, alone or as descendants and children. A rule
that is not understood hides nothing, so its text is read.
"""

import re
from collections import defaultdict
from contextlib import suppress
from typing import Any, NamedTuple

import tinycss2

from .archive import Element, local_name

_PROPERTY = re.compile("display|visibility|vertical-align|position", re.IGNORECASE)
_KEYWORDS = ("display", "visibility", "vertical-align")
_COMPOUND = re.compile(r"(?:\*|[\w-]+)?(?:[.#][\w-]+)*")
_ALWAYS = re.compile(r"media\s+(only\s+)?(all|screen)", re.IGNORECASE)
_MAX_SELECTOR_LENGTH = 200


class _Rule(NamedTuple):
    weight: tuple[int, ...]
    # From the element outwards: what it must have, and whether the next step is its parent.
    steps: tuple[tuple[frozenset[str], bool], ...]
    name: str
    value: str


class Cascade:
    """The `display`, `visibility` and `vertical-align` rules of a page's style sheets."""

    def __init__(self, sheets: list[str]) -> None:
        self._rules: defaultdict[str, list[_Rule]] = defaultdict(list)
        self._count = 0
        for sheet in sheets:
            with suppress(RecursionError):
                self._parse(sheet)

    def style(self, element: Element) -> dict[str, str]:
        """The element's own values, without what it inherits."""
        inline = _declarations(text) if _PROPERTY.search(text := element.get("style", "")) else []
        if not self._rules and not inline:
            return {}
        found = [
            (rule.weight, rule.name, rule.value)
            for feature in _features(element)
            for rule in self._rules.get(feature, ())
            if _matches(element, rule)
        ]
        for order, (name, value, important) in enumerate(inline):
            found.append(((important, 1, order), name, value))
        return {name: value for _, name, value in sorted(found)}

    def _parse(self, sheet: Any) -> None:
        for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True):
            prelude = tinycss2.serialize(getattr(rule, "prelude", ())).strip()
            if rule.type == "at-rule" and _ALWAYS.fullmatch(f"{rule.at_keyword} {prelude}"):
                self._parse(rule.content or "")
            for declaration in _declarations(rule.content) if rule.type == "qualified-rule" else ():
                for selector in prelude.split(","):
                    self._add(selector.strip(), *declaration)

    def _add(self, selector: str, name: str, value: str, important: bool) -> None:
        if len(selector) > _MAX_SELECTOR_LENGTH:
            return
        steps = []
        for child, compound in reversed(re.findall(r"(>?)\s*([^\s>]+)", selector)):
            if not _COMPOUND.fullmatch(compound):
                return
            wanted = re.findall(r"[.#]?[\w-]+", compound)
            steps.append((frozenset(w if w[0] in ".#" else w.lower() for w in wanted), bool(child)))
        if steps and steps[0][0]:
            self._count += 1
            tags = sum(w[0] not in ".#" for wanted, _ in steps for w in wanted)
            weight = (important, 0, selector.count("#"), selector.count("."), tags, self._count)
            self._rules[min(steps[0][0])].append(_Rule(weight, tuple(steps), name, value))


def _declarations(block: Any) -> list[tuple[str, str, bool]]:
    """The name and keyword of each that bears on display, and whether it is important."""
    declared = [
        (each.lower_name, token, each.important)
        for each in tinycss2.parse_blocks_contents(block)
        if each.type == "declaration"
        for token in [one for one in each.value if one.type not in ("whitespace", "comment")][:1]
    ]
    found = [
        (name, token.lower_value, important)
        for name, token, important in declared
        if name in _KEYWORDS and token.type == "ident"
    ]
    if _imitates_super({name: token for name, token, _ in declared}):
        found.append(("vertical-align", "super", False))
    return found


def _imitates_super(values: dict[str, Any]) -> bool:
    """Whether a rule lifts resized type in another way, as those that keep lines even do."""

    def word(name: str) -> str:
        return getattr(values.get(name), "lower_value", "")

    def length(name: str) -> float:
        token = values.get(name)
        return token.value if token and token.type in ("dimension", "percentage") else 0

    is_lifted = (
        word("vertical-align") in ("top", "text-top")
        or length("vertical-align") > 0
        or (word("position") == "relative" and (length("top") < 0 or length("bottom") > 0))
    )
    return word("font-variant-position") == "super" or (is_lifted and "font-size" in values)


def _features(element: Element) -> set[str]:
    classes = (f".{name}" for name in element.get("class", "").split())
    return {local_name(element).lower(), f"#{element.get('id', '')}", *classes}


def _matches(element: Element, rule: _Rule) -> bool:
    current: Element | None = element
    exact = True
    for wanted, parent_is_next in rule.steps:
        while current is not None and not wanted <= _features(current):
            current = None if exact else current.getparent()
        if current is None:
            return False
        current, exact = current.getparent(), parent_is_next
    return True
