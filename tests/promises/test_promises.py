"""What a release offered still works. `save.py` saves it."""

import json
import re

import pytest

from core import __version__
from core.report import library_versions
from tests.promises.save import COMMANDS, SAVED, interface, output

VERSION = re.compile(r"(?<![\d.])\d+\.\d+\.\d+\w*")
NUMBER = re.compile(r" *([-+−]?\d+(?:,\d{3})*(?:\.\d+)?(?:e-\d+)?) *")


def words_and_numbers(text):
    pieces = NUMBER.split(VERSION.sub("VERSION", text))
    return pieces[::2], [float(n.replace(",", "").replace("−", "-")) for n in pieces[1::2]]


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_prints_what_it_did(name):
    words, numbers = words_and_numbers(output(COMMANDS[name]))
    saved = words_and_numbers((SAVED / "outputs" / name).read_text("utf-8"))
    assert words == saved[0]
    # Processors round differently, which the editor's 8-bit encoder magnifies.
    slack = 0.05 if name.startswith("check") else 0.005
    assert numbers == pytest.approx(saved[1], abs=slack, rel=0.002)


def test_json_names_the_release_and_its_libraries():
    result = json.loads(output(COMMANDS["mask-probe.json"]))
    assert result["slantwise"] == __version__
    assert result["libraries"] == library_versions("numpy", "tokenizers")


def test_no_name_flag_argument_or_page_is_gone():
    now, saved = interface(), json.loads((SAVED / "interface.json").read_text("utf-8"))
    for name, parts in saved.items():
        assert set(parts) <= set(now[name]), name
        if name.endswith("()"):
            assert all("=" in added for added in set(now[name]) - set(parts)), name
