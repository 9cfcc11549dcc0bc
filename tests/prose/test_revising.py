"""Accepted changes under any filter or setting, repeats decided together, and own wordings."""

import io
import zipfile

import docx
import pytest

from core.documents import join_documents, read_document
from core.prose import (
    DecisionHistory,
    Decisions,
    Editor,
    annotate,
    check,
    correct,
    make_move,
    read_decisions,
    repeat_counts,
    to_text,
    try_wording,
    write_decisions,
)
from core.prose.present.copies import Original, revised_copy
from core.prose.present.view import layout
from core.prose.present.wording import left_out
from tests.prose.test_decisions import DRAFT, TWIN, Terms, dismissing, review

RULES = (
    "Each player takes his turn in order. He then moves his piece, and he says the score aloud.\n\n"
    "Women are too emotional to lead."
)


def accepting(text, number, wording, **options):
    first = review(text, **options)
    decisions = Decisions().accept(first, *first.everything()[number], wording)
    return read_decisions(write_decisions(decisions))


def corrected(decisions, found, text):
    copy = correct(decisions.apply(found), text)
    assert copy.warnings == ()
    return copy.data.decode()


def move(history, found, number, verb, **more):
    judged = history.judged(found)
    index, f = [*judged.everything(), *judged.unlisted][number]
    make_move(
        history, found, {"verb": verb, "sentence": index, "rule": f.rule, "start": f.start, **more}
    )
    return history.judged(found)


class Other(Terms):
    name = "classic"


@pytest.mark.parametrize(
    "hide",
    [
        lambda decisions, document: decisions.apply(check(document, Terms("fireman"))),
        lambda decisions, document: decisions.apply(check(document, Other("bell"))),
        lambda decisions, document: decisions.apply(check(document, Terms())).filtered(
            targets=["female"]
        ),
    ],
    ids=["setting", "method", "filter"],
)
def test_an_accepted_change_is_written_whatever_hides_its_finding(hide):
    decisions = accepting(DRAFT, 3, "convenor")
    shown = hide(decisions, read_document(DRAFT))
    assert not shown.summary.accepted
    assert correct(shown, DRAFT).data.decode() == "convenor".join(DRAFT.rsplit("chairman", 1))

    word, stream = docx.Document(), io.BytesIO()
    for paragraph in DRAFT.split("\n\n"):
        word.add_paragraph(paragraph)
    word.save(stream)
    shown = hide(decisions, read_document(stream.getvalue()))
    marked = docx.Document(io.BytesIO(annotate(shown, stream.getvalue()).data))
    assert marked.element.xpath("//w:p[3]//w:ins//w:t/text()") == ["convenor"]
    assert len(marked.element.xpath("//w:ins")) == 1


@pytest.mark.parametrize(
    "words", ["ladies’", "‘café", "café", "one two three four five six, seven", "ﬁrst-rate"]
)
def test_a_hidden_change_keeps_its_exact_words(words):
    text = f"It rained that day. So — {words} (they said) came. It cleared."
    read = read_document(text).sentences[1].text
    decisions = accepting(text, 0, "X", pattern=read[5:].partition(" (")[0])
    assert corrected(decisions, review(text, pattern="nothing"), text) == text.replace(words, "X")


def test_a_change_that_was_made_is_not_made_again_in_a_copy_of_its_sentence():
    decisions = accepting(DRAFT, 0, "convenor")
    later = DRAFT.replace("chairman", "convenor", 1)
    assert corrected(decisions, review(later, pattern="fireman"), later) == later
    assert corrected(decisions, review(later), later) == later


def test_a_hidden_change_is_shown_in_place_and_can_be_taken_back():
    history = DecisionHistory("draft", accepting(DRAFT, 2, "firefighter"))
    found = review(DRAFT, pattern="nothing")
    [mark] = layout(history.judged(found), set_aside=True)["marks"]
    assert ("fireman", True, "firefighter") in mark["revised"]
    assert not layout(history.judged(found))["marks"]
    assert move(history, found, 0, "restore").replacements() == []


def test_a_longer_wording_takes_the_place_of_a_change_inside_it():
    history = DecisionHistory("draft")
    text = "It is a want of manpower now."
    found = review(text, pattern="manpower")
    wide = review(text, pattern="a want of manpower")
    found = found.holding([*found.everything(), *wide.everything()])
    judged = move(history, found, 1, "accept", replacement="staff")
    assert layout(judged)["marks"][0]["findings"][0]["draft"] == "a want of staff"
    judged = move(history, found, 0, "accept", replacement="too few staff")
    assert [f["covered"] for f in layout(judged)["marks"][0]["findings"]] == [False, True]
    assert corrected(history.decisions, found, text) == "It is too few staff now."
    move(history, found, 0, "restore")
    assert corrected(history.decisions, found, text) == "It is a want of staff now."


