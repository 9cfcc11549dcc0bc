import json

import pytest

from core.documents import read_document
from core.errors import StyleError
from core.prose import (
    Decisions,
    Editor,
    HouseStyle,
    Settings,
    StyleTerm,
    check,
    read_decisions,
    read_house_style,
    stored_review,
    to_csv,
    to_html,
    to_json,
    write_decisions,
)
from core.prose.sample import sample_document

FILE = """\
version = 1
name = "Harbour Press"

[terms]
freshman = ["new student", "entrant"]
chairman = { use = "convenor", reason = "The charter’s word." }
"hey guys" = []
guys = "everyone"
Miss = "Ms"
"c++ (old)" = "C++"
"ship's boy" = "NGO cadet"
black = "Black"
sex = { use = "sex at birth", target = "nonbinary" }
don = "tutor"
"""
STYLE = read_house_style(FILE.encode())


def found(text, **settings):
    """The style's findings alone, which need no model."""
    document = read_document(text)
    judged = Editor(style=STYLE, **settings).styled(document, {})
    return [
        (document.sentences[at].text[f.start : f.end], *f.suggestions)
        for at, findings in judged.items()
        for f in findings
    ]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Ask the freshman’s tutor.", [("freshman", "new student", "entrant")]),
        ("Freshman week.", [("Freshman", "New student", "Entrant")]),
        ("ASK THE VICE-CHAIRMAN.", [("CHAIRMAN", "CONVENOR")]),
        ("A freshman came.", [("A freshman", "A new student", "An entrant")]),
        ("ASK A FRESHMAN.", [("A FRESHMAN", "A NEW STUDENT", "AN ENTRANT")]),
        ("The freshmen and the chairmanship, I don't doubt.", []),
        ("Hey guys, ask the\nguys.", [("Hey guys",), ("guys", "everyone")]),
        ("We miss Miss Orr.", [("Miss", "Ms")]),
        ("Use c++ (old) or ccc old.", [("c++ (old)", "C++")]),
        ("Ask a ship’s boy.", [("ship’s boy", "NGO cadet")]),
        ("Both black and Black writers.", [("black", "Black")]),
        ("Give your sex at birth, or sex.", [("sex", "sex at birth")]),
        ("Write to freshman@example.org on the word “freshman” now.", []),
        ("Orr, A. (1990). The freshman. Harbour Press.", []),
    ],
)
def test_terms_are_literal_whole_words(text, wanted):
    assert found(text) == wanted


def test_the_style_wins_on_the_same_words_and_leaves_the_rest():
    text = "The Chairman shall preside at all meetings. Each tenant must pay his rent on time."
    plain, styled = (check(text, Editor(style=style)).findings for style in (None, STYLE))
    assert [f.rule for f in plain[0]] == ["gendered-term.job"]
    [finding] = styled[0]
    assert (finding.rule, finding.suggestions) == ("house-style.chairman", ("Convenor",))
    assert finding.target == "male"
    assert finding.message.endswith("The charter’s word.")
    assert styled[1] == plain[1]
    for name in ("house-style", "house-style.chairman"):
        method = Settings(disabled=(name,)).chosen_method(STYLE)
        assert check(text, method).findings == plain


def test_decisions_are_restored_when_the_style_has_grown():
    text = "“Come in, you guys, and sit down,” I said. The don came."
    review = check(text, Editor("low", style=STYLE))
    guys, don = review.everything()
    assert (guys[1].dialogue, don[1].dialogue) == (True, False)
    saved = write_decisions(Decisions().dismiss(review, *guys).accept(review, *don, "tutor"))
    grown = HouseStyle((StyleTerm("came", "arrived"), *STYLE.terms))
    again = read_decisions(saved).apply(check(text, Editor("low", style=grown)))
    assert [f.decision for _, f in again.everything()] == ["dismissed", "accepted", None]


def test_exports_name_the_style():
    review = check("The don came.", Editor(style=STYLE))
    style = json.loads(to_json([review]))["documents"][0]["settings"]["style"]
    assert (style["name"], style["terms"]) == ("Harbour Press", 10)
    assert style["digest"] != HouseStyle(STYLE.terms[1:]).settings["digest"]
    assert all("Harbour Press" in export([review]) for export in (to_csv, to_html))
    assert "style" not in Editor().settings


def test_the_stored_sample_gets_the_style_too():
    style = HouseStyle((StyleTerm("harbour", "port"),))
    review = stored_review(sample_document(), Editor(style=style))
    assert review.summary.by_category["house-style"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_style_is_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "a.toml").write_bytes(FILE.replace("\n", "\r\n").encode(encoding))
    assert {Editor(style=read_house_style(tmp_path / "a.toml"))} == {Editor(style=STYLE)}


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("version = 1", "version = 2\ncolour = 1", "version 2, from a newer Slantwise"),
        ("version = 1", "", "version = 1"),
        ("version = 1", "version = true", "version = 1"),
        ("[terms]", "[term]", "did you mean 'terms'?"),
        ("reason =", "reasons =", "'reasons' is not a key of the term 'chairman'"),
        ('"tutor"', "“tutor”", "line 14"),
        ('"tutor"', "3", "'don' must be text"),
        ('"tutor"', '""', "empty replacement"),
        ("don =", "guys =", "Give each term once"),
        ("don =", '".*" =', "must be words"),
        ('"nonbinary"', '"women"', "use one of female, male"),
        (FILE, "version = 1", "needs a line [terms]"),
        (FILE, "\0\1\2\3", "not a house style"),
    ],
)
def test_a_mistake_is_named(old, new, said):
    with pytest.raises(StyleError) as error:
        read_house_style(FILE.replace(old, new).encode())
    assert said in str(error.value)
