import asyncio
import hashlib
import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from core.errors import ModelError
from core.models import catalog, sources, store
from core.models.pipelines import load_pipeline

WEIGHTS = bytes(range(256)) * 12_000
PATH = "/test/tiny/resolve/abc/onnx/weights"
MODEL = sources.HubModel(
    "test/tiny", "abc", {"onnx/weights": hashlib.sha256(WEIGHTS).hexdigest()}, len(WEIGHTS)
)


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SLANTWISE_MODELS", str(tmp_path / "chosen"))
    monkeypatch.setattr(store, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "chosen"


@pytest.fixture
def hub(home, hub_mock):
    hub_mock.files[PATH] = WEIGHTS
    return hub_mock


def leftovers(home):
    return [path.name for path in home.iterdir() if path.suffix != ".lock"]


def test_a_model_is_fetched_once_with_progress(hub):
    steps = []
    with ThreadPoolExecutor(3) as pool:
        paths = set(
            pool.map(lambda _: store.ensure_model(MODEL, lambda *s: steps.append(s)), "abc")
        )
    assert (paths.pop() / "onnx/weights").read_bytes() == WEIGHTS
    assert hub.requests == [PATH]
    assert ("Downloading test/tiny (3 MB, once)", 1.0) in steps


@pytest.mark.parametrize(
    ("files", "cut_at"),
    [({}, None), ({PATH: WEIGHTS}, 0), ({PATH: WEIGHTS[::-1]}, None)],
    ids=["refused", "cut-off", "altered"],
)
def test_a_failed_download_says_what_to_do_and_leaves_nothing(hub, home, files, cut_at):
    hub.files, hub.cut_at = files, cut_at
    with pytest.raises(ModelError, match=r"test/tiny is missing.*slantwise fetch"):
        store.ensure_model(MODEL)
    assert leftovers(home) == []


def test_a_model_on_its_way_in_the_background_is_waited_for_and_not_fetched_again(hub):
    store.prefetch((MODEL,))
    store.prefetch((MODEL,))
    assert (store.ensure_model(MODEL) / "onnx/weights").read_bytes() == WEIGHTS
    assert len(hub.requests) == 1


def test_an_interrupted_download_leaves_nothing(hub, home):
    def interrupt(step, done):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.ensure_model(MODEL, interrupt)
    assert leftovers(home) == []


def test_what_a_killed_process_left_is_replaced(hub, home):
    (home / "test--tiny.partial/model/onnx").mkdir(parents=True)
    (home / "test--tiny.partial/model/onnx/weights").write_bytes(b"half")
    assert (store.ensure_model(MODEL) / "onnx/weights").read_bytes() == WEIGHTS
    assert leftovers(home) == ["test--tiny"]


def test_the_chosen_folder_comes_before_the_cache(home, tmp_path):
    for folder in (tmp_path / "cache/models", home):
        (folder / "test--tiny/onnx").mkdir(parents=True)
        (folder / "test--tiny/onnx/weights").touch()
        assert store.ensure_model(MODEL) == folder / "test--tiny"


def test_an_installed_pipeline_comes_first_and_a_broken_one_is_named(home, tmp_path, monkeypatch):
    model = replace(catalog.SPACY_SMALL, name="xx_test")
    (tmp_path / "xx_test-3.8.0.dist-info").mkdir()
    (tmp_path / "xx_test-3.8.0.dist-info/METADATA").write_text("Name: xx_test\nVersion: 3.8.0\n")
    (tmp_path / "xx_test/xx_test-3.8.0").mkdir(parents=True)
    (tmp_path / "xx_test/xx_test-3.8.0/config.cfg").touch()
    monkeypatch.syspath_prepend(tmp_path)
    assert store.ensure_model(model) == tmp_path / "xx_test/xx_test-3.8.0"
    with pytest.raises(ModelError, match="does not load; delete"):
        load_pipeline(model)


@pytest.fixture
def pipeline(hub):
    channel = f"http://127.0.0.1:{hub.server_port}/c"
    return replace(catalog.SPACY_SMALL, name="xx_test", channel=channel)


def test_a_channel_that_lacks_the_pipeline_is_reported(hub, home, pipeline):
    with pytest.raises(ModelError, match="xx_test is missing"):
        store.ensure_model(pipeline)
    assert hub.requests
    assert leftovers(home) == []


def test_a_channel_is_asked_inside_an_event_loop_as_in_a_notebook(hub, pipeline):
    async def cell():
        store.ensure_model(pipeline)

    with ThreadPoolExecutor(1) as pool, pytest.raises(ModelError):
        pool.submit(asyncio.run, cell()).result()
    assert hub.requests


def test_a_channel_that_stalls_is_given_up(home, monkeypatch):
    monkeypatch.setattr(sources, "TIMEOUT_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        channel = f"http://127.0.0.1:{mute.getsockname()[1]}/c"
        with pytest.raises(ModelError, match="the connection stalled"):
            store.ensure_model(replace(catalog.SPACY_SMALL, name="xx_test", channel=channel))
    assert leftovers(home) == []
