"""The writing page's settings and filters. Each is kept in the URL."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.elements.lib.mutable_tab_container import TabContainer

from core import prose
from core.prose import CATEGORIES, TARGETS, THRESHOLDS, Classic, Editor, Method, Review, Settings
from core.prose.present.wording import TARGET_LABELS

from ..state import in_url
from ..widgets import choose_one
from .session import WritingSession
from .style import style_control

_SIDE_BY_SIDE = "Side by side"
_MAX_THRESHOLD = 0.2
_CATEGORIES = (*CATEGORIES, prose.STYLE_CATEGORY)
# On a wide screen the toolbar shares the tabs' row, which keeps the first finding above the fold.
_ONE_ROW = """<style>@media (min-width: 1280px) {
  .st-key-writing-toolbar { position: relative; z-index: 1; flex-wrap: nowrap; }
  .st-key-writing-toolbar p { white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
  .st-key-writing-toolbar code { white-space: inherit; }
  :has(> .st-key-writing-toolbar) { margin: -.5rem 0 -3.1rem 10rem; width: calc(100% - 10rem); }
}</style>"""


def toolbar_and_tabs() -> tuple[DeltaGenerator, TabContainer, TabContainer]:
    st.html(_ONE_ROW)
    toolbar = st.container(horizontal=True, vertical_alignment="center", key="writing-toolbar")
    findings, portrait = st.tabs(
        ["Findings", "Portrait"], key="tab", on_change="rerun", bind="query-params"
    )
    return toolbar, findings, portrait


def chosen_settings() -> Settings:
    """What the controls say, those of the method that is not on show included."""
    state, usual = st.session_state, Settings()
    return Settings(
        method=Classic.name if state.get("method") == "Classic" else Editor.name,
        sensitivity=state.get("sensitivity", usual.sensitivity),
        disabled=tuple(state.get("disable", usual.disabled)),
        threshold=state.get("threshold", usual.threshold),
        dialogue=state.get("dialogue", usual.dialogue),
    )


def restore_settings(settings: Settings) -> None:
    """Call before the controls are drawn."""
    st.session_state.update(
        method=settings.method.title(),
        sensitivity=settings.sensitivity,
        disable=list(settings.disabled),
        threshold=min(float(settings.threshold), _MAX_THRESHOLD),
        dialogue=settings.dialogue,
    )


def choose_methods(session: WritingSession) -> list[Method]:
    choice = choose_one(
        "Method", ["Editor", "Classic", _SIDE_BY_SIDE], "method", label_visibility="collapsed"
    )
    methods: list[Method] = []
    with st.popover("Settings", icon=":material/tune:"), st.container(width=380):
        if choice != "Classic":
            methods.append(_editor(session))
        if choice != "Editor":
            methods.append(_classic())
    return methods


def _editor(session: WritingSession) -> Editor:
    st.caption("**Editor** flags what an editor would query, and leaves particular people alone.")
    sensitivity = choose_one(
        "Sensitivity",
        THRESHOLDS,
        "sensitivity",
        default="medium",
        help="Low gives the surest findings and no hints. High finds more, and errs more.",
    )
    offered = [*_CATEGORIES, *prose.all_rules()]
    # Saved settings can name a term of a house style.
    offered += [name for name in st.session_state.get("disable", ()) if name not in offered]
    disabled = st.multiselect("Categories and rules to switch off", offered, **in_url("disable"))
    style_control(session)
    return Editor(sensitivity, disabled, session.style)


def _classic() -> Classic:
    st.caption(
        "**Classic** compares word vectors. It is for teaching, and raises many false alarms."
    )
    threshold = st.slider(
        "Cosine gap that counts as bias",
        min_value=0.0,
        max_value=_MAX_THRESHOLD,
        value=prose.DEFAULT_THRESHOLD,
        step=0.005,
        format="%.3f",
        **in_url("threshold"),
    )
    return Classic(threshold)


def choose_filter() -> Callable[[Review], Review]:
    """Its options never change with the method: a browser would go on showing one that had gone."""
    active = _filters_on()
    menu = st.popover(
        f"Filter ({active} on)" if active else "Filter",
        icon=":material/filter_list:",
        type="primary" if active else "secondary",
    )
    with menu, st.container(width=380):
        targets = st.pills(
            "About",
            TARGETS,
            selection_mode="multi",
            format_func=TARGET_LABELS.__getitem__,
            **in_url("target"),
        )
        categories = st.pills(
            "Category",
            [*_CATEGORIES, *prose.CLASSIC_CATEGORIES],
            selection_mode="multi",
            format_func=lambda name: name + " (classic)" * (name in prose.CLASSIC_CATEGORIES),
            **in_url("category"),
        )
        dialogue = st.toggle(
            "Include dialogue",
            value=True,
            help="A novelist may mean a character to be prejudiced. For the editor method only.",
            **in_url("dialogue"),
        )
    if _filters_on() != active:  # A link's values are known only once their controls are drawn.
        st.rerun()
    return partial(Review.filtered, targets=targets, categories=categories, dialogue=dialogue)


def _filters_on() -> int:
    state = st.session_state
    chosen = [*state.get("target", ()), *state.get("category", ())]
    return len(chosen) + (not state.get("dialogue", True))
