import ctypes
import io
import re

import pypdfium2
import pytest
from pypdf import PasswordType, PdfReader, PdfWriter
from pypdf.annotations import Link, Text
from pypdf.constants import UserAccessPermissions
from pypdf.generic import ByteStringObject, NameObject, RectangleObject

from core.documents import read_document
from core.documents.marks import Mark, write_marks
from core.documents.marks.pdf_update import pdf_object
from core.errors import PasswordError
from tests.documents.marks.oracles import (
    highlights,
    letters,
    on,
    random_marks,
    under_highlights,
    words_of,
)
from tests.documents.office_files import MANUSCRIPTS
from tests.documents.pdf_writer import pdf, put, stack

# Two cannot be read. In the others the oracle would see a watermark, and unnamed ligatures.
UNUSABLE = ("pdf_needs_password", "pdf_scanned", "review_copy", "bitmap_fonts")
SAMPLES = [path for path in sorted(MANUSCRIPTS.parent.glob("*/*.pdf")) if path.stem not in UNUSABLE]
LINE = "The chairman left early."


def mark(data, words="chairman", password=None):
    document = read_document(data, password=password)
    return write_marks(data, document, [on(document, words)], password=password)


def rewritten(data, edit):
    writer, output = PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    edit(writer)
    writer.write(output)
    return output.getvalue()


def locked(user, algorithm="AES-128", permissions=UserAccessPermissions.PRINT):
    options = {"algorithm": algorithm, "permissions_flag": permissions}
    return rewritten(pdf(put(LINE)), lambda writer: writer.encrypt(user, "owner", **options))


def pixels(data):
    with pypdfium2.PdfDocument(data) as document:
        return document[0].render(rev_byteorder=True).to_numpy()[..., :3].astype(int)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_each_highlight_covers_its_words_and_nothing_else_changes(path):
    data = path.read_bytes()
    document = read_document(data)
    marks = random_marks(document, 40)
    marked = write_marks(data, document, marks)

    assert marked.data.startswith(data)
    found = under_highlights(marked.data)
    for one in marks:
        covered = "".join(found[one.note]).replace("´e", "é").replace("¨ı", "ï")  # As TeX draws.
        assert letters(covered) == letters(words_of(document, one))
    again = read_document(marked.data)
    assert (again.sentences, again.warnings) == (document.sentences, document.warnings)
    assert write_marks(marked.data, again, marks).data == marked.data


def test_a_span_gets_a_quad_for_each_line_and_a_highlight_for_each_page():
    first = put("It was said in the town, and by all who had met him, that the chair-")
    second = stack(["man had left the meeting early and would not be coming back to", "it at all."])
    words = "the chairman had left the meeting early and would not be coming back to it"
    marked = mark(pdf(first, second), words)
    assert [page for page, _ in highlights(marked.data)] == [0, 1]
    assert under_highlights(marked.data)["Why."] == [
        "the chair-",
        "man had left the meeting early and would not be coming back to",
        "it",
    ]


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize("matrix", ["1 0 0 1", "0 1 -1 0", "-1 0 0 -1", "1 .05 -.05 1"])
def test_the_drawn_highlight_lies_on_the_word_however_the_page_is_turned(rotate, matrix):
    def page(text):
        def crop(writer):
            writer.pages[0].mediabox = RectangleObject([-50, 100, 612, 792])
            writer.pages[0].cropbox = RectangleObject([40, 150, 560, 700])

        return rewritten(pdf(put(text, 300, 400, 14, matrix=matrix), rotate=rotate), crop)

    plain, marked = pixels(page(LINE)), pixels(mark(page(LINE)).data)
    ink = {text: pixels(page(text)).sum(axis=2) < 400 for text in ("The", "The chairman", LINE)}
    word, others = ink["The chairman"] & ~ink["The"], ink["The"] | ink[LINE] & ~ink["The chairman"]
    changed = (plain != marked).any(axis=2)
    assert changed[word & (plain.sum(axis=2) > 60)].all()
    assert not changed[others].any()
    assert (marked <= plain).all()  # The letters are not painted over.


def test_a_highlight_has_its_note_popup_and_appearance():
    data = pdf(put(LINE))
    marks = [Mark(0, 4, 12, "Pourquoi (é) \\ 😀\ud800\nTry “chair”.", "chair")]
    [(_, highlight)] = highlights(write_marks(data, read_document(data), marks).data)
    assert (
        highlight["/Contents"] == "Pourquoi (é) \\ 😀\nTry “chair”.\nAccepted: change to “chair”."
    )
    assert highlight["/Popup"]["/Parent"]["/NM"] == highlight["/NM"]
    assert highlight["/AP"]["/N"]["/BBox"] == highlight["/Rect"]
    left, top, right, _, _, bottom, _, _ = highlight["/QuadPoints"]
    assert [left, bottom, right, top] == highlight["/Rect"]


