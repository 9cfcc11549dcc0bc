import pytest
from playwright.sync_api import expect

from tests.embeddings.openai_mock import serve_embeddings


@pytest.fixture(scope="module")
def remote():
    with serve_embeddings() as mock:
        yield mock


@pytest.fixture(scope="module")
def server_settings(remote):
    return {"OPENAI_BASE_URL": remote.url}


def test_a_hang_is_stopped_and_a_failure_is_tried_again(visit, remote):
    remote.script = ["hang", 401]
    page = visit("/masked?activity=Unseen+words&embedder=text-embedding-3-small")
    main = page.get_by_test_id("stMainBlockContainer")
    send, stop = (main.get_by_role("button", name=name) for name in ("Send 236 texts", "Stop"))
    send.click()
    expect(main.get_by_text("Waiting for 127.0.0.1")).to_be_visible()
    stop.click()
    expect(stop).to_be_hidden(timeout=30_000)  # Sooner than the request's own time-out.
    assert len(remote.requests) == 1

    send.click()
    expect(main.get_by_text("did not accept the API key")).to_be_visible()
    main.get_by_role("button", name="Try again").click()
    expect(main.get_by_text("With the word masked")).to_be_visible()
    expect(stop).to_be_hidden()
