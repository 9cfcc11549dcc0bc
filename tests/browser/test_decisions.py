import io

import docx
import pytest
from playwright.sync_api import expect

from tests.browser.waiting import disconnect
from tests.browser.writing import click, download, upload, word_file

FILLER = "The cart rolled down the long hill toward the harbour while the gulls circled. "
DISMISSED, CUT, ADDED = (
    "Women should never go to work.",
    "Boys are smarter than girls.",
    "Men are hopeless with small children.",
)
DRAFT = f"The ferry was late again. {DISMISSED} We waited in the rain. {CUT} The bell rang at six."
EDITED = "A new opening came to her.\n\n" + DRAFT.replace(CUT, ADDED)


@pytest.fixture
def page(visit):
    page = visit("/writing")
    expect(page.locator(".text")).to_contain_text("The Harbour Trust")
    return page


def test_a_dismissed_finding_stays_dismissed_in_an_edited_draft(page, visit):
    def expect_the_edited_draft(page):
        expect(page.locator(".changes")).to_contain_text("1 new, 1 gone")
        expect(page.locator(".mark")).to_have_text([ADDED])
        expect(page.locator(".aside")).to_have_text([DISMISSED])
        click(page, "Show what is gone")
        expect(page.locator(".why")).to_contain_text(CUT.rstrip("."))

    upload(page, "draft.txt", DRAFT.encode())
    expect(page.locator(".mark.current")).to_have_text(DISMISSED)
    click(page, "Dismiss")
    expect(page.locator(".headline")).to_contain_text("1 of 5 sentences")
    click(page, "Settings")
    page.get_by_role("radio", name="high").click()
    page.keyboard.press("Escape")
    click(page, "Decisions")
    expect(page.get_by_text("1 decision, not saved to a file")).to_be_visible()
    saved = download(page, "Save decisions")
    expect(page.get_by_text("not saved to")).to_have_count(0)
    page.keyboard.press("Escape")
    upload(page, "draft 2.docx", word_file(EDITED))
    expect_the_edited_draft(page)

    later = visit("/writing")
    click(later, "Decisions")
    upload(later.get_by_test_id("stPopoverBody"), "draft-decisions.json", saved)
    expect(later.get_by_text("is waiting")).to_be_visible()
    later.keyboard.press("Escape")
    upload(later, "draft 2.docx", word_file(EDITED))
    expect_the_edited_draft(later)
    assert "sensitivity=high" in later.url

    upload(later, "cut.json", saved[:200])
    expect(later.get_by_role("alert")).to_contain_text("damaged")
    expect(later.locator(".aside")).to_have_text([DISMISSED])


def test_a_visit_outlasts_a_cut_with_what_was_decided_meanwhile(page):
    upload(page, "draft.txt", DRAFT.encode())
    expect(page.locator(".mark.current")).to_have_text(DISMISSED)
    reconnect = disconnect(page)
    click(page, "Dismiss")
    reconnect()
    click(page, "Dismiss")
    expect(page.locator(".headline")).to_contain_text("Every finding in 5 sentences is dismissed")


def test_quick_keys_undo_and_restore(page):
    expect(page.get_by_role("button", name="Dismiss")).to_be_in_viewport(ratio=1)
    page.locator(".why").focus()
    page.keyboard.type("da2tr")
    expect(page.locator(".headline")).to_contain_text("4 of 27")
    expect(page.locator(".mark.current")).to_contain_text("lady doctor")
    page.keyboard.type("uu")
    expect(page.locator(".headline")).to_contain_text("6 of 27")
    expect(page.locator(".mark.current")).to_contain_text("chairman")
    expect(page.locator(".last")).to_have_text("Accepted “his or her”")
    page.get_by_label("Findings to show").select_option("Dismissed or ignored")
    expect(page.locator(".aside.current")).to_contain_text("soft-hearted")
    click(page, "Restore")
    expect(page.locator(".headline")).to_contain_text("7 of 27")


def test_a_long_docx_keeps_its_place_and_comes_back_marked(page):
    book = [DISMISSED, *[FILLER * 10] * 60, "Every pilot must renew his licence.", FILLER]
    upload(page, "book.docx", word_file("\n\n".join(book)))
    expect(page.locator(".mark.current")).to_have_text(DISMISSED)
    click(page, "Dismiss")
    page.get_by_role("button", name="their", exact=True).click()
    expect(page.locator(".last")).to_have_text("Accepted “their”")
    expect(page.locator(".mark.current")).to_be_in_viewport()
    click(page, "Download")
    click(page, "Put the findings in my DOCX")
    marked = docx.Document(io.BytesIO(download(page, "Save the marked DOCX")))
    assert ["pilot" in comment.text for comment in marked.comments] == [True]
    assert marked.element.xpath("//w:ins//w:t/text()") == ["their"]


def test_the_portrait_joins_the_report_and_the_place_is_kept(page):
    click(page, "Next")
    page.get_by_role("tab", name="Portrait").click()
    click(page, "Draw the portrait")
    expect(page.get_by_role("tabpanel", name="Portrait")).to_contain_text("not a verdict")
    page.get_by_role("tab", name="Findings").click()
    expect(page.get_by_text("not a verdict")).to_have_count(0)
    expect(page.locator(".count")).to_have_text("2 of 7")
    page.get_by_role("button", name="Download").first.click()
    assert b"not a verdict" in download(page, "Report (HTML)")
