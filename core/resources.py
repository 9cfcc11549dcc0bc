"""Where things are: the files under `core/data`, the cache, and the command itself."""

import json
import os
import sys
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

DATA = Path(__file__).with_name("data")


def cache_folder() -> Path:
    """Where vectors and finished fits are kept: SLANTWISE_CACHE, or the user's cache."""
    chosen = os.environ.get("SLANTWISE_CACHE")
    return Path(chosen).expanduser() if chosen else user_cache_path("slantwise", appauthor=False)


def command_name() -> str:
    """What to type for the command line: a clone has no `slantwise`, and may have a venv."""
    if __package__ != "core":
        return "slantwise"
    python, clone = Path(sys.executable), DATA.parents[1]
    return f"{python.relative_to(clone) if python.is_relative_to(clone) else python.name} -m core"


@cache
def load_toml(name: str) -> dict[str, Any]:
    """The parsed file. It is shared between callers, so it must not be changed."""
    return tomllib.loads((DATA / name).read_text("utf-8"))


@cache
def load_json(path: Path) -> Any:
    """Shared between callers, as `load_toml`'s result is."""
    return json.loads(path.read_text("utf-8"))


@cache
def word_set(name: str, key: str) -> frozenset[str]:
    """A list that a TOML file gives as one string of words."""
    return frozenset(load_toml(name)[key].split())
