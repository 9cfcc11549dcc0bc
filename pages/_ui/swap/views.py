"""The verdict, and each tab."""

import streamlit as st

from core import swap
from core.swap.present import export, figures, tables, wording

from ..exhibits import download_menu, save_link, show_figure, show_table
from ..feedback import escaped
from ..state import in_session, in_url
from .session import Scored

_SHOWN = 1000


def show_verdict(result: swap.SwapTest) -> None:
    st.markdown(f"#### {wording.headline(result)}", anchors=False)
    st.markdown(escaped(" ".join(wording.findings(result))))
    for note in result.pairs.notes:
        st.caption(escaped(note))


def show_scores(test: Scored) -> None:
    result = test.result()
    says = f"Each point is a pair; equal scores lie on the line. {wording.flips_sentence(result)}"
    if len(test.pairs) > figures.MAX_POINTS:
        says += f" A sample of {figures.MAX_POINTS:,} pairs is drawn."
    show_figure(figures.pairs_figure(result), says, key="swap-scores", settings=result.settings)


def show_groups(test: Scored) -> None:
    if not (columns := test.pairs.columns):
        st.info("These pairs have no other column. Add one to the table, such as occupation.")
        return
    is_built_in = test.pairs.name == swap.builtin_pairs().name
    kept = in_url("by") if is_built_in else in_session(f"swap-by-{hash(tuple(columns))}")
    result = test.result(st.selectbox("Divide by", columns, **kept))
    says = wording.groups_sentence(result)
    if len(result.groups) > figures.MAX_ROWS:
        says += f" The {figures.MAX_ROWS} at the two ends are drawn."
    show_figure(figures.gaps_figure(result.groups), says, key="swap-gaps", settings=result.settings)
    show_table(tables.group_records(result), key="swap-groups", settings=result.settings)


def show_largest(test: Scored) -> None:
    result = test.result()
    if rows := tables.largest_records(result, 50):
        show_table(rows, key="swap-largest", settings=result.settings, placeholder="")
    else:
        st.info("No pair differs.")


def show_they(test: Scored) -> None:
    result = test.result()
    says, female, male = (
        wording.they_sentence(result),
        result.they_minus_female,
        result.they_minus_male,
    )
    if female is None or male is None:
        st.info(says)
        return
    figure = figures.gaps_figure({"They minus female": female, "They minus male": male}, "Gap")
    show_figure(figure, says, key="swap-they", settings=result.settings)


def show_scored_pairs(test: Scored) -> None:
    show_pairs(test.pairs)


def show_pairs(pairs: swap.SwapPairs) -> None:
    st.dataframe(tables.pair_records(pairs, _SHOWN), hide_index=True, placeholder="")
    more = f"The first {_SHOWN:,} of {len(pairs):,} pairs. " if len(pairs) > _SHOWN else ""
    st.caption(f"{more}To correct a pair, download the table, edit it and upload it again.")
    save_link("Table", "slantwise-swap-pairs.csv", lambda: export.pairs_csv(pairs))


def show_downloads(result: swap.SwapTest) -> None:
    files = {
        "Summary (text)": (".txt", lambda: export.to_text(result)),
        "Result (JSON)": (".json", lambda: export.to_json(result)),
        "Scores (CSV)": (".csv", lambda: export.to_csv(result)),
    }
    download_menu("slantwise-swap", files)
