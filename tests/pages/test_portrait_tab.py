import pytest
from lxml import html
from streamlit.testing.v1 import AppTest

from core.errors import ModelError
from tests.prose.portrait.ferry import FERRY


def tab():
    import streamlit as st

    from core.documents import read_document
    from core.prose import DecisionHistory
    from pages._ui.writing.portrait import drawing_of, show_portrait

    text = st.session_state.get("text", "She smiled at him.")
    history = st.session_state.setdefault("history", DecisionHistory("story.txt"))
    if st.session_state.get("open", True):
        show_portrait(read_document(text, "story.txt"), text, history)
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

    monkeypatch.setattr("core.prose.portrait.reading.load_pipeline", fail)
    app.button[0].click().run()
    assert app.error[0].value == "No language model"
    assert app.button
    assert not app.exception


def test_each_correction_shows_with_no_new_parse_and_can_be_taken_back(app, monkeypatch):
    def cast():
        page = html.fromstring(app.get("html")[1].proto.body)
        names = page.xpath("//details[@name='portrait-character']/summary/span[b]")
        return {name.findtext("b"): name.findtext("small") for name in names}

    app.session_state["text"] = FERRY
    app.run().button[0].click().run()
    monkeypatch.setattr("core.prose.portrait.reading.parse", None)
    at_first = cast()
    app.selectbox("cast-who").select("Sam").run()
    app.button_group("cast-gender").set_value("Nonbinary").run()
    app.text_input("cast-name").input(" Sam *Orr* ")
    app.button("cast-rename").click().run()
    assert (cast()["Sam *Orr*"], app.selectbox("cast-who").value) == ("nonbinary", "Sam *Orr*")
    app.button("cast-remove").click().run()
    assert cast().keys() == at_first.keys() - {"Sam"}

    app.button("cast-undo").click().run()
    app.button("cast-back-0-of-2").click().run()
    assert cast()["Sam *Orr*"] == "gender unknown"
    app.button("cast-back-0-of-1").click().run()
    assert cast() == at_first
    assert not app.exception
