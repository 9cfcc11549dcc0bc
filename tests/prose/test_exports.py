import csv
import io
import json

import lxml.html
import pytest

from core.documents import read_document
from core.prose import Classic, Finding, Review, check, to_csv, to_html, to_json, to_text
from core.prose.present.view import layout

HOSTILE = "=SUM(A1) 😀 girls should like <script>alert(1)</script> dolls for $5 and $2 **each**."
NAME = "@<img src=x>.txt"


@pytest.fixture(scope="module")
def review():
    document = read_document(f"It rained. Men wept.\n\n{HOSTILE}", NAME)
    at = HOSTILE.index("girls")
    findings = (
        (),
        (Finding("a.one", "a", "male", 0, 3, "Why.", dialogue=True),),
        (
            Finding("a.two", "a", "female", at, at + 12, "<b>Why</b>.", ("-x", "y")),
            Finding("b.one", "b", "male", at + 6, at + 17, "Why.", mirror=HOSTILE),
        ),
    )
    return Review(document, "test", {"level": 1}, findings)


def test_a_sentence_counts_once(review):
    summary = review.summary
    assert (summary.flagged, summary.findings) == (2, 3)
    assert summary.by_target == {"female": 0, "male": 1, "both": 1, "nonbinary": 0}


def test_filters_change_the_totals_and_are_recorded(review):
    assert review.filtered(targets=["male"]).summary.by_category == {"a": 1, "b": 1}
    assert review.filtered(dialogue=False).summary.flagged == 1
    nothing = review.filtered(targets=["female"], categories=["b"])
    assert "filters" in nothing.headline
    assert json.loads(to_json([nothing]))["documents"][0]["settings"]["filters"]["categories"] == [
        "b"
    ]


def test_a_text_with_warnings_is_never_called_clean():
    review = check("Паром опоздал, и никто не удивился.", Classic())
    assert review.headline.startswith("No verdict")


def test_json_has_every_sentence(review):
    result = json.loads(to_json([review]))
    [document] = result["documents"]
    assert (result["schema"], document["file"]) == (1, NAME)
    assert [len(sentence["findings"]) for sentence in document["sentences"]] == [0, 1, 2]
    last = document["sentences"][2]
    assert last["page"] is None
    assert last["text"][last["findings"][0]["start"] : last["findings"][0]["end"]] == "girls should"


def test_csv_cells_are_never_formulas(review):
    rows = list(csv.DictReader(io.StringIO(to_csv([review]))))
    assert len(rows) == 3
    assert rows[1]["sentence"] == "'" + HOSTILE
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]


def test_the_report_keeps_text_as_text_and_stands_alone(review):
    page = lxml.html.fromstring(to_html([review], {"<i>.pdf": "Damaged."}))
    assert not page.xpath("//script | //img | //link | //*[@src]")
    assert page.findtext(".//h1") == NAME
    assert "<i>.pdf was not checked" in page.text_content()
    assert [p.text_content() for p in page.xpath("//div[@class='prose']/p")] == [
        "It rained. Men wept.",
        HOSTILE,
    ]
    assert {link[1:] for link in page.xpath("//@href")} == set(page.xpath("//@id"))


def test_overlapping_findings_mark_their_union(review):
    parts = layout(review)["marks"][1]["parts"]
    assert "".join(text for text, _ in parts) == HOSTILE
    assert "".join(text for text, marked in parts if marked) == "girls should like"


def test_text_gives_place_reason_and_totals(review):
    text = to_text([review])
    assert f"{NAME}:3: <b>Why</b>. [a.two]\n  {HOSTILE}\n  Try: -x; y\n" in text
    assert "2 of 3 sentences (66.7%)" in text


def test_the_report_shows_the_classic_working():
    page = lxml.html.fromstring(to_html([check("A girl should like dolls.", Classic())]))
    assert page.xpath("//div[@class='spectrum']/span/text()") == ["girl 0.58", "boy 0.48"]
