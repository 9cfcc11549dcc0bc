"""Finds pretrained models, and fetches the ones that are missing."""

from __future__ import annotations

import os
import shutil
import threading
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from ..errors import ModelError
from ..progress import Progress, silent
from .sources import Model, _Received

_prefetched: set[str] = set()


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


def _cause(error: Exception) -> str:
    # Network libraries nest their causes in a paragraph of text, which helps no one here.
    if type(error).__module__ == "builtins":
        return getattr(error, "strerror", None) or str(error)
    return "the connection failed"
