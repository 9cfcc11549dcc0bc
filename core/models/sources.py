"""The two places that models come from, and how each is downloaded."""

from __future__ import annotations

import asyncio
import hashlib
import os
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import BinaryIO

TIMEOUT_SECONDS = 60.0
"""Seconds without a byte before a download is given up."""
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
                    if idle > TIMEOUT_SECONDS:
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
            with (
                requests.get(url, stream=True, timeout=TIMEOUT_SECONDS) as reply,
                path.open("wb") as file,
            ):
                reply.raise_for_status()
                for chunk in reply.iter_content(2**20):
                    size += file.write(chunk)
                    received(size)
            _verify(path, sha256)
        return scratch / "model"


Model = SpacyPipeline | HubModel


def hub_url() -> str:
    """The Hugging Face Hub, or the mirror in HF_ENDPOINT."""
    return os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")


def _verify(path: Path, sha256: str) -> None:
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != sha256:
            raise OSError("its checksum is wrong")
