"""The second slider: a setting swept against p, as heat maps. Its p is the page's."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import streamlit as st

from core import skew
from core.embeddings import embed_corpus
from core.report import figure_html
from core.skew import AXES, GridSettings, Job, Sweep, SweepGrid
from core.skew.present import figures, grid_export, grid_wording
from core.skew.present.grid_view import grid_view

from ..exhibits import save_link
from ..feedback import errors_shown, escaped
from ..state import in_url
from .controls import Focus
from .session import SkewSession
from .stored import as_stored

_KEY, _MOVE = "skew-grid", "skew-grid-move"
_CSS, _JS = (Path(__file__).with_suffix(end).read_text("utf-8") for end in (".css", ".js"))


def show_grid(session: SkewSession, sweep: Sweep, focus: Focus, point: int) -> None:
    toolbar = st.container(horizontal=True, vertical_alignment="bottom")
    against = toolbar.selectbox(
        "Second setting",
        list(AXES),
        format_func=lambda name: AXES[name].title,
        on_change=_forget_value,
        width=200,
        **in_url("against"),
    )
    notices, picture, grid = st.container(), st.container(), None
    with notices, errors_shown(stop=False):
        grid = _grid(session, sweep, focus, against)
    if grid is None:
        return
    row = _row(grid, sweep)
    view = grid_view(grid, shown=focus.shown, classifier=focus.classifier, measure=focus.measure)
    with picture:
        st.components.v2.component("slantwise_grid", css=_CSS, js=_JS)(
            key=_KEY,
            data={**view, "point": point, "row": row, "heard": st.session_state.get(_MOVE)},
            on_move_change=lambda: _moved(grid),
            on_pick_change=_picked,
        )
        for note in (grid_wording.unchanged(grid, focus.classifier), *grid.notes):
            if note and note not in sweep.notes:
                st.caption(escaped(note))
    with toolbar:
        _downloads(grid, focus, point)


def _grid(session: SkewSession, sweep: Sweep, focus: Focus, against: str) -> SweepGrid | None:
    data, shown = sweep.plan.data, replace(sweep.settings, classifiers=tuple(focus.shown))
    wanted = skew.grid_settings(data, shown, against)
    settings = as_stored(data, wanted)
    if settings != wanted and (stored := _stored(settings)).is_complete:
        return stored
    if not (job := session.job(data, settings, key="grid")):
        return None
    session.watch([job], key="grid")
    return skew.split_grid(job.sweep())


@lru_cache(maxsize=4)
def _stored(settings: GridSettings) -> SweepGrid:
    """A grid that ships is finished, and so can be shared by all visitors."""
    return skew.split_grid(Job(skew.make_plan(embed_corpus(), settings)).sweep())


def _row(grid: SweepGrid, sweep: Sweep) -> int:
    """The link's value of the second setting, or else the one of the picture above."""
    with suppress(KeyError, ValueError):
        return grid.values.index(float(st.query_params["at"]))
    _forget_value()
    return grid.values.index(sweep.record[grid.against])


def _forget_value() -> None:
    st.query_params.pop("at", None)


def _moved(grid: SweepGrid) -> None:
    """Each move has an id, since the browser sends its last one again with every rerun."""
    move = st.session_state[_KEY].get("move")
    if move and move["id"] != st.session_state.get(_MOVE):
        st.session_state.update({"skew-p": move["p"], _MOVE: move["id"]})
        with suppress(IndexError):  # The move was made on a grid that has since been replaced.
            at = str(grid.values[move["row"]]).removesuffix(".0")
            st.query_params.update(p=f"{move['p']:g}", at=at)  # Together, as one step of history.


def _picked() -> None:
    if name := st.session_state[_KEY].get("pick"):
        st.session_state["classifier"] = name


def _downloads(grid: SweepGrid, focus: Focus, point: int) -> None:
    def picture() -> str:
        figure = figures.heat_maps(grid, focus.classifier, focus.measure)
        says = grid_wording.survival(grid, point, focus.measure, focus.shown)
        record = grid.record | {"classifier": focus.classifier}
        return figure_html("A second setting", figure, says, record)

    save_link("Figure", "slantwise-grid.html", picture)
    save_link("Fits, as CSV", "slantwise-grid.csv", lambda: grid_export.grid_to_csv(grid))
    save_link("With rankings, as JSON", "slantwise-grid.json", lambda: skew.grid_to_json(grid))
