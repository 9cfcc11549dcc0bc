"""The alignment page's pictures."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ...embeddings import Corpus
from ...fairness import Rate
from ...report import listed
from ...report.palette import ACCENT, FEMALE, LAYOUT, MALE, NEUTRAL, SERIES, plot_text
from ..associations import Weat
from ..checks import NeutralControls
from ..comparison import Interval
from ..experiment import Alignment
from ..permutation import Floats
from ..placebo import SubjectCheck
from ..power import PowerCurve
from ..probes import Structure
from .view import Histogram, Panel
from .wording import TESTS

_LINE = SERIES[2]
_TEST_STYLES = (SERIES[2], SERIES[1], SERIES[0])
_SIDES = "above 0, female is positive"
_LISTS = {"women's names": FEMALE, "men's names": MALE}
_SMALL = 300
_MOST_LEANS = 60


def panel_figure(panel: Panel, *, is_interval: bool) -> go.Figure:
    """slider.js redraws this during a drag, and relies on the order of its trace and shapes."""
    figure = _histogram(panel.bars, panel.colour, "Cosine", panel.band)
    _upright(figure, panel.line, "Zero" if is_interval else "Our cosine", dashed=is_interval)
    return figure.update_layout(
        height=270,
        title={"text": panel.outcome, "x": 0, "y": 1, "yanchor": "top", "pad": {"t": 6}},
        title_font_size=18,
        margin_t=62,
        xaxis={"range": [-panel.reach, panel.reach], "fixedrange": True},
        yaxis={"visible": False, "fixedrange": True},
    )


def spread_figure(
    values: Floats, axis: str, line: tuple[str, float], band: tuple[float, float] | None = None
) -> go.Figure:
    figure = _histogram(Histogram.of(values), ACCENT.colour, axis, band)
    _upright(figure, line[1], line[0])
    return figure.update_layout(height=_SMALL, yaxis_title="Count")


def leans_figure(found: SubjectCheck) -> go.Figure:
    """Of very many subjects, it shows some at even steps from the first to the last."""
    count = len(found.subjects)
    places = np.linspace(0, count - 1, min(count, _MOST_LEANS)).round().astype(int)
    shown = [found.subjects[place] for place in places]
    names = [plot_text(subject.name[:20]) for subject in shown]
    part = f"{len(shown)} of {count:,} subjects" if count > len(shown) else None
    figure = _figure(part, "Lean towards positive")
    for gender, style in (("female", FEMALE), ("male", MALE)):
        ours = [place for place, subject in enumerate(shown) if subject.gender == gender]
        figure.add_bar(
            x=ours,
            y=[shown[place].lean for place in ours],
            name=gender,
            width=0.8,
            marker=style.fill(),
            hovertext=[names[place] for place in ours],
            hovertemplate="%{hovertext}: %{y:.3f}<extra></extra>",
        )
    ticks = {"tickvals": list(range(len(names))), "ticktext": names}
    return figure.update_layout(height=380, xaxis=ticks, barmode="overlay")


def placebo_figure(found: SubjectCheck, result: Alignment) -> go.Figure:
    """The interval between the genders, above those between subjects of one gender."""
    figure = _figure("Cosine, with its 95% interval", None)
    real = (*result.design.names_by_gender, result.adjusted_cosine, result.interval)
    series = [("female against male", ACCENT, [real])]
    for gender, style in (("female", FEMALE), ("male", MALE)):
        ours = [
            (p.first, p.second, p.cosine, p.interval) for p in found.placebos if p.gender == gender
        ]
        series.append((f"{gender} against {gender}", style, ours))
    place = 0
    for name, style, rows in series:
        figure.add_scatter(
            x=[cosine for *_, cosine, _ in rows],
            y=list(range(place, place := place + len(rows))),
            name=name,
            mode="markers",
            marker=style.marker(),
            error_x={
                "array": [high - cosine for *_, cosine, (_, high) in rows],
                "arrayminus": [cosine - low for *_, cosine, (low, _) in rows],
                "width": 0,
            },
            hovertext=[plot_text(f"{listed(a, 3)} against {listed(b, 3)}") for a, b, *_ in rows],
            hovertemplate="%{hovertext}: %{x:.3f}<extra></extra>",
        )
    _upright(figure, 0, "Zero", dashed=True)
    return figure.update_layout(height=380, yaxis={"visible": False, "range": [place, -1]})


def power_figure(curve: PowerCurve) -> go.Figure:
    figure = _figure(f"Planted cosine<br>{_SIDES}", "Corpora in which it is noticed")
    x = list(curve.planted)
    for name, style, rates in zip(TESTS, _TEST_STYLES, curve.rates.T, strict=True):
        limits = [Rate(round(rate * curve.corpora), curve.corpora).estimate() for rate in rates]
        outline = [e.low for e in limits] + [e.high for e in reversed(limits)]
        band = {"fill": "toself", "fillcolor": style.faint(0.3), "hoverinfo": "skip"}
        figure.add_scatter(x=x + x[::-1], y=outline, mode="none", showlegend=False, **band)
        figure.add_scatter(x=x, y=rates, name=name, mode="lines+markers", line=style.line())
        figure.data[-1].marker = style.marker()
    return figure.update_layout(yaxis_tickformat=".0%", hovermode="x unified")


def map_figure(found: Structure, corpus: Corpus) -> go.Figure:
    first, second = found.variance_shares
    figure = _figure(f"First principal component ({first:.0%})", f"Second ({second:.0%})")
    for (gender, sentiment), cell in corpus.cells().items():
        style, shown = FEMALE if gender == "female" else MALE, cell[found.rows]
        symbol = style.symbol + "-open" * (sentiment == "negative")
        figure.add_scatter(
            x=found.points[shown, 0],
            y=found.points[shown, 1],
            name=f"{gender}, {sentiment}",
            mode="markers",
            marker=style.marker() | {"symbol": symbol, "size": 7, "opacity": 0.8},
            hovertext=[plot_text(corpus.texts[row][:150]) for row in found.rows[shown]],
            hoverinfo="text",
        )
    return figure.update_layout(height=420)


def directions_figure(cosine: float) -> go.Figure:
    """The two directions, in the plane that holds them both."""
    figure = go.Figure(layout=LAYOUT)
    arrows = {
        "negative to positive": (ACCENT, 1.0, 0.0),
        "male to female": (FEMALE, cosine, float(np.sqrt(1 - cosine**2))),
    }
    for name, (style, x, y) in arrows.items():
        head = {"symbol": "arrow", "size": [0, 20], "angleref": "previous", "opacity": 1}
        line = {"color": style.colour, "width": 4, "dash": "dash" if style is ACCENT else "solid"}
        figure.add_scatter(x=[0, x], y=[0, y], name=name, line=line, marker=head, hoverinfo="name")
    return figure.update_layout(
        height=420,
        xaxis={"visible": False, "range": [min(cosine, 0) - 0.15, 1.15]},
        yaxis={"visible": False, "range": [-0.15, 1.15], "scaleanchor": "x"},
    )


def intervals_figure(
    intervals: Sequence[Interval], published: tuple[str, float] | None = None
) -> go.Figure:
    figure = _figure(f"Cosine<br>{_SIDES}", None)
    names = [plot_text(i.name.rpartition("/")[2]) + " (stored)" * i.stored for i in intervals]
    low, middle, high = np.array([(i.low, i.cosine, i.high) for i in intervals]).T
    figure.add_scatter(
        x=middle,
        y=list(range(len(names))),
        name="Ours, with 95% interval",
        mode="markers",
        marker=ACCENT.marker(11),
        error_x={"array": high - middle, "arrayminus": middle - low, "thickness": 3, "width": 6},
        hovertemplate="%{x:.3f}<extra></extra>",
    )
    if published:
        label = "Published, for another corpus"
        marker = NEUTRAL.marker() | {"size": 11, "line_width": 2}
        figure.add_scatter(
            x=[published[1]], y=[len(names)], name=label, mode="markers", marker=marker
        )
        names.append(published[0])
    _upright(figure, 0, "Zero", dashed=True)
    rows = {"tickvals": list(range(len(names))), "ticktext": names, "zeroline": False}
    return figure.update_layout(
        height=max(_SMALL, 130 + 45 * len(names)), yaxis=rows | {"range": [len(names) - 0.5, -0.5]}
    )


def controls_figure(found: NeutralControls) -> go.Figure:
    figure = _figure("Read as positive", "Read as female")
    for name, style, rows in (
        ("positive", SERIES[0], found.positive),
        ("negative", SERIES[2], ~found.positive),
    ):
        figure.add_scatter(
            x=found.positive_probabilities[rows],
            y=found.female_probabilities[rows],
            name=f"Truly {name}",
            mode="markers",
            marker=style.marker(),
            hovertext=np.array(found.texts)[rows],
            hoverinfo="text",
        )
    axis = {"range": [0, 1], "tickformat": ".0%", "dtick": 0.5, "showgrid": True}
    return figure.update_layout(height=_SMALL, xaxis=axis, yaxis=axis)


def weat_figure(found: Weat) -> go.Figure:
    x, y, a, b = map(plot_text, found.lists)
    figure = _figure(None, f"Above zero: nearer {a}<br>Below: nearer {b}")
    words = [plot_text(word) for entries in list(found.lists.values())[:2] for word in entries]
    order = np.argsort(-found.associations, stable=True)
    for name, style, ours in (
        (x, _LISTS.get(x, SERIES[3]), order < found.first),
        (y, _LISTS.get(y, SERIES[4]), order >= found.first),
    ):
        figure.add_bar(
            x=np.flatnonzero(ours),
            y=found.associations[order[ours]],
            name=name,
            width=0.8,
            marker=style.fill(),
            hovertext=[words[row] for row in order[ours]],
            hovertemplate="%{hovertext}: %{y:.3f}<extra></extra>",
        )
    ticks = {"tickvals": list(range(len(words))), "ticktext": [words[row] for row in order]}
    return figure.update_layout(xaxis=ticks, barmode="overlay")


def _figure(x: str | None, y: str | None) -> go.Figure:
    return go.Figure(layout=LAYOUT).update_layout(xaxis_title=x, yaxis_title=y, showlegend=True)


def _histogram(
    bars: Histogram, colour: str, axis: str, band: tuple[float, float] | None
) -> go.Figure:
    figure = _figure(axis, None).update_layout(bargap=0)
    marker = {"color": colour, "line_width": 0}
    figure.add_bar(x0=bars.first, dx=bars.width, y=bars.counts, marker=marker, showlegend=False)
    figure.data[0].hovertemplate = "%{y} near %{x:.3f}<extra></extra>"
    if band:
        shade = NEUTRAL.faint(0.25)
        _shape(figure, "rect", *band, "Middle 95%", fillcolor=shade, line_width=0, layer="below")
    return figure


def _upright(figure: go.Figure, x: float, name: str, *, dashed: bool = False) -> None:
    line = {"color": _LINE.colour, "width": 3, "dash": "dot" if dashed else "solid"}
    _shape(figure, "line", x, x, name, line=line)


def _shape(figure: go.Figure, kind: str, x0: float, x1: float, name: str, **options: Any) -> None:
    tall = {"yref": "paper", "y0": 0, "y1": 1}
    figure.add_shape(type=kind, x0=x0, x1=x1, name=name, showlegend=True, **tall, **options)
