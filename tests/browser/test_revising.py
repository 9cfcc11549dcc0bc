"""Revising on the page, and that no work is lost on the way."""

import io
import zipfile

import docx
import pytest
from playwright.sync_api import expect

from tests.browser.waiting import disconnect, settle
from tests.browser.writing import click, download, upload, word_file

RULES = (
    "Each player takes his turn in order. He then moves his piece, and he says the score aloud.\n\n"
    "Women are too emotional to lead.\n\nBoys are smarter than girls.\n\nWe lack the manpower."
)
REVISED = (
    "Each player takes their turn in order. They then move their piece, and they say the score "
    "aloud.\n\nSome of us are too tired to lead.\n\nBoys are smarter than girls.\n\n"
    "We lack the manpower."
)


@pytest.fixture(scope="module")
def server_settings():
    return {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "0"}  # A visit expires once it is cut off.


@pytest.fixture
def page(visit):
    page = visit("/writing")
    expect(page.locator(".text")).to_contain_text("The Harbour Trust")
    return page


def open_rules(page, name="rules.md", data=None):
    upload(page, name, data or RULES.encode())
    expect(page.locator(".text")).to_contain_text("We lack the")


def stored(page):
    return page.evaluate("Object.values(localStorage).filter((v) => /version/.test(v)).join()")


def test_decisions_come_back_after_an_expiry_and_after_a_reload(page):
    open_rules(page)
    page.locator(".mark", has_text="too emotional").click()
    click(page, "Dismiss")
    expect(page.locator(".last")).to_contain_text("Dismissed “Women")

    reconnect = disconnect(page)
    page.locator(".why").press("d")
    reconnect()
    if page.locator(".text", has_text="We lack the").count():
        page.get_by_role("tab", name="Portrait").click()
    expect(page.get_by_text("lost for too long")).to_contain_text("1 decision on rules.md")
    page.get_by_role("tab", name="Findings").click()
    open_rules(page)
    both = ["Women are too emotional to lead.", "Boys are smarter than girls."]
    expect(page.locator(".aside")).to_have_text(both)
    expect(page.locator(".changes")).to_contain_text("Your decisions are back")
    settle(page)
    assert "Each player" not in stored(page)

    page.reload()
    expect(page.get_by_text("loaded afresh")).to_contain_text("2 decisions on rules.md")
    open_rules(page, "rules 2.docx", word_file(f"A new opening came to her.\n\n{RULES}"))
    expect(page.locator(".aside")).to_have_text(both)
    settle(page)

    page.reload()
    click(page, "Forget them")
    expect(page.get_by_text("loaded afresh")).to_have_count(0)
    open_rules(page)
    expect(page.locator(".aside")).to_have_count(0)
    assert stored(page) == ""


@pytest.mark.parametrize("name", ["rules.docx", "rules.md"])
def test_a_chain_and_a_wording_are_written_under_a_filter(page, name):
    markdown = f"# The *rules*\r\n\r\n{RULES}\r\n"
    open_rules(page, name, word_file(RULES) if name.endswith("docx") else markdown.encode())
    page.get_by_label("Decide all 4 pronouns of this chain").check()
    page.get_by_role("button", name="their", exact=True).click()
    expect(page.locator(".last")).to_have_text("Accepted “their” and 3 more")
    click(page, "Filter")
    page.get_by_test_id("stPopoverBody").get_by_text("Women", exact=True).click()
    expect(page.get_by_role("button", name="Filter (1 on)")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".count")).to_have_text("1 of 1")

    click(page, "Own wording")
    page.keyboard.type("Men are too emotional to lead")
    expect(page.locator(".trial")).to_contain_text("Still flagged")
    page.get_by_label("Your own wording").fill("Some of us are too tired to lead")
    expect(page.locator(".trial")).to_contain_text("passes")
    page.keyboard.press("Enter")
    changes = ["their", "They then move", "their", "they say", "Some of us are too tired to lead"]
    expect(page.locator(".text ins")).to_have_text(changes)

    click(page, "Download")
    expect(page.get_by_text("all 5 accepted changes")).to_be_visible()
    expect(page.get_by_text("6 findings hidden by the filter")).to_be_visible()
    click(page, "Put the")
    copy = download(page, "Save the")
    if name.endswith("docx"):
        paragraphs = docx.Document(io.BytesIO(copy)).element.xpath("//w:body/w:p")
        assert "\n\n".join("".join(p.xpath(".//w:t/text()")) for p in paragraphs) == REVISED
    else:
        assert copy.decode() == markdown.replace(RULES, REVISED)


def test_a_double_click_decides_once(page):
    page.get_by_role("button", name="Dismiss").dblclick()
    settle(page)
    expect(page.locator(".aside")).to_have_count(1)


def test_a_filter_that_shows_as_on_is_applied_after_a_change_of_method(visit):
    page = visit("/writing?category=generalization")
    expect(page.get_by_role("button", name="Filter (1 on)")).to_be_visible()
    expect(page.locator(".count")).to_have_text("1 of 2")
    page.get_by_role("radio", name="Classic").click()
    expect(page.locator(".headline")).to_contain_text("matches the filters")
    page.get_by_role("radio", name="Editor").click()
    expect(page.locator(".count")).to_have_text("1 of 2")
    expect(page.get_by_role("button", name="Filter (1 on)")).to_be_visible()


def test_chapters_and_a_house_style_go_in_together_and_come_out_corrected(page):
    files = {
        "ch2.md": b"Every *freshman* gets a key.",
        "house.toml": b'version = 1\n[terms]\nfreshman = "new student"',
        "ch3.pdf": b"",
    }
    upload(page, "ch10.txt", b"Freshman week is over.", **files)
    expect(page.get_by_role("alert")).to_contain_text("ch3.pdf was not checked")
    click(page, "without it")
    expect(page.locator(".why")).to_contain_text("ch2.md, line 1")
    page.locator(".why").press("g")
    page.locator(".why").press("1")
    expect(page.locator(".text ins")).to_have_text(["new student", "New student"])
    click(page, "Download")
    click(page, "Put the changes")
    archive = zipfile.ZipFile(io.BytesIO(download(page, "Save the files")))
    assert [archive.read(name) for name in archive.namelist()] == [
        b"Every *new student* gets a key.",
        b"New student week is over.",
    ]
