"""Chooses the examples to show."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def spread_through(items: Sequence[T], most: int) -> Sequence[T]:
    """Up to `most`, taken evenly from start to end."""
    return items if len(items) <= most else [items[i * len(items) // most] for i in range(most)]
