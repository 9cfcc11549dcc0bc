"""Closes up a sentence round what is left out of it: code, a formula, a citation."""

from dataclasses import dataclass, replace

from .flow import Flow
from .model import BlockKind, Origin
from .sentences import split_sentences

_CONTEXT = 40


@dataclass(slots=True)
class _Edge:
    """The end of the open block, and what has come since."""

    text: str = ""
    space: bool = False
    gap: bool = False


class GappedFlow(Flow):
    """A `Flow` that is told where something was left out.

    >>> flow = GappedFlow()
    >>> flow.add("It closed in March ")
    >>> flow.omit()
    >>> flow.add(".")
    >>> flow.reading().blocks[0].text
    'It closed in March.'
    """

    def __init__(self) -> None:
        super().__init__()
        self._edges = [_Edge()]

    def omit(self) -> None:
        self._edges[-1].gap = True

    def space(self) -> None:
        self._edges[-1].space = True

    def add(self, text: str, origin: Origin | None = None) -> None:
        edge = self._edges[-1]
        rest = text.lstrip()
        if edge.gap and edge.text[-1:] in ",;:(":
            rest = rest.lstrip(",; ")
        if edge.gap and not edge.text and rest[:2] in (".", ". "):
            rest = rest[1:].lstrip()
        edge.space |= rest != text
        if not (words := rest.rstrip()):
            return
        if origin and origin.end - origin.start == len(text) != len(words):
            start = origin.end - len(rest)
            origin = replace(origin, start=start, end=start + len(words))
        if edge.gap and edge.space:
            self._close_up(edge, words)
        if edge.space:
            super().space()
        super().add(words, origin)
        edge.text = (edge.text + " " * edge.space + words)[-_CONTEXT:]
        edge.space, edge.gap = words != rest, False

    def end(self, kind: BlockKind = "paragraph", *, preformatted: bool = False) -> None:
        super().end(kind, preformatted=preformatted)
        self._edges[-1] = _Edge()

    def open_aside(self, kind: BlockKind) -> None:
        super().open_aside(kind)
        self._edges.append(_Edge())

    def close_aside(self) -> None:
        super().close_aside()
        self._edges.pop()

    def _close_up(self, edge: _Edge, words: str) -> None:
        is_mark = words[0] in ".,;:!?)" and not words[1:2].isalnum()
        if is_mark or edge.text.endswith("("):
            edge.space = False
        elif words[0].islower() and _ends_sentence(edge.text):
            # The sentence has lost its first word, so only an empty line keeps it from the last.
            self.line_break()
            self.line_break()


def _ends_sentence(text: str) -> bool:
    return all(split_sentences(f"{text} {word}")[-1][0] > len(text) for word in ("Name", "1"))
