"""Finds our comments from an earlier marking, and takes out those that are no longer wanted."""

from collections import defaultdict
from collections.abc import Iterator

from ...errors import DamagedError
from ..archive import Element
from ..docx_parts import Part
from .docx_package import Package
from .docx_places import Anchor
from .docx_runs import parent
from .model import AUTHOR, Earlier, checksum, claim

_MARKERS = ("commentRangeStart", "commentRangeEnd", "commentReference")
_W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"
_W15 = "{http://schemas.microsoft.com/office/word/2012/wordml}"


def initials(note: str) -> str:
    """They carry the note's checksum, being the one spare field that word processors keep."""
    return AUTHOR[0] + checksum(note)


class EarlierComments:
    """Must be made before any text is cut. Without `prune`, no comment is disposable."""

    def __init__(self, package: Package, *, prune: bool) -> None:
        self._package, self._w = package, package.w
        self._part = package.related("comments")
        self._comments = self._part.by_id if self._part else {}
        self.notes: dict[str | None, Earlier] = {}
        for key, comment in self._comments.items():
            if comment.get(self._w + "author") == AUTHOR:
                text = self._text(comment)
                unedited = comment.get(self._w + "initials") == initials(text)
                self.notes[key] = Earlier(text, prune and unedited)
        # Our notes on each element in their ranges, and on the paragraph that they begin in.
        self._on: dict[Element, list[Earlier]] = defaultdict(list)
        if self.notes:
            self._follow_ranges()
        if self.notes and prune:
            for key in self.notes.keys() - (self._alone() - self._answered()):
                self.notes[key].disposable = False

    def claim(self, anchor: Anchor, note: str) -> bool:
        """Whether the note is there already."""
        # A word processor may move a comment that holds no words, but not out of its paragraph.
        place = anchor.first.element
        near = [place, *(place.iterancestors(self._w + "p") if anchor.aside else ())]
        return claim((old for one in near for old in self._on.get(one, ())), note)

    def remove_unwanted(self) -> None:
        keys = {key for key, old in self.notes.items() if old.disposable and not old.wanted}
        if not keys or not self._part:
            return
        w, document = self._w, self._package.document
        for marker in list(document.root.iter(*(w + name for name in _MARKERS))):
            if marker.get(w + "id") in keys:
                holder = parent(marker)
                holder.remove(marker)
                if holder.tag == w + "r" and all(child.tag == w + "rPr" for child in holder):
                    parent(holder).remove(holder)
        for key in keys:
            self._part.root.remove(self._comments[key])
        self._package.touch(document)
        self._package.touch(self._part)
        # Word lists each comment again by its paragraph, and by a number given to that.
        paragraphs = {name for key in keys for name in self._paragraph_ids(key)}
        self._unlist("commentsExtended", "paraId", paragraphs)
        listed = self._unlist("commentsIds", "paraId", paragraphs)
        self._unlist("commentsExtensible", "durableId", {_get(one, "durableId") for one in listed})

    def _text(self, comment: Element) -> str:
        w = self._w
        return "\n".join(
            "".join(text.text or " " for text in paragraph.iter(w + "t", w + "tab"))
            for paragraph in comment.iter(w + "p")
        )

    def _follow_ranges(self) -> None:
        w = self._w
        inside: dict[str | None, Earlier] = {}
        for element in self._package.document.root.iter():
            if element.tag == w + "commentRangeStart":
                if old := self.notes.get(key := element.get(w + "id")):
                    inside[key] = old
                    for paragraph in element.iterancestors(w + "p"):
                        self._on[paragraph].append(old)
            elif element.tag == w + "commentRangeEnd":
                inside.pop(element.get(w + "id"), None)
            elif inside:
                self._on[element] += inside.values()
                # A change that still awaits the writer keeps the comment that gives its reason.
                if self._has_our_change(element):
                    for old in inside.values():
                        old.disposable = False

    def _has_our_change(self, element: Element) -> bool:
        """Whether it is, or is in, a tracked change of ours, or calls a note that holds one."""
        w = self._w
        found = [element, *element.iterancestors(w + "ins", w + "del")]
        for kind in ("footnote", "endnote"):
            if element.tag == f"{w}{kind}Reference" and (part := self._optional(kind + "s")):
                note = part.by_id.get(element.get(w + "id"))
                found += () if note is None else note.iter(w + "ins", w + "del")
        return any(one.get(w + "author") == AUTHOR for one in found)

    def _alone(self) -> set[str | None]:
        """Our comments in the main text with nobody else's at the same spot.

        That is all that shows a reply in a file from LibreOffice 7.4, or from Word before 2013.
        """
        w = self._w
        spots: list[set[str | None]] = [set()]
        for element in self._package.document.root.iter(w + "p", w + "t", w + "commentReference"):
            if element.tag == w + "commentReference":
                spots[-1].add(element.get(w + "id"))
            elif spots[-1] and (element.text or element.tag == w + "p"):
                spots.append(set())
        return {key for spot in spots if spot <= self.notes.keys() for key in spot}

    def _answered(self) -> set[str | None]:
        part = self._optional("commentsExtended")
        parents = {one.get(_W15 + "paraIdParent") for one in part.root} if part else set()
        return {key for key in self.notes if parents.intersection(self._paragraph_ids(key))}

    def _paragraph_ids(self, key: str | None) -> Iterator[str]:
        paragraphs = self._comments[key].iter(self._w + "p")
        return filter(None, (paragraph.get(_W14 + "paraId") for paragraph in paragraphs))

    def _optional(self, kind: str) -> Part | None:
        """Damage to a part that the text can be read without does not stop the marking."""
        try:
            return self._package.related(kind)
        except DamagedError:
            return None

    def _unlist(self, kind: str, attribute: str, values: set[str]) -> list[Element]:
        part = self._optional(kind) if values else None
        if part is None:
            return []
        entries = [entry for entry in part.root.findall("*") if _get(entry, attribute) in values]
        for entry in entries:
            part.root.remove(entry)
            self._package.touch(part)
        return entries


def _get(entry: Element, attribute: str) -> str:
    """An attribute in the element's own namespace."""
    return entry.get(f"{entry.tag.partition('}')[0]}}}{attribute}", "")
