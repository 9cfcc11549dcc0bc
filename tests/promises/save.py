"""Saves what programs may rely on: each command's output and flags, and the public names.

    python -m tests.promises.save

Run it after adding to any of them, or correcting a result, and read the diff: `test_promises.py`
holds the product to these files.
"""

import argparse
import dataclasses
import importlib
import inspect
import io
import json
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from core.cli import build_parser, main
from core.resources import DATA

SAVED = Path(__file__).resolve().parent
ROOT = SAVED.parents[1]
INPUTS = (SAVED / "draft.md", SAVED / "scores.csv", DATA / "masked/demo.txt")
_TABLE = "audit scores.csv --label hired --positive yes --group sex"
_ANALYSES = {
    "check": "check draft.md",
    "check-classic": "check draft.md --method classic",
    "align": "align --resamples 200 --plant 0.1 --checks --power --weat career-family",
    "sweep-grid": "sweep --against c --values 0.1,1 --points 3 --seeds 2 "
    "--classifiers logistic,svc",
    "sweep": "sweep --points 3 --seeds 2 --classifiers logistic,svc,calibrated "
    "--mitigation none,project --jobs 1",
    "audit": "audit --mitigations shift",
    "audit-scores": f"{_TABLE} --score score --by office",
    "audit-trained": f"{_TABLE} --features years,office",
    "mask-build": "mask build demo.txt --out set.jsonl",
    "mask-probe": "mask probe",
    "mask-transfer": "mask transfer",
    "swap": "swap draft.md --model vader --by subject",
}
COMMANDS = {
    f"{name}.{suffix}": f"{command} --format {form}"
    for name, command in _ANALYSES.items()
    for suffix, form in (("txt", "text"), ("json", "json"), ("csv", "csv"))
} | {
    "check-portrait.txt": "check draft.md --portrait",
    "check-portrait.json": "check draft.md --portrait --format json",
    "rules.txt": "rules",
}


def output(command: str) -> str:
    """What the command prints, in a folder that holds the inputs."""
    out = io.StringIO()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for path in INPUTS:
            shutil.copy(path, folder)
        with redirect_stdout(out), redirect_stderr(io.StringIO()) as errors:
            status = main(command.split())
    if status > 1:
        raise RuntimeError(errors.getvalue())
    return out.getvalue()


def interface() -> dict[str, list[str]]:
    """Each command with its flags, and each public name with its arguments or attributes."""
    found = dict(_flags(build_parser()))
    table = (ROOT / "docs/library.md").read_text("utf-8")
    for module, cell in re.findall(r"^\| `([a-z.]+)` \| (`.+`) \|", table, re.M):
        for name in re.findall(r"`(\w+)`", cell):
            value = getattr(importlib.import_module(f"core.{module}"), name)
            found |= _members(f"{module}.{name}", value)
    pages = re.findall(r'PAGES / "(\w+)\.py"', (ROOT / "pages/_ui/shell.py").read_text("utf-8"))
    return found | {"pages": pages}


def _flags(parser: argparse.ArgumentParser) -> Iterator[tuple[str, list[str]]]:
    yield parser.prog, [flag for action in parser._actions for flag in action.option_strings]
    for action in parser._actions:
        for command in action.choices.values() if isinstance(action.choices, dict) else ():
            yield from _flags(command)


def _members(name: str, value: Any) -> Iterator[tuple[str, list[str]]]:
    if not inspect.isclass(value):
        yield f"{name}()" if callable(value) else name, _arguments(value) if callable(value) else []
    elif issubclass(value, Exception):
        yield name, [base.__name__ for base in value.__mro__]
    else:
        fields = (
            [f.name for f in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
        )
        own = sorted({each for each in (*fields, *vars(value)) if not each.startswith("_")})
        yield name, own
        yield f"{name}()", _arguments(value)
        for each in own:
            if inspect.isfunction(method := getattr(value, each, None)):
                yield f"{name}.{each}()", _arguments(method)


def _arguments(function: Any) -> list[str]:
    """As `0:name` for a position, and with `=default` where there is one."""

    def written(at: int, argument: inspect.Parameter) -> str:
        place = "" if argument.kind == argument.KEYWORD_ONLY else f"{at}:"
        default = getattr(argument.default, "__name__", repr(argument.default))
        return place + argument.name + f"={default}" * (argument.default is not argument.empty)

    arguments = enumerate(inspect.signature(function).parameters.values())
    return [written(at, each) for at, each in arguments if not each.name.startswith("_")]


if __name__ == "__main__":
    for file, line in COMMANDS.items():
        (SAVED / "outputs" / file).write_text(output(line), "utf-8", newline="")
    lines = (f"{json.dumps(name)}: {json.dumps(parts)}" for name, parts in interface().items())
    (SAVED / "interface.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
