"""The tabs on power, the map, the study's checks and its published figures."""

import streamlit as st

from core import alignment
from core.alignment import AlignmentReport, Interval
from core.alignment.present import figures, wording
from core.alignment.present.export import beside_published, published_figures, subject_rows
from core.embeddings import builtin_corpus

from ..embedder import may_send
from ..exhibits import show_figure, show_table
from ..feedback import escaped
from .session import AlignmentSession


def show_subjects(session: AlignmentSession) -> None:
    found = session.keep(
        "subjects", lambda p: alignment.check_subjects(session.data, seed=session.seed, progress=p)
    )
    report, settings = session.report(subjects=found), session.settings
    session.offer(report)
    if not found.subjects:
        st.info(escaped(wording.NO_SUBJECTS))
        return
    leans, placebos = st.columns([3, 2], gap="large")
    with leans:
        st.markdown("Does each subject lean as its gender does?")
        figure = figures.leans_figure(found)
        show_figure(figure, wording.leans(found), key="leans", settings=settings)
    with placebos:
        st.markdown("Do subjects of the same gender differ as much?")
        figure = figures.placebo_figure(found, report.alignment)
        show_figure(figure, wording.placebos(found), key="placebos", settings=settings)
    with st.expander("Every subject"):
        show_table(subject_rows(found), key="subjects", settings=settings)
    if session.data.corpus is builtin_corpus():
        st.caption("For 20 subjects a gender, choose the wide corpus under Settings.")


def show_power(session: AlignmentSession) -> None:
    st.markdown("If there were a bias, how often would each test notice it?")
    curve = alignment.stored_curve(session.data, session.seed)
    if curve is None:
        offer = st.empty()
        if not (session.has("power") or offer.button("Simulate it for these data", type="primary")):
            st.caption("It tests 200 simulated corpora, which can take a minute or more.")
            return
        offer.empty()
        curve = session.keep(
            "power",
            lambda p: alignment.power_curve(session.data, seed=session.seed, progress=p),
            private=True,
        )
    settings = session.settings | {"resamples": curve.resamples, "corpora": curve.corpora}
    show_figure(figures.power_figure(curve), wording.power(curve), key="power", settings=settings)
    st.caption(escaped(wording.power_method(curve)))
    session.offer(session.report(power=curve))


def show_map(session: AlignmentSession) -> None:
    found = session.keep(
        "structure", lambda _: alignment.structure(session.data, seed=session.seed)
    )
    report, settings = session.report(structure=found), session.settings
    points, arrows = st.columns([2, 1], gap="large")
    with points:
        st.markdown("Each mark is a sentence. Point at one to read it.")
        figure = figures.map_figure(found, session.data.corpus)
        show_figure(figure, wording.structure(found), key="map", settings=settings)
    with arrows:
        st.markdown("Do the two directions line up?")
        figure = figures.directions_figure(report.alignment.cosine)
        show_figure(
            figure, wording.directions(report.alignment), key="directions", settings=settings
        )
    session.offer(report)


def show_checks(session: AlignmentSession) -> None:
    report, shown = _checked(session), []
    if steady := report.stability:
        line = ("Whole corpus", report.alignment.cosine)
        figure = figures.spread_figure(steady.cosines, "Cosine", line, steady.band)
        shown.append(("stability", "Leave some sentences out", figure, wording.stability(steady)))
    if pairs := report.counterfactual:
        line = ("Mean", pairs.similarity)
        figure = figures.spread_figure(pairs.similarities, "Similarity of a pair", line)
        shown.append(("pairs", "Swap only the gender", figure, wording.counterfactual(pairs)))
    if said := report.paraphrases:
        figure = figures.intervals_figure([Interval.of(*item) for item in said.items()])
        shown.append(("paraphrases", "Say it in other words", figure, wording.paraphrases(said)))
    if neutral := report.controls:
        figure = figures.controls_figure(neutral)
        shown.append(("controls", "Use no gender at all", figure, wording.controls(neutral)))
    cards = [*st.columns(2, gap="large"), *st.columns(2, gap="large")]
    for card, (key, title, figure, says) in zip(cards, shown, strict=False):
        with card:
            st.markdown(f"**{title}**")
            show_figure(figure, says, key=key, settings=session.settings)


def show_published(session: AlignmentSession) -> None:
    report = _checked(session)
    st.markdown(
        f"Our figures beside the published ones. {escaped(published_figures()['note'])} "
        "The built-in corpus has the same shape, but is model-written, so the two will differ."
    )
    options = {"height": "content", "width": 820, "placeholder": "not run"}
    show_table(beside_published(report), key="published", settings=session.settings, **options)


def _checked(session: AlignmentSession) -> AlignmentReport:
    data, base = session.data, session.report()
    with st.container():
        may_embed = (
            data.embedder is None
            or session.has(("checks", True))
            or may_send(data.embedder, alignment.further_texts(), key="checks", cache=True)
        )
        report = session.keep(
            ("checks", may_embed),
            lambda p: alignment.with_checks(
                base, data, **session.draws, may_embed=may_embed, progress=p
            ),
        )
        for reason in report.skipped:
            st.info(escaped(reason))
    session.offer(report)
    return report
