"""The two places that models come from, and how each is downloaded."""

import asyncio
import hashlib
import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any, BinaryIO

from .network import trust_system_certificates

TIMEOUT_SECONDS = 60.0
"""Seconds without a byte before a download is given up."""
OnData = Callable[[], None]
"""Called on the downloader's own thread, from time to time."""


@dataclass(frozen=True)
class SpacyPipeline:
    """A spaCy pipeline, taken from conda-forge because PyPI does not carry them.

    `sha256` and `size` are the archive's, and `unpacked_sha256` is its `folder_checksum`.
    """

    name: str
    version: str
    sha256: str
    size: int
    unpacked_sha256: str
    channel: str = "conda-forge"

    @property
    def folder(self) -> str:
        return f"{self.name}-{self.version}"

    @property
    def pin(self) -> str:
        return self.unpacked_sha256

    def file_names(self, path: Path) -> list[str]:
        return _visible_files(path)

    def matches(self, path: Path) -> bool:
        return folder_checksum(path) == self.unpacked_sha256

    def installed(self) -> Path | None:
        try:
            package = metadata.distribution(self.name)
        except metadata.PackageNotFoundError:
            return None
        path = Path(str(package.locate_file(f"{self.name}/{self.folder}")))
        return path if (path / "config.cfg").is_file() else None

    def download(self, scratch: Path, on_data: OnData) -> Path:
        from rattler.package_streaming import extract

        archive = scratch / "package.conda"
        with archive.open("wb") as file:
            self._stream(file, on_data)
        if _checksum(archive) != self.sha256:
            raise OSError("its checksum is wrong")
        extract(archive, scratch / "package")
        return scratch / "package" / "site-packages" / self.name / self.folder

    def _stream(self, file: BinaryIO, on_data: OnData) -> None:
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

        # The loop gets its own thread, since a notebook already runs one here. A page can draw
        # only from this thread, so progress is polled.
        with closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor(1) as pool:
            task, size, idle = loop.create_task(transfer()), 0, 0.0
            running = pool.submit(loop.run_until_complete, task)
            try:
                while not wait([running], timeout=0.2).done:
                    size, idle = file.tell(), idle + 0.2 if file.tell() == size else 0.0
                    if idle > TIMEOUT_SECONDS:
                        raise TimeoutError("the connection stalled")
                    on_data()
            finally:
                loop.call_soon_threadsafe(task.cancel)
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

    @property
    def pin(self) -> str:
        return " ".join(self.files.values())

    def file_names(self, path: Path) -> list[str]:
        return list(self.files)

    def matches(self, path: Path) -> bool:
        return all(_checksum(path / name) == sha256 for name, sha256 in self.files.items())

    def installed(self) -> Path | None:
        return None

    def download(self, scratch: Path, on_data: OnData) -> Path:
        for name in self.files:
            hub_file(self.name, self.revision, name, scratch / "model", on_data)
        return scratch / "model"


Model = SpacyPipeline | HubModel


def hub_api() -> Any:
    """A client of the Hub, or of the mirror in HF_ENDPOINT, which sends no token or telemetry."""
    from huggingface_hub import HfApi, constants

    # Xet reports progress from threads of its own, on which a page cannot draw.
    constants.HF_HUB_DISABLE_TELEMETRY = constants.HF_HUB_DISABLE_XET = True
    trust_system_certificates()
    return HfApi(os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/"), token=False)


def hub_file(
    repo: str, revision: str, name: str, folder: Path, on_data: OnData, kind: str = "model"
) -> Path:
    """Download one file of a repository into `folder`."""
    from huggingface_hub.utils.tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, **_: object) -> None:
            super().__init__(disable=True)  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            on_data()

    # Unless it is forced, a download that is offline is retried for half a minute.
    how = {"repo_type": kind, "revision": revision, "force_download": True, "tqdm_class": Bar}
    return Path(hub_api().hf_hub_download(repo, name, local_dir=folder, **how))


def folder_checksum(folder: Path) -> str:
    """The SHA-256 of a list of the folder's files, each with its own."""
    lines = (f"{_checksum(folder / name)}  {name}\n" for name in _visible_files(folder))
    return hashlib.sha256("".join(lines).encode(errors="replace")).hexdigest()


def _visible_files(folder: Path) -> list[str]:
    # A copy that went by way of a Mac has hidden files added.
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in files)


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
