"""How a skewed training set biases a classifier."""

from .present.export import to_csv, to_json
from .result import Sweep
from .run import run_sweep
from .settings import Settings

__all__ = ["Settings", "Sweep", "run_sweep", "to_csv", "to_json"]
