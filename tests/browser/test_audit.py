import json

from playwright.sync_api import expect

from tests.browser.waiting import expect_download, settle

HOSTILE = "**<img src=x onerror=alert(1)> www.a.test"


def gap(page):
    return page.get_by_test_id("stMetricValue").first


def test_the_toggle_slides_the_curves_together_and_closes_the_gap(visit):
    page = visit("/audit")
    expect(gap(page)).to_have_text("0.048")
    women = page.locator(".mean").first
    expect(women).to_have_text("Women 36.4")
    expect(page.locator(".densities").last).to_be_in_viewport(ratio=1)
    women.evaluate(
        """line => new MutationObserver(() => (window.stops ??= new Set()).add(line.style.left))
            .observe(line, { attributes: true })"""
    )
    page.get_by_text("Debias hours", exact=True).click()
    expect(gap(page)).to_have_text("0.000")
    expect(women).to_have_text("Women 42.4")
    assert page.evaluate("stops.size") > 2
    assert page.url.endswith("/audit?debias=true")


def test_each_thing_to_try_sets_the_page(visit):
    page = visit("/audit")
    for at, expected in enumerate(
        [
            "the same average chance",
            "gains 3.0 hours",
            "Told each person's sex",
            "strongest alone is “relationship”",
            "gives decisions, and no scores",
            "Women lead in 4 of the 6",
            "No threshold makes all three equal",
        ]
    ):
        page.get_by_role("button", name="Try this").click()
        page.get_by_test_id("stPopoverBody").get_by_role("link").nth(at).click()
        expect(page.get_by_text(expected)).to_be_visible()
    page.get_by_role("button", name="Try this").click()
    page.get_by_test_id("stPopoverBody").get_by_role("link").first.click()
    expect(page.get_by_text("the same average chance")).to_be_visible()
    expect(page.get_by_role("heading", name="Can a quick fix")).to_be_visible()


def test_splitting_berkeley_by_department_reverses_the_gap(visit):
    page = visit("/audit")
    page.get_by_role("radio", name="Berkeley").click()
    expect(page.get_by_text("chance was 68% of a man's")).to_be_visible()
    expect(page.get_by_test_id("stMetricValue")).to_have_text(["−14.2 points"])
    page.get_by_text("Split by department").click()
    expect(page.get_by_test_id("stMetricValue")).to_have_text(["−14.2 points", "+1.8 points"])
    expect(page.get_by_text("Women lead in 4 of the 6")).to_contain_text("points the other way")
    expect(page.locator(".js-plotly-plot .bars .point")).to_have_count(14)
    expect(page.locator(".js-plotly-plot")).to_be_in_viewport(ratio=1)
    assert page.url.endswith("/audit?data=Berkeley&departments=true")


def test_compas_follows_its_slider(visit):
    page = visit("/audit?data=COMPAS")
    expect(page.get_by_text("44.8% of Black and 23.5% of white")).to_be_in_viewport()
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_text("34.3% of Black and 14.7% of white")).to_be_visible()


def choose(page, box, option):
    settle(page)
    page.get_by_role("combobox", name=box).click()
    page.get_by_role("option", name=option, exact=True).click()
    page.locator("h3").first.click()  # Closes the list, which hides the roles of all else.


def downloaded(page, label):
    page.get_by_role("button", name="Download").first.click()
    with expect_download(page) as download:
        page.get_by_text(label).click()
    return download.value.path().read_text("utf-8-sig")


def test_an_uploaded_pay_table_is_audited_as_it_was_recorded(visit, root):
    page = visit("/audit?data=Your+table")
    page.locator("input[type=file]").set_input_files(root / "tests/fixtures/tables/pay.csv")
    expect(page.get_by_text("a gap of −15,417 (95% interval −26,284 to −4,550)")).to_be_visible()
    choose(page, "Reference group", "F")
    expect(page.get_by_text("a gap of +15,417")).to_contain_text("medians are 49,234 and 39,948")
    choose(page, "Control for", "senior")
    expect(page.get_by_text("Among people alike in “senior”")).to_contain_text("+15,552")
    expect(page.get_by_text("can also hide a bias")).to_be_visible()
    recorded = json.loads(downloaded(page, "Everything (JSON)"))["recorded"]
    assert (recorded["reference"], len(recorded["strata"])) == ("F", 2)
    assert page.url.endswith("/audit?data=Your+table")


def test_a_bad_cell_in_the_subgroups_column_leaves_the_downloads_working(visit, tmp_path):
    rows = [f"{'FM'[n % 2]},{n % 40 or '4O'},{n % 10 / 10},{n % 3 % 2}" for n in range(80)]
    (tmp_path / "people.csv").write_text("\n".join(["sex,age,score,hired", *rows]))
    page = visit("/audit?data=Your+table")
    page.locator("input[type=file]").set_input_files(tmp_path / "people.csv")
    page.get_by_role("tab", name="Subgroups").click()
    choose(page, "Divide each group by", "age")
    expect(page.get_by_text("“4O” is not a number")).to_be_visible()
    page.get_by_role("tab", name="Measures").click()
    assert "given,F,false_negative_rate" in downloaded(page, "Groups' rates (CSV)")


def test_an_uploaded_csv_is_audited_and_its_report_opens_offline(visit, browser, tmp_path):
    rows = [
        f"{HOSTILE if n % 2 else 'F'},{n % 9 + n % 2 * 3},{n % 5},{int(n % 9 + n % 4 > 5)}"
        for n in range(300)
    ]
    (tmp_path / "people.csv").write_text("\n".join(["sex,years,team,hired", *rows]))
    page = visit("/audit?data=Your+table")
    page.locator("input[type=file]").set_input_files(tmp_path / "people.csv")
    page.get_by_role("radio", name="Features to learn from").click()
    expect(page.get_by_text("learns from 240 rows")).to_be_visible()
    expect(page.get_by_text("Mean score:")).to_contain_text(HOSTILE[:39])
    expect(page.get_by_text("average distance")).to_contain_text(HOSTILE[:39])
    assert page.locator("a[href*='www.a']").count() == 0
    card = page.get_by_test_id("stMetric").filter(has_text="Score gap")
    score_gap = gap(card).inner_text()
    page.get_by_role("tab", name="Mitigations").click()
    expect(page.get_by_text("With the column dropped")).to_be_visible()
    assert page.url.endswith("/audit?data=Your+table")

    page.get_by_role("button", name="Download").first.click()
    with expect_download(page) as download:
        page.get_by_text("Report (HTML)").click()
    download.value.save_as(tmp_path / "report.html")
    with browser.new_context(offline=True) as context:
        report = context.new_page()
        report.goto((tmp_path / "report.html").as_uri())
        expect(report.locator(".js-plotly-plot .cartesianlayer")).to_have_count(4)
        expect(report.get_by_role("button", name="Share chart")).to_have_count(0)
        expect(report.get_by_text(f"Score gap: {score_gap}")).to_be_visible()
        expect(report.get_by_role("cell", name=HOSTILE).first).to_be_visible()
        assert report.locator("img").count() == 0
