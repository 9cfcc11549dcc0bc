"""A visitor's key, and their say before any text is sent."""

KEY = "sk-typed-secret"


def send(app):
    return app.button(key="send-corpus").click().run()


def test_text_waits_for_a_press_and_the_key_stays_in_the_visit(open_page, openai_mock, caplog):
    app = open_page("alignment", embedder="text-embedding-3-small")
    app.text_input(key="api-key").input(KEY).run()
    assert any("This will send 932 texts" in text.value for text in app.markdown)
    assert openai_mock.requests == []

    openai_mock.script = [401]
    assert "did not accept the API key" in send(app).error[0].value
    app.run()
    assert len(openai_mock.requests) == 1  # A rerun sends nothing by itself.
    assert send(app).slider
    assert {request["key"] for request in openai_mock.requests} == {KEY}
    assert KEY not in f"{app.query_params} {caplog.text}"

    send(open_page("alignment", embedder="text-embedding-3-large"))
    assert openai_mock.requests[-1]["key"] != KEY


def test_a_link_cannot_name_a_model_that_is_not_offered(open_page, openai_mock):
    app = open_page("alignment", embedder="openai:costly")
    assert app.selectbox(key="embedder").value == "minilm"


def test_trying_again_sends_only_what_is_left(open_page, openai_mock):
    app = open_page("alignment", embedder="text-embedding-3-small")
    openai_mock.script = [200, *[429] * 4]
    assert "rate limit" in send(app).error[0].value
    assert app.button(key="send-corpus").label == "Try again"
    assert send(app).slider
    assert not {"Stop", "Try again"} & {button.label for button in app.button}
    answered = [openai_mock.requests[0], *openai_mock.requests[5:]]
    assert sum(len(request["input"]) for request in answered) == 932


def test_a_key_that_is_typed_after_the_corpus_was_sent_is_used(open_page, openai_mock):
    app = send(open_page("alignment", embedder="text-embedding-3-small", analysis="Word test"))
    app.text_input(key="api-key").input(KEY).run()
    app.button(key="send-weat").click().run()
    assert openai_mock.requests[-1]["key"] == KEY
