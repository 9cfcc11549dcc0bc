"""A bad value in a link gives the control's default, on every page."""

import pytest
from streamlit.testing.v1 import AppTest

KINDS = ["button_group", "selectbox", "multiselect", "radio", "slider", "number_input", "toggle"]
ODD = ["", "inf", "-7", "<b>"]
SCREENS = [
    ("writing", {}, "tab"),
    ("alignment", {}, "analysis"),
    ("skew", {}, "explore"),
    ("audit", {}, "view"),
    ("audit", {"data": "COMPAS"}, "view"),
    ("masked", {}, "activity"),
    ("swap", {}, "show"),
]


@pytest.fixture
def visit(root):
    def visit(page, query):
        app = AppTest.from_file(root / "app.py", default_timeout=120)
        app.switch_page(f"pages/{page}.py")
        app.query_params.update(query)
        assert not app.run().exception, query
        assert not app.error, query
        return app

    return visit


def linked(app):
    controls = [control for kind in KINDS for control in app.get(kind)]
    return {control.key: control.value for control in controls if control.proto.query_param_key}


@pytest.mark.parametrize(("page", "screen", "tabs"), SCREENS)
def test_odd_values_give_the_defaults(visit, page, screen, tabs):
    usual = linked(visit(page, screen))
    assert usual
    for odd in ODD:
        found = linked(visit(page, dict.fromkeys([*usual, tabs, "p"], odd) | screen))
        if not odd:  # A choice of several may be empty.
            found |= {key: usual[key] for key, value in found.items() if value == []}
        assert found == usual, odd


@pytest.mark.parametrize(
    ("page", "query", "key", "value"),
    [
        ("alignment", {"plant": "0.126"}, "plant", 0.13),
        ("audit", {"debias": "true", "share": "53"}, "share", 55),
        ("audit", {"data": "COMPAS", "risk": "7.9"}, "risk", 8),
        ("swap", {"trained": "0.52"}, "trained", 0.5),
    ],
)
def test_a_link_between_two_steps_of_a_slider_is_taken_to_the_nearer(
    visit, page, query, key, value
):
    assert visit(page, query).slider(key=key).value == value
