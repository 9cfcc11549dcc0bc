"""The built-in pairs: each template with each subject."""

from functools import cache
from itertools import product

import pandas as pd

from ..resources import load_toml
from .pairs import SwapPairs, make_pairs

BUILT_IN = "built-in"


@cache
def builtin_pairs() -> SwapPairs:
    """36 model-written sentences about six occupations, each with 20 pairs of subjects.

    >>> builtin_pairs().frame.loc[1, ["female", "male"]].tolist()[0]
    'This woman became the best engineer on the bridge project.'
    """
    data = load_toml("swap/templates.toml")
    templates = [
        (template, occupation, tone)
        for occupation, tones in data["templates"].items()
        for tone, written in tones.items()
        for template in written
    ]
    subjects = [(kind, *pair) for kind, pairs in data["subjects"].items() for pair in pairs]
    rows: list[dict[str, object]] = []
    labels = []
    for (template, occupation, tone), (kind, female, male) in product(templates, subjects):
        rows.append(
            {
                "pair": len(rows) + 1,
                "female": _filled(template, female, "her", "her"),
                "male": _filled(template, male, "his", "him"),
                "they": _filled(template, "they", "their", "them") if kind == "pronoun" else None,
                "template": template,
                "female_subject": female,
                "male_subject": male,
            }
        )
        labels.append({"occupation": occupation, "tone": tone, "kind of subject": kind})
    return make_pairs(BUILT_IN, pd.DataFrame(rows), pd.DataFrame(labels))


def _filled(template: str, subject: str, their: str, them: str) -> str:
    text = template.format(subject=subject, their=their, them=them)
    return text[0].upper() + text[1:]
