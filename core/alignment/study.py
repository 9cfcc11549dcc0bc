"""All of the study's analyses in one call."""

from dataclasses import replace
from functools import partial
from typing import Any

from ..embeddings import EmbeddedCorpus
from ..errors import DataError
from ..progress import Progress, silent
from . import checks
from .present.export import AlignmentReport
from .probes import structure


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
