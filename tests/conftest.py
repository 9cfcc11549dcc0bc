from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.embeddings.openai_mock import serve_embeddings
from tests.hub_mock import serve_hub

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def manuscripts(root):
    return root / "tests/fixtures/manuscripts"


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """No test touches the user's cache of vectors and fits, or their OpenAI account."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SLANTWISE_CACHE", str(tmp_path_factory.mktemp("cache")))
        for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "SLANTWISE_EMBEDDERS"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SLANTWISE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def openai_mock(empty_cache, monkeypatch):
    """A server on loopback that speaks OpenAI's protocol, named in OPENAI_BASE_URL."""
    with serve_embeddings() as mock:
        monkeypatch.setenv("OPENAI_BASE_URL", mock.url)
        yield mock


@pytest.fixture
def hub_mock(monkeypatch):
    with serve_hub() as server:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}/")
        yield server