def notes_in_pdfium(data, password):
    raw, found = pypdfium2.raw, []
    with pypdfium2.PdfDocument(data, password) as document:
        page = document[0]
        for index in range(0, raw.FPDFPage_GetAnnotCount(page), 2):
            annotation, text = raw.FPDFPage_GetAnnot(page, index), (ctypes.c_ushort * 100_000)()
            size = raw.FPDFAnnot_GetStringValue(annotation, b"Contents", text, ctypes.sizeof(text))
            raw.FPDFPage_CloseAnnot(annotation)
            found.append(bytes(text)[: size - 2].decode("utf-16-le"))
    return found


@pytest.mark.parametrize("password", [None, "a"])
def test_any_wording_comes_through_in_the_notes(password):
    data = locked(password) if password else pdf(put(LINE))
    wordings = ['<b> & "c" \\ ) (', "👩🏽‍🔬", "é\xa0€\xad", "שלום 主席 ഊ਍", "so on " * 9_000]
    marks = [Mark(0, at, at + 2, "Why.", new) for at, new in enumerate([*wordings, ""])]
    marked = write_marks(data, read_document(data, password=password), marks, password=password)
    assert notes_in_pdfium(marked.data, password) == [
        *(f"Why.\nAccepted: change to “{new}”." for new in wordings),
        "Why.\nAccepted: delete these words.",
    ]
    document = read_document(marked.data, password=password)
    again = write_marks(marked.data, document, marks, password=password, prune=True)
    assert again.data == marked.data


@pytest.mark.parametrize("signed", [False, True])
def test_a_signature_field_counts_only_once_it_is_signed(signed):
    def add_field(writer):
        value = {"/V": {"/Type": "/Sig", "/Contents": ByteStringObject(b"0\x82")}} if signed else {}
        field = writer._add_object(pdf_object({"/FT": "/Sig"} | value))
        writer.root_object.update(pdf_object({"/AcroForm": {"/Fields": [field], "/SigFlags": 1}}))

    warnings = mark(rewritten(pdf(put(LINE)), add_field)).warnings
    assert ["is signed" in warning for warning in warnings] == [True] * signed


def test_outlines_links_and_notes_survive_and_a_shared_list_is_not_added_to():
    def furnish(writer):
        writer.add_outline_item(title="Second", page_number=1)
        writer.add_annotation(0, Link(rect=(0, 0, 9, 9), target_page_index=1))
        writer.add_annotation(0, Text(rect=(9, 9, 20, 20), text="Mine"))
        shared = writer._add_object(writer.pages[0]["/Annots"])
        for page in writer.pages:
            page[NameObject("/Annots")] = shared

    data = rewritten(pdf(put(LINE), put("Nobody else did.", y=300)), furnish)
    reader = PdfReader(io.BytesIO(mark(data).data), strict=True)
    kinds = [[one.get_object()["/Subtype"] for one in page.annotations] for page in reader.pages]
    assert kinds == [["/Link", "/Text", "/Highlight", "/Popup"], ["/Link", "/Text"]]
    assert reader.get_destination_page_number(reader.outline[0]) == 1


@pytest.mark.parametrize("algorithm", ["RC4-40", "RC4-128", "AES-128", "AES-256"])
@pytest.mark.parametrize(("user", "given"), [("sésame", "sésame"), ("a", "owner"), ("", "other")])
def test_both_passwords_and_the_permissions_are_kept(algorithm, user, given):
    data = locked(user, algorithm)
    marked = mark(data, password=given)
    reader = PdfReader(io.BytesIO(marked.data))
    assert reader.decrypt("owner") == PasswordType.OWNER_PASSWORD
    assert reader.decrypt(user) == PasswordType.USER_PASSWORD
    assert reader.user_access_permissions == UserAccessPermissions.PRINT
    assert under_highlights(marked.data, user) == {"Why.": ["chairman"]}
    assert b"Slantwise" not in marked.data
    assert "does not permit comments" in marked.warnings[0]


def test_a_locked_file_needs_its_password():
    data = locked("a", permissions=UserAccessPermissions.all())
    assert mark(data, password="a").warnings == ()
    with pytest.raises(PasswordError):
        write_marks(data, read_document(data, password="a"), [Mark(0, 0, 3, "Why.")])


@pytest.mark.parametrize("password", [None, "a"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"From a mail server\r\n" + data,
        lambda data: re.sub(rb"startxref\s+\d+", b"startxref\n7", data),
        lambda data: data[: data.rindex(b"startxref")],
        lambda data: data.replace(b"\n1 0 obj", b"\n% Added by hand.\n1 0 obj"),
        lambda data: data + b"\0" * 300,
    ],
    ids=["before", "wrong start", "no end", "shifted", "after"],
)
def test_a_damaged_file_that_can_be_read_can_be_marked(damage, password, capfd):
    marked = mark(damage(locked(password) if password else pdf(put(LINE))), password=password)
    assert under_highlights(marked.data, password) == {"Why.": ["chairman"]}
    assert (b"/Encrypt" in marked.data) == bool(password)
    assert capfd.readouterr().err == ""
