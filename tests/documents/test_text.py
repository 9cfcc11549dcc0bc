import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.decoding import decoded
from core.documents import read_document
from core.errors import DocumentError

PARAGRAPHS = [
    "The café stood at the bottom of the lane, between the canal and the railway, and Mrs. "
    "Orr had kept it for thirty years. It wasn’t much to look at from the outside.",
    "“You are late,” she said.",
    "He was a well-meaning man who had never once been on time for anything, and he did not "
    "propose to begin on a Monday in November.",
]
TEXT = "\n\n".join(PARAGRAPHS)


def blocks(content, **options):
    return [block.text for block in read_document(content, **options).blocks]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_every_encoding_and_line_ending_reads_alike(encoding, newline):
    document = read_document(TEXT.replace("\n", newline).encode(encoding))
    assert [block.text for block in document.blocks] == PARAGRAPHS
    assert [sentence.line for sentence in document.sentences] == [1, 1, 3, 5]
    assert document.warnings == ()


@pytest.mark.parametrize("text", ["It’s", "Café", "12 €", "“”—…§ ©", "a\x1b[31mb"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_no_text_is_too_short_or_odd_to_decode(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data",
    [TEXT.encode("utf-16-le"), "“Yes,” she said.\n\n".encode() + "It’s a café.".encode("cp1252")],
    ids=["UTF-16 with no mark", "two encodings"],
)
def test_what_cannot_be_decoded_is_refused(data):
    with pytest.raises(DocumentError, match="plain text in UTF-8"):
        read_document(data)


@pytest.mark.parametrize("width", [40, 55, 72])
@pytest.mark.parametrize(
    ("first", "rest", "between", "newline"),
    [
        ("", "", "\n\n", "\n"),
        ("    ", "", "\n", "\n"),
        ("\t", "\t", "\n\n", "\n"),
        ("  ", "", "\n", "\n\n"),
    ],
    ids=["blank-lines", "first-line-indent", "all-indented", "double-spaced"],
)
def test_wrapped_paragraphs_are_rejoined(width, first, rest, between, newline):
    wrapped = (
        textwrap.fill(p, width, initial_indent=first, subsequent_indent=rest) for p in PARAGRAPHS
    )
    assert blocks(between.join(wrapped).replace("\n", newline)) == PARAGRAPHS


def test_a_word_broken_at_the_line_end_is_rejoined_and_a_compound_is_kept():
    text = "It was an extra-\nordinarily long day for a weak-\nminded clerk."
    assert blocks(text) == ["It was an extraordinarily long day for a weak-minded clerk."]


def test_headings_lists_and_unwrapped_paragraphs_stay_apart():
    lines = ["Chapter 2", *PARAGRAPHS, "Things to buy", "- eggs", "- more eggs"]
    document = read_document("\n".join(lines))
    assert [block.text for block in document.blocks] == [*lines[:-2], "eggs", "more eggs"]
    assert {sentence.heading for sentence in document.sentences} == {"Chapter 2"}


def test_only_a_markdown_name_makes_indented_text_code():
    text = b"It began.\n\n    The indented part is prose.\n"
    assert len(blocks(text, name="a.txt")) == 2
    assert blocks(text, name="a.MD") == ["It began."]


def test_lines_are_taken_whole():
    document = read_document("One. Two\n\n  three\n**four**", "a.md", lines=True)
    assert [(s.text, s.line) for s in document.sentences] == [
        ("One. Two", 1),
        ("three", 3),
        ("**four**", 4),
    ]


@given(st.text("abé Z.“”\n\r\t\xa0\xad\u200bﬁ\u0301😀", max_size=80), st.booleans())
def test_offsets_lead_back_to_the_source(tail, lines):
    source = "Go " + tail
    document = read_document(source, lines=lines)

    def letters(text):
        return [c for c in unicodedata.normalize("NFKD", text) if c not in " \n\r\t\xad\u200b"]

    for sentence in document.sentences:
        assert document.blocks[sentence.block].text[sentence.start : sentence.end] == sentence.text
        assert sentence.text == " ".join(sentence.text.split())
        original = "".join(source[o.start : o.end] for o in document.origins(sentence))
        assert letters(original) == letters(sentence.text)
    assert letters("".join(s.text for s in document.sentences)) == letters(source)


@given(st.binary(max_size=200))
def test_any_bytes_give_sentences_or_a_clear_error(data):
    try:
        outcome = read_document(data).sentences[0].text
    except DocumentError as error:
        outcome = str(error)
    assert outcome.strip()


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("_You_ are **not** *very\nlate*, are _you_?", ["You are **not** *very late*, are you?"]),
        ("Sign ____ in my_file_name, 2*3*4 or __init__.", None),
        ("Tom wrote:\n> It is\n> late.\n>\n> > Is it?", ["Tom wrote:", "It is late.", "Is it?"]),
        (">50% of them left.", None),
        (
            "Tides\n=====\nIt rained.\n\n* * *\n\nIt stopped.",
            ["Tides", "It rained.", "It stopped."],
        ),
        ("# Tides\n* It rained\n* It stopped", ["Tides", "It rained", "It stopped"]),
        ("Tides\u2029It rained.", ["Tides", "It rained."]),
        ("It was un\u2010\ncomfortably\r\r\nwarm.", ["It was uncomfortably warm."]),
        (
            "A child must learn the weather\nBefore she learns the sea.",
            ["A child must learn the weather Before she learns the sea."],
        ),
        (
            "Tides  1\n\nIt began. The ferry was\n\n- 1 -\n\fTides  2\n\nlate again.\n\n- 2 -\n\f",
            ["It began. The ferry was late again."],
        ),
    ],
)
def test_marks_that_people_type_are_not_read_as_text(typed, expected):
    document = read_document(typed)
    assert [block.text for block in document.blocks] == (expected or [typed])
    for block in document.blocks:
        for start, end, origin in block.pieces:
            assert block.text[start:end] == typed[origin.start : origin.end]


def test_a_wrapped_line_that_starts_like_a_heading_is_prose():
    text = "She had spent a long time in that very\npart of Devon to which he belonged."
    assert blocks(text) == [text.replace("\n", " ")]
