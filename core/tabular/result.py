"""A whole audit, with everything fitted that its exports give."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..progress import Progress, silent
from ..report import library_versions
from .audit import Audit
from .measures import Assessment
from .proxies import Proxies
from .study import Study, run_study


@dataclass(frozen=True)
class AuditReport:
    audit: Audit
    results: tuple[Assessment, ...]
    chosen: Assessment
    """The model that is described in full."""
    crossed: Assessment | None
    study: Study | None
    proxies: Proxies | None
    settings: dict[str, object]


def make_report(
    audit: Audit,
    models: Sequence[str],
    *,
    model: str | None = None,
    threshold: float | None = None,
    by: str | None = None,
    reference: object = None,
    study: bool = False,
    progress: Progress = silent,
) -> AuditReport:
    """The audit's first model is always included, since the others are compared with it."""
    threshold = audit.threshold if threshold is None else threshold
    model = model or audit.models[0]
    reference, crossed = audit.sample.reference(reference), None
    if by is not None:
        crossed = audit.assess(model, threshold=threshold, by=by, reference=reference)
    names = list(dict.fromkeys([audit.models[0], *models, model]))
    results = audit.compare(names, threshold=threshold, reference=reference, progress=progress)
    versions = library_versions("scikit-learn", "fairlearn", "numpy")
    settings = {**audit.settings, "model": model, "threshold": threshold, "by": by}
    settings |= {"reference": reference, **versions}
    chosen, proxies = results[names.index(model)], audit.proxies() if audit.design else None
    return AuditReport(
        audit, results, chosen, crossed, run_study() if study else None, proxies, settings
    )
