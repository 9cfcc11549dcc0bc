from dataclasses import replace
from itertools import pairwise

import pytest

from core.documents import join_documents, limits, natural_key, read_document
from core.errors import LimitError, UsageError
from core.prose import Decisions, check, correct, split_review
from core.prose.portrait.chapters import divide

FILES = {
    "one.md": "# Rent\n\nEach tenant must pay his rent on time.",
    "two.txt": "It rained.\n\nEach tenant must pay *his* rent on time.",
    "three.txt": "It rained.\n\nEach tenant must mend his own fence.",
}


@pytest.fixture
def book():
    return join_documents(read_document(text, name) for name, text in FILES.items())


@pytest.mark.parametrize(
    "names",
    [
        ["1.md", "02.md", "10.md", "a.md"],
        ["Chapter 2.docx", "chapter 2 notes.docx", "chapter 10.docx"],
        ["1.1.md", "1.2.md", "1.10.md", "2.md"],
        ["part2/ch9.md", "part2\\ch10.md", "part10/ch1.md"],
        ["eagle.md", "École.md", "end.md", "x².md"],
    ],
)
def test_natural_order(names):
    assert all(natural_key(a) < natural_key(b) for a, b in pairwise(names))


def test_each_sentence_keeps_its_place_in_its_own_file(book):
    assert book.words == sum(part.words for part in book.parts)
    places = [(s.file, s.line, s.paragraph, s.heading) for s in book.sentences[1:4]]
    assert places == [("one.md", 3, 2, "Rent"), ("two.txt", 1, 1, None), ("two.txt", 3, 2, None)]
    for sentence in book.sentences:
        [origin] = book.origins(sentence, 0, 2)
        assert FILES[sentence.file][origin.start : origin.end] == sentence.text[:2]
    assert join_documents([book, book.parts[0]]).parts == (*book.parts, book.parts[0])


def test_a_book_has_the_limits_of_a_file(book, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORDS", book.words - 1)
    with pytest.raises(LimitError):
        join_documents(book.parts)
    with pytest.raises(UsageError):
        join_documents([])


def test_each_file_gets_its_own_findings_and_decisions(book):
    review = check(book)
    first, second, third = review.everything()
    assert len({finding.chain for _, finding in review.everything()}) == 3
    decided = Decisions().dismiss(review, *first).accept(review, *second, "the").apply(review)
    hidden = third[0], replace(third[1], decision="accepted", replacement="their")
    parts = split_review(replace(decided, unlisted=(hidden,)))
    assert [(p.summary.dismissed, p.summary.flagged) for p in parts] == [(1, 0), (0, 1), (0, 1)]
    texts = [correct(part, FILES[part.document.name]).data.decode() for part in parts]
    wordings = zip(FILES.values(), ("his", "the", "their"), strict=True)
    assert texts == [text.replace("his", new) for text, new in wordings]
    assert split_review(parts[0]) == parts[:1]


def test_files_without_headings_are_the_chapters_of_the_portrait(book):
    assert [part.title for part in divide(book)[0]] == ["one", "two", "three"]
