"""Writes a change as `w:del` and `w:ins` (ECMA-376 part 1, 17.13.5)."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import takewhile

from lxml import etree

from ..archive import Element, local_name
from .docx_changes import Change
from .docx_places import is_deleted
from .docx_runs import Runs, between, emptied, parent, set_text
from .model import AUTHOR

_BLANK = re.compile(r"[\s\xad\u200b\u2060\ufeff]+")


def track(runs: Runs, change: Change) -> None:
    """Only text and white space go: a note's mark or a picture among the words stays."""
    w = runs.w
    before = [runs.last(stretch) for stretch in change.before]
    after = [runs.first(stretch) for stretch in change.after]
    words = [piece for stretch in change.removed for piece in runs.pieces(stretch)]
    named = before + words + after
    gone = [child for child in between(named[0], named[-1]) if child not in before + after]
    going = {*words, *(child for child in gone if _is_blank(child, w))}
    deleted = _delete(runs, [child for child in gone if child in going])
    if not change.text:
        return

    insertion = _revision(runs, "ins")
    if deleted:
        model = parent(words[0]) if words else deleted[0]
        # A note's or a citation's mark among the old words comes to follow the new ones.
        rest = gone[gone.index(words[0]) :] if words else gone
        ahead = takewhile(lambda child: child in going or not _is_mark(child), rest)
        alike = [parent(child) for child in ahead if child in going]
        alike = [run for run in alike if _setting(run) == _setting(model)] or [model]
        parent(alike[-1]).addnext(insertion)
    elif before:
        model = runs.run_to(before[0])
        model.addnext(insertion)
    else:
        model = runs.run_from(after[0])
        model.addprevious(insertion)
    run = runs.like(model)
    # Words added beside a power or an ordinal are not raised like it.
    etree.strip_elements(run, w + "rPrChange", *(() if words else (w + "vertAlign",)))
    set_text(etree.SubElement(run, w + "t"), change.text)
    insertion.append(run)
    while local_name(parent(insertion)) in ("ins", "moveTo", "del"):
        _lift(runs, insertion)


def _is_mark(child: Element) -> bool:
    return local_name(child) in ("t", "footnoteReference", "endnoteReference")


def _is_blank(child: Element, w: str) -> bool:
    name = local_name(child)
    return not is_deleted(child) and (
        name in ("tab", "ptab", "cr", "softHyphen")
        or (name == "br" and child.get(w + "type", "textWrapping") == "textWrapping")
        or (name == "t" and _BLANK.fullmatch(child.text or "") is not None)
    )


def _delete(runs: Runs, children: list[Element]) -> list[Element]:
    """Put each child in a deleted run of its own. Neighbours share one deletion."""
    deleted, deletion = [], None
    for child in children:
        runs.run_from(child)
        run = runs.run_to(child)
        if deletion is None or run.getprevious() is not deletion:
            deletion = _revision(runs, "del")
            run.addprevious(deletion)
        deletion.append(run)
        if local_name(child) == "t":
            child.tag = runs.w + "delText"
        deleted.append(run)
    return deleted


def _setting(run: Element) -> tuple[Element, bytes]:
    """What a deleted run stands in, such as a link, and how it is formatted."""
    return parent(parent(run)), b"".join(etree.tostring(one) for one in run.findall("{*}rPr/*"))


def _revision(runs: Runs, name: str) -> Element:
    now = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
    attributes = {"id": next(runs.ids), "author": AUTHOR, "date": now}
    return etree.Element(runs.w + name, {runs.w + key: text for key, text in attributes.items()})


def _lift(runs: Runs, insertion: Element) -> None:
    """Take an insertion out of another revision, which is split around it as Word would do."""
    outer = parent(insertion)
    if not _hold_a_run(insertion.itersiblings(preceding=True)):
        for element in reversed([insertion, *insertion.itersiblings(preceding=True)]):
            outer.addprevious(element)
        return
    later = list(insertion.itersiblings())
    if _hold_a_run(later):
        rest = emptied(outer)
        rest.set(runs.w + "id", next(runs.ids))
        rest.extend(later)
        later = [rest]
    for element in (*reversed(later), insertion):
        outer.addnext(element)


def _hold_a_run(elements: Iterable[Element]) -> bool:
    return any(local_name(one) == "r" for element in elements for one in element.iter())
