import re

from playwright.sync_api import expect

from tests.browser.waiting import settle

LINK = "/skew?explore=A+second+slider"


def picture(page):
    cell = "cell => [...cell.parentNode.children].indexOf(cell)"
    marked = [here.evaluate(cell) for here in page.locator(".here").all()]
    return [marked, *page.locator(".map h3, .ranks ol, .cell-says").all_inner_texts()]


def rests_at(page, p, value, query):
    expect(page.locator(".position")).to_have_text([f"p = {p}", value])
    expect(page.locator(".cell-says")).to_contain_text(f"With {value}, at p = {p}")
    expect(page.locator(".verdict")).to_contain_text(f"At p = {float(p):g} ")
    expect(page.locator(".readout")).to_have_text(f"p = {p}")
    for setting in query.split():
        expect(page).to_have_url(re.compile(rf"[?&]{re.escape(setting)}(&|$)"))
    settle(page)


def hold(page, target, x, y):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=3)


def test_both_axes_follow_a_drag_and_agree_with_the_link(visit):
    page = visit(f"{LINK}&against=C&at=nonsense")
    rests_at(page, "0.75", "C = 1", "against=C")
    expect(page.get_by_text("Stored results, with 3 draws")).to_be_visible()
    expect(page.locator(".verdict")).to_contain_text("does not survive")
    expect(page.locator(".blank")).to_have_count(0)
    first, link = picture(page), page.url
    assert "at=" not in link

    hold(page, page.get_by_role("slider", name="C", exact=True), 1, 0.5)
    expect(page.locator(".position").last).to_have_text("C = 100")
    second = picture(page)
    assert all(old != new for old, new in zip(first, second, strict=True))
    assert page.url == link
    page.mouse.up()
    rests_at(page, "0.75", "C = 100", "at=100")

    hold(page, page.locator(".accuracy .field"), 0.99, 0.7)
    expect(page.locator(".position")).to_have_text(["p = 1.00", "C = 0.1"])
    page.mouse.up()
    rests_at(page, "1.00", "C = 0.1", "p=1 at=0.1")

    page.go_back()
    rests_at(page, "0.75", "C = 100", "at=100")
    assert picture(page) == second

    page.get_by_role("slider", name="p in the heat maps").press("ArrowLeft")
    rests_at(page, "0.70", "C = 100", "p=0.7 at=100")
    page.locator(".ranks button", has_text="Random forest").click()
    expect(page.get_by_text("Random forest does not take this setting")).to_be_visible()
    last = picture(page)
    page.reload()
    rests_at(page, "0.70", "C = 100", "p=0.7 at=100")
    assert picture(page) == last
