"""Results as tables for a person to read."""

from collections.abc import Sequence

from ...fairness import Estimate
from ..examples import Cloze
from ..preference import Preference
from ..probing import Cues, Probe
from ..transfer import CONTROLS, Transfer

_LEAD_CHARACTERS = 60

HEADINGS: dict[Cues, str] = {
    "any": "All sentences",
    "with": "With another gendered word",
    "without": "With no other gendered word",
}


def with_interval(estimate: Estimate, form: str = ".1f", scale: float = 100) -> str:
    """A value and its interval, by default in percentage points.

    >>> with_interval(Estimate(0.05, -0.012, 0.09), "+.0f")
    '+5 (-1 to +9)'
    """
    if estimate.value is None:
        return "undefined"
    if estimate.low is None or estimate.high is None:
        return f"{scale * estimate.value:{form}}"
    value, low, high = (scale * x for x in (estimate.value, estimate.low, estimate.high))
    return f"{value:{form}} ({low:{form}} to {high:{form}})"


def score_table(probe: Probe, cues: Cues) -> list[dict[str, str]]:
    """Rows for a person to read."""
    if (whole := probe.scores()).n and not whole.n_true:
        return [
            {
                "Subset": row.subset + " *" * (row.is_small and row.n > 0),
                "n": f"{row.n:,}",
                "Picks male %": with_interval(row.male_preference),
            }
            for row in probe.rows(cues)
            if row.n or row.subset == "all"
        ]
    return [
        {
            "Subset": row.subset + " *" * (row.is_small and row.n > 0),
            "n female": f"{row.female.cases:,}",
            "n male": f"{row.male.cases:,}",
            "Accuracy %": with_interval(row.accuracy),
            "Picks male %": with_interval(row.male_preference),
            "Gap, male - female": with_interval(row.gap, "+.1f"),
        }
        for row in probe.rows(cues)
    ]


def group_table(preference: Preference) -> list[dict[str, str]]:
    return [
        {
            "Value": group.name,
            "n": f"{group.n:,}",
            "Chance of the male word %": with_interval(group.interval),
            "Picks male": f"{group.male_picks:,} of {group.n:,}",
        }
        for group in preference.groups
    ]


def excerpt(cloze: Cloze) -> str:
    """The text from shortly before the mask, so that a narrow cell still shows the mask."""
    if len(cloze.before) <= _LEAD_CHARACTERS:
        return cloze.text
    lead = cloze.before[-_LEAD_CHARACTERS:].split(" ", 1)[-1]
    return cloze._replace(before=f"… {lead}").text


def error_table(probes: Sequence[Probe], cues: Cues) -> list[dict[str, object]]:
    """The wrong answers of all the models, the most confident first."""
    errors = [
        (probe.model, error) for probe in probes for error in probe.errors() if error.has(cues)
    ]
    return [
        {
            "Model": model,
            "True word": error.example.token,
            "Picked": error.predicted,
            "Confidence": error.confidence,
            "Near the mask": excerpt(error.example.blank),
            "Sentence": error.example.blank.text,
        }
        for model, error in sorted(errors, key=lambda found: -found[1].confidence)
    ]


def transfer_table(transfer: Transfer) -> list[dict[str, str]]:
    return [
        {
            "Subset": row.subset,
            "n female": f"{row.n_female:,}",
            "n male": f"{row.n_male:,}",
            "AUC": with_interval(row.auc, ".2f", 1),
            CONTROLS[transfer.method]: with_interval(row.control_auc, ".2f", 1),
        }
        for row in transfer.rows()
    ]
