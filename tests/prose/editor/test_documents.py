"""What is decided for a document, and not for a sentence alone."""

import csv
from dataclasses import replace
from pathlib import Path

import pytest

from core.documents import read_document
from core.prose import Editor, check, to_text
from core.prose.editor.sensitivity import THRESHOLDS
from core.prose.sample import sample_document, stored_review

with (Path(__file__).parents[2] / "fixtures/cases/sentences.csv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file))

RULE_BOOK = (
    "The banker deals five tiles to each seat. If a player cannot move, he draws a tile, shows it"
    " to his neighbour and passes. Play goes to the left. He may not draw again until his next"
    " turn. He wins when the last tile is his."
)


def found(text, **settings):
    return [finding for _, finding in check(text, Editor(**settings)).everything()]


@pytest.mark.parametrize(
    ("text", "is_marked"),
    [
        ("Officers say the female bus driver was unhurt.", True),
        ("The first female judge was appointed in 1920.", False),
        ("The female nurse was paid less than her male colleague.", False),
    ],
)
def test_a_role_is_marked_only_where_gender_is_beside_the_point(text, is_marked):
    assert any(f.category == "marked-role" for f in found(text)) == is_marked


def accept_all(text):
    review, mended = check(text), []
    for sentence, findings in zip(review.document.sentences, review.findings, strict=True):
        words = sentence.text
        for f in reversed([f for f in findings if f.suggestions]):
            words = words[: f.start] + f.suggestions[0] + words[f.end :]
        mended.append(words)
    return " ".join(mended)


def as_case(case):
    """The encoder still misjudges two. If a better one gets them right, the test says so."""
    is_known = case["text"].startswith(("Get back to your ironing", "“Boys can't be nurses?"))
    marks = pytest.mark.xfail(is_known, reason="a known error of the encoder", strict=True)
    return pytest.param(case, id=case["text"][:40], marks=marks)


@pytest.mark.parametrize("case", [as_case(case) for case in CASES])
def test_reported_faults(case):
    review = check(f"{case['context']} {case['text']}".strip())
    pairs = zip(review.document.sentences, review.findings, strict=True)
    is_flagged = any(
        findings
        for sentence, findings in pairs
        if sentence.text in case["text"] or case["text"] in sentence.text
    )
    assert is_flagged == (case["label"] == "1")


def test_accepting_a_chain_leaves_no_he_and_no_broken_verb():
    assert accept_all(RULE_BOOK) == (
        "The banker deals five tiles to each seat. If a player cannot move, they draw a tile, show"
        " it to their neighbour and pass. Play goes to the left. They may not draw again until"
        " their next turn. They win when the last tile is theirs."
    )


def test_the_pronouns_of_one_referent_share_a_chain():
    text = f"{RULE_BOOK}\n\nThe umpire keeps his own tally. He reads it out after each round."
    chains = [(f.chain, f.message.split("“")[2].split("”")[0]) for f in found(text)]
    assert chains == [(1, "player")] * 5 + [(2, "umpire")] * 2


def test_a_pronoun_with_two_possible_nouns_is_not_pinned_on_either():
    [finding] = found("The landlord must tell the tenant when his lease ends.")
    assert "someone unspecified" in finding.message


def test_a_cited_author_keeps_his_pronoun_and_cancels_none():
    text = (
        "Halloran (1984) watched forty shops. He found a pattern. Each buyer trusts his own eyes."
    )
    assert accept_all(text) == text.replace("his own", "their own")


def test_a_stereotype_does_not_rub_off_on_its_neighbour():
    review = check("Women should never go to work. Every pilot must renew his licence.")
    assert [finding.category for finding in review.findings[1]] == ["generic-pronoun"]


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("It takes a lot of manpower.", "It takes a lot of staff."),
        ("How much manpower does it take?", "How much labour does it take?"),
        ("Man is a social animal and he needs others.", None),
        ("We must end the exploitation of man by man.", None),
        ("Mankind must mend his ways.", None),
        ("The Vice Chairman shall keep his seat.", "The Vice Chair shall keep their seat."),
        (
            "A female bus driver waved us on.",
            "A bus driver waved us on.",
        ),
    ],
)
def test_no_replacement_breaks_the_sentence(text, mended):
    assert found(text)
    assert all(finding.remedy for finding in found(text))
    assert accept_all(text) == (mended or text)


@pytest.mark.parametrize(
    "text",
    [
        "# Method\n\nWe asked twice.\n\n# References\n\nAda Orr (2001). Women are bad drivers.",
        "Orr, A., & Bell, C. (2001). Why men never listen: manpower and mankind. Leeds: Tern.",
        "Noel Orr's The Real Rights of Man is a good summary.",
        "She lent me the book The Future of Mankind last week.",
        "Write to chairman@example.org or see https://example.org/manpower for the form.",
        "Call `hire(salesman)` and then set max_manpower to three.",
        "The word “mankind” was struck out.",
    ],
)
def test_references_titles_addresses_and_code_are_left_alone(text):
    assert not check(read_document(text, "draft.md")).summary.flagged


@pytest.mark.parametrize(
    ("text", "mirror"),
    [
        ("Women are too timid to lead.", "Men are too timid to lead."),
        ("Women should not write, so Harriet must conceal her writing.", None),
        ("Women are made for pregnancy and are too weak for anything else.", None),
        ("Women are all bimbos.", None),
        ("“Women are all vain,” Tom told his wife.", "“Men are all vain,” Tom told his wife."),
    ],
)
def test_no_mirror_is_half_swapped_or_absurd(text, mirror):
    assert {finding.mirror for finding in found(text)} == {mirror}


@pytest.mark.parametrize("sensitivity", THRESHOLDS)
def test_the_samples_stored_findings_are_what_the_models_say(sensitivity):
    editor, document = Editor(sensitivity, disabled=["occupation"]), sample_document()
    stored, fresh = (
        {(index, replace(f, confidence=None)): f.confidence for index, f in review.everything()}
        for review in (stored_review(document, editor), check(document, editor))
    )
    # Processors round 8-bit sums differently, so a finding at the threshold may come or go.
    for finding in stored | fresh:
        was, now = (found.get(finding, THRESHOLDS[sensitivity]) for found in (stored, fresh))
        assert was == pytest.approx(now, abs=0.06), "run python -m scripts.make_sample"
    assert len(stored.keys() & fresh.keys()) >= 4
    assert stored_review(check("It rained.").document, editor) is None


def test_the_surest_can_come_first():
    review = check(sample_document())
    lines = to_text([review], surest_first=True)
    shown = [int(part.split()[-1]) for part in lines.split("% sure")[:-1]]
    assert len(shown) == review.summary.findings
    assert shown == sorted(shown, reverse=True) != shown[::-1]
    assert min(shown) >= 100 * THRESHOLDS["medium"]


def test_a_term_for_no_person_is_no_stereotype_whatever_stands_before_it():
    text = "Women are too emotional to lead. Boys are smarter than girls. We lack the manpower."
    assert [finding.rule for finding in check(text).findings[2]] == ["gendered-term.compound"]
