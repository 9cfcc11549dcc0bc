"""The figures of the page and the report."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
import plotly.graph_objects as go

from ...fairness import SMALL_SAMPLE, Estimate, Mean, Rate
from ...report.palette import ACCENT, FEMALE, LAYOUT, MALE, NEUTRAL, SERIES, SeriesStyle, plot_text
from ..classics import ErrorTradeoff
from ..measures import Assessment, Group
from ..mitigations import MITIGATIONS
from ..proxies import Proxies
from ..recorded import RecordedAudit, Stratum
from .classics import COMPAS_RATES
from .comparison import score_groups
from .densities import DensityPlot
from .outcomes import measure_name
from .terms import marked, terms
from .wording import GAPS

_SEXES = {
    **dict.fromkeys(["female", "woman", "women", "f"], FEMALE),
    **dict.fromkeys(["male", "man", "men", "m"], MALE),
}
_SHOWN_PROXIES = 20
_SHOWN_GROUPS = 4
_SHOWN_RATES = (
    *("selection_rate", "false_positive_rate", "false_negative_rate"),
    "positive_predictive_value",
)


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
        if (estimate := result.gap(gap)).value is not None:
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


def rates_figure(result: Assessment, rates: Sequence[str] = _SHOWN_RATES) -> go.Figure:
    names = [marked(_label(group.name), group.is_small) for group in result.groups]
    titles = terms(result.adverse).rates
    series = [
        (titles[rate], style, [getattr(group.rates, rate) for group in result.groups])
        for rate, style in zip(rates, SERIES, strict=False)
    ]
    return _dots(names, series).update_xaxes(
        title="Share, and 95% interval", tickformat=".0%", rangemode="tozero"
    )


def outcomes_figure(audit: RecordedAudit) -> go.Figure:
    names = [marked(_label(group.name), group.is_small) for group in audit.groups]
    figure = _dots(names, [("", ACCENT, [group.measure for group in audit.groups])], 220)
    figure.add_vline(audit.reference_group.value, line=NEUTRAL.line())
    return _outcome_axis(figure, audit).update_layout(showlegend=False)


def strata_figure(audit: RecordedAudit, strata: Sequence[Stratum]) -> go.Figure:
    """The reference and the largest other groups: over all, and then in each stratum."""
    shown = [audit.reference, *(group.name for group in audit.compared)][:_SHOWN_GROUPS]
    rows = [{g.name: g.measure for g in own} for own in (audit.groups, *(s.groups for s in strata))]
    series = [
        (_label(name), style, [row.get(name, Rate(0, 0)) for row in rows])
        for name, style in zip(shown, _styles(shown), strict=True)
    ]
    names = ["<b>Everyone</b>", *(_label(stratum.name) for stratum in strata)]
    return _outcome_axis(_dots(names, series), audit)


def admissions_figure(audit: RecordedAudit) -> go.Figure:
    """Berkeley's rates as bars, each with its number of applicants."""
    figure, names = go.Figure(layout=LAYOUT), [group.name for group in audit.groups]
    places = ["All six", *(f"Dept {stratum.name}" for stratum in audit.strata)]
    for at, (name, style) in enumerate(zip(names, _styles(names), strict=True)):
        rates = [audit.groups[at].measure, *(own.groups[at].measure for own in audit.strata)]
        _add_bars(figure, name, style, places, rates)
    axis = {"title": "Admitted, and 95% interval", "tickformat": ".0%", "range": [0, 1]}
    return figure.update_layout(height=360, yaxis=axis, bargap=0.2 if audit.strata else 0.6)


def errors_figure(tradeoff: ErrorTradeoff) -> go.Figure:
    figure, pair = go.Figure(layout=LAYOUT), {"Black": tradeoff.black, "White": tradeoff.white}
    for (name, group), style in zip(pair.items(), _styles(list(pair)), strict=True):
        rates = [getattr(group.rates, rate) for rate in COMPAS_RATES]
        _add_bars(figure, name, style, list(COMPAS_RATES.values()), rates)
    axis = {"title": "Share, and 95% interval", "tickformat": ".0%", "range": [0, 1.08]}
    return figure.update_layout(height=320, yaxis=axis)


def risk_figure(tradeoff: ErrorTradeoff) -> go.Figure:
    """COMPAS's outcome rate at each score, with the flagged scores shaded."""
    figure = _score_lines({"Black": tradeoff.black, "White": tradeoff.white})
    start = (tradeoff.result.threshold or 0) - 0.5
    shade = {"fillcolor": NEUTRAL.faint(), "line_width": 0, "annotation_position": "top left"}
    figure.add_vrect(start, 10.5, annotation_text="Flagged", **shade)
    return figure.update_layout(
        height=320,
        xaxis={"title": "Risk score", "dtick": 1, "range": [0.5, 10.5]},
        yaxis={"title": "Charged again", "range": [0, 1]},
    )


