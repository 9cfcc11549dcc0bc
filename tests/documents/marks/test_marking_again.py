"""A file that is already marked, after some of its findings have been dismissed."""

import io

import pytest
from pypdf import PdfReader
from pypdf.annotations import Text
from pypdf.generic import NameObject, TextStringObject

from core import prose
from core.documents import read_document
from core.documents.marks import Mark, Marked, write_marks
from tests.documents.marks.oracles import (
    assert_word_would_open,
    comments,
    highlights,
    on,
    rejected,
    revisions,
    roots,
)
from tests.documents.marks.test_docx_marks import THEIRS, file, p, part, r
from tests.documents.marks.test_pdf_marks import rewritten
from tests.documents.office_files import unzipped, zipped
from tests.documents.pdf_writer import pdf, put

LINE = "The chairman asked a fireman for more manpower."
CLEAN = {"docx": file(p(r(LINE))), "pdf": pdf(put(LINE))}
BOTH = pytest.mark.parametrize("clean", CLEAN.values(), ids=CLEAN)
WORD = "http://schemas.microsoft.com/office/word"


def mark(data, *words, prune=True, **replacements):
    document = read_document(data)
    marks = [on(document, word, f"{word}?", replacements.get(word)) for word in words]
    return write_marks(data, document, marks, prune=prune)


def notes(data):
    if data.startswith(b"PK"):
        assert_word_would_open(data)
        return [note for note, _ in comments(data)]
    return [highlight["/Contents"] for _, highlight in highlights(data)]


def edited(data, **changes):
    """The DOCX with (old, new) markup exchanged in each of the named parts."""
    members = unzipped(data)
    for name, (old, new) in changes.items():
        assert old.encode() in members[f"text/{name}.xml"]
        members[f"text/{name}.xml"] = members[f"text/{name}.xml"].replace(
            old.encode(), new.encode()
        )
    return zipped(members)


def assert_one_of_two_is_kept(data, note="chairman?"):
    again = mark(data)
    assert notes(again.data) == [note]
    assert "(1) were taken out" in again.warnings[0]
    assert "(1) match no finding now but were kept" in again.warnings[1]


@BOTH
def test_the_comments_of_dismissed_findings_are_taken_out_and_that_is_said(clean):
    marked = mark(clean, "chairman", "fireman").data
    assert mark(marked, "chairman", "fireman") == Marked(marked)
    assert mark(marked, "fireman", prune=False) == Marked(marked)
    again = mark(marked, "fireman")
    assert notes(again.data) == ["fireman?"]
    [warning] = again.warnings
    assert "(1) were taken out" in warning
    assert mark(clean) == Marked(clean)


@BOTH
def test_a_review_with_nothing_left_gives_a_clean_file(clean):
    marked = prose.annotate(prose.check(read_document(clean)), clean).data
    assert notes(marked)
    again = prose.annotate(prose.check(read_document(marked)).holding([]), marked).data
    assert notes(again) == []
    if clean.startswith(b"PK"):
        assert rejected(again) == rejected(clean)
    else:
        assert not PdfReader(io.BytesIO(again)).pages[0].annotations


def test_a_pdf_note_follows_the_writers_latest_wording():
    data = CLEAN["pdf"]
    for wording, said in (("chair", "change to “chair”"), ("", "delete these words")):
        data = mark(data, "chairman", chairman=wording).data
        assert notes(data) == [f"chairman?\nAccepted: {said}."]
    assert notes(mark(data, "chairman").data) == ["chairman?"]


def test_a_pdf_note_with_a_reply_stays():
    def reply(writer):
        answer = Text(rect=(0, 0, 9, 9), text="It is his title.")
        answer[NameObject("/IRT")] = writer.pages[0].annotations[0]
        writer.add_annotation(0, answer)

    assert_one_of_two_is_kept(rewritten(mark(CLEAN["pdf"], "chairman", "fireman").data, reply))


def test_an_edited_note_stays():
    def edit(writer):
        first = writer.pages[0].annotations[0].get_object()
        first[NameObject("/Contents")] = TextStringObject("chairman? No.")

    as_pdf, as_docx = (mark(CLEAN[kind], "chairman", "fireman").data for kind in ("pdf", "docx"))
    assert_one_of_two_is_kept(rewritten(as_pdf, edit), "chairman? No.")
    assert_one_of_two_is_kept(edited(as_docx, comments=("chairman?", "Why not?")), "Why not?")


def test_a_comment_with_anothers_at_its_side_stays():
    reference = '<w:commentReference w:id="0"/></w:r>'
    answer = f'<w:comment w:id="9" {THEIRS}>{p(r("It is his title."))}</w:comment></w:comments>'
    data = edited(
        mark(CLEAN["docx"], "chairman", "fireman").data,
        main=(reference, f"{reference}<w:r>{reference.replace('0', '9')}"),
        comments=("</w:comments>", answer),
    )
    assert_one_of_two_is_kept(data)


def test_words_own_lists_show_a_reply_and_lose_the_comments_that_go():
    lists = {
        "commentsExtended": (
            f'<x:commentsEx xmlns:x="{WORD}/2012/wordml"><x:commentEx x:paraId="A"/>'
            '<x:commentEx x:paraId="B"/><x:commentEx x:paraId="C" x:paraIdParent="A"/>'
            "</x:commentsEx>"
        ),
        "commentsIds": (
            f'<x:commentsIds xmlns:x="{WORD}/2016/wordml/cid"><x:commentId x:paraId="A" '
            'x:durableId="1"/><x:commentId x:paraId="B" x:durableId="2"/></x:commentsIds>'
        ),
        "commentsExtensible": (
            f'<x:commentsExtensible xmlns:x="{WORD}/2018/wordml/cex"><x:commentExtensible '
            'x:durableId="1"/><x:commentExtensible x:durableId="2"/></x:commentsExtensible>'
        ),
    }
    clean = file(p(r(LINE)), **{kind: (f"{kind}.xml", xml) for kind, xml in lists.items()})
    members = unzipped(mark(clean, "chairman", "fireman").data)
    for name in "AB":
        named = f'<w:p xmlns:y="{WORD}/2010/wordml" y:paraId="{name}">'.encode()
        members["text/comments.xml"] = members["text/comments.xml"].replace(b"<w:p>", named, 1)
    assert_one_of_two_is_kept(data := zipped(members))
    left = roots(mark(data).data, "commentsEx", "commentsIds", "commentsExtensible")
    assert [[entry.values()[0] for entry in root] for root in left] == [["A", "C"], ["A"], ["1"]]


def footnoted(text):
    note = part("footnotes", f'<w:footnote w:id="2">{p(r(text))}</w:footnote>')
    body = p(r("A fireman."), '<w:r><w:footnoteReference w:id="2"/></w:r>')
    return file(body, footnotes=("notes.xml", note))


@pytest.mark.parametrize("clean", [CLEAN["docx"], footnoted("The chairman.")])
def test_a_change_that_is_still_tracked_keeps_its_comment(clean):
    data = mark(clean, "chairman", "fireman", chairman="chair").data
    assert_one_of_two_is_kept(data, next(note for note in notes(data) if "chairman" in note))
    assert revisions(mark(data).data) == ["-chairman", "+chair"]


def test_of_two_like_comments_on_a_footnote_one_can_go():
    clean = footnoted("The chairman left. A chairman came.")
    marks = [Mark(1, 4, 12, "Why."), Mark(2, 2, 10, "Why.")]
    data = write_marks(clean, read_document(clean), marks).data
    assert len(notes(data)) == 2
    assert len(notes(write_marks(data, read_document(data), marks[:1], prune=True).data)) == 1
