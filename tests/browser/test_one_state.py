"""The picture, the text and the link agree, whatever the visitor has done in whatever order."""

import os
import random
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import TimeoutError, expect

from core.embeddings import builtin_corpus, corpus_csv
from tests.browser.waiting import settle

SEED, STEPS = int(os.environ.get("WALK_SEED", 0)), int(os.environ.get("WALK_STEPS", 6))
READERS = r"""() => {
window.link = (key, usual) =>
  Number((new URLSearchParams(location.search).get(key) ?? `${usual}`).replace("true", 1));
window.one = (selector) => document.querySelector(selector);
window.inside = (key, selector) =>
  one(`.st-key-${key} .stBidiComponentIsolated`).shadowRoot.querySelector(selector);
window.number = (node, pattern = /([\d.]+)/) =>
  Number(node.textContent.match(pattern)[1].replace("−", "-"));
window.slider = () => one(".stSlider input").valueAsNumber;
window.rounded = (value, steps) => Math.round(value * steps) / steps;
}"""
# For each screen: the one value as each part shows it, and the things to try with their values.
SCREENS = {
    "/skew": (
        r"""[link("p", 0.75), inside("skew-live", "input").value / 20,
        number(inside("skew-live", ".readout")),
        rounded(number(inside("skew-live", ".crowd.male b")) / 138, 20),
        number(one("[role=tabpanel]"), /at p = ([\d.]+)/)]""",
        {"Start from balanced": 0.5, "Make every positive": 1, "Find sentences that flip": 0.9},
    ),
    "/alignment": (
        r"""[link("plant", 0), slider(),
        rounded(number(one(".st-key-verdict"), /cosine is \+?(−?[\d.]+)/), 100),
        rounded(one(".js-plotly-plot").layout.shapes[1].x0, 100)]""",
        {"Plant a small": 0.05, "How big must": 0.4, "Make male": -0.5},
    ),
    "/audit?debias=true": (
        r"""[link("share", 100) / 100, slider() / 100,
        rounded((number(inside("hours-worked", ".mean")) - 36.4) / 6, 20),
        rounded(number(one(".stMain"), /(?:gains |$)([\d.]*)/) / 6, 20)]""",
        {"Debias hours": 1, "Apply only half": 0.5},
    ),
    "/audit?data=COMPAS": (
        r"""[link("risk", 5), slider(),
        Math.ceil(one(".st-key-outcomes-by-score .js-plotly-plot").layout.shapes[0].x0)]""",
        {"Flag only": 8},
    ),
    "/swap": (
        r"""[link("trained", 0.75), slider(), number(one(".stMain"), /with (\d+)% of/) / 100]""",
        {"Train the classifier": 0.5, "Skew its training": 0.25},
    ),
}


def opened(visit, path):
    page = visit(path)
    page.evaluate(READERS)
    return page


def agree(page, readings, value=None, story=None):
    """Waits until the server is idle and all the parts show one value: this one, if it is given."""
    values = f"(() => {{ try {{ return {readings} }} catch {{ return [NaN] }} }})()"
    same = f"(value) => {values}.every((v, _, all) => v === (value ?? all[0]))"
    settle(page)
    try:
        page.wait_for_function(same, arg=value, polling=50)
    except TimeoutError:
        pytest.fail(f"{page.url} shows {page.evaluate(readings)}, not {value}, after {story}")


def drag(page, share):
    track = page.locator(".slider input, .stSlider [role=group] > div").first.bounding_box()
    y = track["y"] + track["height"] / 2
    page.mouse.move(track["x"] + track["width"] / 2, y)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] * share, y, steps=3)
    page.mouse.up()


def follow(page, name):
    page.get_by_role("button", name="Try this").click()
    page.get_by_role("link", name=name).click()
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()


