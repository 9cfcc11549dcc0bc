"""How a skewed training set biases a classifier."""

from .classifiers import CLASSIFIERS, STUDIED, classifier_title
from .grid import SweepGrid, grid_settings, run_grid, split_grid
from .mitigations import MITIGATIONS, mitigation_title
from .plan import make_plan, texts_to_embed
from .present.export import to_csv, to_json
from .present.grid_export import grid_to_json
from .probe import probe_gender
from .result import THRESHOLD, Sweep
from .run import Job, duration, run_sweep, with_probes
from .sentences import fit_scorer, lab_scorer, skew_flips, swap_flips, with_counterfactual
from .settings import AXES, LIMITS, GridSettings, Settings
from .stored import AnySettings, stored_settings

__all__ = [
    "Settings",
    "Sweep",
    "SweepGrid",
    "grid_to_json",
    "run_grid",
    "run_sweep",
    "to_csv",
    "to_json",
]
