import io

import docx
import pytest

from core.documents import read_document
from core.documents.marks import write_marks
from tests.documents.marks.oracles import comments, on
from tests.libreoffice import converted, opened_in_libreoffice

OWN = 'head of "R&D" <elect> 👩🏽‍🔬'


@pytest.fixture(scope="module")
def marked():
    draft, file = docx.Document(), io.BytesIO()
    paragraph = draft.add_paragraph("The chair")
    paragraph.add_run("man").bold = True
    paragraph.add_run("12").font.superscript = True
    paragraph.add_run(" told the lady doctor that he lacked manpower.")
    draft.add_table(1, 1).cell(0, 0).text = "Ask a fireman."
    draft.save(file)
    document = read_document(file.getvalue())
    marks = [
        on(document, "chairman", "Anyone can.\nTry “chair”.", OWN),
        on(document, "lady doctor", "Needless.", "doctor"),
        on(document, "manpower", "Staff."),
        on(document, "fireman", "Firefighter."),
    ]
    return write_marks(file.getvalue(), document, marks).data


def test_libreoffice_finds_the_comments_and_changes(marked):
    opened = opened_in_libreoffice(marked)
    assert opened.comments == [
        ("Slantwise", "Anyone can.\nTry “chair”.", OWN),
        ("Slantwise", "Needless.", "doctor"),
        ("Slantwise", "Staff.", "manpower"),
        ("Slantwise", "Firefighter.", "fireman"),
    ]
    assert ("".join(opened.deleted), opened.inserted) == ("chairmanlady ", [OWN])
    assert opened.paragraphs[0] == f"The {OWN}12 told the doctor that he lacked manpower."


def test_our_comments_are_known_again_once_libreoffice_has_saved_them(marked):
    saved = converted(marked, "docx", "docx")
    document = read_document(saved)
    again = write_marks(saved, document, [on(document, "fireman", "Firefighter.")], prune=True)
    notes = [note for note, _ in comments(again.data)]
    assert notes == ["Anyone can.\nTry “chair”.", "Needless.", "Firefighter."]
