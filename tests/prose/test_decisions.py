import csv
import io
import json
import re
import textwrap

import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.documents import read_document
from core.errors import SlantwiseError, UsageError
from core.prose import (
    Decisions,
    Finding,
    Settings,
    check,
    read_decisions,
    to_csv,
    to_html,
    to_json,
    to_text,
    write_decisions,
)

TWIN = "The chairman spoke for an hour."
DRAFT = (
    f"The boat came in at dawn. {TWIN} Nobody on the quay was listening.\n\n"
    "“It’s a well-known want of manpower,” said the fireman.\n\n"
    f"The bell rang for supper. {TWIN} The soup had gone quite cold."
)


class Terms:
    """A method that needs no model."""

    name = "editor"

    def __init__(self, pattern="chairman|fireman|manpower"):
        self.settings = {"pattern": pattern}

    def judge(self, document, progress):
        def finding(match):
            rule = "term.job" if match[0].lower().endswith("man") else "term.compound"
            return Finding(rule, "term", "male", *match.span(), "Why.", ("chair",))

        pattern = re.compile(self.settings["pattern"], re.I)
        return {
            index: [finding(match) for match in pattern.finditer(sentence.text)]
            for index, sentence in enumerate(document.sentences)
        }


def review(text, name="draft.txt", **options):
    return check(read_document(text, name), Terms(**options))


def dismissing(text, *numbers):
    """Decisions as a later visit would have them: by way of the file."""
    first = review(text)
    decisions = Decisions().remember(first)
    for number in numbers:
        decisions = decisions.dismiss(first, *first.everything()[number])
    return read_decisions(write_decisions(decisions))


def verdicts(decisions, text, name="draft.txt"):
    return [f.decision for _, f in decisions.apply(review(text, name)).everything()]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("same.txt", DRAFT),
        ("added.txt", f"A new opening.\n\n{DRAFT} A new close."),
        ("neighbours.txt", DRAFT.replace("at dawn", "late").replace("was listening", "heard")),
        ("straight.txt", DRAFT.translate(str.maketrans("“”’", '""\''))),
        ("wrapped.txt", "\r\n\r\n".join(textwrap.fill(p, 30) for p in DRAFT.split("\n\n"))),
        ("marked.md", "# Title\n\n" + DRAFT.replace("spoke", "**spoke**")),
        (
            "page.html",
            ("<html><p>" + DRAFT.replace("\n\n", "<p>")).encode("ascii", "xmlcharrefreplace"),
        ),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_decisions_survive_what_leaves_the_sentence_alone(name, text):
    decisions = dismissing(DRAFT, 0, 2)
    assert verdicts(decisions, text, name) == ["dismissed", None, "dismissed", None]
    assert decisions.compare(review(text, name)).changes == "Since the last draft: 0 new, 0 gone."
    assert decisions.fits(read_document(text, name))


def test_copies_of_a_sentence_are_decided_apart():
    decisions, (first, middle, last) = dismissing(DRAFT, 0), DRAFT.split("\n\n")
    assert verdicts(decisions, f"{last}\n\n{first}") == [None, "dismissed"]
    assert verdicts(decisions, last) == [None]
    assert verdicts(decisions, f"Dusk fell. {TWIN} We left.\n\n{first}\n\n{last}") == [
        None,
        "dismissed",
        None,
    ]
    assert verdicts(decisions, f"Dusk fell. {TWIN} We left.") == [None]
    only_first = decisions.remember(review(f"{first}\n\n{middle}"))
    assert verdicts(only_first, last) == [None]


def test_a_word_twice_in_one_sentence_is_decided_apart():
    text = "One chairman wrote to the other chairman."
    assert verdicts(dismissing(text, 1), text) == [None, "dismissed"]


@settings(max_examples=40)
@given(st.sets(st.integers(0, 4)), st.lists(st.integers(0, 7), unique=True, min_size=1))
def test_scenes_can_be_moved_cut_and_added(dismissed, order):
    def book(scenes):
        return "\n\n".join(f"Scene {n} began at dusk. {TWIN} Scene {n} was over." for n in scenes)

    found = verdicts(dismissing(book(range(5)), *dismissed), book(order))
    for scene, verdict in zip(order, found, strict=True):
        if scene < 5:
            assert verdict == ("dismissed" if scene in dismissed else None)


def test_an_edited_sentence_is_new_and_its_old_finding_is_gone_once():
    decisions = dismissing(DRAFT, 2)
    second = review(DRAFT.replace("want of manpower", "want of hands"))
    compared = decisions.apply(decisions.compare(second))
    assert [(f.new, f.decision) for _, f in compared.everything()] == [
        (False, None),
        (True, None),
        (False, None),
    ]
    assert [(g.words, g.decision) for g in compared.gone] == [
        ("manpower", None),
        ("fireman", "dismissed"),
    ]
    later = read_decisions(write_decisions(decisions.remember(second)))
    assert later.compare(second).changes == "Since the last draft: 0 new, 0 gone."
    assert verdicts(later, DRAFT) == [None, None, "dismissed", None]


def test_a_finding_that_a_setting_silenced_is_not_gone():
    assert dismissing(DRAFT).compare(review(DRAFT, pattern="chairman")).gone == ()


def test_a_first_look_has_no_changes_and_another_book_does_not_fit():
    assert Decisions().compare(review(DRAFT)).changes is None
    assert not dismissing(DRAFT).fits(read_document(f"The moor was dark and wide. {TWIN}"))


