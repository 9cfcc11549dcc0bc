"""Whichever analyses were run, and all of the study's checks in one call."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ..embeddings import EmbeddedCorpus
from ..errors import DataError
from ..progress import Progress, silent
from . import checks
from .associations import Weat
from .checks import Counterfactual, NeutralControls, Stability
from .comparison import Interval
from .experiment import Alignment
from .placebo import SubjectCheck
from .power import PowerCurve
from .probes import Structure, structure


@dataclass(frozen=True, eq=False)
class AlignmentReport:
    """`skipped` says why an analysis that was asked for is missing."""

    settings: Mapping[str, object]
    alignment: Alignment
    structure: Structure | None = None
    stability: Stability | None = None
    counterfactual: Counterfactual | None = None
    paraphrases: Mapping[str, Alignment] | None = None
    controls: NeutralControls | None = None
    power: PowerCurve | None = None
    weat: Weat | None = None
    embedders: Sequence[Interval] | None = None
    skipped: Sequence[str] = ()
    subjects: SubjectCheck | None = None


def with_checks(
    report: AlignmentReport,
    data: EmbeddedCorpus,
    *,
    resamples: int,
    seed: int,
    may_embed: bool = True,
    progress: Progress = silent,
) -> AlignmentReport:
    """The report with each check that these data allow, and the reason for any that they do not.

    Unless `may_embed`, the two that embed `checks.further_texts` are left out.
    """
    steps: dict[str, Any] = {
        "structure": structure,
        "stability": checks.stability,
        "counterfactual": partial(checks.counterfactual, resamples=resamples),
    }
    if may_embed:
        steps["paraphrases"] = partial(
            checks.paraphrase_test, resamples=resamples, progress=progress
        )
        steps["controls"] = partial(checks.controls, progress=progress)
    found, skipped = {}, []
    for done, (name, step) in enumerate(steps.items()):
        progress("Running the study's checks", done / len(steps))
        try:
            found[name] = step(data, seed=seed)
        except DataError as error:
            skipped.append(str(error))
    return replace(report, skipped=tuple(dict.fromkeys(skipped)), **found)
