import pytest
from streamlit.testing.v1 import AppTest

from core.errors import ModelError
from core.prose import Editor
from tests.pages.components import component_data


@pytest.fixture
def app(root):
    return AppTest.from_file(root / "app.py", default_timeout=120).run()


@pytest.fixture
def analyses(monkeypatch):
    calls, judge = [], Editor.judge
    monkeypatch.setattr(Editor, "judge", lambda *args: calls.append(args[0]) or judge(*args))
    return calls


def writing(app):
    return app.switch_page("pages/writing.py").run()


def views(app):
    return component_data(app, "slantwise_reader")


def categories(view):
    return {finding["category"] for mark in view["marks"] for finding in mark["findings"]}


def test_home_opens(app):
    assert not app.exception
    assert app.title[0].value == "Slantwise"


def test_the_sample_shows_six_kinds_with_no_analysis(app, analyses):
    [view] = views(writing(app))
    assert len(categories(view)) == 6
    app.get_by_key("category").set_value(["generalization"]).run()
    assert categories(views(app)[0]) == {"generalization"}
    app.get_by_key("dialogue").set_value(False).run()
    assert [mark["target"] for mark in views(app)[0]["marks"]] == ["male"]
    app.get_by_key("target").set_value(["female"]).run()
    assert "filters" in views(app)[0]["headline"]
    writing(app.switch_page("pages/home.py").run())
    assert analyses == []


def test_filters_need_no_second_analysis(app, analyses):
    writing(app).session_state["writing-session"].submit(
        "Pasted text", "Boys are smarter than girls."
    )
    app.run().get_by_key("target").set_value(["female"]).run()
    writing(app.switch_page("pages/home.py").run())
    assert analyses == [Editor()]


def test_side_by_side(app):
    writing(app).get_by_key("method").set_value("Side by side").run()
    assert [view["title"] for view in views(app)] == ["Editor", "Classic"]
    assert any("flagged by both methods" in text.value for text in app.markdown)


def test_empty_pasted_text_is_an_error_and_not_a_clean_result(app):
    writing(app).session_state["writing-session"].submit("Pasted text", " ")
    assert views(app.run()) == []
    assert "empty" in app.error[0].value


def test_a_missing_model_is_explained(app, monkeypatch):
    def fail(*_):
        raise ModelError("The model is missing")

    monkeypatch.setattr(Editor, "judge", fail)
    assert len(views(writing(app))) == 1  # The sample needs none.
    app.session_state["writing-session"].submit("Pasted text", "Boys are smarter than girls.")
    assert views(app.run()) == []
    assert app.error[0].value == "The model is missing"
