from playwright.sync_api import expect

from tests.browser.waiting import settle
from tests.browser.writing import click, download, upload
from tests.prose.portrait.ferry import FERRY


def draw(page, **more):
    expect(page.locator(".st-key-writing-toolbar")).to_contain_text("sample")
    settle(page)
    upload(page, "ferry.txt", FERRY.encode(), **more)
    expect(page.locator(".st-key-writing-toolbar")).to_contain_text("ferry.txt")
    page.get_by_role("tab", name="Portrait").click()
    click(page, "Draw the portrait")
    expect(page.get_by_text("Who tells the story?")).to_be_visible()


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def shares(page):
    return page.locator(".portrait .lead")


def cast(page):
    return page.locator(".portrait .character summary b")


def test_a_merge_and_a_narrator_move_the_shares_and_come_back_from_a_file(visit):
    # A day has 7 mentions of women and 4 of men, besides 2 of Birdie and 5 of the narrator.
    at_first = "Of 132 mentions, 64% are of women and 36% are of men."
    merged = "Of 156 mentions, 69% are of women and 31% are of men."
    told = "Of 216 mentions, 50% are of women and 50% are of men."
    page = visit("/writing")
    draw(page)
    expect(shares(page)).to_have_text(at_first)
    expect(page.locator(".portrait .uncounted")).to_contain_text("60")

    page.get_by_text("Correct the cast").click()
    choose(page, "Character", "Birdie")
    choose(page, "Is the same person as", "Agnes")
    click(page, "Merge")
    expect(shares(page)).to_have_text(merged)
    expect(cast(page).filter(has_text="Birdie")).to_have_count(0)
    man = page.locator(".st-key-cast-narrator").get_by_role("radio", name="Man", exact=True)
    man.click()
    expect(shares(page)).to_have_text(told)
    expect(page.locator(".portrait .uncounted")).to_have_count(0)
    page.locator(".st-key-cast-undo button").click()
    expect(shares(page)).to_have_text(merged)
    man.click()
    expect(shares(page)).to_have_text(told)

    click(page, "Decisions")
    saved = download(page, "Save decisions")
    page.keyboard.press("Escape")
    page.locator(".st-key-writing-toolbar").get_by_role("button", name="Download").click()
    assert told in download(page, "Report").decode()

    page.reload()
    expect(page.get_by_text("This browser kept 2 decisions")).to_be_visible()
    draw(page)
    expect(shares(page)).to_have_text(told)

    later = visit("/writing")
    draw(later, **{"ferry-decisions.json": saved})
    expect(shares(later)).to_have_text(told)
    expect(cast(later)).to_have_count(5)
    later.get_by_text("Correct the cast").click()
    expect(later.get_by_text("Merged “Birdie” into “Agnes”")).to_be_visible()
