"""What all exports share: the frame of an HTML report, safe CSV, and versioned JSON."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from importlib import metadata
from typing import Any

from .. import __version__
from ..resources import DATA

Record = dict[str, Any]
"""A row of a table, by its columns' names."""

SCHEMA = 1
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def json_text(content: Mapping[str, object]) -> str:
    """JSON that names its schema and the version that wrote it."""
    whole = {"schema": SCHEMA, "slantwise": __version__, **content}
    return json.dumps(whole, ensure_ascii=False, allow_nan=False) + "\n"


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """CSV in which text that a spreadsheet would run as a formula gets a leading apostrophe."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    for row in (header, *rows):
        writer.writerow(f"'{cell}" if _is_formula(cell) else cell for cell in row)
    return out.getvalue()


def records_csv(records: Iterable[Record], settings: Mapping[str, object]) -> str:
    """A row for each record, which ends with the settings that it does not give itself."""
    rows = list(records)
    header = list(dict.fromkeys(key for row in (*rows, settings) for key in row)) if rows else []
    return csv_text(header, ([row.get(key, settings.get(key)) for key in header] for row in rows))


def estimate_columns(name: str, estimate: Any) -> Record:
    return {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


def _is_formula(cell: object) -> bool:
    return isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)


def html_text(template: str, **values: object) -> str:
    """A self-contained page from `data/templates`. Every value is escaped as it is written."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(DATA / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(plotly=_plotly_script, draw=_draw)
    page = environment.get_template(template).render(version=__version__, **values)
    # A file's name that is not UTF-8 holds surrogates, which could not be saved.
    return page.encode(errors="replace").decode() + "\n"


def _plotly_script() -> str:
    from plotly.offline import get_plotlyjs

    return str(get_plotlyjs())


def _draw(figure: Any) -> str:
    """A Plotly figure as HTML. Plotly escapes the text in its JSON."""
    light = type(figure)(figure).update_layout(template="plotly_white")
    tools = {"displaylogo": False, "showSendToCloud": False}
    return str(light.to_html(include_plotlyjs=False, full_html=False, config=tools))


def library_versions(*names: str) -> dict[str, str]:
    """The installed version of each library, for an export to record."""
    return {name: metadata.version(name) for name in names}
