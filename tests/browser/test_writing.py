import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader, PdfWriter

from tests.browser.waiting import expect_download

FILLER = "The cart rolled down the long hill toward the harbour while the gulls circled. "


@pytest.fixture
def page(visit):
    page = visit("/writing")
    expect(page.locator(".text")).to_contain_text("The Harbour Trust")
    return page


def upload(page, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)


def click(page, name):
    page.get_by_role("button", name=name).click()


def test_a_deep_link_into_a_cold_server_opens_on_the_sample(page):
    expect(page.get_by_role("link", name="Check writing")).to_be_visible()
    expect(page.get_by_test_id("stSidebar")).to_have_count(0)
    expect(page.locator(".why .finding").first).to_be_in_viewport()


def test_the_keys_work_straight_after_an_upload(page):
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name="Upload").last.click()
    text = b"Boys are smarter than girls. It rained. Women should never go to work."
    choosing.value.set_files({"name": "mine.txt", "mimeType": "text/plain", "buffer": text})
    expect(page.locator(".count")).to_have_text("1 of 2")
    page.keyboard.press("n")
    expect(page.locator(".count")).to_have_text("2 of 2")


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("pdf_running_header.pdf", "Women should stay in the kitchen."),
        ("docx_hyperlinks_fields.docx", "Boys are smarter than girls."),
    ],
)
def test_upload_click_and_download(page, manuscripts, name, sentence):
    upload(page, name, (manuscripts / name).read_bytes())
    page.locator(".mark", has_text=sentence).first.click()
    expect(page.locator(".mark.current")).to_have_text(sentence)
    reason = page.locator(".why .finding p").first.inner_text()
    click(page, "Download")
    with expect_download(page) as download:
        click(page, "Report (HTML)")
    assert download.value.suggested_filename == name.partition(".")[0] + "-slantwise.html"
    page.set_content(download.value.path().read_text("utf-8"))
    expect(page.locator("article", has_text=sentence).first).to_contain_text(reason)


def test_keyboard_and_next_and_previous(page):
    total = page.locator(".mark").count()
    page.locator(".mark").nth(2).press("Enter")
    expect(page.locator(".count")).to_have_text(f"3 of {total}")
    click(page, "Next")
    expect(page.locator(".count")).to_have_text(f"4 of {total}")
    for _ in range(4):
        click(page, "Previous")
    expect(page.locator(".count")).to_have_text(f"{total} of {total}")
    expect(page.locator(".mark.current")).to_be_in_viewport()


def test_pasted_text_stays_text_and_private_and_survives_a_page_switch(page, visit):
    text = "😀 It was <script>alert(1)</script> **$5 and $2**. Women should never go to work."
    click(page, "Paste text")
    page.get_by_label("Your text").fill(text)
    click(page, "Check this text")
    expect(page.locator(".text")).to_have_text(text)
    assert "Women" not in page.url
    expect(visit("/writing").locator(".text")).to_contain_text("The Harbour Trust")
    page.get_by_role("link", name="Home").click()
    page.get_by_role("link", name="Check your writing").click()
    expect(page.locator(".text")).to_have_text(text)


def test_a_long_book_is_paged_and_never_touches_the_disk(page, server_temp):
    book = f"{FILLER * 10}\n\n" * 2_000 + "Women should never go to work."
    untouched = server_temp.stat().st_mtime_ns
    upload(page, "book.txt", book.encode())
    expect(page.locator(".mark.current")).to_have_text("Women should never go to work.")
    assert page.locator(".text p").count() < 100
    click(page, "Earlier text")
    expect(page.locator(".mark")).to_have_count(0)
    assert len(book) > 2**20
    assert server_temp.stat().st_mtime_ns == untouched


def test_the_page_asks_for_a_password(page, manuscripts, tmp_path):
    writer = PdfWriter(clone_from=manuscripts / "pdf_two_columns.pdf")
    writer.encrypt("sesame", algorithm="AES-256")
    writer.write(tmp_path / "locked.pdf")
    upload(page, "locked.pdf", (tmp_path / "locked.pdf").read_bytes())
    page.get_by_role("textbox", name="Password").fill("sesame")
    click(page, "Open")
    expect(page.locator(".text")).to_contain_text("The survey was posted")
    click(page, "Download")
    click(page, "Put the findings in my PDF")
    with expect_download(page) as download:
        click(page, "Save the marked PDF")
    assert download.value.suggested_filename == "locked-slantwise.pdf"
    assert any(p.annotations for p in PdfReader(download.value.path(), password="sesame").pages)


def test_an_unreadable_file_shows_why_and_loses_nothing(page, manuscripts):
    name = "**$5 and $2** :red[`x`] www.a.test.pdf"
    upload(page, name, (manuscripts / "pdf_scanned.pdf").read_bytes())
    expect(page.get_by_role("alert")).to_contain_text(f"{name} was not checked")
    expect(page.get_by_role("alert")).to_contain_text("scanned")
    expect(page.locator(".headline")).to_have_count(0)
    click(page, "Back to")
    expect(page.locator(".text")).to_contain_text("The Harbour Trust")


def test_a_link_opens_both_methods_side_by_side(visit):
    page = visit("/writing?method=Side+by+side&target=Men")
    expect(page.locator(".headline")).to_contain_text(["Editor:", "Classic:"])
    expect(page.locator(".spectrum").first).to_be_visible()
    expect(page.locator(".mark.female")).to_have_count(0)


def test_the_surest_findings_can_come_first(page):
    def certainty():
        cards = page.locator(".why .finding").all_inner_texts()
        return max(int(re.search(r"(\d+)% sure", card)[1]) for card in cards)

    page.get_by_label("Findings to show").select_option("Surest first")
    total, shown = int(page.locator(".count").inner_text().split()[-1]), []
    for number in range(1, total + 1):
        expect(page.locator(".count")).to_have_text(f"{number} of {total}")
        shown.append(certainty())
        click(page, "Next")
    assert shown == sorted(shown, reverse=True) != shown[::-1]
    page.get_by_role("button", name="Dismiss").first.click()
    expect(page.locator(".count")).to_have_text(f"1 of {total - 1}")
    assert certainty() == shown[1]
