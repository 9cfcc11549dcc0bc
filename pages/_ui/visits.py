"""Frees what visits hold: uploads that have been taken, and visits whose browser has gone.

Streamlit drops a disconnected visit only when another visitor leaves, never closes it, and does
not look at its size. `IdleVisits` takes the place of its store.
"""

import asyncio
import ctypes
import gc
import os
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from types import FrameType, FunctionType, ModuleType

import numpy as np
import streamlit as st
from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.session_manager import SessionInfo, SessionStorage
from streamlit.runtime.uploaded_file_manager import UploadedFile

_DEFAULT_MB = 500
_MIN_BYTES = 2**19
"""What a visit counts as at the least, which bounds their number too."""
_GRACE_SECONDS = 120
"""For this long the latest visit is kept whatever its size, so that a brief cut loses nothing."""
_LARGE_UPLOAD = 2**22
_SHARED = (type, ModuleType, FunctionType, FrameType, runtime.Runtime)

_installing = Lock()


@dataclass
class _Idle:
    info: SessionInfo
    since: float
    timer: asyncio.TimerHandle
    size: int = _MIN_BYTES


class IdleVisits(SessionStorage):
    """Closes each visit after `seconds`, or sooner if together they hold over `max_bytes`.

    Streamlit calls it on the event loop, where its timers run too.
    """

    def __init__(self, server: runtime.Runtime, seconds: float, max_bytes: float) -> None:
        self._server, self._seconds, self._max_bytes = server, seconds, max_bytes
        self._idle: dict[str, _Idle] = {}
        self._collection: asyncio.TimerHandle | None = None

    def get(self, session_id: str) -> SessionInfo | None:
        return idle.info if (idle := self._idle.get(session_id)) else None

    def save(self, session_info: SessionInfo) -> None:
        loop, session = asyncio.get_running_loop(), session_info.session
        timer = loop.call_later(self._seconds, self._close, session.id)
        self._idle[session.id] = _Idle(session_info, time.monotonic(), timer)
        # A visit that is back at once is not worth measuring.
        loop.call_later(1, self._measure, session.id)
        loop.call_later(_GRACE_SECONDS + 1, self._trim)

    def delete(self, session_id: str) -> None:
        self._idle.pop(session_id).timer.cancel()

    def _measure(self, session_id: str) -> None:
        def record(size: asyncio.Future[int]) -> None:
            if idle := self._idle.get(session_id):
                idle.size = max(size.result(), _MIN_BYTES)
            self._trim()

        if info := self.get(session_id):
            values = info.session.session_state.filtered_state
            loop = asyncio.get_running_loop()
            loop.run_in_executor(None, size_of, values).add_done_callback(record)

    def _trim(self) -> None:
        now = time.monotonic()
        held = {key: (now - idle.since, idle.size) for key, idle in self._idle.items()}
        for session_id in first_to_go(held, self._max_bytes):
            self._close(session_id)

    def _close(self, session_id: str) -> None:
        self._server.close_session(session_id)
        # A download that was made is only marked by the first pass, which closing has made.
        self._server.media_file_mgr.remove_orphaned_files()
        if self._collection:  # One collection serves a whole class that leaves together.
            self._collection.cancel()
        self._collection = asyncio.get_running_loop().call_later(1, _return_memory)

    def list(self) -> list[SessionInfo]:
        return [idle.info for idle in self._idle.values()]


def first_to_go(held: dict[str, tuple[float, int]], max_bytes: float) -> list[str]:
    """Which visits to close, of those with these idle seconds and sizes: the large and old first.

    >>> first_to_go({"old": (3000, 1), "large": (300, 90), "latest": (5, 200)}, 250)
    ['large']
    """
    total, closed = sum(size for _, size in held.values()), []
    latest = min(held, key=lambda key: held[key][0], default=None)
    for key in sorted(held, key=lambda key: -held[key][0] * held[key][1]):
        if total > max_bytes and (key != latest or held[key][0] >= _GRACE_SECONDS):
            closed.append(key)
            total -= held[key][1]
    return closed


def size_of(value: object) -> int:
    """Roughly how many bytes a value holds, without the code and the server that it refers to."""
    total, seen, waiting = 0, set(), [value]
    while waiting:
        item = waiting.pop()
        if id(item) in seen or isinstance(item, _SHARED):
            continue
        seen.add(id(item))
        total += sys.getsizeof(item)
        if isinstance(item, np.ndarray):
            waiting += [item.base, *(item.flat if item.dtype == object else ())]
        elif not hasattr(type(item), "memory_usage"):  # pandas has counted the contents.
            waiting += gc.get_referents(item)
    return total


def expire_idle_visits() -> None:
    """Put `IdleVisits` in charge, unless it is already or there is no server, as under test."""
    if not runtime.exists():
        return
    server = runtime.get_instance()
    manager = vars(server).get("_session_mgr")
    with _installing:
        if manager and not isinstance(manager._session_storage, IdleVisits):
            seconds = st.get_option("server.disconnectedSessionTTL")
            megabytes = float(os.environ.get("SLANTWISE_IDLE_MB") or _DEFAULT_MB)
            manager._session_storage = IdleVisits(server, seconds, megabytes * 2**20)


def release_uploads(files: Sequence[UploadedFile]) -> None:
    """Streamlit would keep them until the visit ends, even once their uploader has gone."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        for file in files:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    if sum(file.size for file in files) > _LARGE_UPLOAD:
        _return_memory()


def _return_memory() -> None:
    gc.collect()
    # The GNU C library keeps freed memory for itself until it is asked.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
