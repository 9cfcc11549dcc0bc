import numpy as np
import pytest

from core.embeddings import embed, embed_corpus, get_embedder
from core.embeddings.embed import unembedded
from core.embeddings.remote import OpenAI
from core.errors import DataError, ServiceError, UsageError
from tests.embeddings.openai_mock import vector_of

KEY = "sk-test-secret"
TEXTS = [f"sentence {number}" for number in range(2100)]


@pytest.fixture
def embedder(openai_mock):
    return get_embedder("text-embedding-3-small", api_key=KEY)


def test_batches_keep_to_the_limits_and_rows_keep_their_order(openai_mock, embedder):
    texts = [*TEXTS, *(f"{number} {'é' * 4000}" for number in range(100)), TEXTS[0]]
    np.testing.assert_allclose(embed(texts, embedder), [vector_of(t) for t in texts], atol=1e-6)
    batches = [request["input"] for request in openai_mock.requests]
    assert [text for batch in batches for text in batch] == texts[:-1]
    assert max(map(len, batches)) <= 2048
    assert max(len("".join(batch).encode()) for batch in batches) <= 300_000


def test_dimensions_are_sent_only_when_asked_and_cached_apart(openai_mock):
    for name, width in [("openai:local", 8), ("openai:local@4", 4)]:
        assert embed(["a"], get_embedder(name), cache=True).shape == (1, width)
    assert [request.get("dimensions") for request in openai_mock.requests] == [None, 4]


def test_two_servers_do_not_share_vectors():
    assert len({OpenAI("m", base_url=f"http://127.0.0.1:{port}/v1").key for port in (1, 2)}) == 2


@pytest.mark.parametrize("most", [100, 32, 10])
def test_a_refused_batch_is_halved_and_the_size_is_kept(openai_mock, embedder, most):
    openai_mock.most_texts, texts = most, TEXTS[:200]
    np.testing.assert_allclose(embed(texts, embedder), [vector_of(t) for t in texts], atol=1e-6)
    batches = [request["input"] for request in openai_mock.requests]
    assert [text for batch in batches if len(batch) <= most for text in batch] == texts
    assert sum(len(batch) > most for batch in batches) <= 4


def test_a_request_that_is_refused_at_any_size_soon_fails(openai_mock, embedder):
    openai_mock.script = [400] * 20
    with pytest.raises(ServiceError, match="refused the request"):
        embed(TEXTS, embedder)
    assert [len(request["input"]) for request in openai_mock.requests][-3:] == [4, 2, 1]


def reply(*indexes, width=3):
    """Each row is a unit vector along the axis of its index, or else of its place."""
    rows = []
    for place, index in enumerate(indexes):
        axis = (index or 0) if any(indexes) else place
        numbered = {} if index is None else {"index": index}
        rows.append({"embedding": np.eye(width)[axis].tolist(), **numbered})
    return {"data": rows}


@pytest.mark.parametrize("indexes", [(None, 1, 2), (2, None, 1), (None, None, None), (0, 0, 0)])
def test_an_index_may_be_left_out(openai_mock, embedder, indexes):
    openai_mock.script = [reply(*indexes)]
    np.testing.assert_array_equal(embed(["a", "b", "c"], embedder), np.eye(3))


@pytest.mark.parametrize(
    "body",
    [
        {"data": []},
        reply(0),
        reply(1, 1),
        reply(None, 2),
        {"data": [{"index": index, "embedding": [float("nan")]} for index in (0, 1)]},
        "a page of text",
    ],
)
def test_a_reply_must_have_a_vector_for_each_text(openai_mock, embedder, body):
    openai_mock.script = [body]
    with pytest.raises(ServiceError, match="other than a vector"):
        embed(["a", "b"], embedder)


def test_a_server_that_ignores_dimensions_is_not_recorded_as_giving_them(openai_mock):
    openai_mock.script = [reply(0)]
    with pytest.raises(ServiceError, match="3 dimensions, not 2"):
        embed(["a"], get_embedder("openai:local@2"))


def test_a_silent_server_is_reported_as_progress_and_times_out(openai_mock):
    openai_mock.script, steps = ["hang"], []
    with pytest.raises(ServiceError, match="did not answer within"):
        embed(["a"], OpenAI("m", timeout=1.5), progress=lambda step, done: steps.append(step))
    assert steps[-1].startswith("Waiting for 127.0.0.1")
    assert len(openai_mock.requests) == 1


def test_a_failure_halfway_keeps_the_finished_batches(openai_mock, embedder):
    openai_mock.script = [200, 200, 401]
    with pytest.raises(ServiceError):
        embed(TEXTS, embedder, cache=True)
    paid = sum(len(request["input"]) for request in openai_mock.requests[:2])
    assert unembedded(TEXTS, embedder, cache=True) == TEXTS[paid:]
    openai_mock.requests.clear()
    vectors = embed(TEXTS, embedder, cache=True)
    assert [text for request in openai_mock.requests for text in request["input"]] == TEXTS[paid:]
    np.testing.assert_allclose(vectors, [vector_of(text) for text in TEXTS], atol=1e-6)


def test_the_key_is_in_no_cache_export_or_repr(embedder, empty_cache):
    settings = embed_corpus(embedder=embedder).settings
    [file] = empty_cache.iterdir()
    assert KEY.encode() not in file.read_bytes()
    assert KEY not in f"{settings} {embedder!r} {embedder.key}"


def test_nothing_is_sent_for_an_empty_text_or_a_mangled_key(openai_mock, embedder):
    with pytest.raises(DataError, match="empty"):
        embed(["a", " "], embedder)
    with pytest.raises(UsageError, match="copy it again"):
        embed(["a"], get_embedder("openai", api_key="sk-“quoted”"))
    assert openai_mock.requests == []


def test_openai_itself_needs_a_key(monkeypatch):
    monkeypatch.setattr("openai.OpenAI", lambda **_: pytest.fail("A client was made."))
    with pytest.raises(UsageError, match="OPENAI_API_KEY"):
        embed(["a"], get_embedder("text-embedding-3-large"))
