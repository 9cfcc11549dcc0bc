"""How a skewed training set biases a classifier."""

from .classifiers import CLASSIFIERS, STUDIED, classifier_title
from .mitigations import MITIGATIONS, mitigation_title
from .plan import make_plan, texts_to_embed
from .present.export import to_csv, to_json
from .probe import probe_gender
from .result import THRESHOLD, Sweep
from .run import Job, duration, run_sweep, with_probes
from .sentences import fit_scorer, lab_scorer, skew_flips, swap_flips, with_counterfactual
from .settings import LIMITS, Settings

__all__ = ["Settings", "Sweep", "run_sweep", "to_csv", "to_json"]
