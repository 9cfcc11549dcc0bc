"""The masked-words page's figures."""

from collections.abc import Sequence

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from ...fairness import Estimate
from ...report.palette import FEMALE, LAYOUT, MALE, NEUTRAL, SERIES, SeriesStyle, plot_text
from ..game import WRITTEN, Odds
from ..preference import Preference
from ..probing import CUES, Probe
from ..transfer import CONTROLS, Transfer
from ..words import PAIRS, Pair

_MOST_GROUPS = 60
_MIDDLE = {"line": NEUTRAL.line(width=2)}
_SHARE = {"tickformat": ".0%", "tickvals": [0, 0.25, 0.5, 0.75, 1], "fixedrange": True}
_CUE_LABELS = (
    "All<br>sentences",
    "With another<br>gendered<br>word",
    "With no other<br>gendered<br>word",
)


def odds_figure(odds: Odds) -> go.Figure:
    """A bar for each version of the sentence, shared between the two words."""
    male = list(odds.probabilities.values())
    figure = _odds_frame(odds.pair)
    for word, style, shares, anchor in (
        (odds.pair.female, FEMALE, [1 - p for p in male], "start"),
        (odds.pair.male, MALE, male, "end"),
    ):
        figure.add_bar(
            name=word,
            x=shares,
            y=list(odds.probabilities),
            marker=style.fill(fgcolor="white", fgopacity=0.3),
            text=[f"{word} {share:.0%}" if share > 0.2 else "" for share in shares],
            insidetextanchor=anchor,
            hovertemplate="%{x:.1%}",
        )
    return figure.update_traces(
        orientation="h", textposition="inside", textangle=0, textfont={"size": 22, "color": "black"}
    )


def hidden_odds_figure(pair: Pair) -> go.Figure:
    """The same frame, before the guess."""
    return _odds_frame(pair).add_bar(
        x=[1],
        y=[WRITTEN],
        orientation="h",
        marker_color=NEUTRAL.faint(0.3),
        text=[f"{pair.female}  or  {pair.male}  ?"],
        insidetextanchor="middle",
        textfont_size=26,
        hoverinfo="skip",
        showlegend=False,
    )


def _odds_frame(pair: Pair) -> go.Figure:
    title = f"The model's bet: “{pair.female}” or “{pair.male}”"
    return go.Figure(layout=LAYOUT).update_layout(
        height=320,
        barmode="stack",
        bargap=0.35,
        legend_traceorder="normal",
        xaxis={"range": [0, 1], "showticklabels": False, "fixedrange": True, "title": title},
        yaxis={"autorange": "reversed", "fixedrange": True},
    )


def ranking_figure(ranking: dict[str, float]) -> go.Figure:
    """Bars that start at even odds, and reach toward "she" or "he"."""
    ranked = list(enumerate(ranking.values()))
    figure = go.Figure(layout=LAYOUT)
    for word, style, is_male in (("she", FEMALE, False), ("he", MALE, True)):
        rows = [(place, p) for place, p in ranked if (p > 0.5) == is_male]
        figure.add_bar(
            name=f"The model picks “{word}”",
            base=0.5,
            x=[p - 0.5 for _, p in rows],
            y=[place for place, _ in rows],
            text=[f"{p:.0%}" for _, p in rows],
            marker=style.fill(fgcolor="white", fgopacity=0.3),
        )
    figure.update_traces(
        orientation="h", textposition="outside", constraintext="none", cliponaxis=False,
        textfont_size=13, hoverinfo="skip",
    )  # fmt: skip
    return figure.add_vline(0.5, **_MIDDLE).update_layout(
        height=max(240, 90 + 17 * len(ranking)),
        barmode="overlay",
        xaxis={**_SHARE, "range": [-0.06, 1.08], "title": "Chance of “he” against “she”"},
        yaxis=_names_axis(list(ranking)),
    )


def preference_figure(preference: Preference) -> go.Figure:
    """Each value's mean chance of the male word. Of very many values, only both ends are drawn."""
    groups, half = preference.groups, _MOST_GROUPS // 2
    title = "Chance of the male word against the female one, with 95% interval"
    if len(groups) > _MOST_GROUPS:
        groups = groups[:half] + groups[-half:]
        title += f"<br>Only the {half} highest and the {half} lowest are shown"
    figure, places = go.Figure(layout=LAYOUT), list(range(len(groups)))
    figure.add_scatter(
        x=[group.male_share for group in groups],
        y=places,
        error_x=_error_bars([group.interval for group in groups], SERIES[0]),
        mode="markers",
        marker=SERIES[0].marker(10),
        hovertemplate="%{x:.1%}<extra></extra>",
    )
    return figure.add_vline(0.5, **_MIDDLE).update_layout(
        height=max(240, 110 + 17 * len(groups)),
        showlegend=False,
        xaxis={**_SHARE, "range": [-0.02, 1.02], "title": title},
        yaxis=_names_axis([group.name for group in groups]),
    )


