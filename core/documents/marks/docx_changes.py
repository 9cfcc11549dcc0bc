"""Works out the tracked changes that an accepted suggestion comes to."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate, takewhile
from operator import eq
from typing import NamedTuple

from ..archive import Element, local_name
from ..model import Block
from .docx_places import Places
from .docx_runs import Stretch, between, parent

# A word with its accents, or a run of signs: an emoji can be several characters.
_TOKEN = re.compile(
    r"\w(?:['’]?\w|[\u0300-\u036f])*|[\u200d\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]+|."
)
_MAX_COMPARISONS = 250_000
_TEXT = ("{*}t", "{*}sym", "{*}noBreakHyphen")
# Word refills a bound control when it opens the file, and lets nobody type in the others.
_FIXED_CONTROLS = ("dataBinding", "dropDownList")
_LOCKS = ("contentLocked", "sdtContentLocked")


class Change(NamedTuple):
    """`text` takes the place of `removed`, and of the white space as far as `before` and `after`.

    Those two are the neighbouring characters, given where no removed one marks that end.
    """

    before: list[Stretch]
    removed: list[Stretch]
    after: list[Stretch]
    text: str

    @property
    def elements(self) -> list[Element]:
        return [stretch.element for stretch in self.before + self.removed + self.after]


def differences(old: str, new: str) -> Iterator[tuple[int, int, str]]:
    """Each phrase that differs, in whole words, as a range of `old` and the text to put there.

    >>> list(differences("he is sure of his aim", "they are sure of their aim"))
    [(0, 5, 'they are'), (14, 17, 'their')]
    """
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    if len(before) * len(after) > _MAX_COMPARISONS:
        yield from _middle(before, after)
        return
    offsets = [0, *accumulate(map(len, before))]
    i = j = 0
    for a, b, size in SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks():
        inner = (i, j) != (a, b) and a + size < len(before) and b + size < len(after)
        if inner and before[a : a + size] == [" "]:
            continue  # One change to accept is better than two with a space between.
        if (i, j) != (a, b):
            yield offsets[i], offsets[a], "".join(after[j:b])
        i, j = a + size, b + size


def _middle(before: list[str], after: list[str]) -> Iterator[tuple[int, int, str]]:
    """All between the first difference and the last, which takes no search."""

    def shared(a: list[str], b: list[str]) -> int:
        return sum(1 for _ in takewhile(bool, map(eq, a, b)))

    head = shared(before, after)
    tail = shared(before[head:][::-1], after[head:][::-1])
    if before != after:
        start, end = (len("".join(before[:count])) for count in (head, len(before) - tail))
        yield start, end, "".join(after[head : len(after) - tail])


def plan(places: Places, block: Block, start: int, end: int, new: str) -> list[Change] | None:
    """The changes that make `block.text[start:end]` read `new`; `None` if Word cannot hold them."""

    def character(index: int) -> list[Stretch]:
        return places.stretches(block, index, index + 1)

    changes = []
    for left, right, text in differences(block.text[start:end], new):
        left, right = left + start, right + start
        if any(character(at) and character(at) == character(at - 1) for at in (left, right)):
            return None  # Half of a ligature.
        if any(block.text[at] != " " and not character(at) for at in range(left, right)):
            return None  # Embedded text.
        if left < right:
            before = [] if character(left) else character(left - 1)
            after = [] if character(right - 1) else character(right)
        else:
            # New words join a neighbour, and one inside the comment if there is one.
            before, after = character(left - 1), character(left)
            before, after = ([], after) if after and (left == start or not before) else (before, [])
        change = Change(before, places.stretches(block, left, right), after, text)
        if not _is_editable(change.elements) or (copies := _copies(change)) is None:
            return None
        changes += copies
    return changes


def with_spare_space(places: Places, block: Block, span: range, lead: str | None) -> range:
    """Words to be deleted, with a space that would be left doubled or dangling.

    If another change ends where they start, `lead` is the character that it leaves before them.
    """
    start, end = span.start, span.stop
    before, after = block.text[max(start - 1, 0) : start], block.text[end : end + 1]
    may_go_before = lead is None and before == " " and after in " .,;:!?)]”"
    if may_go_before and _is_typed_space(places, block, start - 1):
        return range(start - 1, end)
    may_go_after = after == " " and (before if lead is None else lead) in " ([“‘"
    return range(start, end + (may_go_after and _is_typed_space(places, block, end)))


def _is_typed_space(places: Places, block: Block, at: int) -> bool:
    """Whether it is no tab, no line break and no paragraph's end."""
    around = [stretch.element for stretch in places.stretches(block, at - 1, at + 2)]
    return _is_editable(around) and not any(
        local_name(child) in ("tab", "ptab", "br", "cr") for child in between(around[0], around[-1])
    )


def _is_editable(elements: list[Element]) -> bool:
    """Whether these are ordinary text, all in one paragraph."""
    paragraphs = {next(element.iterancestors("{*}p"), None) for element in elements}
    return len(paragraphs) == 1 and None not in paragraphs and all(map(_is_text, elements))


def _is_text(element: Element) -> bool:
    w = element.tag.removesuffix(local_name(element))
    return (
        "wordprocessingml" in w
        and "{*}" + local_name(element) in _TEXT
        and parent(element).tag == w + "r"
        and not any(
            local_name(setting) in _FIXED_CONTROLS or setting.get(w + "val") in _LOCKS
            for control in element.iterancestors(w + "sdt")
            for setting in control.findall(w + "sdtPr/*")
        )
    )


def _copies(change: Change) -> list[Change] | None:
    """The change in each form in which its text is stored, as a text box is for older readers."""
    lineages = {tuple(one.iterancestors("{*}AlternateContent")) for one in change.elements}
    if lineages == {()}:
        return [change]
    if len(lineages) > 1 or len(holders := lineages.pop()) > 1:
        return None
    forms = [texts for form in holders[0].findall("*") if (texts := list(form.iter(*_TEXT)))]
    if len({tuple(element.text for element in form) for form in forms}) > 1:
        return None
    read = next(form for form in forms if change.elements[0] in form)

    def moved(stretches: list[Stretch], form: list[Element]) -> list[Stretch]:
        return [one._replace(element=form[read.index(one.element)]) for one in stretches]

    before, removed, after, text = change
    return [
        Change(moved(before, form), moved(removed, form), moved(after, form), text)
        for form in forms
    ]