def test_any_typed_wording_can_be_saved():
    decisions = accepting(DRAFT, 0, " the\r\n<b>chair</b>\x00\ud800 ")
    assert decisions.apply(review(DRAFT)).replacements()[0][1].replacement == "the <b>chair</b>"


def test_the_uses_of_a_term_are_one_decision_each_in_its_own_case():
    text = "The Chairman rose. THE CHAIRMAN SPOKE. Ask the chairman. We need a chairman. A fireman."
    history, found = DecisionHistory("bylaws"), review(text)
    assert repeat_counts(found) == {"term.job chairman": {"open": 4}}
    judged = move(history, found, 0, "accept", replacement="Elected MP", together=True)
    assert corrected(history.decisions, found, text) == (
        "The Elected MP rose. THE ELECTED MP SPOKE. Ask the elected MP. We need a chairman. "
        "A fireman."
    )
    assert history.undo_stack[-1].label == "Accepted “Elected MP” and 2 more"
    assert repeat_counts(judged) == {"term.job chairman": {"accepted": 3, "open": 1}}
    assert move(history, found, 1, "restore", together=True).summary.accepted == 0
    history.undo()
    history.undo()
    assert history.decisions.count == 0


def test_deciding_together_leaves_earlier_decisions_alone():
    history, found = DecisionHistory("draft"), review(f"{DRAFT} {TWIN}")
    move(history, found, 0, "accept")
    judged = move(history, found, 3, "dismiss", together=True)
    verdicts = [f.decision for _, f in judged.everything()]
    assert verdicts == ["accepted", None, None, "dismissed", "dismissed"]


@pytest.mark.parametrize(
    ("wording", "expected"),
    [
        ("their", "takes their turn in order. They then move their piece, and they say the"),
        ("his or her", "takes his or her turn in order. He or she then moves his or her piece"),
        ("a", "takes a turn in order. He then moves his piece, and he says the"),
    ],
)
def test_a_chain_is_one_decision(wording, expected):
    history, found = DecisionHistory("rules"), check(RULES)
    move(history, found, 0, "accept", replacement=wording, together=True)
    assert expected in corrected(history.decisions, found, RULES)
    assert len(history.undo_stack) == 1


@pytest.mark.parametrize(
    ("number", "wording", "passes"),
    [
        (0, "a", True),
        (0, "his own", False),
        (0, "her", False),
        (1, "The player then moves", False),  # The sentence has two more pronouns.
        (-1, "Some people are too tired to lead", True),
        (-1, "Men are too emotional to lead", False),
    ],
)
def test_a_wording_is_checked_in_its_sentence(number, wording, passes):
    found = check(RULES)
    trial = try_wording(found, *found.everything()[number], wording, Editor())
    assert wording in trial.sentence
    assert (not trial.reasons) == passes


def test_a_trial_has_the_other_changes_and_raises_nothing_that_was_dismissed():
    text = "The chairman and the fireman lack manpower."
    history, found = DecisionHistory("draft"), review(text)
    move(history, found, 0, "accept", replacement="convenor")
    judged = move(history, found, 1, "dismiss")
    trial = try_wording(judged, *judged.everything()[2], "staff", Terms())
    assert trial == ("The convenor and the fireman lack staff.", ())


def test_a_gone_finding_shows_its_place_even_from_a_file():
    edited = review(DRAFT.replace(TWIN, "The chair spoke at length.", 1))
    [gone] = (compared := dismissing(DRAFT).compare(edited)).gone
    assert (gone.sentence, gone.now) == (None, "The chair spoke at length.")
    assert tuple(gone) == ("term.job", "chairman", None)
    assert "line 1. Now: “The chair spoke at length.”" in to_text([compared])
    cut = review(" ".join(DRAFT.rsplit(f" {TWIN} ", 1)))
    [gone] = layout(Decisions().remember(review(DRAFT)).compare(cut))["gone"]
    assert (gone["sentence"], gone["place"]) == (TWIN, "line 5")
    assert gone["now"] == "Cut, next to “The bell rang for supper.”"


def test_a_download_says_what_it_leaves_out():
    whole = dismissing(DRAFT, 0).apply(review(DRAFT))
    assert left_out(whole.filtered(targets=["female"]), whole) == (
        "Left out: 3 findings hidden by the filter, and 1 finding dismissed or ignored."
    )
    assert left_out(review(DRAFT), review(DRAFT)) is None


def test_a_book_comes_back_as_its_files():
    files = [("a.md", b"The *chairman* rose.\r\n"), ("a.md", b"Ask the chairman.")]
    originals = [Original(read_document(content, name), content) for name, content in files]
    found = check(join_documents(original.document for original in originals), Terms())
    judged = move(DecisionHistory("book"), found, 0, "accept", replacement="chair", together=True)
    archive = zipfile.ZipFile(io.BytesIO(revised_copy(judged, originals).data))
    assert {name: archive.read(name) for name in archive.namelist()} == {
        "a.md": b"The *chair* rose.\r\n",
        "2/a.md": b"Ask the chair.",
    }
