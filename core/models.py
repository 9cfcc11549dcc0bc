"""Finds pretrained models, and fetches the ones that are missing."""

from __future__ import annotations

import asyncio
import hashlib
import os
import shutil
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from .errors import ModelError
from .progress import Progress, silent

PATIENCE = 60.0
"""Seconds without a byte before a download is given up."""

_prefetched: set[str] = set()
_Received = Callable[[int], None]


@dataclass(frozen=True)
class SpacyPipeline:
    """A spaCy pipeline, taken from conda-forge because PyPI does not carry them."""

    name: str
    version: str
    sha256: str
    size: int
    channel: str = "conda-forge"

    @property
    def folder(self) -> str:
        return f"{self.name}-{self.version}"

    def is_whole(self, path: Path) -> bool:
        return (path / "config.cfg").is_file()

    def installed(self) -> Path | None:
        try:
            package = metadata.distribution(self.name)
        except metadata.PackageNotFoundError:
            return None
        return Path(str(package.locate_file(f"{self.name}/{self.folder}")))

    def download(self, scratch: Path, received: _Received) -> Path:
        from rattler.package_streaming import extract

        archive = scratch / "package.conda"
        with archive.open("wb") as file:
            self._stream(file, received)
        _verify(archive, self.sha256)
        extract(archive, scratch / "package")
        return scratch / "package" / "site-packages" / self.name / self.folder

    def _stream(self, file: BinaryIO, received: _Received) -> None:
        from rattler import Gateway
        from rattler.networking import Client
        from rattler.package_streaming import download_to_writer

        async def transfer() -> None:
            gateway = Gateway(cache_dir=Path(file.name).with_name("index"))
            spec = f"spacy-model-{self.name} =={self.version}"
            for records in await gateway.query([self.channel], ["noarch"], [spec], recursive=False):
                for record in records:
                    if record.sha256 == bytes.fromhex(self.sha256):
                        return await download_to_writer(Client(), record.url, file)
            raise OSError(f"{self.channel} does not list it")

        async def until_stopped() -> None:
            task = asyncio.create_task(transfer())
            while not task.done() and not stop.is_set():
                await asyncio.wait([task], timeout=0.2)
            if task.done():
                task.result()

        # The loop gets its own thread, since a notebook already runs one here. A page can draw
        # only from this thread, so progress is polled.
        stop = threading.Event()
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(asyncio.run, until_stopped())
            size, idle = 0, 0.0
            try:
                while not wait([running], timeout=0.2).done:
                    size, idle = file.tell(), idle + 0.2 if file.tell() == size else 0.0
                    if idle > PATIENCE:
                        raise TimeoutError("the connection stalled")
                    received(size)
            finally:
                stop.set()
        running.result()


@dataclass(frozen=True)
class HubModel:
    """Files of one revision of a Hugging Face repository, each with its SHA-256."""

    name: str
    revision: str
    files: Mapping[str, str]
    size: int

    @property
    def folder(self) -> str:
        return self.name.replace("/", "--")

    def is_whole(self, path: Path) -> bool:
        return all((path / file).is_file() for file in self.files)

    def installed(self) -> Path | None:
        return None

    def download(self, scratch: Path, received: _Received) -> Path:
        import requests

        size = 0
        for name, sha256 in self.files.items():
            path = scratch / "model" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            url = f"{hub_url()}/{self.name}/resolve/{self.revision}/{name}"
            with requests.get(url, stream=True, timeout=PATIENCE) as reply, path.open("wb") as file:
                reply.raise_for_status()
                for chunk in reply.iter_content(2**20):
                    size += file.write(chunk)
                    received(size)
            _verify(path, sha256)
        return scratch / "model"


Model = SpacyPipeline | HubModel

