import asyncio
import hashlib
import os
import shutil
import socket
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import huggingface_hub
import pytest

from core import resources
from core.cli import fetch, main
from core.embeddings.minilm import MiniLMEncoder
from core.errors import ModelError
from core.models import catalog, sources, store
from core.models.pipelines import load_pipeline
from tests.hub_mock import serve_hub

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
    with pytest.raises(ModelError, match=r"test/tiny is missing.*-m core fetch --all"):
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
        (folder / "test--tiny/onnx/weights").write_bytes(WEIGHTS)
        assert store.ensure_model(MODEL) == folder / "test--tiny"


def test_an_installed_pipeline_comes_first_and_a_broken_one_is_named(home, tmp_path, monkeypatch):
    model = replace(catalog.SPACY_SMALL, name="xx_test")
    (tmp_path / "xx_test-3.8.0.dist-info").mkdir()
    (tmp_path / "xx_test-3.8.0.dist-info/METADATA").write_text("Name: xx_test\nVersion: 3.8.0\n")
    (tmp_path / "xx_test/xx_test-3.8.0").mkdir(parents=True)
    (tmp_path / "xx_test/xx_test-3.8.0/config.cfg").touch()
    monkeypatch.syspath_prepend(tmp_path)
    assert store.ensure_model(model) == tmp_path / "xx_test/xx_test-3.8.0"
    with pytest.raises(ModelError, match=r"xx_test-3\.8\.0 does not load"):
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

    with pytest.raises(ModelError):
        asyncio.run(cell())
    assert hub.requests


def test_a_channel_that_stalls_is_given_up(home, monkeypatch):
    monkeypatch.setattr(sources, "TIMEOUT_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        channel = f"http://127.0.0.1:{mute.getsockname()[1]}/c"
        with pytest.raises(ModelError, match="the connection stalled"):
            store.ensure_model(replace(catalog.SPACY_SMALL, name="xx_test", channel=channel))
    assert leftovers(home) == []


def test_the_advised_command_exists(root, monkeypatch):
    command = [*resources.command_name().split(), "--version"]
    assert subprocess.check_output(command, cwd=root, text=True).startswith("slantwise")
    monkeypatch.setattr(resources, "__package__", "slantwise.core")
    assert resources.command_name() == "slantwise"


@pytest.mark.parametrize(("status", "advice"), [(404, "does not have"), (429, "wait a few")])
def test_each_refusal_is_told_apart(hub, pipeline, monkeypatch, status, advice):
    monkeypatch.setattr("time.sleep", lambda _: None)  # Some releases of the client retry.
    hub.files, hub.refusal = {}, status
    for model in (MODEL, pipeline):
        with pytest.raises(ModelError, match=f"answered {status}.*{advice}"):
            store.ensure_model(model)


def self_signed(path):
    certificate, key = path.with_suffix(".pem"), path.with_suffix(".key")
    options = f"-x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN={path.name}"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run(["openssl", "req", *options.split(), *names], check=True, capture_output=True)
    return certificate, key


@pytest.fixture
def school(home, tmp_path, monkeypatch):
    """A server whose certificate nobody trusts yet."""
    certificate, key = self_signed(tmp_path / "school")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    huggingface_hub.close_session()
    with serve_hub(context) as server:
        server.files[PATH] = WEIGHTS
        url = f"https://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("HF_ENDPOINT", url)
        yield SimpleNamespace(url=url, certificate=certificate)
    huggingface_hub.close_session()


def test_a_bad_certificate_is_named(school):
    for model in (MODEL, replace(catalog.SPACY_SMALL, name="xx_test", channel=f"{school.url}/c")):
        with pytest.raises(ModelError, match="certificate is not trusted"):
            store.ensure_model(model)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's store is a folder")
def test_the_systems_certificates_are_trusted_beside_a_named_bundle(school, tmp_path, monkeypatch):
    command = ["openssl", "x509", "-noout", "-hash", "-in", school.certificate]
    name = subprocess.check_output(command, text=True).strip()
    shutil.copy(school.certificate, tmp_path / f"{name}.0")
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    monkeypatch.setenv("SSL_CERT_FILE", str(self_signed(tmp_path / "other")[0]))
    assert (store.ensure_model(MODEL) / "onnx/weights").read_bytes() == WEIGHTS


def test_a_truncated_model_is_refused_and_then_replaced(hub):
    weights = store.ensure_model(MODEL) / "onnx/weights"
    weights.write_bytes(WEIGHTS[:1000])
    hub.files = {}
    with pytest.raises(ModelError, match="damaged or out of date"):
        store.ensure_model(MODEL)
    hub.files = {PATH: WEIGHTS}
    store.ensure_model(MODEL)
    assert weights.read_bytes() == WEIGHTS


def test_fetch_finds_damage_that_leaves_the_size_and_date(hub, monkeypatch):
    weights = store.ensure_model(MODEL) / "onnx/weights"
    before = weights.stat()
    weights.write_bytes(WEIGHTS[::-1])
    os.utime(weights, ns=(before.st_atime_ns, before.st_mtime_ns))
    monkeypatch.setattr(fetch, "DEFAULT_MODELS", [MODEL])
    assert main(["fetch"]) == 0
    assert weights.read_bytes() == WEIGHTS


def test_a_changed_pin_is_fetched(hub):
    store.ensure_model(MODEL)
    newer = hub.files[PATH.replace("abc", "def")] = WEIGHTS[::-1]
    pins = {"onnx/weights": hashlib.sha256(newer).hexdigest()}
    folder = store.ensure_model(replace(MODEL, revision="def", files=pins))
    assert (folder / "onnx/weights").read_bytes() == newer


def test_a_copied_pipeline_is_found_only_while_whole(tmp_path, monkeypatch):
    model = catalog.SPACY_SMALL
    copy = shutil.copytree(store.ensure_model(model), tmp_path / model.folder)
    monkeypatch.setattr(store, "model_folders", lambda: [tmp_path])
    monkeypatch.setattr(sources.SpacyPipeline, "installed", lambda _: None)
    (copy / "parser/.DS_Store").touch()
    assert store.find_model(model, recheck=True) == copy
    os.truncate(copy / "parser/model", 1000)
    assert store.find_model(model) is None


def test_a_failed_import_of_onnxruntime_names_the_visual_cpp_runtime(tmp_path, monkeypatch):
    windows = "DLL load failed while importing onnxruntime_pybind11_state"
    (tmp_path / "onnxruntime.py").write_text(f"raise ImportError({windows!r})")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "onnxruntime", raising=False)
    with pytest.raises(ModelError, match=r"onnxruntime.*Visual C\+\+ runtime"):
        store.load_model(catalog.MINILM, tmp_path, MiniLMEncoder)
