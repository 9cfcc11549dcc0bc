"""Do embeddings tie gender to sentiment?"""

from .associations import (
    NO_EMBEDDER,
    OWN_NAMES,
    Weat,
    WordLists,
    builtin_tests,
    published_effect_size,
    split_words,
    weat,
    weat_texts,
)
from .checks import further_texts
from .comparison import Interval, interval_under, stored_intervals
from .experiment import MAX_PLANTED, RESAMPLES, Alignment, Experiment, align, prepare
from .permutation import MAX_SEED, PermutationTest
from .placebo import check_subjects
from .power import PowerCurve, power_curve, stored_curve
from .probes import structure
from .result import AlignmentReport, with_checks

__all__ = ["Alignment", "PermutationTest", "PowerCurve", "Weat", "align", "power_curve", "weat"]
