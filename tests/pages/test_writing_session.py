"""Which decisions go with which manuscript, in one visit and in the next."""

import pytest
from streamlit.testing.v1 import AppTest

from core.prose import Editor, Kept, Manuscripts, Settings, make_move, read_decisions
from tests.pages.components import component_data

TERM = "The Trust shall elect a chairman each spring."
BOOK = f"The ferry was late again. Women should never go to work. We waited in the rain. {TERM}"
OTHER = f"The moor lay dark and wide. A curlew called from the bog. Nobody came that way. {TERM}"


@pytest.fixture
def app(root):
    app = AppTest.from_file(root / "app.py", default_timeout=120).run()
    return app.switch_page("pages/writing.py").run()


def view(app):
    return component_data(app.run(), "slantwise_reader")[0]


def verdicts(app):
    return [f["decision"] for mark in view(app)["marks"] for f in mark["findings"]]


def submit(app, name, text):
    app.session_state["writing-session"].submit(name, text)
    return verdicts(app)


def move(app, verb, number):
    session = app.session_state["writing-session"]
    review = session.review(session.document, Editor())
    index, f = review.everything()[number]
    make_move(
        session.manuscripts.current,
        review,
        {"verb": verb, "sentence": index, "rule": f.rule, "start": f.start},
    )


@pytest.fixture
def decided(app):
    submit(app, "book.txt", BOOK)
    move(app, "dismiss", 0)
    move(app, "term", 1)
    return app


def test_the_sample_and_another_book_neither_get_nor_lose_decisions(decided):
    decided.session_state["writing-session"].submit_sample()
    assert set(verdicts(decided)) == {None}
    assert decided.session_state["writing-session"].manuscripts.has_unsaved
    assert submit(decided, "other.txt", OTHER) == [None]
    assert view(decided)["changes"] is None
    second = f"Boys are smarter than girls. {BOOK}"
    assert submit(decided, "book 2.md", second) == [None, "dismissed", "ignored"]
    assert view(decided)["changes"] == "Since the last draft: 1 new, 0 gone."


def test_decisions_can_be_brought_to_another_book_cleared_and_undone(decided):
    submit(decided, "other.txt", OTHER)
    decided.get_by_key("decisions-add-0").click()
    assert verdicts(decided) == ["ignored"]
    decided.get_by_key("decisions-clear").click()
    assert verdicts(decided) == [None]
    decided.session_state["writing-session"].manuscripts.current.undo()
    assert verdicts(decided) == ["ignored"]
    decided.get_by_key("decisions-terms-chairman").click()
    assert verdicts(decided) == [None]
    assert submit(decided, "book.txt", BOOK) == ["dismissed", "ignored"]


def test_loading_an_older_file_keeps_unsaved_decisions(decided):
    session = decided.session_state["writing-session"]
    saved = read_decisions(session.manuscripts.current.file(Settings()))
    move(decided, "restore", 0)
    move(decided, "accept", 1)
    session.manuscripts.offer(("saved.json", saved))
    assert verdicts(decided) == ["dismissed", "accepted"]


def test_a_file_for_another_manuscript_waits_to_be_asked_for(decided):
    session = decided.session_state["writing-session"]
    saved = read_decisions(session.manuscripts.current.file(Settings()))
    submit(decided, "other.txt", OTHER)
    session.manuscripts.offer(("saved.json", saved))
    assert verdicts(decided) == [None]
    next(b for b in decided.button if b.label == "Use it on this text").click()
    assert verdicts(decided) == ["ignored"]
    assert not decided.info


def test_a_files_settings_apply_only_once_it_is_used(decided):
    session = decided.session_state["writing-session"]
    saved = read_decisions(session.manuscripts.current.file(Settings(sensitivity="high")))
    submit(decided, "other.txt", OTHER)
    session.manuscripts.offer(("saved.json", saved))
    next(b for b in decided.run().button if b.label == "Put it away").click()
    submit(decided, "book.txt", BOOK)
    assert decided.get_by_key("sensitivity").value == "medium"
    session.manuscripts.offer(("saved.json", saved))
    assert decided.run().get_by_key("sensitivity").value == "high"


def test_the_records_of_two_tabs_are_both_resumed_and_another_books_waits(decided):
    session = decided.session_state["writing-session"]
    first = session.manuscripts.current.decisions
    decided.run().get_by_key("decisions-clear").click().run()
    move(decided, "accept", 1)
    second = session.manuscripts.current.decisions
    session.manuscripts = Manuscripts()
    session.manuscripts.recall([Kept("b", "book.txt", second), Kept("a", "book.txt", first)])
    assert submit(decided, "other.txt", OTHER) == [None]
    assert submit(decided, "book 2.txt", BOOK) == ["dismissed", "accepted"]
    assert (session.manuscripts.kept, session.manuscripts.current.resumed) == ([], ["b", "a"])
