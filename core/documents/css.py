"""Enough of CSS to tell how an element is displayed, or that it is not.

Selectors of tags, classes and identifiers count, alone or as descendants and children. A rule
that is not understood hides nothing, so its text is read.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from .archive import Element, local_name

_COMMENT = re.compile(r"/\*.*?(\*/|\Z)|<!--|-->", re.DOTALL)
_DECLARATION = re.compile(
    r"(?:^|;)\s*(display|visibility)\s*:\s*([a-z-]+)\s*(!\s*important)?", re.IGNORECASE
)
_COMPOUND = re.compile(r"(?:\*|[\w-]+)?(?:[.#][\w-]+)*")
_ALWAYS = re.compile(r"@media\s+(only\s+)?(all|screen)", re.IGNORECASE)
_MAX_SELECTOR_LENGTH = 200


class _Rule(NamedTuple):
    weight: tuple[int, ...]
    # From the element outwards: what it must have, and whether the next step is its parent.
    steps: tuple[tuple[frozenset[str], bool], ...]
    name: str
    value: str


class Cascade:
    """The `display` and `visibility` rules of a page's style sheets."""

    def __init__(self, sheets: list[str]) -> None:
        self._rules: defaultdict[str, list[_Rule]] = defaultdict(list)
        self._count = 0
        for sheet in sheets:
            self._parse(sheet)

    def style(self, element: Element) -> dict[str, str]:
        """The element's own values, without what it inherits."""
        inline = element.get("style")
        if not self._rules and not inline:
            return {}
        found = [
            (rule.weight, rule.name, rule.value)
            for feature in _features(element)
            for rule in self._rules.get(feature, ())
            if _matches(element, rule)
        ]
        for order, (name, value, important) in enumerate(_DECLARATION.findall(inline or "")):
            found.append(((bool(important), 1, order), name.lower(), value.lower()))
        return {name: value for _, name, value in sorted(found)}

    def _parse(self, sheet: str) -> None:
        # For each open brace: what came before it, and whether its rules always apply.
        scopes: list[tuple[str, bool]] = []
        pieces = re.split(r"([{}])", _COMMENT.sub(" ", sheet))
        for text, brace in zip(pieces[::2], pieces[1::2], strict=False):
            if brace == "{":
                applies = not scopes or (scopes[-1][1] and bool(_ALWAYS.fullmatch(scopes[-1][0])))
                scopes.append((text.rpartition(";")[2].strip(), applies))
            elif scopes:
                selectors, applies = scopes.pop()
                declared = {d[0].lower(): d for d in _DECLARATION.findall(text)} if applies else {}
                for name, (_, value, important) in declared.items():
                    for selector in selectors.split(","):
                        self._add(selector.strip(), name, value.lower(), bool(important))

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
