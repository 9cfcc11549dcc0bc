"""Berkeley and COMPAS, each with one control."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import tabular
from core.tabular.present import classics, export, figures, outcomes, tables
from core.tabular.present.terms import points, points_range

from ..exhibits import download_menu, show_figure, show_table
from ..feedback import escaped
from ..state import in_url
from .recorded import show_downloads


def show_berkeley(heading: DeltaGenerator) -> None:
    st.markdown(
        "In 1973 Berkeley's graduate school admitted a larger share of the men who applied than "
        "of the women. But each department chose its own students."
    )
    is_split = st.toggle("**Split by department**", **in_url("departments"))
    audit = tabular.berkeley_audit(by_department=is_split)
    (women,) = audit.compared
    picture, numbers = st.columns([10, 2.6], gap="medium")
    with picture:
        figure, says = figures.admissions_figure(audit), classics.berkeley_sentence(audit)
        show_figure(figure, says, key="admissions", settings=audit.settings)
    with numbers, st.container(gap="xxsmall"):
        for name, gap in {"Gap over all": women.gap, "Within departments": women.adjusted}.items():
            if gap:
                st.metric(name, f"{points(gap.value)} points")
                st.caption(f"Women minus men; 95% interval {points_range(gap)}.")
                st.space("small")
    if is_split:
        st.markdown(classics.BERKELEY_CAUTION)
        rows = outcomes.strata_table(audit, list(audit.strata))
        show_table(rows, key="departments", settings=audit.settings)
    st.caption(escaped(classics.BERKELEY_CREDIT))
    with heading:
        show_downloads(audit)


def show_compas(heading: DeltaGenerator) -> None:
    st.markdown(
        "COMPAS scores a defendant's risk of reoffending from 1 to 10. ProPublica said that its "
        "mistakes fell harder on Black defendants; its maker, that a score means the same for all."
    )
    label = "**Flag those who score at least**"
    kept = in_url("risk", step=1)
    threshold = st.slider(label, 2, 10, tabular.COMPAS_THRESHOLD, width=420, **kept)
    audit, tradeoff = tabular.compas_audit(), tabular.compas_tradeoff(threshold)
    chosen = {"threshold": threshold, "reference": tradeoff.result.reference}
    settings = {**audit.settings, **chosen}
    left, right = st.columns(2, gap="medium")
    with left:
        figure, says = figures.errors_figure(tradeoff), classics.errors_sentence(tradeoff)
        show_figure(figure, says, key="errors", settings=settings)
    with right:
        figure, says = figures.risk_figure(tradeoff), classics.impossibility_sentence(tradeoff)
        show_figure(figure, says, key="outcomes-by-score", settings=settings)
    with st.expander("Every rate, for all groups"):
        show_table(tables.rates(tradeoff.result), key="rates", settings=settings)
    st.caption(escaped(classics.COMPAS_CREDIT))

    report = partial(
        tabular.make_report, audit, (), threshold=threshold, reference=tradeoff.result.reference
    )
    files = {
        "Report (HTML)": (".html", lambda: export.to_html(report())),
        "Groups' rates (CSV)": (".csv", lambda: export.to_groups_csv(report())),
        "Everything (JSON)": (".json", lambda: export.to_json(report())),
    }
    with heading:
        download_menu("slantwise-compas", files)
