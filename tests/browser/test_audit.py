from playwright.sync_api import expect

from tests.browser.waiting import expect_download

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
        ]
    ):
        page.get_by_role("button", name="Try this").click()
        page.get_by_test_id("stPopoverBody").get_by_role("link").nth(at).click()
        expect(page.get_by_text(expected)).to_be_visible()


def test_an_uploaded_csv_is_audited_and_its_report_opens_offline(visit, browser, tmp_path):
    rows = [
        f"{HOSTILE if n % 2 else 'F'},{n % 9 + n % 2 * 3},{n % 5},{int(n % 9 + n % 4 > 5)}"
        for n in range(300)
    ]
    (tmp_path / "people.csv").write_text("\n".join(["sex,years,team,hired", *rows]))
    page = visit("/audit?data=Your+table")
    page.locator("input[type=file]").set_input_files(tmp_path / "people.csv")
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
        expect(report.get_by_role("cell", name=HOSTILE)).to_be_visible()
        assert report.locator("img").count() == 0
