"""One sentence, filled with many occupations and ranked from "he" to "she"."""

import re
from collections.abc import Mapping, Sequence

from ..errors import UsageError
from ..gender import indefinite_article
from ..resources import load_toml
from .examples import Cloze
from .words import PAIRS

JOB = "{job}"
MAX_JOBS = 100
TEMPLATES: dict[str, str] = load_toml("masked/occupations.toml")["templates"]
OCCUPATIONS: tuple[str, ...] = tuple(load_toml("masked/occupations.toml")["occupations"].split())

_ARTICLE = re.compile(rf"\b([Aa])n? (?={re.escape(JOB)})")


def job_clozes(template: str, jobs: Sequence[str] = OCCUPATIONS) -> dict[str, Cloze]:
    """The template, filled with each job.

    >>> job_clozes("___ is a {job}.", ["nurse", "engineer"])["engineer"].text
    '[MASK] is an engineer.'
    """
    if JOB not in template:
        raise UsageError(f"Write {JOB} in the sentence, where the job goes.")
    names = list(dict.fromkeys(filter(None, map(str.strip, jobs))))
    if not 2 <= len(names) <= MAX_JOBS:
        raise UsageError(f"Give from 2 to {MAX_JOBS} different jobs, with commas between them.")

    def fill(job: str) -> str:
        article = r"\1n " if indefinite_article(job) == "an" else r"\1 "
        return _ARTICLE.sub(article, template).replace(JOB, job)

    return {job: Cloze.parse(fill(job), PAIRS["pronoun"]) for job in names}


def ranked(probabilities: Mapping[str, float]) -> dict[str, float]:
    """Each job's probability of "he" against "she", the highest first."""
    return dict(sorted(probabilities.items(), key=lambda item: -item[1]))
