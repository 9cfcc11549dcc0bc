"""What is worked out once and kept: results in memory, and arrays on disk.

An array is stored by its maker and the hash of a text, and the text itself is not kept. SQLite
makes each write whole or absent, whatever other processes do and whenever this one dies. Each
`kind` of array has a file of its own, so that a fit's scores evict no vector.
"""

import hashlib
import logging
import os
import sqlite3
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from .resources import cache_folder

FORMAT = 1
MAX_BYTES = 2 * 2**30

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_TABLE = """CREATE TABLE IF NOT EXISTS vectors
    (embedder TEXT, text_hash BLOB, vector BLOB, UNIQUE (embedder, text_hash))"""
_USED = """SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
_EVICT = """DELETE FROM vectors WHERE rowid IN
    (SELECT rowid FROM vectors ORDER BY rowid LIMIT (SELECT count(*) / 4 FROM vectors))"""


def text_hash(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()


def load(
    embedder: str, texts: Sequence[str], *, kind: str = "vectors"
) -> dict[str, NDArray[np.float32]]:
    """The vector of each of the texts that has one."""
    found = {}
    query = "SELECT vector FROM vectors WHERE embedder = ? AND text_hash = ?"
    with _tolerated(kind), _database(kind) as database:
        for text in texts:
            if row := database.execute(query, (embedder, text_hash(text))).fetchone():
                found[text] = np.frombuffer(row[0], "<f4")
    return found


def store(
    embedder: str, vectors: Mapping[str, NDArray[np.float32]], *, kind: str = "vectors"
) -> None:
    """Add the vectors. When the cache is full, its oldest quarter makes room."""
    rows = [(embedder, text_hash(t), v.astype("<f4").tobytes()) for t, v in vectors.items()]
    for _ in range(2):  # The second try has a new file in place of a damaged one.
        with _tolerated(kind), _database(kind) as database:
            if database.execute(_USED).fetchone()[0] > MAX_BYTES:
                database.execute(_EVICT)
            database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?, ?)", rows)
        if os.access(_path(kind), os.F_OK):
            break


def _path(kind: str) -> Path:
    # The version is in the name, so that two releases can share the folder.
    return cache_folder() / f"{kind}-{FORMAT}.sqlite"


@contextmanager
def _database(kind: str) -> Iterator[sqlite3.Connection]:
    path = _path(kind)
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, timeout=60)) as database, database:
        database.execute(_TABLE)
        yield database


@contextmanager
def _tolerated(kind: str) -> Iterator[None]:
    """A full disk or a damaged file costs time, and must not cost the result."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        # The low byte is the primary code; the rest says where the damage is.
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED:
            with suppress(OSError):
                _path(kind).unlink(missing_ok=True)
                _warn_once(f"The cache {_path(kind)} was damaged, and has been started again.")
                return
        _warn_once(
            f"The cache in {cache_folder()} cannot be used ({error}); nothing is being kept."
        )


@lru_cache(maxsize=8)
def _warn_once(message: str) -> None:
    logging.getLogger(__name__).warning(message)


_Result = TypeVar("_Result")


class Memo:
    """Keeps the last `size` results. Only those who ask for the same key wait for each other."""

    def __init__(self, size: int) -> None:
        self._guard = Lock()
        self._slots: LRUCache[Hashable, tuple[Lock, list[Any]]] = LRUCache(size)

    def __contains__(self, key: Hashable) -> bool:
        with self._guard:
            return key in self._slots and bool(self._slots[key][1])

    def forget(self, key: Hashable) -> None:
        with self._guard:
            self._slots.pop(key, None)

    def get(self, key: Hashable, compute: Callable[[], _Result]) -> _Result:
        with self._guard:
            lock, kept = self._slots.setdefault(key, (Lock(), []))
        with lock:
            if not kept:
                kept.append(compute())
        result: _Result = kept[0]
        return result
