"""`slantwise rules`."""

import argparse

from ..prose.editor.rules import all_rules


def describe(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Switch one off with `slantwise check --disable ID`."


def run(args: argparse.Namespace) -> int:
    for rule in all_rules().values():
        print(f"{rule.id:28} {rule.severity:8} {rule.flags[0]}")
    return 0
