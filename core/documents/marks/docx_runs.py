"""Divides Word's runs by moving their children, so that nothing in them is lost."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import NamedTuple

from ..archive import Element

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class Stretch(NamedTuple):
    """Characters of a `w:t` as it was read, or with no range the whole of any element."""

    element: Element
    start: int = 0
    end: int = 0


def parent(element: Element) -> Element:
    return next(element.iterancestors())


def between(first: Element, last: Element) -> list[Element]:
    """The children of a paragraph's runs from one to another, with both."""
    paragraph = next(first.iterancestors("{*}p"))
    children, run = [], parent(first).tag
    for element in _onwards(first):
        if parent(element).tag == run and next(element.iterancestors("{*}p")) is paragraph:
            children.append(element)
        if element is last:
            break
    return children


def _onwards(element: Element) -> Iterator[Element]:
    """The element and all that follow it in the file."""
    yield element
    for ancestor in (element, *element.iterancestors()):
        for sibling in ancestor.itersiblings():
            yield from sibling.iter()


def emptied(element: Element) -> Element:
    """A new element with the same tag and attributes."""
    twin = element.makeelement(element.tag)
    twin.attrib.update(element.items())
    return twin


def set_text(element: Element, text: str) -> None:
    element.text = text
    element.set(_SPACE, "preserve")


class Runs:
    """Finds a stretch again however often its text has been cut since it was read."""

    def __init__(self, w: str, ids: Iterator[str]) -> None:
        self.w, self.ids = w, ids
        # For each element that was cut: the offsets that bound its pieces, and the pieces.
        self._cuts: dict[Element, tuple[list[int], list[Element]]] = {}

    def divide(self, stretches: Iterable[Stretch]) -> None:
        """Make all the cuts for stretches that are in reading order.

        One at a time from the front, each cut would copy the rest of a long run.
        """
        offsets: dict[Element, set[int]] = defaultdict(set)
        for element, start, end in stretches:
            if start < end:
                offsets[element] |= {start, end}
        for element in reversed(offsets):
            self._cut_by_halves(element, sorted(offsets[element]))
            bounds, pieces = self._cuts[element]
            if bounds[-1] in offsets[element]:
                self.run_to(pieces[-1])
            for bound, piece in reversed(list(zip(bounds, pieces, strict=False))):
                if bound in offsets[element]:
                    self.run_from(piece)

    def pieces(self, stretch: Stretch) -> list[Element]:
        """The elements that hold the stretch and nothing else."""
        element, start, end = stretch
        if start == end:
            return [element]
        first, last = self._cut(element, start), self._cut(element, end)
        return self._cuts[element][1][first:last]

    def first(self, stretch: Stretch) -> Element:
        """The element that begins where the stretch does."""
        element, start, end = stretch
        if start == end:
            return element
        index = self._cut(element, start)
        return self._cuts[element][1][index]

    def last(self, stretch: Stretch) -> Element:
        """The element that ends where the stretch does."""
        element, start, end = stretch
        if start == end:
            return element
        index = self._cut(element, end)
        return self._cuts[element][1][index - 1]

    def run_from(self, child: Element) -> Element:
        """The run that begins with this child, once it has been split to do so."""
        run = parent(child)
        if all(other.tag == self.w + "rPr" for other in child.itersiblings(preceding=True)):
            return run
        rest = self.like(run)
        rest.extend([child, *child.itersiblings()])
        run.addnext(rest)
        return rest

    def run_to(self, child: Element) -> Element:
        """The run that ends with this child."""
        if (following := child.getnext()) is not None:
            self.run_from(following)
        return parent(child)

    def like(self, run: Element) -> Element:
        """An empty run with the same formatting."""
        twin = emptied(run)
        if (properties := run.find(self.w + "rPr")) is not None:
            twin.append(deepcopy(properties))
            for revision in twin.iterfind(f".//*[@{self.w}id]"):
                revision.set(self.w + "id", next(self.ids))
        return twin

    def _cut_by_halves(self, element: Element, offsets: list[int]) -> None:
        if offsets:
            half = len(offsets) // 2
            self._cut(element, offsets[half])
            self._cut_by_halves(element, offsets[:half])
            self._cut_by_halves(element, offsets[half + 1 :])

    def _cut(self, element: Element, offset: int) -> int:
        """Make the offset a bound between pieces, and say which bound it is."""
        if element not in self._cuts:
            self._cuts[element] = [0, len(element.text or "")], [element]
        bounds, pieces = self._cuts[element]
        index = bisect_left(bounds, offset)
        if bounds[index] != offset:
            left, at = pieces[index - 1], offset - bounds[index - 1]
            text, right = left.text or "", left.makeelement(left.tag)
            set_text(left, text[:at])
            set_text(right, text[at:])
            left.addnext(right)
            bounds.insert(index, offset)
            pieces.insert(index, right)
        return index