SPACY_SMALL = SpacyPipeline(
    "en_core_web_sm",
    "3.8.0",
    "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    12_733_133,
)
SPACY_LARGE = SpacyPipeline(
    "en_core_web_lg",
    "3.8.0",
    "7f327ddbca8c1a72d9e2540dfdb11c1a6a0d2303b56d0f0f9420a8c8565850c5",
    310_436_575,
)
MINILM = HubModel(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {
        "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    },
    91_099_267,
)
ROBERTA = HubModel(
    "FacebookAI/roberta-base",
    "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    {
        "config.json": "ef0185e2aae6e06c5f105a285006952c340e20c7dbf43c86ec82601b13fc45e9",
        "tokenizer.json": "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
        "model.safetensors": "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
    },
    500_174_398,
)
DISTILBERT = HubModel(
    "distilbert/distilbert-base-uncased",
    "12040accade4e8a0f71eabdb258fecc2e7e948be",
    {
        "config.json": "69c94b0222d5d1f4b0ad027ca7416cdafb98378cbbb8305d0bf47c9365c60c83",
        "tokenizer.json": "ce64fce797c24f68df90b40a3f74f579b336a493db14bd583fd520ea0d8c9a98",
        "model.safetensors": "5e3f1108e3cb34ee048634875d8482665b65ac713291a7e32396fb18f6ff0063",
    },
    268_421_313,
)
EDITOR_MODELS: tuple[Model, ...] = (SPACY_SMALL, ROBERTA)
DEFAULT_MODELS: tuple[Model, ...] = (*EDITOR_MODELS, MINILM)
ALL_MODELS: tuple[Model, ...] = (*DEFAULT_MODELS, SPACY_LARGE, DISTILBERT)


def hub_url() -> str:
    """The Hugging Face Hub, or the mirror in HF_ENDPOINT."""
    return os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")


def model_folders() -> list[Path]:
    """Where models are looked for, in order. Downloads go to the first."""
    chosen = os.environ.get("SLANTWISE_MODELS")
    cache = user_cache_path("slantwise", appauthor=False) / "models"
    return [Path(chosen).expanduser(), cache] if chosen else [cache]


def find_model(model: Model) -> Path | None:
    """The model's folder, if this machine has it."""
    places = [model.installed(), *(folder / model.folder for folder in model_folders())]
    return next((place for place in places if place and model.is_whole(place)), None)


def ensure_model(model: Model, progress: Progress = silent) -> Path:
    """The model's folder, after fetching it if need be. A failed fetch leaves nothing behind."""
    if found := find_model(model):
        return found
    home = model_folders()[0]
    step = f"Downloading {model.name} ({model.size / 1e6:.0f} MB, once)"
    lock = FileLock(home / f"{model.folder}.lock")
    try:
        home.mkdir(parents=True, exist_ok=True)
        share = 0.0
        while not lock.is_locked:
            progress(step, share)
            try:
                lock.acquire(timeout=1)
            except Timeout:  # Another thread or process is fetching it.
                share = min(1.0, _size(home / f"{model.folder}.partial") / model.size)
        return find_model(model) or _fetch(
            model, home, lambda size: progress(step, min(1.0, size / model.size))
        )
    except Exception as error:  # The download libraries share no narrower base class.
        raise ModelError(
            f"The model {model.name} is missing and could not be downloaded to {home} "
            f"({_cause(error)}); run `slantwise fetch --all` while online, "
            "or set SLANTWISE_MODELS to a folder that has it."
        ) from error
    finally:
        lock.release()


def prefetch(models: tuple[Model, ...]) -> None:
    """Start to fetch the models in the background, once. A failure shows when one is needed."""

    def fetch() -> None:
        with suppress(ModelError):
            for model in missing:
                ensure_model(model)

    missing = [model for model in models if model.name not in _prefetched and not find_model(model)]
    _prefetched.update(model.name for model in missing)
    if missing:
        threading.Thread(target=fetch, daemon=True).start()


def damaged(model: Model, path: Path) -> ModelError:
    """The error for a model that is there but does not load."""
    return ModelError(f"The model {model.name} does not load; delete {path} to have it fetched.")


def _fetch(model: Model, home: Path, received: _Received) -> Path:
    scratch, target = home / f"{model.folder}.partial", home / model.folder
    shutil.rmtree(scratch, ignore_errors=True)  # Left by a process that was killed.
    scratch.mkdir()
    try:
        fetched = model.download(scratch, received)
        shutil.rmtree(target, ignore_errors=True)
        fetched.rename(target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    return target


def _size(folder: Path) -> int:
    with suppress(OSError):  # The download may end, and move its files, as they are counted.
        return sum(file.stat().st_size for file in folder.rglob("*"))
    return 0


def _verify(path: Path, sha256: str) -> None:
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != sha256:
            raise OSError("its checksum is wrong")


def _cause(error: Exception) -> str:
    # Network libraries nest their causes in a paragraph of text, which helps no one here.
    if type(error).__module__ == "builtins":
        return getattr(error, "strerror", None) or str(error)
    return "the connection failed"
