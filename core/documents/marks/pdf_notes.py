"""Makes a page's highlights, each with its appearance and its pop-up note."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple, cast
from uuid import uuid4

from pypdf import PageObject
from pypdf.annotations import Highlight, Popup
from pypdf.constants import AnnotationFlag
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    IndirectObject,
    PdfObject,
    TextStringObject,
)

from .model import AUTHOR, Earlier, checksum, claim
from .pdf_quads import Quad
from .pdf_update import Update, pdf_object, pdf_stream

_COLOUR = "ffe066"
_POPUP_WIDTH, _POPUP_HEIGHT = 220, 120
_SAME_PLACE = 2  # Points by which another program may move a highlight when it saves the file.


class Note(NamedTuple):
    quads: list[Quad]
    text: str


class Annotated(NamedTuple):
    """`total` is how many annotations the page now has, or `None` if it is as it was."""

    total: int | None
    earlier: list[Earlier]


def annotate(update: Update, page: PageObject, notes: Sequence[Note], *, prune: bool) -> Annotated:
    """Add the notes that the page does not have yet. With `prune`, drop our other ones."""
    existing = _array(page, "/Annots")
    annotations = [one.get_object() for one in existing]
    earlier = _earlier([one for one in annotations if isinstance(one, DictionaryObject)], prune)
    added = [
        reference
        for note in notes
        if not claim((old for _, at, old in earlier if _is_at(at, note)), note.text)
        for reference in _highlight(update, page, note)
    ]
    # The reader gives the same object for every reference to it.
    gone = {
        id(part)
        for highlight, _, old in earlier
        if old.disposable and not old.wanted
        for part in (highlight, _entry(highlight, "/Popup"))
    }
    kept = [one for one, found in zip(existing, annotations, strict=True) if id(found) not in gone]
    total = None
    if (added or gone) and (place := page.indirect_reference):
        # The page without what it inherits, and with a list of its own: pages can share one.
        stored = cast(DictionaryObject, place.get_object())
        update.replace(place, pdf_object(dict(stored.items()) | {"/Annots": kept + added}))
        total = len(kept + added)
    return Annotated(total, [old for _, _, old in earlier])


def _earlier(
    annotations: list[DictionaryObject], prune: bool
) -> list[tuple[DictionaryObject, complex, Earlier]]:
    """Our highlights, each with the middle of its first line."""
    # A reply, and a status such as "completed", is an annotation "in reply to" another.
    answered = {id(_entry(one, "/IRT")) for one in annotations if "/IRT" in one}
    found = []
    for one in annotations:
        if _entry(one, "/T") == AUTHOR and len(values := _array(one, "/QuadPoints")) >= 8:
            middle = complex(sum(values[0:8:2]), sum(values[1:8:2])) / 4
            text = str(_entry(one, "/Contents"))
            unedited = str(_entry(one, "/NM")).endswith(f"-{checksum(text)}")
            found.append(
                (one, middle, Earlier(text, prune and unedited and id(one) not in answered))
            )
    return found


def _highlight(update: Update, page: PageObject, note: Note) -> list[IndirectObject]:
    points = [point for quad in note.quads for point in quad]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    box = pdf_object([min(xs), min(ys), max(xs), max(ys)])
    highlight = Highlight(
        rect=box,
        quad_points=pdf_object([value for pair in zip(xs, ys, strict=True) for value in pair]),
        highlight_color=_COLOUR,
        printing=True,
        title_bar=AUTHOR,
    )
    reference = update.add(highlight)
    popup = Popup(rect=_popup_box(page, max(ys)), parent=highlight)
    popup.flags = AnnotationFlag.NO_ZOOM | AnnotationFlag.NO_ROTATE
    entries = {
        "/Contents": TextStringObject(note.text),
        "/NM": TextStringObject(f"{uuid4()}-{checksum(note.text)}"),
        "/M": TextStringObject(f"D:{datetime.now(UTC):%Y%m%d%H%M%S}Z"),
        "/P": page.indirect_reference,
        "/AP": {"/N": update.add(_appearance(note.quads, box))},
        "/Popup": (popup_reference := update.add(popup)),
    }
    highlight.update(pdf_object(entries))
    return [reference, popup_reference]


def _appearance(quads: Sequence[Quad], box: ArrayObject) -> PdfObject:
    """Not every viewer draws a highlight for itself. Multiplying leaves the letters black."""
    colour = " ".join(f"{level / 255:.3f}" for level in bytes.fromhex(_COLOUR))
    outlines = "".join(
        f"{point.real:.3f} {point.imag:.3f} {operator} "
        for a, b, c, d in quads
        for point, operator in ((a, "m"), (b, "l"), (d, "l"), (c, "l h"))
    )
    entries = {
        "/Type": "/XObject",
        "/Subtype": "/Form",
        "/BBox": box,
        "/Resources": {"/ExtGState": {"/Ink": {"/BM": "/Multiply"}}},
    }
    return pdf_stream(entries, f"/Ink gs {colour} rg {outlines}f".encode())


def _popup_box(page: PageObject, level: float) -> Any:
    """Level with the highlight, inside the page's right edge."""
    corners = (_array(page, "/CropBox") or _array(page, "/MediaBox") or [0, 0, 612, 792])[:4]
    values = [float(pdf_object(value).get_object()) for value in corners]
    right, top = max(values[0::2]), max(level, min(values[1::2]) + _POPUP_HEIGHT)
    return pdf_object([right - _POPUP_WIDTH, top - _POPUP_HEIGHT, right, top])


def _is_at(middle: complex, note: Note) -> bool:
    return abs(middle - sum(note.quads[0]) / 4) < _SAME_PLACE


def _entry(holder: DictionaryObject, key: str) -> Any:
    return holder.get(key, pdf_object([])).get_object()


def _array(holder: DictionaryObject, key: str) -> list[Any]:
    value = _entry(holder, key)
    return list(value) if isinstance(value, ArrayObject) else []
