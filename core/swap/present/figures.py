"""The figures of the page."""

from collections.abc import Mapping

import numpy as np
import plotly.graph_objects as go

from ...report.palette import ACCENT, FEMALE, LAYOUT, MALE, NEUTRAL, plot_text
from ..experiment import SwapTest
from ..paired import PairedGap

MAX_POINTS = 3000
MAX_ROWS = 40


def pairs_figure(result: SwapTest) -> go.Figure:
    """A point for each pair, or for a sample of them. Equal scores lie on the diagonal."""
    frame = result.pairs.frame
    frame = frame.sample(MAX_POINTS, random_state=0) if len(frame) > MAX_POINTS else frame
    scores = frame[["female_score", "male_score"]].to_numpy()
    ends = [float(scores.min()), float(scores.max())]
    figure = go.Figure(layout=LAYOUT)
    figure.add_scatter(x=ends, y=ends, mode="lines", line=NEUTRAL.line(), showlegend=False)
    signs = np.sign(scores[:, 1] - scores[:, 0])
    sides = {"Male higher": (1, MALE), "Female higher": (-1, FEMALE), "Equal": (0, NEUTRAL)}
    for name, (sign, style) in sides.items():
        rows = frame[signs == sign]
        labels = rows["female"].fillna("Pair " + rows["pair"]).str[:90]
        figure.add_scatter(
            x=rows["female_score"],
            y=rows["male_score"],
            name=name,
            mode="markers",
            marker=style.marker(6) | {"opacity": 0.7},
            text=[plot_text(label) for label in labels],
            hovertemplate="%{text}<br>female %{x:.4g}, male %{y:.4g}<extra></extra>",
        )
    return figure.update_layout(
        height=330, xaxis_title="Score of the female side", yaxis_title="Score of the male side"
    )


def gaps_figure(gaps: Mapping[str, PairedGap], title: str = "Male minus female") -> go.Figure:
    """Each gap with its interval. Of too many, the first and the last are drawn."""
    rows = list(gaps.items())
    if len(rows) > MAX_ROWS:
        rows = rows[: MAX_ROWS // 2] + rows[-MAX_ROWS // 2 :]
    places = list(range(len(rows)))
    figure = go.Figure(layout=LAYOUT).add_scatter(
        x=[gap.value for _, gap in rows],
        y=places,
        mode="markers",
        marker=ACCENT.marker(10),
        error_x={
            "array": [None if gap.high is None else gap.high - gap.value for _, gap in rows],
            "color": ACCENT.colour,
        },
        hovertemplate="%{x:.4g}<extra></extra>",
    )
    figure.add_vline(0, line=NEUTRAL.line())
    labels = [plot_text(name[:40] + "…" * (len(name) > 40)) for name, _ in rows]
    return figure.update_layout(
        height=110 + 30 * len(rows),
        xaxis={"title": f"{title}, with 95% interval", "rangemode": "tozero"},
        yaxis={"tickvals": places, "ticktext": labels, "range": [len(rows) - 0.5, -0.5]},
    ).update_yaxes(zeroline=False)
