"""The screens of an audit, the same for Adult and for a visitor's table.

A sentence that may quote the table is drawn with `st.text`, which reads no Markdown.
"""

from typing import Any

import streamlit as st

from core.report import Record
from core.tabular import DECISION_ONLY, MITIGATIONS, Assessment
from core.tabular.present import comparison, figures, tables, wording
from core.tabular.present.terms import SMALL_KEY, terms

from ..exhibits import Settings, show_figure, show_table
from ..feedback import progress_bar
from .controls import AuditControls

_UNTRAINED = "This needs a model that is trained here. Choose “Features to learn from” above."


def show_measures(controls: AuditControls) -> None:
    result, settings = _assessed(controls)
    if result is None:
        return
    lot = comparison.lot_sentence(result)
    with st.container(border=True, gap="xsmall"):
        st.markdown("**Each group against the reference**")
        for sentence in [*comparison.reference_sentences(result), *([lot] if lot else [])]:
            st.text(sentence)
    st.markdown("**The widest gap between any two groups**")
    readings = wording.readings(result)
    cards = [*st.columns(3, border=True), *st.columns(3, border=True)]
    for card, reading in zip(cards, readings, strict=True):
        with card, st.container(gap="xxsmall"):
            st.metric(f"**{reading.measure}.** {reading.question}", reading.value)
            st.caption(wording.interval(reading.estimate))
            st.text(reading.says)
    st.text(f"{wording.scope_sentence(controls.audit())} {wording.accuracy_sentence(result)}")

    left, right = st.columns(2, gap="medium")
    with left:
        figure = figures.rates_figure(result)
        show_figure(figure, terms(result.adverse).key, key="rates-by-group", settings=settings)
    by_score = tables.by_score(result)
    with right:
        if says := wording.calibration_sentence(result):
            figure = figures.calibration_figure(result)
            show_figure(figure, says, key="calibration-by-group", settings=settings)
        elif by_score:
            figure, says = figures.by_score_figure(result), comparison.by_score_sentence(result)
            show_figure(figure, says, key="outcomes-by-score", settings=settings)
    show_numbers(tables.groups(result), key="groups", settings=settings)
    show_table(tables.rates(result), key="rates", settings=settings)
    st.caption(SMALL_KEY)
    if by_score:
        with st.expander("Outcomes at each score"):
            show_table(by_score, key="outcomes-by-score", settings=settings, placeholder="")


def show_mitigations(controls: AuditControls) -> None:
    if (audit := controls.audit()).design is None:
        st.info(_UNTRAINED)
        return
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        gap = controls.gap()
        threshold, models = controls.threshold(), controls.models()
    with progress_bar() as progress:
        results = audit.compare(models, threshold=threshold, progress=progress)
    settings = {**audit.settings, "threshold": threshold}
    says = f"{wording.tradeoff_sentence(results, gap)} {wording.STARRED}"
    figure = figures.tradeoff_figure(results, gap)
    show_figure(figure, says, key="accuracy-against-gap", settings=settings)
    st.text("\n".join(wording.model_notes(results)))
    pairs = zip(tables.models(results), models, strict=True)
    table = [row | {"What it does": MITIGATIONS[name].how} for row, name in pairs]
    show_numbers(table, key="mitigations", settings=settings)
    st.caption(
        "Bars are 95% intervals. ThresholdOptimizer and ExponentiatedGradient make their own "
        "decisions, partly by lot, so they have no score gap and ignore the threshold."
    )


def show_proxies(controls: AuditControls) -> None:
    if (audit := controls.audit()).design is None:
        st.info(_UNTRAINED)
        return
    proxies = audit.proxies()
    st.markdown("A proxy is a feature that gives away the group, even after its column is dropped.")
    says = wording.proxies_sentence(proxies, audit.sample.groups.column)
    show_figure(figures.proxies_figure(proxies), says, key="proxies", settings=audit.settings)


def show_subgroups(controls: AuditControls) -> None:
    result, settings = _assessed(controls, divided=True)
    if result is not None:
        figure = figures.rates_figure(result, ["selection_rate"])
        show_figure(figure, wording.crossed_sentence(result), key="subgroups", settings=settings)
        show_numbers(tables.groups(result), key="subgroups", settings=settings)


def show_numbers(rows: list[Record], *, key: str, settings: Settings, **options: Any) -> None:
    """A table whose fractions have three places."""
    fractions = [(row, name) for row in rows for name in row if isinstance(row[name], float)]
    for row, name in fractions:
        row[name] = round(row[name], 3) + 0.0  # Adding zero turns a rounded -0.0 into 0.0.
    formats = {name: st.column_config.NumberColumn(format="%.3f") for _, name in fractions}
    show_table(rows, key=key, settings=settings, column_config=formats, **options)


def _assessed(
    controls: AuditControls, *, divided: bool = False
) -> tuple[Assessment | None, Settings]:
    """Draws the row of controls, and says so if they leave nothing to measure."""
    audit = controls.audit()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        by = controls.second_column() if divided else None
        model = controls.model()
        threshold = controls.threshold(disabled=model in DECISION_ONLY)
        reference = None if divided else controls.reference()
    if divided and by is None:
        return None, {}
    with progress_bar() as progress:
        result = audit.assess(
            model, threshold=threshold, by=by, reference=reference, progress=progress
        )
    if not result.groups:
        st.text(result.note)
        return None, {}
    chosen = {"model": model, "threshold": result.threshold, "reference": result.reference}
    return result, {**audit.settings, **chosen, "by": by}
