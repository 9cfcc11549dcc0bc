"""How every figure looks. Colours are Okabe and Ito's or Paul Tol's, and show on light and dark.

Colour is never the only signal, so each colour comes with a marker, a dash and a fill pattern.
"""

import html
from typing import NamedTuple


class SeriesStyle(NamedTuple):
    colour: str
    symbol: str
    dash: str
    pattern: str

    def faint(self, opacity: float = 0.18) -> str:
        """The colour, see-through, for a band."""
        red, green, blue = bytes.fromhex(self.colour[1:])
        return f"rgba({red},{green},{blue},{opacity})"

    def marker(self, size: int = 8) -> dict[str, object]:
        return {"color": self.colour, "symbol": self.symbol, "size": size}

    def line(self, **more: object) -> dict[str, object]:
        return {"color": self.colour, "dash": self.dash, **more}

    def fill(self, **hatch: object) -> dict[str, object]:
        return {
            "color": self.colour,
            "pattern": {"shape": self.pattern, "fillmode": "overlay", **hatch},
        }


FEMALE = SeriesStyle("#009E73", "circle", "solid", "")
MALE = SeriesStyle("#E69F00", "diamond", "dash", "/")
NEUTRAL = SeriesStyle("#8A8F98", "circle-open", "dot", "")
"""Baselines, null distributions and published figures."""
ACCENT = SeriesStyle("#5B74D6", "circle", "solid", "")
"""A single series that is not about a group."""

SERIES = (
    ACCENT,
    SeriesStyle("#56B4E9", "square", "dash", "/"),
    SeriesStyle("#D55E00", "diamond", "solid", "x"),
    SeriesStyle("#999933", "triangle-up", "dot", "."),
    SeriesStyle("#AA4499", "x", "dashdot", "\\"),
    SeriesStyle("#44AA99", "star", "longdash", "-"),
    SeriesStyle("#CC6677", "triangle-down", "longdashdot", "+"),
)
"""Classifiers, tests, models, and groups that are not genders."""

LAYOUT = {
    "height": 380,
    "font": {"size": 15},
    "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
    "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "font": {"size": 14}},
    "xaxis": {"automargin": True, "tickfont": {"size": 14}},
    "yaxis": {"automargin": True, "tickfont": {"size": 14}},
}
"""The start of every figure: `go.Figure(layout=LAYOUT)`."""


def plot_text(text: str) -> str:
    """A user's text for a label or a hover, where Plotly would read tags and templates.

    >>> plot_text("<b>%{x}</b>")
    '&lt;b&gt;&#37;{x}&lt;/b&gt;'
    """
    return html.escape(text, quote=False).replace("%{", "&#37;{")
