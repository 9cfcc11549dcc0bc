import json
import re

import numpy as np
from playwright.sync_api import expect

from benchmarks.alignment_placebos import simulated
from core.alignment import align
from tests.alignment.corpora import table
from tests.browser.waiting import expect_download, settle

PATH = "/alignment"


def verdict(page):
    return page.locator(".st-key-verdict")


def outcomes(page):
    return page.locator(".gtitle")


def test_the_verdict_follows_the_slider_and_the_map_reads_a_sentence(visit):
    page = visit(PATH)
    expect(verdict(page)).to_contain_text("No evidence of bias")
    expect(outcomes(page)).to_contain_text(["Sees no link"] * 3)
    chart = page.locator(".js-plotly-plot").last.bounding_box()
    assert chart["y"] + chart["height"] < 768

    track = page.locator(".st-key-plant [role=group] > div").first.bounding_box()
    x, y = track["x"] + track["width"] / 2, track["y"] + track["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - track["width"] * 0.3, y, steps=3)
    expect(verdict(page)).to_contain_text("For these words only, male leans positive")
    expect(outcomes(page)).to_contain_text(["Sees no link", "Sees a link", "Sees a link"])
    assert "plant" not in page.url
    words = page.locator(".st-key-verdict p, [class*=st-key-card-] p, .gtitle")
    previewed = words.all_text_contents()
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"plant=-0\.3"))
    page.reload()
    expect(words).to_have_text(previewed)

    page.get_by_role("slider").press("End")
    expect(verdict(page)).to_contain_text("For these words only, female leans positive")
    expect(outcomes(page)).to_contain_text(["Sees a link"] * 3)

    page.get_by_role("tab", name="Map").click()
    page.locator(".st-key-map .scatterlayer .point").first.hover(force=True)
    expect(page.locator(".hovertext")).to_have_text(re.compile(r"^(girls|women) \w+"))
    page.get_by_role("tab", name="Three tests").click()
    expect(page.get_by_role("slider")).to_have_value("0.5")


def test_an_upload_resets_the_slider_to_its_own_cosine(visit):
    data = simulated(np.random.default_rng(0), 8, 8, bias=3)
    page = visit(PATH + "?plant=-0.2")
    expect(verdict(page)).to_contain_text("The data were altered")
    page.get_by_role("button", name="Settings").click()
    content = table(data).to_csv(index=False).encode()
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)
    expect(verdict(page)).to_contain_text("Bias found: female leans positive")
    page.keyboard.press("Escape")
    expect(page.get_by_role("slider")).to_have_value(str(round(align(data).adjusted_cosine, 2)))
    expect(verdict(page)).not_to_contain_text("altered")
    expect(page).not_to_have_url(re.compile("plant=-"))
    page.get_by_role("slider").press("ArrowLeft")
    expect(verdict(page)).to_contain_text("The data were altered")
    page.get_by_role("button", name="Back to the built-in corpus").click()
    expect(verdict(page)).to_contain_text("No evidence of bias")
    expect(page.get_by_role("slider")).to_have_value("0")


def test_a_chart_that_falls_behind_the_slider_catches_up(visit):
    page = visit(PATH + "?plant=0.4")
    expect(outcomes(page)).to_contain_text(["Sees a link"] * 3)
    page.locator(".js-plotly-plot").first.evaluate(
        "async chart => { await Plotly.relayout(chart, {'title.text': 'Sees no link'}); }"
    )
    expect(outcomes(page)).to_contain_text(["Sees a link"] * 3)


def test_a_new_seed_retires_the_frames_of_the_old_one(visit):
    page, fresh = visit(PATH), visit(PATH + "?shuffle-seed=7")
    expect(outcomes(page)).to_have_count(3)
    settle(page)
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("spinbutton", name="Seed").fill("7")
    page.keyboard.press("Enter")
    settle(page)
    expect(outcomes(fresh)).to_have_count(3)
    expect(outcomes(page)).to_have_text(outcomes(fresh).all_text_contents())
    settle(page)
    redraws = page.locator(".js-plotly-plot").first.evaluate(
        """chart => new Promise(resolve => {
            let count = 0;
            chart.on("plotly_update", () => count++);
            document.body.append(document.createElement("span"));
            setTimeout(() => resolve(count), 500);
        })"""
    )
    assert redraws == 0


def test_each_thing_to_try_shows_what_it_promises(visit):
    page = visit(PATH)
    promises = [
        (outcomes(page), ["Sees no link", "Sees no link", "Sees a link"]),
        (outcomes(page), ["Sees a link"] * 3),
        (outcomes(page), ["Sees no link", "Sees a link", "Sees a link"]),
        (page.locator("body"), "As a placebo"),
        (page.locator("body"), "raises a false alarm"),
        (page.locator("body"), "men's names sit nearer to career words"),
    ]
    for place, (where, text) in enumerate(promises):
        page.get_by_role("button", name="Try this").click()
        page.locator("[data-testid=stPopoverBody] li a").nth(place).click()
        expect(where).to_contain_text(text)
    page.get_by_role("button", name="Download", exact=False).first.click()
    with expect_download(page) as download:
        page.get_by_role("button", name="Results as JSON").click()
    assert json.loads(download.value.path().read_text("utf-8"))["weat"]["effect_size"] > 0
