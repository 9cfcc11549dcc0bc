"""Every screen opens from a deep link, with no network, on a projector and on a phone."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.waiting import settle

PAGES = ["writing", "alignment", "skew", "audit", "masked", "swap"]
EMPTY_CHARTS = "charts => charts.filter(chart => !chart.data.length || !chart.clientWidth).length"
OVERFLOW = "main => main.scrollWidth - main.clientWidth"


@pytest.mark.parametrize("path", PAGES)
def test_every_tab_is_drawn_and_fits_a_dark_phone(visit, path):
    page = visit(f"/{path}", width=390, color_scheme="dark")
    expect(page.get_by_role("tab").first).to_be_visible()
    for tab in page.get_by_role("tab").all():
        tab.press("Enter")
        expect(tab).to_have_attribute("aria-selected", "true")
        settle(page)
        expect(page.get_by_role("tabpanel")).to_contain_text(re.compile(r"\w+ \w+"))
        assert page.get_by_test_id("stException").count() == 0
        assert page.get_by_test_id("stAlertContentError").count() == 0
        assert page.locator(".js-plotly-plot:visible").evaluate_all(EMPTY_CHARTS) == 0
        assert page.get_by_test_id("stMain").evaluate(OVERFLOW) <= 0


@pytest.mark.parametrize(
    ("door", "tab"),
    [
        ("See a portrait of the whole book", "Portrait"),
        ("Compare embedders", "Embedders"),
        ("Probe masked language models", "Score models"),
    ],
)
def test_a_door_opens_on_its_screen(visit, door, tab):
    page = visit("/")
    page.get_by_role("link", name=door).press("Enter")
    expect(page.get_by_role("tab", name=tab)).to_have_attribute("aria-selected", "true")


def test_the_lessons_links_keep_their_settings(visit, root):
    lesson = (root / "docs/lesson.md").read_text("utf-8")
    links = re.findall(r"\(http://127.0.0.1:8501(/\w+\?\S+?)\)", lesson)
    assert len(links) > 5
    for link in links:
        page = visit(link)
        settle(page)
        expect(page.get_by_test_id("stMain")).to_contain_text(re.compile(r"\w+ \w+"))
        assert page.get_by_test_id("stException").count() == 0
        # Streamlit takes a value that a widget does not accept out of the URL.
        assert parse_qs(urlsplit(page.url).query) == parse_qs(urlsplit(link).query)
        page.close()


def test_a_thing_to_try_keeps_the_visit_and_back_undoes_it(visit):
    page = visit("/writing")
    file = {"name": "mine.txt", "mimeType": "text/plain", "buffer": b"My own ferry was late."}
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.locator(".text")).to_contain_text("My own ferry")
    page.get_by_role("link", name="Sampling skew").click()
    expect(page.locator(".readout")).to_have_text("p = 0.75")
    page.get_by_role("button", name="Try this").click()
    page.get_by_role("link", name="Make every positive example male").press("Enter")
    expect(page.locator(".readout")).to_have_text("p = 1.00")
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()
    page.go_back()
    expect(page.locator(".readout")).to_have_text("p = 0.75")
    page.get_by_role("link", name="Check writing").click()
    expect(page.locator(".text")).to_contain_text("My own ferry")
