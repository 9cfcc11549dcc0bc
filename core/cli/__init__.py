"""The `slantwise` command. Each subcommand's module has `describe(parser)` and `run(args)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from .. import __version__
from ..errors import SlantwiseError, UsageError
from .terminal import print_notice

_COMMANDS = {
    "app": "Start the app on 127.0.0.1.",
    "check": "Find the sentences in manuscripts that deserve another look.",
    "rules": "List the editor method's rules.",
    "align": "Test whether an embedder ties gender to sentiment.",
    "sweep": "Train classifiers on ever more skewed samples, and measure their gender gap.",
    "audit": "Audit a table's outcomes for gaps between groups; with no table, Adult's.",
    "mask": "Build a set of masked gendered words, and probe language models with it.",
    "swap": "Test whether a model scores a text and its gender-swapped twin alike.",
    "fetch": "Download models ahead of time, for use offline.",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see `{self.prog} --help`.")


def build_parser(chosen: str | None = None) -> argparse.ArgumentParser:
    """With a `chosen` command, no other is imported, so that each starts as soon as it can."""
    parser = _Parser(
        prog="slantwise",
        description="Find and explain gender bias. With no command, start the app.",
        epilog="Exit status: 0 success, 1 check has findings, 2 bad usage or input.",
    )
    parser.add_argument("--version", action="version", version=f"slantwise {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if chosen in (None, name):
            module = import_module(f".{name}", __package__)
            module.describe(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "app")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        args = build_parser(words[0]).parse_args(words)
        status: int = args.run(args)
        sys.stdout.flush()
    except SlantwiseError as error:
        print_notice(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has gone; Python would fail again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
