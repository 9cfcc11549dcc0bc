"""Finds pretrained models, and fetches the ones that are missing."""

import os
import shutil
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from ..cache import Memo
from ..errors import ModelError, SlantwiseError, import_failure
from ..progress import Progress, silent
from ..resources import command_name
from .catalog import DEFAULT_MODELS
from .network import known_cause
from .sources import Model, OnData
from .verification import is_verified

_Loaded = TypeVar("_Loaded")

_loaded = Memo(16)
_prefetched: set[str] = set()


def model_folders() -> list[Path]:
    """Where models are looked for, in order. Downloads go to the first."""
    chosen = os.environ.get("SLANTWISE_MODELS")
    cache = user_cache_path("slantwise", appauthor=False) / "models"
    return [Path(chosen).expanduser(), cache] if chosen else [cache]


def find_model(model: Model, *, recheck: bool = False) -> Path | None:
    """The model's folder, if this machine has it whole and as pinned. `recheck` reads it all."""
    places = (folder / model.folder for folder in model_folders())
    verified = (place for place in places if is_verified(model, place, recheck=recheck))
    return model.installed() or next(verified, None)


def ensure_model(model: Model, progress: Progress = silent, *, recheck: bool = False) -> Path:
    """The model's folder, after fetching it if need be. A failed fetch changes nothing."""
    if found := find_model(model, recheck=recheck):
        return found
    home = model_folders()[0]
    step = f"Downloading {model.name} ({download_size(model)}, once)"
    lock, scratch = FileLock(home / f"{model.folder}.lock"), home / f"{model.folder}.partial"

    def report() -> None:
        with suppress(FileNotFoundError):  # The download may move its files as they are counted.
            size = sum(file.stat().st_size for file in scratch.rglob("*"))
            progress(step, min(1.0, size / model.size))

    try:
        home.mkdir(parents=True, exist_ok=True)
        while not lock.is_locked:
            report()
            with suppress(Timeout):  # Another thread or process is fetching it.
                lock.acquire(timeout=1)
        if not find_model(model):
            _fetch(model, scratch, report)
        progress(step, 1.0)
        return home / model.folder
    except Exception as error:  # The download libraries share no narrower base class.
        is_there = os.access(home / model.folder, os.F_OK)
        raise ModelError(
            f"The model {model.name} is {'damaged or out of date' if is_there else 'missing'} "
            f"and could not be downloaded to {home} ({_cause(error)}). Try again with "
            f"`{_fetch_command(model)}`, or set SLANTWISE_MODELS to a folder that has it."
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


def load_model(
    model: Model, folder: Path, load: Callable[..., _Loaded], *options: Hashable
) -> _Loaded:
    """What `load` makes of the model's folder and the options: one object for all threads."""

    def once() -> _Loaded:
        try:
            return load(folder, *options)
        except SlantwiseError:
            raise
        except ImportError as error:
            raise ModelError(import_failure(error)) from error
        except Exception as error:  # Each library's files fail in a way of their own.
            raise ModelError(
                f"The model {model.name} in {folder} does not load ({type(error).__name__}); "
                f"check it with `{_fetch_command(model)}`, or install the requirements again."
            ) from error

    return _loaded.get((load, folder, options), once)


def download_size(model: Model) -> str:
    return f"{model.size / 1e6:.0f} MB"


def _fetch_command(model: Model) -> str:
    return f"{command_name()} fetch{'' if model in DEFAULT_MODELS else ' --all'}"


def _fetch(model: Model, scratch: Path, on_data: OnData) -> None:
    target = scratch.with_name(model.folder)
    shutil.rmtree(scratch, ignore_errors=True)  # Left by a process that was killed.
    scratch.mkdir()
    try:
        fetched = model.download(scratch, on_data)
        if not is_verified(model, fetched, recheck=True):
            raise OSError("its checksum is wrong")
        shutil.rmtree(target, ignore_errors=True)
        fetched.rename(target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _cause(error: Exception) -> str:
    # Network libraries nest their causes in a paragraph of text, which helps no one here.
    if isinstance(error, OSError) and type(error).__module__ == "builtins":
        return error.strerror or str(error)
    return known_cause(error) or "the connection failed"
