"""Whose fit may run next, when several owners share the same workers.

The workers are divided equally. Any that are left over go to those who have had the least time.
"""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

HEAD_START_SECONDS = 30
"""A newcomer counts as having had this much less time than anyone, so a small sweep goes first."""
PATIENCE_SECONDS = 0.3
"""How long an owner who is short of workers waits for a fit to end by itself."""


class Stopped(Exception):
    """The sweep is no longer wanted."""


@dataclass(eq=False)
class Turn:
    owner: "Owner"
    since: float = field(default_factory=time.monotonic)


@dataclass(eq=False)
class Owner:
    seconds: float
    sweeps: int = 0
    waiting: list[Turn] = field(default_factory=list)
    running: list[Turn] = field(default_factory=list)

    def used(self, now: float) -> float:
        return self.seconds + sum(now - turn.since for turn in self.running)


class Turns:
    def __init__(self, workers: int) -> None:
        self._workers = self._free = workers
        self._owners: dict[Hashable, Owner] = {}
        self._changed = threading.Condition()

    @contextmanager
    def joined(self, name: Hashable) -> Iterator[Owner]:
        """A share is held for the whole of a sweep, so that none is lost between two quick fits."""
        with self._changed:
            now = time.monotonic()
            least = min((owner.used(now) for owner in self._owners.values()), default=0)
            owner = self._owners.setdefault(name, Owner(least - HEAD_START_SECONDS))
            owner.sweeps += 1
        try:
            yield owner
        finally:
            with self._changed:
                owner.sweeps -= 1
                if not owner.sweeps:
                    del self._owners[name]
                self._changed.notify_all()

    @contextmanager
    def turn(self, owner: Owner, wanted: Callable[[], bool]) -> Iterator[Turn]:
        """Waits for a worker, or raises `Stopped`."""
        turn = Turn(owner)
        with self._changed:
            owner.waiting.append(turn)
            try:
                while (is_wanted := wanted()) and not self._is_next(turn):
                    self._changed.wait(0.1)
            finally:
                owner.waiting.remove(turn)
                self._changed.notify_all()
            if not is_wanted:
                raise Stopped
            turn.since = time.monotonic()
            owner.running.append(turn)
            self._free -= 1
        try:
            yield turn
        finally:
            with self._changed:
                owner.running.remove(turn)
                owner.seconds += time.monotonic() - turn.since
                self._free += 1
                self._changed.notify_all()

    def must_give_way(self, turn: Turn) -> bool:
        """Whether to end this fit, and begin it again later, for an owner who has two fewer.

        Only an owner's newest fit gives way, and never the only one: so every sweep gets on.
        """
        with self._changed:
            held, late = turn.owner.running, time.monotonic() - PATIENCE_SECONDS
            return (
                not self._free
                and turn is held[-1]
                and len(held) > self._share(turn.owner)
                and any(
                    other.waiting
                    and max(other.waiting[0].since, turn.since) < late
                    and len(other.running) < min(len(held) - 1, self._share(other))
                    for other in self._owners.values()
                )
            )

    def _is_next(self, turn: Turn) -> bool:
        owner = turn.owner
        is_first = self._free > 0 and turn is owner.waiting[0]
        return is_first and len(owner.running) < self._share(owner)

    def _share(self, owner: Owner) -> int:
        if not owner.sweeps:
            return 0
        now = time.monotonic()
        order = sorted(self._owners.values(), key=lambda other: other.used(now))
        each, over = divmod(self._workers, len(order))
        return each + (order.index(owner) < over)
