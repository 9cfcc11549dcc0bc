import csv
import io
import re

from playwright.sync_api import expect

from tests.browser.waiting import settle

PARTS = [".crowd b", ".legend b", ".bar b"]


def opened(visit, query=""):
    page = visit(f"/skew{query}")
    expect(page.locator(".marker").first).to_be_attached()
    return page


def picture(page):
    marker = page.locator(".marker").last.get_attribute("style")
    return [marker, *(page.locator(part).all_inner_texts() for part in PARTS)]


def drag_to_the_end(page):
    """Every part of the figure must change while the button is down, with nothing sent."""
    sent, before = [], picture(page)
    watcher = page.context.new_cdp_session(page)
    watcher.on("Network.webSocketFrameSent", lambda frame: sent.append(frame))
    watcher.send("Network.enable")
    slider = page.get_by_role("slider")
    box = slider.bounding_box()
    page.mouse.move(box["x"] + 0.75 * box["width"], box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=5)
    expect(page.locator(".readout")).to_have_text("p = 1.00")
    assert all(old != new for old, new in zip(before, picture(page), strict=True))
    settle(page)
    assert sent == []
    page.mouse.up()
    expect(page.get_by_text("another verdict at p = 1 than")).to_be_visible()
    expect(page).to_have_url(re.compile(r"[?&]p=1(&|$)"))
    assert sent


def test_the_default_figure_follows_a_drag_and_its_link_reopens(visit):
    page = opened(visit)
    expect(page.get_by_role("slider")).to_have_count(1)
    expect(page.locator(".live")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("another verdict at p = 0.75")).to_be_attached()
    drag_to_the_end(page)
    page.locator(".legend button", has_text="Neural network").click()
    expect(page).to_have_url(re.compile("classifier=Neural"))
    expect(page.locator(".says")).to_contain_text("Neural network")
    shown = picture(page)
    page.reload()
    expect(page.locator(".says")).to_contain_text("Neural network")
    assert picture(page) == shown


def test_an_uploaded_corpus_drives_the_same_figure(visit):
    table = io.StringIO()
    csv.writer(table).writerow(["text", "gender", "sentiment", "embedding"])
    csv.writer(table).writerows(
        (f"{who} <b>did</b> {n}", gender, ["negative", "positive"][n % 2], [sign, n % 2, n / 40])
        for n in range(40)
        for who, gender, sign in (("She", "female", -1), ("He", "male", 1))
    )
    page = opened(visit, "?points=5&draws=1")
    page.get_by_role("button", name="Settings").click()
    file = {"name": "own.csv", "mimeType": "text/csv", "buffer": table.getvalue().encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".training .sub")).to_have_text("24 training sentences")
    page.keyboard.press("Escape")
    expect(page.locator(".legend b", has_text="–")).to_have_count(0)
    expect(page.get_by_text("models trained")).to_have_count(0)
    expect(page.locator(".live")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("brought its own vectors")).to_be_attached()
    drag_to_the_end(page)


def test_play_and_the_keyboard_move_p_on_a_phone(visit):
    page = opened(visit, "?p=0.5")
    page.set_viewport_size({"width": 390, "height": 800})
    page.get_by_role("slider").press("ArrowLeft")
    expect(page).to_have_url(re.compile(r"p=0\.45"))
    page.get_by_role("button", name="Play").press("Enter")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    expect(page).to_have_url(re.compile(r"p=1$"))
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert page.locator(".live").evaluate("live => live.scrollWidth <= live.clientWidth")


def test_a_new_sweep_streams_stops_and_resumes(visit):
    query = (
        "?points=5&draws=1&trees=500&classifiers=Logistic+regression&classifiers=Gradient+boosting"
    )
    page = opened(visit, query)
    expect(page.get_by_text(re.compile(r"5 of 10 models trained, about \d+"))).to_be_visible()
    expect(page.locator(".legend b")).to_have_text([re.compile(r"\+0\.\d\d"), "–"])
    main = page.get_by_test_id("stMain")
    main.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("Stopped at 50%")).to_be_visible()
    main.get_by_role("button", name="Resume").click()
    expect(page.get_by_text("5 of 10 models trained")).to_be_visible()


def test_try_this(visit):
    outcomes = [
        ("0.50", "about alike"),
        ("1.00", "Neural network scores male sentences"),
        ("1.00", "comes from the sigmoid"),
        ("0.90", "pairs that differ only in gender"),
        ("0.90", "has a score gap of"),
    ]
    page = opened(visit)
    for place, (p, says) in enumerate(outcomes):
        page.get_by_role("button", name="Try this").click()
        page.get_by_test_id("stPopoverBody").get_by_role("link").nth(place).click()
        expect(page.get_by_text(says)).to_be_attached()
        expect(page.locator(".readout")).to_have_text(f"p = {p}")
