"""How often each test notices a planted bias, by simulation."""

from dataclasses import dataclass, replace

import numpy as np

from ..embeddings import EmbeddedCorpus
from ..errors import DataError
from ..progress import Progress, silent
from ..resources import DATA, load_json
from .design import MIN_PHRASES, Design
from .directions import Directions
from .experiment import Experiment, check_settings
from .geometry import standardised
from .permutation import Floats
from .subjects import SubjectError

FORMAT = 1
STORED = DATA / "lab/power.json"

_SIZES = (0.025, 0.05, 0.075, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5)
PLANTED = (*(-size for size in reversed(_SIZES)), 0.0, *_SIZES)
_MAX_ROWS = 2000


@dataclass(frozen=True, eq=False)
class PowerCurve:
    """`rates` has a row for each planted cosine and a column for each of the three tests."""

    planted: tuple[float, ...]
    rates: Floats
    corpora: int
    sentences: int
    resamples: int
    seed: int

    def at(self, planted: float) -> Floats:
        return np.asarray(self.rates[self.planted.index(planted)])


def power_curve(
    data: EmbeddedCorpus,
    *,
    corpora: int = 200,
    resamples: int = 399,
    seed: int = 0,
    progress: Progress = silent,
) -> PowerCurve:
    """Take the corpus as a population, plant each cosine in it, and test corpora drawn from it.

    Planting in each sample instead would remove the very error that the tests must allow for.
    At 0 the population's cosine is made exactly 0, so that the rates there are false alarms.
    Where the interval allows for subjects, each corpus is also moved as new subjects might move it.
    """
    check_settings(resamples, seed)
    population, rows = Design.of(data.corpus), standardised(data.vectors)
    if population.fewest_phrases < MIN_PHRASES:
        raise DataError(f"A power curve needs {MIN_PHRASES} phrases in each cell of the corpus.")
    directions = Directions(rows, population)
    shifts = {planted: directions.shift_for(planted) for planted in PLANTED}
    ends = population.table.sum(axis=1).cumsum()[:-1]
    members = np.split(np.argsort(population.phrases, stable=True), ends)
    spread = 0.0
    if population.spans_subjects:
        errors = SubjectError(rows, population, directions, 1000, np.random.default_rng(seed))
        spread = errors.draws().std() / np.linalg.norm(directions.sentiment).item()
    share = min(1, _MAX_ROWS / len(rows))
    # A large corpus is simulated at a smaller size, but a thin stratum is not thinned further.
    sizes = [max(round(share * n), min(n, 2 * MIN_PHRASES)) for n in map(len, population.strata)]
    noticed, sentences = np.zeros((len(PLANTED), 3)), 0
    for done, rng in enumerate(np.random.default_rng(seed).spawn(corpora)):
        progress(f"Testing {corpora} simulated corpora", done / corpora)
        drawn = [members[phrase] for phrase in population.draw_phrases(sizes, rng)]
        taken = np.concatenate(drawn)
        phrases = np.repeat(np.arange(len(drawn)), list(map(len, drawn)))
        design = replace(population.subset(taken), phrases=phrases)
        sample = rows[taken] - rows[taken].mean(axis=0)
        tests = Experiment(sample, design, resamples=resamples, rng=rng, axis=directions.axis)
        luck = rng.normal(scale=spread)
        noticed += [tests.shifted(shift + luck, size).noticed for size, shift in shifts.items()]
        sentences += len(taken)
    return PowerCurve(PLANTED, noticed / corpora, corpora, sentences // corpora, resamples, seed)


def stored_curve(data: EmbeddedCorpus, seed: int) -> PowerCurve | None:
    """The curve that ships for the built-in corpus and MiniLM, if these are the data."""
    fingerprint, curve = (load_json(STORED)[key] for key in ("fingerprint", "curve"))
    arrays = {"planted": tuple(curve["planted"]), "rates": np.array(curve["rates"])}
    is_ours = (fingerprint, curve["seed"]) == (data.fingerprint, seed)
    return PowerCurve(**curve | arrays) if is_ours else None
