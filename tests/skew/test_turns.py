"""Sharing the workers: the rule alone, and then with real processes."""

import threading
import time
from contextlib import ExitStack
from functools import partial

import pytest

from core.skew import pool, turns
from core.skew.turns import Stopped, Turns
from tests.skew.test_running import until


def take(queue, owner, stack):
    """A turn if one is to be had at once, or else None."""
    asked = iter([True, False])
    try:
        return stack.enter_context(queue.turn(owner, lambda: next(asked)))
    except Stopped:
        return None


@pytest.mark.parametrize(
    ("workers", "shares"), [(4, [4]), (4, [2, 2]), (4, [1, 1, 2]), (2, [0, 1, 1]), (1, [0, 1])]
)
def test_workers_are_divided_equally_and_newcomers_get_the_rest(workers, shares):
    queue = Turns(workers)
    with ExitStack() as stack:
        owners = [stack.enter_context(queue.joined(name)) for name in range(len(shares))]
        for owner in owners:
            while take(queue, owner, stack):
                pass
        assert [len(owner.running) for owner in owners] == shares


def test_more_sweeps_get_an_owner_no_more_workers():
    queue = Turns(2)
    with ExitStack() as stack:
        first, second, other = (stack.enter_context(queue.joined(name)) for name in "aab")
        assert [bool(take(queue, owner, stack)) for owner in (first, second, other)] == [1, 0, 1]


def test_a_worker_passes_on_once_a_newcomer_has_had_its_head_start():
    queue = Turns(1)
    with ExitStack() as stack:
        old, new = (stack.enter_context(queue.joined(name)) for name in "ab")
        with ExitStack() as fit:
            take(queue, new, fit).since -= turns.HEAD_START_SECONDS + 1
        assert not take(queue, new, stack)
        assert take(queue, old, stack)


@pytest.mark.parametrize("gives_way", [[False], [False, True]])
def test_only_the_newest_of_several_fits_gives_way(monkeypatch, gives_way):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", -1)
    queue = Turns(len(gives_way))
    with ExitStack() as stack:
        heavy = stack.enter_context(queue.joined("heavy"))
        held = [take(queue, heavy, stack) for _ in gives_way]
        assert not any(map(queue.must_give_way, held))
        small = stack.enter_context(queue.joined("small"))
        small.waiting.append(turns.Turn(small))
        assert [*map(queue.must_give_way, held)] == gives_way


def test_a_quick_call_passes_endless_ones_which_then_go_on(monkeypatch):
    monkeypatch.setattr(pool, "CORES", 2)
    monkeypatch.setattr(pool, "_turns", queue := Turns(2))
    left = threading.Event()
    with pool.local_workers(None, lambda: not left.is_set(), "heavy") as heavy:
        endless = [heavy.submit(partial(time.sleep, 600)) for _ in range(2)]
        running = queue._owners["heavy"].running
        until(lambda: len(running) == 2)
        with pool.local_workers(None, lambda: True) as small:
            assert small.submit(partial(pow, 2, 5)).result(120) == 32
        until(lambda: len(running) == 2)
        assert not any(future.done() for future in endless)
        left.set()
        assert all(isinstance(future.exception(120), Stopped) for future in endless)
