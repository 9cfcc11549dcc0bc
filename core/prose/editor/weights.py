"""The editor method's stored models, which `scripts/editor` makes."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ...errors import ModelError
from ...resources import DATA

FORMAT = 2

Stage = Literal["screen", "encoder", "calibration"]


def weights_path(stage: Stage) -> Path:
    return DATA / f"editor/{stage}.npz"


@cache
def load_weights(stage: Stage) -> dict[str, NDArray[Any]]:
    with np.load(weights_path(stage)) as stored:
        if stored["format"] != FORMAT:
            raise ModelError("The editor's weights are of another version; reinstall Slantwise.")
        return dict(stored)
