"""A sweep's still figures."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from ...fairness import Calibration
from ...report import Record
from ...report.palette import ACCENT, FEMALE, LAYOUT, MALE, NEUTRAL, SERIES, SeriesStyle
from ..classifiers import classifier_title
from ..grid import SweepGrid
from ..mitigations import MITIGATIONS, mitigation_title
from ..result import Sweep
from ..settings import AXES
from .grid_wording import value_text
from .view import GAPS, classifier_style

TITLES = {**GAPS, "accuracy": "Accuracy", "equalized_odds": "Equalized-odds gap"}

Lines = Mapping[str, tuple[Sweep, str, SeriesStyle]]
"""By its label, a sweep, one of its classifiers, and how to draw it."""


def by_classifier(
    sweep: Sweep, names: Sequence[str], measures: Sequence[str], p: float
) -> go.Figure:
    lines = {classifier_title(name): (sweep, name, classifier_style(name)) for name in names}
    return _curves(lines, measures, p)


def overview(
    sweep: Sweep, pinned: Sweep | None, names: Sequence[str], measure: str, p: float
) -> go.Figure:
    lines = {classifier_title(name): (sweep, name, classifier_style(name)) for name in names}
    for name in names if pinned else ():
        style = classifier_style(name)
        faint = style._replace(symbol=f"{style.symbol}-open", dash="1px,3px")
        lines[f"{classifier_title(name)}, pinned"] = (pinned or sweep, name, faint)
    return _curves(lines, [measure, "accuracy"], p)


def by_mitigation(sweeps: Sequence[Sweep], name: str, measure: str, p: float) -> go.Figure:
    styles = dict(zip(MITIGATIONS, cycle((NEUTRAL, *SERIES[::2], *SERIES[1::2]))))
    lines = {mitigation_title(fix := s.settings.mitigation): (s, name, styles[fix]) for s in sweeps}
    return _curves(lines, [measure, "accuracy"], p)


def heat_maps(grid: SweepGrid, name: str, measure: str) -> go.Figure:
    figure = make_subplots(1, 2, horizontal_spacing=0.2).update_layout(LAYOUT)
    scales = {
        measure: ([FEMALE.colour, "white", MALE.colour], -1, 0.41),
        "accuracy": (["white", ACCENT.colour], 0.5, 1.01),
    }
    for column, (key, (colours, lowest, bar)) in enumerate(scales.items(), 1):
        heat = go.Heatmap(
            x=grid.settings.grid,
            y=[value_text(value) for value in grid.values],
            z=grid.surface(name, key),
            colorscale=colours,
            zmin=lowest,
            zmax=1,
            colorbar={"title": TITLES[key], "x": bar},
            hovertemplate="p = %{x}, %{y}: %{z:.3f}<extra></extra>",
        )
        figure.add_trace(heat, 1, column)
    figure.update_xaxes(title="p, the male share of positive examples")
    return figure.update_yaxes(title=AXES[grid.against].title, type="category")


def thresholds(rows: list[Record], names: Sequence[str]) -> go.Figure:
    measures = ["accuracy", "label_gap"]
    figure = _panels(measures, "Score above which a sentence is called positive")
    for column, measure in enumerate(measures, 1):
        for name in names:
            own = [row for row in rows if row["classifier"] == name]
            x, y = ([row[key] for row in own] for key in ("threshold", measure))
            figure.add_trace(
                _line(x, y, classifier_title(name), classifier_style(name), column == 1), 1, column
            )
    return figure


def reliability(groups: Sequence[Calibration]) -> go.Figure:
    figure = go.Figure(layout=LAYOUT)
    figure.add_shape(x0=0, y0=0, x1=1, y1=1, type="line", line=NEUTRAL.line(width=1.5))
    for label, style, group in zip(("Female", "Male"), (FEMALE, MALE), groups, strict=True):
        shares = [rate.value for rate in group.outcomes]
        figure.add_trace(_line(group.mean_scores, shares, f"{label} sentences", style, True))
    figure.update_xaxes(title="Score", range=[-0.03, 1.03])
    return figure.update_yaxes(
        title="Share that is positive", range=[-0.05, 1.05], tickformat=".0%"
    )


def _curves(lines: Lines, measures: Sequence[str], p: float) -> go.Figure:
    """A panel for each measure against p, with a band from the lowest draw to the highest."""
    figure = _panels(measures, "p, the male share of positive examples")
    for column, measure in enumerate(measures, 1):
        for label, (sweep, name, style) in lines.items():
            grid, curve = np.array(sweep.settings.grid), sweep.curve(name, measure)
            known = ~np.isnan(curve.mean)
            band = go.Scatter(
                x=[*grid[known], *grid[known][::-1]],
                y=[*curve.low[known], *curve.high[known][::-1]],
                mode="none",
                fill="toself",
                fillcolor=style.faint(0.14),
                hoverinfo="skip",
                legendgroup=label,
                showlegend=False,
            )
            line = _line(grid, curve.mean, label, style, column == 1)
            figure.add_traces([band, line], 1, column)
    return figure.add_vline(p, line=NEUTRAL.line(width=1.5))


def _panels(measures: Sequence[str], x_title: str) -> go.Figure:
    shared = set(measures) <= set(GAPS)
    figure = make_subplots(1, len(measures), shared_yaxes=shared, horizontal_spacing=0.11)
    figure.update_layout(LAYOUT).update_xaxes(LAYOUT["xaxis"], title=x_title)
    for column, measure in enumerate(measures, 1):
        axis = {"title": TITLES[measure], "tickformat": ".0%" if measure == "accuracy" else None}
        figure.update_yaxes(LAYOUT["yaxis"], **axis, showticklabels=True, col=column)
    return figure


def _line(x: object, y: object, label: str, style: SeriesStyle, in_legend: bool) -> go.Scatter:
    return go.Scatter(
        x=x,
        y=y,
        name=label,
        mode="lines+markers",
        line=style.line(width=2.5),
        marker=style.marker(7),
        legendgroup=label,
        showlegend=in_legend,
        hovertemplate="%{x:.2f}: %{y:.3f}",
    )
