"""What idle visits may hold, and for how long."""

import asyncio
import tomllib
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest

from pages._ui.visits import IdleVisits, first_to_go, size_of

MB = 2**20


def test_a_visit_outlasts_its_connection_by_an_hour(root):
    config = tomllib.loads((root / ".streamlit/config.toml").read_text("utf-8"))
    assert config["server"]["disconnectedSessionTTL"] >= 3600


@pytest.mark.parametrize(
    "make",
    [
        lambda: bytes(8 * MB),
        lambda: np.zeros(MB)[:10],
        lambda: pd.DataFrame({"x": np.zeros(MB)}),
        lambda: np.array([bytes(MB) + bytes([n]) for n in range(8)], dtype=object),
    ],
    ids=["bytes", "view", "frame", "objects"],
)
def test_a_value_is_counted_once_however_it_is_held(make):
    value = make()
    state = {"a": SimpleNamespace(kept=[value], module=np, kind=pd.DataFrame), "b": value}
    assert size_of(state) == pytest.approx(8 * MB, rel=0.01)


def test_the_latest_visit_is_spared_for_a_while_whatever_its_size():
    assert first_to_go({"a": (5, 900), "b": (6, 1)}, 500) == ["b"]
    assert first_to_go({"a": (500, 900), "b": (600, 1)}, 500) == ["a"]
    assert first_to_go({"a": (3000, 100), "b": (600, 100)}, 500) == []


def test_visits_are_closed_on_a_timer_and_past_the_bound_but_not_once_they_are_back():
    async def closing_order():
        closed = asyncio.Queue()
        server = Mock(close_session=lambda key: (visits.delete(key), closed.put_nowait(key)))
        visits = IdleVisits(server, seconds=5, max_bytes=10 * MB)
        for key, size in {"small": 0, "back": 9, "large": 9, "latest": 8}.items():
            state = SimpleNamespace(filtered_state={"upload": bytes(size * MB)})
            visits.save(SimpleNamespace(session=SimpleNamespace(id=key, session_state=state)))
        visits.delete("back")
        order = [await closed.get() for _ in range(3)]
        return order, visits.list()

    assert asyncio.run(closing_order()) == (["large", "small", "latest"], [])
