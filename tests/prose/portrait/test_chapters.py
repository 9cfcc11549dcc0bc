import io

import docx
import pytest

from core.documents import join_documents, read_document
from core.prose.portrait.chapters import MAX_CHAPTERS, divide
from core.prose.portrait.outline import body, words_left_out

TEXT = "The rain fell on the quay all day. " * 30


def parts_of(markdown):
    return divide(read_document(markdown, "book.md"))


def titles(*headings):
    parts, from_headings = parts_of("".join(f"# {heading}\n\n{TEXT}\n\n" for heading in headings))
    assert from_headings
    return [part.title for part in parts]


def test_any_headings_serve_unless_chapters_are_numbered():
    assert titles("Spring", "Summer", "Spring") == ["Spring", "Summer", "Spring"]
    numbered = ["Prologue", "Chapter 1", "A letter", "Chapter 2", "Book II", "Chapter 3"]
    assert titles(*numbered) == ["Prologue", "Chapter 1", "Chapter 2", "Chapter 3"]


def test_a_title_page_is_left_out_and_a_long_opening_is_not():
    text = f"# One\n\n{TEXT}\n\n# Two\n\n{TEXT}"
    parts, _ = parts_of(f"# Title\n\nBy Anon.\n\n{text}")
    assert [(part.title, part.words) for part in parts] == [("One", 240), ("Two", 240)]
    assert parts_of(f"{TEXT}\n\n{text}")[0][0].title == "Opening"


def test_a_book_with_only_a_title_gets_equal_parts():
    parts, from_headings = parts_of("# Title\n\n" + TEXT * 100)
    assert not from_headings
    assert [part.words for part in parts] == [1200] * 20


def test_very_many_headings_are_grouped():
    found = titles(*(f"Day {number}" for number in range(1, 201)))
    assert len(found) <= MAX_CHAPTERS
    assert found[0] == "Day 1 to Day 2"


def word_file(*paragraphs):
    document, stream = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(stream)
    return read_document(stream.getvalue(), "book.docx")


def counted(document):
    return {document.sentences[index].text for index in body(document)}


RAIN = {"The rain fell on the quay all day."}
CHAPTERS = "".join(f"Chapter {number}\n\n{TEXT}\n\n" for number in (1, 2, 3))


@pytest.mark.parametrize(
    "lines",
    [
        ["Chapter 1", "Chapter 2", "Chapter 3"],
        ["Prologue", "CHAPTER ONE", "Chapter Twenty-Two"],
        ["Chapter I. The storm", "Chapter II: Who knew?", "Chapter 3 The Rescue"],
    ],
)
def test_a_plain_line_starts_a_chapter(lines):
    document = word_file(*(text for line in lines for text in (line, TEXT)))
    assert [(part.title, part.words) for part in divide(document)[0]] == [(t, 240) for t in lines]


def test_a_chapters_number_may_have_its_own_line():
    document = word_file(*(text for number in "123" for text in ("CHAPTER", number, TEXT)))
    assert [part.title for part in divide(document)[0]] == ["CHAPTER 1", "CHAPTER 2", "CHAPTER 3"]


def test_a_sentence_about_a_chapter_starts_none():
    lines = ["Chapter 2 gives the method.", "Chapter and verse", "Chapter 11 Bankruptcy is slow."]
    document = word_file(*(text for line in lines for text in (line, TEXT)))
    assert not divide(document)[1]
    assert counted(document) == RAIN | set(lines)


@pytest.mark.parametrize("name", ["book.txt", "book.md"])
@pytest.mark.parametrize(
    ("start", "end"),
    [
        (
            "*** START OF THE PROJECT GUTENBERG EBOOK RAIN ***",
            "*** END OF THE PROJECT GUTENBERG EBOOK RAIN ***",
        ),
        (
            "***START OF THIS PROJECT GUTENBERG EBOOK RAIN***",
            "End of Project Gutenberg's Rain, by Anon",
        ),
        (
            "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*",
            "End of the Project Gutenberg Etext of Rain",
        ),
    ],
)
def test_project_gutenbergs_wrapping_is_left_out(name, start, end):
    wrapping = "He gave his terms. " * 200
    document = read_document("\n\n".join([wrapping, start, TEXT, end, wrapping]), name)
    assert counted(document) == counted(join_documents([document, document])) == RAIN
    assert words_left_out(document, body(document)) > 1600


def test_front_and_back_matter_is_left_out():
    front = "Rain\n\nby Ann Orr\n\nFor my mother.\n\nPreface\n\nShe wrote it at sea.\n\n"
    back = "Acknowledgements\n\nI thank my wife.\n\nAbout the Author\n\nShe lives in Leith."
    assert counted(read_document(front + CHAPTERS + back, "book.txt")) == RAIN
    assert counted(read_document(f"Copyright 2020 Mrs. Orr\n\n{TEXT}", "book.txt")) == RAIN


@pytest.mark.parametrize(
    "text",
    [
        f"She was born at sea.\n\n{CHAPTERS}",
        f"Prologue\n\nShe was born at sea.\n\n{CHAPTERS}",
        f"{CHAPTERS}Epilogue\n\nShe was born at sea.",
        f"{CHAPTERS}# Dedication\n\nShe was born at sea.\n\n{CHAPTERS}",
        f"# Contents\n\nShe was born at sea. {TEXT}",
    ],
    ids=["opening", "prologue", "epilogue", "inside", "unheaded"],
)
def test_the_story_itself_is_never_left_out(text):
    assert counted(read_document(text, "book.md")) == RAIN | {"She was born at sea."}