def test_a_decision_on_one_finding_outranks_what_is_ignored():
    first = review(DRAFT)
    decisions = Decisions().accept(first, *first.everything()[0]).ignore(terms=["Chair-man"])
    assert verdicts(decisions, DRAFT) == ["accepted", None, None, "ignored"]
    decisions = decisions.heed(terms=["chairman"]).ignore(rules=["term.compound"])
    assert verdicts(decisions, DRAFT) == ["accepted", "ignored", None, None]
    decided = decisions.apply(first)
    restored = decisions.restore(decided, *decided.everything()[0]).heed(rules=["term.compound"])
    assert restored.apply(decided) == first
    with pytest.raises(UsageError, match="no such finding"):
        decisions.dismiss(first, 0, first.everything()[0][1])


def test_merging_loses_neither_side():
    first = review(DRAFT)
    mine = Decisions().accept(first, *first.everything()[0])
    merged = mine.merged(dismissing(DRAFT, 0, 3).ignore(terms=["fireman"]))
    assert verdicts(merged, DRAFT) == ["accepted", None, "ignored", "dismissed"]


def test_totals_and_exports_follow():
    first = review(DRAFT)
    decisions = dismissing(DRAFT, 0).accept(first, *first.everything()[3], "<chair>")
    decided = decisions.ignore(terms=["manpower", "fireman"]).apply(first)
    summary = json.loads(to_json([decided]))["documents"][0]["summary"]
    counts = [summary[key] for key in ("flagged", "findings", "accepted", "dismissed", "ignored")]
    assert counts == [1, 1, 1, 1, 2]
    [row] = csv.DictReader(io.StringIO(to_csv([decided])))
    assert (row["line"], row["decision"], row["replacement"]) == ("5", "accepted", "<chair>")
    [article] = lxml.html.fromstring(to_html([decided])).xpath("//article")
    assert "Accepted: chairman <chair>" in article.text_content()
    assert "Decided: 1 accepted, 1 dismissed, 2 ignored." in to_text([decided])
    assert decided.filtered(targets=["female"]).summary.dismissed == 0
    nothing = Decisions().ignore(rules=["term.job", "term.compound"]).apply(first)
    assert nothing.headline == "Every finding in 7 sentences is dismissed or ignored."


def test_the_file_quotes_only_the_flagged_words():
    text = write_decisions(dismissing(DRAFT, 0))
    assert set(re.findall(r"\w{4,}", DRAFT)) & set(re.findall(r"\w+", text)) == {
        "chairman",
        "fireman",
        "manpower",
    }
    assert write_decisions(read_decisions(text)) == text


@pytest.fixture(scope="module")
def version_1(root):
    """Never regenerate this file: writers have files like it."""
    return (root / "tests/fixtures/decisions/version_1.json").read_text("utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_version_1_is_read_for_ever(version_1, encoding):
    decisions = read_decisions(version_1.replace("\n", "\r\n").encode(encoding))
    assert decisions.settings == Settings(sensitivity="high", disabled=("marked-role",))
    decided = decisions.apply(decisions.compare(review(DRAFT)))
    assert [(f.decision, f.replacement) for _, f in decided.everything()] == [
        ("dismissed", None),
        ("ignored", None),
        (None, None),
        ("accepted", "the café’s chair"),
    ]
    assert decided.changes == "Since the last draft: 0 new, 0 gone."
    assert decisions.fits(decided.document)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"version": 1', '"version": 3, "more": []', "version 3, from a newer"),
        ('"version": 1', '"version": true', "'version' in the file"),
        ('"version": 1,', "", "'version' is missing"),
        ("slantwise-decisions", "other", "not a decisions file"),
        ("ignored_terms", "ignore_terms", "'ignore_terms' in the file is unknown"),
        ('"dismissed"', '"maybe"', "'decision' in editor finding 1"),
        ("the café", r"\\ud800", "'replacement' in editor finding 4"),
        ('"high"', '"loud"', "low, medium or high"),
        ("0.02", "NaN", "from 0 to 1"),
        ("marked-role", "nonsense", "no rule or category"),
        (r"\]\s*\}\s*\}", "", "breaks off"),
        ("(?s).*", "", "empty"),
        ("(?s).+", "[" * 100_000, "not a decisions file"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_or_newer_file_is_refused_clearly(version_1, old, new, said):
    with pytest.raises(SlantwiseError, match=said):
        read_decisions(re.sub(old, new, version_1, count=1))


def test_no_wrong_value_gets_past_the_reader(version_1):
    whole, first = json.loads(version_1), review(DRAFT)
    for holder in (whole, whole["settings"], whole["findings"], whole["findings"]["editor"][3]):
        for key, right in list(holder.items()):
            for holder[key] in (None, 1.5, "\x00", [[]], {"a": 1}):
                with pytest.raises(SlantwiseError):
                    read_decisions(json.dumps(whole))
            holder[key] = right
    assert read_decisions(json.dumps(whole)).apply(first).summary.accepted == 1


class Claims:
    """A method that finds one stereotype, as one release or another would word it."""

    name, settings = "editor", None

    def __init__(self, category, start, end):
        self.finding = Finding(f"{category}.rule", category, "male", start, end, "Why.")

    def judge(self, document, progress):
        return {1: [self.finding]}


@pytest.mark.parametrize(
    ("later", "replacement", "is_kept"),
    [
        (("demeaning", 4, 30), None, True),
        (("generalization", 4, 30), "Orr", False),
        (("generalization", 19, 30), None, False),
        (("gendered-term", 4, 12), None, False),
    ],
)
def test_a_decision_outlasts_a_model_that_words_its_finding_anew(later, replacement, is_kept):
    first = check(DRAFT, Claims("generalization", 0, 18))
    saved = write_decisions(Decisions().accept(first, *first.everything()[0], replacement))
    [(_, finding)] = read_decisions(saved).apply(check(DRAFT, Claims(*later))).everything()
    assert finding.decision == ("accepted" if is_kept else None)
