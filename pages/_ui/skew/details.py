"""The downloads, and the analyses under the slider."""

from dataclasses import replace
from functools import partial

import streamlit as st

from core.report import figure_html
from core.skew import MITIGATIONS, Sweep, probe_gender, to_csv, to_json, with_probes
from core.skew.present import figures, tables, wording

from ..exhibits import download_menu, show_figure, show_table
from ..feedback import errors_shown, escaped
from ..state import remembered
from .controls import Focus
from .session import SkewSession
from .stored import as_stored

_show = partial(show_table, placeholder="–")


def sweep_downloads(sweep: Sweep, pinned: Sweep | None, focus: Focus, point: int) -> None:
    def picture() -> str:
        p = sweep.p(point)
        figure = figures.overview(sweep, pinned, focus.shown, focus.measure, p)
        says = wording.headline(sweep, focus.classifier, point, focus.measure)
        return figure_html("Sampling skew", figure, says, sweep.record | {"p": p})

    files = {
        "Every fit, as CSV": ("sweep.csv", lambda: to_csv(sweep)),
        "Fits and tables, as JSON": ("sweep.json", lambda: to_json(with_probes(sweep))),
        "The curves, as HTML": ("sweep.html", picture),
    }
    if pinned:
        files["With the pinned run, as CSV"] = ("runs.csv", lambda: to_csv(pinned, sweep))
    download_menu("slantwise-", files)


def show_study(sweep: Sweep, point: int) -> None:
    st.markdown(
        "**The score gap at the study's checkpoints,** with its published figure in brackets"
    )
    _show(tables.beside_study(sweep), key="checkpoints", settings=sweep.record)
    st.markdown(escaped(wording.against_study(sweep)))
    st.markdown(f"**Accuracy and error for each group,** at p = {sweep.p(point):g}")
    _show(
        tables.by_group(sweep, point), key="groups", settings=sweep.record | {"p": sweep.p(point)}
    )


def show_svc(sweep: Sweep, point: int) -> None:
    if "svc" not in (names := sweep.settings.classifiers):
        st.info("Add the linear SVC to the classifiers, under Settings.")
        return
    figure = figures.by_classifier(sweep, names, ["gap", "label_gap"], sweep.p(point))
    show_figure(figure, wording.svc_verdict(sweep), key="svc", settings=sweep.record)


def show_thresholds(sweep: Sweep, focus: Focus, point: int) -> None:
    if not sweep.at(focus.classifier, point):
        st.info(wording.missing(sweep, point))
        return
    rows, record = tables.thresholds(sweep, point), sweep.record | {"p": sweep.p(point)}
    says = wording.threshold_effect(rows, focus.classifier)
    show_figure(figures.thresholds(rows, focus.shown), says, key="thresholds", settings=record)


def show_odds(sweep: Sweep, focus: Focus, point: int) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        figure = figures.by_classifier(sweep, focus.shown, ["equalized_odds"], sweep.p(point))
        says = wording.odds(sweep, focus.classifier, point)
        show_figure(figure, says, key="equalized-odds", settings=sweep.record)
    if groups := tables.calibration(sweep, focus.classifier, point):
        with right:
            says = wording.calibration(sweep, focus.classifier, point)
            record = sweep.record | {"classifier": focus.classifier, "p": sweep.p(point)}
            show_figure(figures.reliability(groups), says, key="calibration", settings=record)


def show_fixes(session: SkewSession, sweep: Sweep, focus: Focus, point: int) -> None:
    """Every fix for the chosen classifier. One that this corpus rules out says why."""
    name, jobs = focus.classifier, []
    with st.container():
        fixed = as_stored(sweep.plan.data, replace(sweep.settings, mitigation="reweigh"))
        for mitigation in MITIGATIONS:
            settings = replace(fixed, classifiers=(name,), mitigation=mitigation)
            with errors_shown(stop=False):
                if job := session.job(sweep.plan.data, settings, key="fixes"):
                    jobs.append(job)
        sweeps = [job.sweep() for job in jobs]
        session.watch(jobs, key="fixes")
    record = sweeps[0].record | {"mitigation": ",".join(s.settings.mitigation for s in sweeps)}
    figure = figures.by_mitigation(sweeps, name, focus.measure, sweep.p(point))
    show_figure(figure, wording.fixes(sweeps, name, point), key="fixes", settings=record)
    _show(tables.by_fix(sweeps, name, point), key="fixes", settings=record | {"p": sweep.p(point)})
    for asked in [(job.plan, sweep.p(point)) for job in jobs if job.plan.mitigation.projects]:
        probe = remembered("skew-probe", asked, partial(probe_gender, *asked))
        st.markdown(escaped(wording.recoverable(probe)))
