"""This process's workers, shared by all its sweeps: one a core at most, in fair turns.

joblib's own pool will not do, because stopping one sweep would kill the workers of all the others.
Here each fit borrows one worker, so a stop or a crash ends that worker alone.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing import resource_tracker
from typing import Any

from joblib import cpu_count
from joblib.externals.loky import ProcessPoolExecutor

from ..errors import ServiceError
from .turns import Owner, Stopped, Turns

CORES: int = cpu_count()
IDLE_SECONDS = 30


def _block_ctrl_c() -> None:
    """Workers inherit this from the thread that starts them, so it holds while they import."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # Its first start would lift the block.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_turns = Turns(CORES)
_idle: list[Any] = []


@dataclass(frozen=True)
class Workers:
    """`submit` takes a call and returns its future. `count` fits can run at once."""

    submit: Callable[[Callable[[], Any]], Future[Any]]
    count: int


@contextmanager
def local_workers(
    jobs: int | None, wanted: Callable[[], bool], owner: Hashable = None
) -> Iterator[Workers]:
    """Fits under way are ended on leaving, or as soon as they are not `wanted`.

    The sweeps of one `owner` have one share of the workers between them.
    """
    left, count = threading.Event(), min(jobs or CORES, CORES)
    threads = ThreadPoolExecutor(count, "slantwise-fit", initializer=_block_ctrl_c)

    def submit(call: Callable[[], Any]) -> Future[Any]:
        return threads.submit(_run_in_turn, call, joined, lambda: wanted() and not left.is_set())

    with _turns.joined(left if owner is None else owner) as joined:
        try:
            yield Workers(submit, count)
        finally:
            left.set()
            threads.shutdown(wait=False)


def _run_in_turn(call: Callable[[], Any], owner: Owner, wanted: Callable[[], bool]) -> Any:
    """A fit that has given way waits for another turn. One that is not wanted gets none."""
    while True:
        with _turns.turn(owner, wanted) as turn, suppress(Stopped):
            return _run(call, lambda: wanted() and not _turns.must_give_way(turn))


def _run(call: Callable[[], Any], wanted: Callable[[], bool]) -> Any:
    worker, future = _begin(call)
    try:
        while not wait([future], timeout=0.1).done:
            if not wanted():
                raise Stopped
        result = future.result()
    except BaseException as error:
        worker.shutdown(kill_workers=True)
        if isinstance(error, BrokenExecutor | MemoryError):
            raise ServiceError(
                "A worker ended in the middle of a fit, perhaps for lack of memory. The finished "
                "fits are kept: run the sweep again, with fewer jobs or a smaller size if need be."
            ) from error
        raise
    _idle.append(worker)
    return result


def _begin(call: Callable[[], Any]) -> tuple[Any, Future[Any]]:
    """On the worker that was last used; or on a new one, if none is idle or that one has died."""
    with suppress(IndexError, BrokenExecutor):
        worker = _idle.pop()
        return worker, worker.submit(call)
    worker = ProcessPoolExecutor(
        1, timeout=IDLE_SECONDS, initializer=_follow, initargs=(os.getpid(),), env=_ONE_THREAD
    )
    return worker, worker.submit(call)


def _follow(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and ends when its parent does, even by a kill.

    scikit-learn's network would catch the Ctrl-C, and pass off a half-trained model as finished.
    """

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
