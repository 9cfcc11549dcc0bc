import pytest
from streamlit.testing.v1 import AppTest

from core.errors import ModelError


def tab():
    import streamlit as st

    from core.documents import read_document
    from pages._ui.writing.portrait import drawing_of, show_portrait

    text = st.session_state.get("text", "She smiled at him.")
    if st.session_state.get("open", True):
        show_portrait(read_document(text, "story.txt"), text)
    st.text(f"drawn: {drawing_of(text).portrait is not None}")


@pytest.fixture
def app():
    return AppTest.from_function(tab, default_timeout=120).run()


def test_it_is_drawn_on_request_and_only_the_current_one_is_kept(app):
    assert not app.get("html")
    app.button[0].click().run()
    assert app.text[0].value == "drawn: True"
    assert "only 2 mentions" in app.get("html")[0].proto.body
    assert not app.run().button

    for text in ("He left.", "She smiled at him."):
        app.session_state["text"] = text
        assert app.run().text[0].value == "drawn: False"
        assert app.button[0].label == "Draw the portrait"


def test_leaving_the_tab_does_not_stop_the_drawing(app):
    app.button[0].click()
    app.session_state["open"] = False
    app.run().session_state["portrait-drawing"][1].result.result()
    app.session_state["open"] = True
    assert app.run().get("html")
    assert not app.button


def test_a_missing_model_is_said_and_can_be_tried_again(app, monkeypatch):
    def fail(*_, **__):
        raise ModelError("No language model")

    monkeypatch.setattr("core.prose.portrait.tally.load_pipeline", fail)
    app.button[0].click().run()
    assert app.error[0].value == "No language model"
    assert app.button
    assert not app.exception
