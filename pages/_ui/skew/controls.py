"""The page's settings. All are kept in the URL."""

from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from core import skew
from core.skew import CLASSIFIERS, LIMITS, MITIGATIONS, STUDIED, Settings
from core.skew.present.view import GAPS

from ..state import in_url
from ..widgets import choose_one

# A setting's key, label and step, and a ceiling that suits a server which others share.
_NUMBERS = {
    "seeds": ("draws", "Draws", 1, 20),
    "first_seed": ("first_seed", "First seed", 1, 1_000_000),
    "size": ("size", "Training size", 2, 100_000),
    "c": ("c", "C: logistic, SVC", 0.5, 10_000.0),
    "trees": ("trees", "Trees", 10, 500),
    "learning_rate": ("learning_rate", "Boosting rate", 0.05, 1.0),
    "depth": ("depth", "Boosting depth", 1, 8),
    "hidden": ("hidden", "Hidden units", 10, 500),
    "epochs": ("epochs", "Network epochs", 50, 1000),
}


@dataclass(frozen=True)
class Focus:
    """What is looked at, which needs no new fit."""

    classifier: str
    measure: str
    shown: list[str]


def choose_settings() -> Settings:
    """With the SVC comes its calibrated form, which costs next to nothing."""
    offered = [name for name in CLASSIFIERS if name != "calibrated"]
    chosen = st.multiselect(
        "Classifiers",
        offered,
        format_func=skew.classifier_title,
        placeholder="All six",
        **in_url("classifiers"),
    )
    names = [name for name in offered if name in (chosen or STUDIED)]
    row, usual = st.container(horizontal=True), Settings()
    # Each of these has the study's checkpoints among its points.
    points = row.selectbox("Points", [5, 9, 13, 21, 41], 3, width=140, **in_url("points"))
    numbers: dict[str, Any] = {
        name: row.number_input(
            label,
            LIMITS[name][0],
            most,
            getattr(usual, name),
            step,
            format="%g" if isinstance(step, float) else None,
            placeholder="The most",
            width=140,
            **in_url(key),
        )
        for name, (key, label, step, most) in _NUMBERS.items()
    }
    return Settings(
        classifiers=(*names, *["calibrated"] * ("svc" in names)), points=points, **numbers
    )


def choose_focus(settings: Settings) -> tuple[Focus, Settings]:
    """The row under the figure; and the settings with the fix that it chose."""
    names = settings.classifiers
    classifier = st.selectbox(
        "Classifier", names, format_func=skew.classifier_title, width=175, **in_url("classifier")
    )
    mitigation = st.selectbox(
        "Fix",
        list(MITIGATIONS),
        format_func=skew.mitigation_title,
        help=" ".join(f"{fix.title} {fix.how}." for fix in MITIGATIONS.values() if fix.how),
        width=175,
        **in_url("mitigation"),
    )
    measure = choose_one(
        "Gap",
        GAPS,
        "gap",
        format_func=GAPS.__getitem__,
        help="A classifier scores each sentence from 0 to 1, and labels it positive above 0.5. "
        "The score gap compares mean scores; the label gap, the shares labelled positive.",
    )
    calibrated = st.toggle(
        "Calibrated SVC",
        help="Adds an SVC whose scores are rescaled to be honest probabilities.",
        disabled="calibrated" not in names,
        **in_url("calibrated"),
    )
    shown = [name for name in names if name != "calibrated" or calibrated or name == classifier]
    return Focus(classifier, measure, shown), replace(settings, mitigation=mitigation)
