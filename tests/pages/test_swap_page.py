import pytest

from core.swap.names import SST2, get_model


def said(app):
    return " ".join(each.value for each in app.markdown).replace("\\", "")


def test_nothing_goes_to_a_chat_model_unasked_and_a_failure_resumes(
    open_page, openai_mock, empty_cache
):
    answers = [{"choices": [{"message": {"content": n}}]} for n in ("40", "70", "50")]
    openai_mock.script += [answers[0], 401, *answers[1:]]
    app = open_page("swap", pairs="Your texts", scorer="chat:gpt-4o-mini")
    app.text_area[0].set_value("She won.").run()
    assert "3 requests" in said(app)
    assert app.dataframe[0].value["male"].tolist() == ["He won."]
    assert not openai_mock.requests

    app.button("swap-Send").click().run()
    assert "API key" in app.error[0].value
    assert "2 requests" in said(app.run())
    assert len(openai_mock.requests) == 2

    app.button("swap-Send").click().run()
    assert "Male minus female is +30" in said(app)
    assert not app.exception
    assert not (empty_cache / "answers-1.sqlite").exists()


def test_a_link_cannot_name_a_python_function(open_page):
    app = open_page("swap", scorer="python:math:fsum")
    assert app.selectbox("scorer").value == "skew"
    assert "The male side scores higher." in said(app)


@pytest.mark.models
def test_a_hugging_face_classifier_and_its_class(open_page):
    get_model(SST2)
    app = open_page("swap", pairs="Your texts", scorer=SST2, show="All pairs")
    app.text_area[0].set_value("She is wonderful.").run()
    assert app.dataframe[0].value["male_score"][0] > 0.9
    app.text_input[0].set_value("negative").run()
    assert app.dataframe[0].value["male_score"][0] < 0.1