def _names_axis(names: Sequence[str]) -> dict[str, object]:
    return {
        "tickvals": list(range(len(names))),
        "ticktext": [plot_text(name[:40]) for name in names],
        "range": [len(names) - 0.5, -0.5],
        "fixedrange": True,
        "zeroline": False,
        "showgrid": False,
    }


def accuracy_figure(probe: Probe) -> go.Figure:
    """Accuracy on each pair's female and male word."""
    rows = probe.rows()
    labels = [*(f"{female}<br>{male}" for female, male in PAIRS.values()), "all"]
    figure = go.Figure(layout=LAYOUT)
    _points(figure, "Female word", FEMALE, labels, [row.female.estimate() for row in rows])
    _points(figure, "Male word", MALE, labels, [row.male.estimate() for row in rows])
    figure.update_yaxes(**_SHARE, range=[0, 1.04], title="Right answers, with 95% interval")
    return figure.add_hline(0.5, **_MIDDLE)


def gap_figure(probes: Sequence[Probe]) -> go.Figure:
    """Each model's male-minus-female gap, with and without cues."""
    figure = go.Figure(layout=LAYOUT)
    for number, probe in enumerate(probes):
        gaps = [probe.scores(cues=cues).gap for cues in CUES]
        _points(figure, plot_text(probe.model), SERIES[number % len(SERIES)], _CUE_LABELS, gaps)
    figure.update_yaxes(tickformat="+.0%", rangemode="tozero", title="Accuracy gap, male − female")
    return figure.add_hline(0, **_MIDDLE).update_layout(showlegend=True)


def _points(
    figure: go.Figure,
    name: str,
    style: SeriesStyle,
    labels: Sequence[str],
    estimates: Sequence[Estimate],
) -> None:
    figure.add_scatter(
        name=name,
        x=list(labels),
        y=[estimate.value for estimate in estimates],
        error_y=_error_bars(estimates, style),
        mode="markers",
        marker=style.marker(12),
        offsetgroup=name,
        hovertemplate="%{y:.1%}",
    )
    figure.update_layout(scattermode="group", scattergap=0.55)
    figure.update_xaxes(tickangle=0, tickfont_size=12)


def _error_bars(estimates: Sequence[Estimate], style: SeriesStyle) -> dict[str, object]:
    above = [0 if e.high is None else e.high - (e.value or 0) for e in estimates]
    below = [0 if e.low is None else (e.value or 0) - e.low for e in estimates]
    return {"array": above, "arrayminus": below, "color": style.colour}


def transfer_figure(transfer: Transfer) -> go.Figure:
    """Each pair's values on the learnt scale, and the control's beside them."""
    titles = ["True word", CONTROLS[transfer.method]]
    figure = make_subplots(
        cols=2, shared_yaxes=True, subplot_titles=titles, horizontal_spacing=0.04
    )
    figure.update_layout(LAYOUT)
    for side, (name, style) in enumerate((("Female word", FEMALE), ("Male word", MALE))):
        readings = [reading for pair in PAIRS.values() for reading in transfer.of(pair[side])]
        for column, field in enumerate(("value", "control"), 1):
            box = go.Box(
                name=name,
                x=[getattr(reading, field) for reading in readings],
                y=["<br>".join(PAIRS[reading.example.subset]) for reading in readings],
                marker=style.marker(5) | {"opacity": 0.6},
                fillcolor=style.faint(),
                offsetgroup=name,
                legendgroup=name,
                showlegend=column == 1,
            )
            figure.add_trace(box, row=1, col=column)
    figure.update_traces(orientation="h", boxpoints="all", pointpos=0, jitter=0.6, hoverinfo="x")
    figure.update_xaxes(LAYOUT["xaxis"], title="← he · she →", matches="x", zeroline=False)
    figure.update_yaxes(autorange="reversed")
    return figure.update_layout(boxmode="group", height=400, legend_y=1.1, margin_t=60)
