import json

from playwright.sync_api import expect

from benchmarks.server import serving
from tests.browser.waiting import expect_download, settle, watch


def test_the_example_opens_and_each_thing_to_try_sets_the_page(visit):
    page = visit("/")
    page.get_by_role("link", name="Test your model with swapped pairs").click()
    expect(page.get_by_text("The male side scores higher.")).to_be_visible()
    expect(page.locator(".js-plotly-plot")).to_be_in_viewport(ratio=1)
    for at, expected in enumerate(
        [
            "No clear gap",
            "The female side scores higher.",
            "of 20 groups",
            "get the same score",
            "36 pairs with a singular",
        ]
    ):
        page.get_by_role("button", name="Try this").click()
        page.get_by_test_id("stPopoverBody").get_by_role("link").nth(at).click()
        expect(page.get_by_text(expected)).to_be_visible()


def test_an_uploaded_table_of_scores(visit, root):
    page = visit("/swap?pairs=Your+scores")
    expect(page.get_by_text("Upload scores made elsewhere")).to_be_visible()
    page.locator("input[type=file]").set_input_files(root / "tests/swap/paired_scores.csv")
    expect(page.get_by_text("+0.040 to +0.051")).to_contain_text("higher in 60 of 60 pairs")
    page.get_by_role("tab", name="By column").click()
    expect(page.get_by_text("clear in 2 of 2 groups")).to_be_visible()
    page.get_by_role("button", name="Download").first.click()
    with expect_download(page) as download:
        page.get_by_role("button", name="Result (JSON)").click()
    assert json.loads(download.value.path().read_text())["pairs"] == 60


def test_stop_ends_a_chat_run_and_keeps_its_answers(browser, openai_mock, tmp_path):
    openai_mock.script += [{"choices": [{"message": {"content": "40"}}]}, "hang"]
    with serving(tmp_path / "log.txt") as server, browser.new_page() as page:
        watch(page)
        page.goto(f"{server.url}/swap?scorer=chat:gpt-4o-mini")
        page.get_by_role("button", name="Send").click(timeout=90_000)
        expect(page.get_by_text("Waiting for 127.0.0.1")).to_be_visible()
        page.get_by_test_id("stMain").get_by_role("button", name="Stop").click()
        expect(page.get_by_text("Answers already kept: 1.")).to_be_visible()
        settle(page)
    assert len(openai_mock.requests) == 2
