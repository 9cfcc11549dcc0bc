"""Sections of sentences, a table and a figure, as terminal text or as one HTML file."""

import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from .formats import Record, html_text


class Section(NamedTuple):
    """The cells of `table` are text."""

    title: str
    sentences: Sequence[str]
    table: Sequence[Record] = ()
    figure: Any = None


def text_table(
    lines: Sequence[Sequence[str]], *, gap: int = 2, labels: int = 1, widths: Sequence[int] = (0, 0)
) -> str:
    """The first `labels` columns are set left and the rest right, in at least these `widths`."""
    sizes = [max(map(len, column)) for column in zip(*lines, strict=True)]

    def padded(at: int, cell: str) -> str:
        is_label = at < labels
        return (cell.ljust if is_label else cell.rjust)(max(sizes[at], widths[not is_label]))

    return "\n".join((" " * gap).join(map(padded, range(len(line)), line)) for line in lines)


def records_text(records: Sequence[Record], **layout: Any) -> str:
    return text_table([list(records[0]), *(list(row.values()) for row in records)], **layout)


def sections_text(sections: Iterable[Section]) -> str:
    lines = []
    for title, sentences, table, _ in sections:
        lines += [title, "=" * len(title)]
        lines += [records_text(table, gap=1, labels=0), ""] if table else []
        lines += [*(textwrap.fill(says, 100, subsequent_indent="  ") for says in sentences), ""]
    # A group's name must not steer the terminal.
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", "\n".join(lines))


def sections_html(
    title: str,
    sections: Iterable[Section],
    settings: Mapping[str, object],
    notes: Iterable[str] = (),
) -> str:
    return html_text(
        "sections.html", title=title, sections=sections, settings=settings, notes=notes
    )


def figure_html(title: str, figure: Any, says: str, settings: Mapping[str, object]) -> str:
    return sections_html(title, [Section("", [says], figure=figure)], settings)
