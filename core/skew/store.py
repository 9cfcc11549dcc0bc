"""Finished fits: those that ship with Slantwise, and those made on this machine.

A fit is its scores on the test set, under its key. Neither holds any text.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .. import cache as disk
from ..report import library_versions
from ..resources import DATA

Scores = NDArray[np.float32]

FORMAT = 1
SHIPPED = DATA / "lab/sweep.npz"
SHIPPED_GRIDS = DATA / "lab/grids.npz"
"""The fixes and the grids, apart so that the default sweep opens without reading them."""


def load(keys: Sequence[str]) -> dict[str, Scores]:
    """The scores of each of the fits that has been made."""
    found = {key: shipped()[key] for key in keys if key in shipped()}
    if rest := [key for key in keys if key not in found]:
        more = shipped(SHIPPED_GRIDS)
        found |= {key: more[key] for key in rest if key in more}
    if rest := [key for key in keys if key not in found]:
        found |= disk.load(_maker(), rest, kind="fits")
    return found


def keep(key: str, scores: Scores) -> None:
    disk.store(_maker(), {key: scores}, kind="fits")


@cache
def shipped(path: Path = SHIPPED) -> Mapping[str, Scores]:
    with np.load(path) as file:
        if file["format"] != FORMAT:
            return {}
        return dict(zip(file["keys"].tolist(), file["scores"], strict=True))


def ship(fits: Mapping[str, Scores], path: Path = SHIPPED) -> None:
    keys, scores = list(fits), list(fits.values())
    np.savez_compressed(path, format=FORMAT, made_with=_maker(), keys=keys, scores=scores)


@cache
def _maker() -> str:
    return f"scikit-learn {library_versions('scikit-learn')['scikit-learn']}"
