import pytest
from sklearn.linear_model import LogisticRegression
from streamlit.testing.v1 import AppTest

from core.tabular import adult

ROWS = "".join(f"{n},{'FM?'[n % 11 % 3]},{n % 7},{n % 13},{n % 3 % 2}\n" for n in range(120))
CSV = f"id,gender,years,score,hired\n{ROWS}".encode()


@pytest.fixture
def visit(root):
    def visit(**query):
        app = AppTest.from_file(root / "app.py", default_timeout=120).run()
        app.switch_page("pages/audit.py").query_params.update(query)
        assert not app.run().exception
        return app

    return visit


def shown(app):
    assert not app.exception
    return [metric.value for metric in app.metric]


def words(app):
    assert not app.exception
    return " ".join(e.value for e in (*app.markdown, *app.text, *app.error)).replace("\\", "")


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def upload(app, data):
    return app.file_uploader[0].set_value(("people.csv", data, "text/csv")).run()


def test_the_toggles_change_the_gap_and_fit_nothing_twice(visit, monkeypatch):
    def flip_through(app):
        gaps = [shown(app)[0]]
        for key in ("debias", "told", "debias", "told"):
            gaps.append(shown(app.toggle(key).set_value(not app.toggle(key).value).run())[0])
        return gaps

    assert flip_through(visit()) == ["0.048", "0.000", "0.196", "0.196", "0.048"]
    monkeypatch.delattr(LogisticRegression, "fit")
    assert flip_through(visit()) == ["0.048", "0.000", "0.196", "0.196", "0.048"]


def test_the_slider_applies_part_of_the_shift(visit):
    assert 0.02 < float(shown(visit(debias="true", share="50"))[0]) < 0.028


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"view": "What it hides"}, "beats all three models"),
        ({"view": "Proxies", "features": ["age", "occupation"]}, "alone is “occupation”"),
        ({"view": "Mitigations", "measure": "Equalized odds"}, "(ThresholdOptimizer, odds)"),
        ({"view": "Measures", "cutoff": "1.0"}, "Nobody is chosen"),
        ({"view": "Sex by race"}, "marked small: 3 of 10"),
        ({"view": "Measures", "model": "ThresholdOptimizer, odds"}, "29.0% of “Female”"),
        ({"data": "Berkeley"}, "68% of a man's"),
        ({"data": "COMPAS"}, "44.8% of Black and 23.5% of white"),
        ({"data": "COMPAS", "risk": "10"}, "No threshold makes all three equal"),
        ({"view": "Cautions"}, "survey of 1994"),
        ({"view": "?", "debias": "true", "share": "900", "data": "x"}, "gains 6.0 hours"),
        ({"view": "Measures", "cutoff": "nan", "model": "x", "split": "-1"}, "right for 84.9%"),
    ],
)
def test_links_open_each_screen(visit, query, expected):
    assert expected in words(visit(**query))


def test_an_upload_is_audited_outside_the_url_and_the_shared_cache(visit, monkeypatch):
    monkeypatch.setattr(adult, "_audits", None)
    app = upload(visit(data="Your table"), CSV)
    assert app.segmented_control[-1].value == "A model's scores"
    assert "Nothing is trained, and all 87" in words(app)
    assert "“gender” is missing in 33 of 120 rows" in words(app)
    assert (app.slider[0].max, len(shown(app)), shown(app)[-1]) == (12, 6, "undefined")
    app.segmented_control[-1].set_value("Features to learn from").run()
    assert labelled(app.multiselect, "Features").value == ["years"]
    assert "1 of the columns" in words(app)
    assert "“id” looks like an identifier" in words(app)
    assert list(app.query_params) == ["data"]
    assert "only one outcome" in words(upload(app, b"sex,x,hired\nF,1,1\nM,2,1\n"))
    upload(app, b"a,b\n1,2\n")
    assert "Fill in" in app.info[0].value


def test_any_threshold_can_be_typed_and_the_slider_follows(visit):
    rows = "".join(f"{'FM'[n % 2]},{303 + 4 * n},{int(n % 5 + n / 30 > 4)}\n" for n in range(130))
    app = upload(visit(data="Your table"), f"sex,score,repaid\n{rows}".encode())
    labelled(app.number_input, "Threshold").set_value(600).run()
    assert "At a threshold of 600," in words(app)
    assert app.slider[0].value == 600
    app.slider[0].set_value(503.0).run()
    assert "At a threshold of 503," in words(app)


def test_counts_are_weighted_and_the_reference_can_be_changed(visit, root):
    counts = (root / "tests/fixtures/tables/admissions_counts.csv").read_bytes()
    app = upload(visit(data="Your table"), counts)
    assert "among 700 people, as counted by “count”" in words(app)
    labelled(app.selectbox, "Reference group").set_value("M").run()
    labelled(app.multiselect, "Control for").set_value(["dept"]).run()
    assert "“F” is lower overall, but higher" in words(app)
    labelled(app.selectbox, "Count of people").set_value("").run()
    assert "looks like counts" in words(app)


def test_groups_can_be_cut_kept_and_marked_as_missing(visit):
    rows = "".join(f"{['NA', 'EU', 'n.k.', 'Asia'][n % 4]},{n},{n % 9}\n" for n in range(99))
    app = upload(visit(data="Your table"), f"group,age,pay\n{rows}".encode())
    labelled(app.multiselect, "Keep as real values").set_value(["NA"]).run()
    labelled(app.multiselect, "Values that mean “not known”").set_value(["n.k."]).run()
    assert labelled(app.selectbox, "Reference group").options == ["Asia", "EU", "NA"]
    labelled(app.selectbox, "Group").set_value("age").run()
    app.text_input[0].set_value("30").run()
    assert labelled(app.selectbox, "Reference group").options == ["up to 30", "over 30"]
    assert "not a list of cut points" in words(app.text_input[0].set_value("old").run())
