"""The first screen: plant a bias, and see which tests notice."""

import weakref
from pathlib import Path

import streamlit as st

from core.alignment.present import wording
from core.alignment.present.figures import panel_figure
from core.alignment.present.view import STEP, Slider, frames, panels, result_at
from core.embeddings import BUILTIN_CORPORA

from ..credit import STUDY, STUDY_URL
from ..exhibits import show_figure
from ..feedback import escaped
from ..state import in_url
from .session import AlignmentSession

_JS = Path(__file__).with_name("slider.js").read_text("utf-8")
_KEYS = ("gender-shuffle", "phrase-shuffle", "phrase-interval")


def reset_slider(session: AlignmentSession) -> None:
    """Put it at the corpus's own cosine when an upload comes or goes, or if it was left there.

    A position that was chosen outlasts a change of embedder, since a link may set both at once.
    """
    corpus, start = session.data.corpus, Slider.of(session.experiment()).start
    is_builtin = any(corpus is builtin() for builtin in BUILTIN_CORPORA.values())
    upload = None if is_builtin else weakref.ref(corpus)
    last_upload, last_start = st.session_state.get("plant-basis", (upload, start))
    was_at_rest = st.session_state.get("plant", last_start) == last_start
    if upload != last_upload or (was_at_rest and start != last_start):
        st.session_state["plant"] = start
    st.session_state["plant-basis"] = upload, start


def show(session: AlignmentSession) -> None:
    experiment = session.experiment()
    can_plant = not experiment.directions.collinear
    left, answer = st.columns([1, 2], gap="medium")
    control = left.container(gap="xsmall")
    plant = control.slider(
        "Plant a bias: left makes male positive, right makes female positive",
        *Slider.of(experiment),
        STEP,
        help="An embedding turns each sentence into a point in space. One direction there runs "
        "from male to female, and another from negative to positive. Their cosine is 0 if they "
        "are unrelated, and 1 if they point the same way. The slider moves the points until the "
        "cosine has this value. It starts at the corpus's own cosine, where nothing is moved. "
        "Only this tab uses the moved points.",
        disabled=not can_plant,
        **in_url("plant", step=STEP),
    )
    control.caption(
        "An embedding puts sentences in a space. The cosine is how far “more female” there points "
        "towards “more positive”."
    )
    result = result_at(experiment, plant)
    with answer.container(border=True, gap="xsmall", key="verdict"):
        st.markdown(f"#### {escaped(wording.headline(result))}", anchors=False)
        st.markdown(escaped(wording.verdict(result)))
    with st.container():
        for caution in wording.cautions(result):
            st.warning(escaped(caution))

    settings = session.settings | {"planted": result.planted, "altered_from": result.altered_from}
    columns, names = st.columns(3, border=True), wording.names_of_tests(result)
    for column, name, key, panel in zip(columns, names, _KEYS, panels(result), strict=True):
        with column.container(gap="xsmall", key=f"card-{key}"):
            st.markdown(name.replace("the study's", f"from [Dutta's study]({STUDY_URL})"))
            figure = panel_figure(panel, is_interval=key == _KEYS[-1])
            show_figure(figure, panel.reading, key=key, settings=settings)
    st.caption(
        "A permutation test shuffles the labels to see what chance gives, and a bootstrap redraws "
        f"the data to see how firm a figure is. The first test is from {STUDY}."
    )
    session.offer(session.report(alignment=result))

    if can_plant:
        # Streamlit reruns only when the slider is let go. Until then the browser shows these.
        steps = session.keep("frames", lambda _: dict(frames(experiment)))
        follow = st.components.v2.component("slantwise_follow_slider", js=_JS)
        follow(key="follow-plant", data={"step": STEP, "charts": _KEYS, "frames": steps})
