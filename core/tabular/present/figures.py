"""The figures of the page and the report."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
import plotly.graph_objects as go

from ...fairness import Estimate
from ...report.palette import ACCENT, FEMALE, LAYOUT, MALE, NEUTRAL, SERIES, SeriesStyle, plot_text
from ..measures import Assessment
from ..mitigations import MITIGATIONS
from ..proxies import Proxies
from .densities import DensityPlot
from .tables import RATES
from .wording import GAPS

_SEXES = {
    **dict.fromkeys(["female", "woman", "women", "f"], FEMALE),
    **dict.fromkeys(["male", "man", "men", "m"], MALE),
}
_SHOWN_PROXIES = 20


def densities_figure(densities: DensityPlot) -> go.Figure:
    figure = go.Figure(layout=LAYOUT)
    for density in densities.densities:
        style = density.style
        x = density.mean + np.linspace(-densities.top, densities.top, len(density.heights))
        area = {"line": style.line(), "fill": "tozeroy", "fillcolor": style.faint()}
        figure.add_scatter(x=x, y=density.heights, name=density.name, **area)
        figure.add_vline(density.mean, line=style.line())
    return figure.update_layout(
        xaxis={"title": densities.title, "range": [0, densities.top], "ticksuffix": densities.unit},
        yaxis={"visible": False},
    )


def proxies_figure(proxies: Proxies) -> go.Figure:
    shown = list(proxies.features.items())[:_SHOWN_PROXIES]
    names, aucs = zip(("All together", proxies.together), *shown, strict=True)
    figure = _rows([_label(name) for name in names], 28).add_bar(
        x=[auc and auc - 0.5 for auc in aucs],
        base=0.5,
        orientation="h",
        marker_color=[NEUTRAL.colour] + [ACCENT.colour] * len(shown),
        text=[auc and f"{auc:.2f}" for auc in aucs],
        hoverinfo="skip",
    )
    lowest = min(auc or 0.5 for auc in (*aucs, 0.5))
    return figure.update_xaxes(title="How well it predicts the group (AUC)", range=[lowest, 1])


def tradeoff_figure(results: Sequence[Assessment], gap: str) -> go.Figure:
    figure, styles = go.Figure(layout=LAYOUT), (SERIES[0], NEUTRAL, *SERIES[1:])
    for result in results:
        if (estimate := getattr(result, gap)).value is not None:
            style, method = styles[list(MITIGATIONS).index(result.name)], MITIGATIONS[result.name]
            figure.add_scatter(
                x=[estimate.value],
                y=[result.accuracy.value],
                name=method.starred,
                mode="markers",
                marker=style.marker(15),
                error_x=_bars([estimate], style),
                error_y=_bars([result.accuracy], style),
                hovertemplate=f"{method.title}<br>gap %{{x:.3f}}, accuracy %{{y}}<extra></extra>",
            )
    return figure.update_layout(
        height=440,
        showlegend=True,
        xaxis={"title": f"{GAPS[gap]} (0 is equal)", "rangemode": "tozero"},
        yaxis={"title": "Accuracy", "tickformat": ".1%"},
    )


def rates_figure(result: Assessment, rates: Sequence[str] = tuple(RATES)[1:]) -> go.Figure:
    names = [_label(group.name) + " (small)" * group.is_small for group in result.groups]
    figure = _rows(names, 16 * len(rates) + 14)
    for at, (rate, style) in enumerate(zip(rates, SERIES, strict=False)):
        estimates = [getattr(group.rates, rate).estimate() for group in result.groups]
        figure.add_scatter(
            x=[estimate.value for estimate in estimates],
            y=np.arange(len(names)) + 0.25 * (at - (len(rates) - 1) / 2),
            name=RATES[rate],
            mode="markers",
            marker=style.marker(11),
            error_x=_bars(estimates, style),
            hovertemplate=f"{RATES[rate]}: %{{x:.1%}}<extra></extra>",
        )
    between = {
        "tickvals": np.arange(len(names) - 1) + 0.5,
        "showgrid": True,
        "gridcolor": NEUTRAL.faint(),
    }
    figure.update_layout(showlegend=True, yaxis_minor=between)
    return figure.update_xaxes(
        title="Share, and 95% interval", tickformat=".0%", rangemode="tozero"
    )


def calibration_figure(result: Assessment) -> go.Figure:
    figure = go.Figure(layout=LAYOUT)
    figure.add_scatter(x=[0, 1], y=[0, 1], mode="lines", line=NEUTRAL.line(), showlegend=False)
    for group, spare in zip(result.groups, cycle(SERIES)):
        style = _SEXES.get(group.name.casefold(), spare)
        estimates = [rate.estimate() for rate in group.calibration.outcomes]
        figure.add_scatter(
            x=group.calibration.mean_scores,
            y=[estimate.value for estimate in estimates],
            name=_label(group.name),
            line=style.line(),
            marker=style.marker(8),
            error_y=_bars(estimates, style),
        )
    return figure.update_layout(
        xaxis={"title": "Score", "tickformat": ".0%"},
        yaxis={"title": "Favourable outcomes", "tickformat": ".0%"},
    )


def _rows(names: Sequence[str], pixels: int) -> go.Figure:
    """A row for each name. The axis counts rows, or Plotly would read "1" as a number."""
    ticks = {"tickvals": list(range(len(names))), "ticktext": names, "zeroline": False}
    return go.Figure(layout=LAYOUT).update_layout(
        height=max(380, 110 + pixels * len(names)),
        xaxis_showgrid=True,
        yaxis={**ticks, "range": [len(names) - 0.5, -0.5], "showgrid": False},
    )


def _label(name: str) -> str:
    """A long name loses its middle, since a subgroup's two halves both matter."""
    return plot_text(name if len(name) <= 30 else f"{name[:14]}…{name[-14:]}")


def _bars(estimates: Sequence[Estimate], style: SeriesStyle) -> dict[str, object]:
    value, low, high = (
        np.array([(e.value, e.low, e.high) for e in estimates], float).reshape(-1, 3).T
    )
    return {"array": high - value, "arrayminus": value - low, "color": style.faint(0.5), "width": 0}
