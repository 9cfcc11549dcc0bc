from core.documents import read_document
from core.prose.portrait.chapters import MAX_CHAPTERS, divide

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


def test_a_title_page_joins_the_first_chapter_and_a_long_opening_does_not():
    body = f"# One\n\n{TEXT}\n\n# Two\n\n{TEXT}"
    parts, _ = parts_of(f"# Title\n\nBy Anon.\n\n{body}")
    assert [(part.title, part.words) for part in parts] == [("One", 242), ("Two", 240)]
    assert parts_of(f"{TEXT}\n\n{body}")[0][0].title == "Opening"


def test_a_book_with_only_a_title_gets_equal_parts():
    parts, from_headings = parts_of("# Title\n\n" + TEXT * 100)
    assert not from_headings
    assert [part.words for part in parts] == [1200] * 20


def test_very_many_headings_are_grouped():
    found = titles(*(f"Day {number}" for number in range(1, 201)))
    assert len(found) <= MAX_CHAPTERS
    assert found[0] == "Day 1 to Day 2"
