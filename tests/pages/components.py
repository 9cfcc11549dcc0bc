"""Reads what a page hands to its custom components."""

import json


def component_data(app, name):
    """The data of each component of that name, in the page's order."""
    assert not app.exception
    parts = [element.proto for element in app.get("bidi_component")]
    return [json.loads(part.json) for part in parts if part.component_name == name]