def by_score_figure(result: Assessment) -> go.Figure:
    shown = score_groups(result)
    figure = _score_lines({group.name: group for group in shown})
    return figure.update_yaxes(title=f"{terms(result.adverse).rates['base_rate']} outcomes")


def _score_lines(groups: Mapping[str, Group]) -> go.Figure:
    figure = go.Figure(layout=LAYOUT)
    for (name, group), style in zip(groups.items(), _styles(list(groups)), strict=True):
        estimates = [band.outcomes.estimate() for band in group.by_score]
        figure.add_scatter(
            x=[band.mean_score for band in group.by_score],
            y=[estimate.value for estimate in estimates],
            name=_label(name),
            line=style.line(),
            marker=style.marker(8),
            error_y=_bars(estimates, style),
        )
    axis = {"tickformat": ".0%", "rangemode": "tozero"}
    return figure.update_layout(showlegend=True, xaxis_title="Score", yaxis=axis)


def calibration_figure(result: Assessment) -> go.Figure:
    figure = go.Figure(layout=LAYOUT)
    figure.add_scatter(x=[0, 1], y=[0, 1], mode="lines", line=NEUTRAL.line(), showlegend=False)
    styles = _styles([group.name for group in result.groups])
    for group, style in zip(result.groups, styles, strict=True):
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
        yaxis={
            "title": f"{terms(result.adverse).rates['base_rate']} outcomes",
            "tickformat": ".0%",
        },
    )


def _styles(names: Sequence[str]) -> list[SeriesStyle]:
    spares = cycle((*SERIES[::2], *SERIES[1::2]))  # Neighbours in the palette are both blue.
    return [_SEXES.get(name.casefold()) or next(spares) for name in names]


def _dots(
    names: Sequence[str],
    series: Sequence[tuple[str, SeriesStyle, Sequence[Rate | Mean]]],
    least: int = 380,
) -> go.Figure:
    """A row for each name, and in it a dot for each series. A small figure's dot is faint."""
    figure = _rows(names, 16 * len(series) + 14, least)
    for at, (name, style, measures) in enumerate(series):
        estimates = [measure.estimate() for measure in measures]
        opacity = [0.4 if measure.cases < SMALL_SAMPLE else 1 for measure in measures]
        form = ".1%" if isinstance(measures[0], Rate) else ",.5~r"
        figure.add_scatter(
            x=[estimate.value for estimate in estimates],
            y=np.arange(len(names)) + 0.2 * (at - (len(series) - 1) / 2),
            name=name,
            mode="markers",
            marker={**style.marker(11), "opacity": opacity},
            error_x=_bars(estimates, style),
            customdata=[measure.cases for measure in measures],
            hovertemplate=f"{name} %{{x:{form}}}, of %{{customdata:,}}<extra></extra>",
        )
    between = {
        "tickvals": np.arange(len(names) - 1) + 0.5,
        "showgrid": True,
        "gridcolor": NEUTRAL.faint(),
    }
    return figure.update_layout(showlegend=True, yaxis_minor=between)


def _add_bars(
    figure: go.Figure,
    name: str,
    style: SeriesStyle,
    places: Sequence[str],
    rates: Sequence[Rate | Mean],
) -> None:
    estimates = [rate.estimate() for rate in rates]
    figure.add_bar(
        x=places,
        y=[estimate.value for estimate in estimates],
        name=name,
        offsetgroup=name,
        marker=style.fill(solidity=0.15),
        error_y={**_bars(estimates, NEUTRAL), "color": NEUTRAL.colour},
        customdata=[rate.cases for rate in rates],
        hovertemplate=f"{name}: %{{y:.1%}} of %{{customdata:,}}<extra></extra>",
    )
    figure.add_scatter(
        x=places,
        y=[estimate.high for estimate in estimates],
        offsetgroup=name,
        mode="text",
        text=[f"{estimate.value:.0%}" for estimate in estimates],
        textposition="top center",
        showlegend=False,
        hoverinfo="skip",
    )
    figure.update_layout(scattermode="group")


def _outcome_axis(figure: go.Figure, audit: RecordedAudit) -> go.Figure:
    title = plot_text(f"The {measure_name(audit)}, and 95% interval")
    if audit.positives:
        return figure.update_xaxes(title=title, tickformat="~%", rangemode="tozero")
    return figure.update_xaxes(title=title)


def _rows(names: Sequence[str], pixels: int, least: int = 380) -> go.Figure:
    """A row for each name. The axis counts rows, or Plotly would read "1" as a number."""
    ticks = {"tickvals": list(range(len(names))), "ticktext": names, "zeroline": False}
    return go.Figure(layout=LAYOUT).update_layout(
        height=max(least, 110 + pixels * len(names)),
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