@pytest.mark.parametrize("path", SCREENS)
def test_a_random_walk(visit, path):
    """A third of the steps are taken before the server has answered the one before."""
    (readings, tries), rng, story = SCREENS[path], random.Random(f"{SEED}{path}"), []
    page, plays = opened(visit, path), ["play"] * (path == "/skew")
    agree(page, readings)
    moves = ["drag", "link", "back", "key", *plays] * STEPS
    for move in rng.sample(moves, STEPS * (1 + len(plays))):
        value = None
        if move == "play":  # What comes next finds it playing.
            page.locator(".play").click()
            story.append(move)
            move = rng.choice(["drag", "link", "back"])
        if move == "drag":
            drag(page, rng.choice([0.1, 0.3, 0.6, 0.99]))
        elif move == "key":
            page.get_by_role("slider").press(rng.choice(["ArrowLeft", "ArrowRight"]))
        elif move == "back" and page.evaluate("navigation.canGoBack"):
            page.go_back()
        else:
            follow(page, move := rng.choice(list(tries)))
            value = tries[move]
        story.append(move)
        if rng.random() > 1 / 3:
            agree(page, readings, value, story)
            story.append("rest")
    agree(page, readings, None, story)


def test_a_link_or_back_overrules_play_and_the_same_drag_counts_twice(visit):
    page, readings = opened(visit, "/skew"), SCREENS["/skew"][0]
    agree(page, readings, 0.75)
    for _ in range(2):
        drag(page, 1)
        agree(page, readings, 1)
        page.get_by_role("button", name="Play").click()
        follow(page, "Start from balanced")
        agree(page, readings, 0.5)
    page.get_by_role("button", name="Play").click()
    page.go_back()
    agree(page, readings, 1)
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_a_drag_that_crosses_the_answer_to_a_link_wins(visit):
    def connect(socket):
        socket.connect_to_server().on_message(lambda frame: route[-1](socket, frame))

    route, held = [lambda socket, frame: socket.send(frame)], []
    page, readings = visit("/audit?data=COMPAS"), SCREENS["/audit?data=COMPAS"][0]
    page.route_web_socket("**/stream", connect)
    page.reload()
    page.evaluate(READERS)
    agree(page, readings, 5)
    page.get_by_role("button", name="Try this").click()
    link = page.get_by_role("link", name="Flag only")
    link.wait_for()
    route.append(lambda *arrival: held.append(arrival))
    link.click()
    settle(page)
    drag(page, 0)
    expect(page).to_have_url(re.compile("risk=2"))
    while held:
        route[0](*held.pop(0))
    route.pop()
    agree(page, readings, 2)


def test_a_thing_to_try_keeps_the_settings_that_it_is_not_about(visit):
    kept = {"points": "5", "draws": "1", "gap": "Label gap"}
    page = visit("/skew?points=5&draws=1&gap=Label+gap&explore=Thresholds&p=1")
    expect(page.get_by_text("between thresholds")).to_be_attached()
    follow(page, "Start from balanced")
    expect(page.get_by_text("another verdict at p = 0.5")).to_be_attached()
    expect(page.locator(".slider input")).to_have_attribute("max", "4")
    assert dict(parse_qsl(urlsplit(page.url).query)) == kept | {"p": "0.5"}


@pytest.mark.parametrize("closing", ["Escape", "a click outside"])
def test_closing_settings_during_an_upload_keeps_the_file(visit, closing):
    page, held = visit("/alignment"), []
    page.route("**/upload_file/**", lambda route: held.append(route))
    page.get_by_role("button", name="Settings").click()
    content = "\n".join(corpus_csv(builtin_corpus()).splitlines()[:3]).encode()
    with page.expect_request("**/upload_file/**"):
        file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": content}
        page.locator("input[type=file]").set_input_files(file)
    if closing == "Escape":
        page.keyboard.press("Escape")
    else:
        page.get_by_role("heading", name="Do embeddings").click()
    held[0].continue_()
    expect(page.get_by_text(re.compile(r"Your corpus\s+mine\.csv"))).to_be_visible()
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()
