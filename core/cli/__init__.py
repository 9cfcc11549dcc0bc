"""The `slantwise` command. Each subcommand's module has `describe(parser)` and `run(args)`."""

import argparse
import io
import os
import sys
import traceback
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from typing import NoReturn

from .. import __version__
from ..errors import SlantwiseError, UsageError, import_failure
from . import wildcards
from .output import deliver, describe_output, prepare_output
from .terminal import print_lines, print_notice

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
        from ..resources import command_name

        command = self.prog.replace("slantwise", command_name(), 1)
        raise UsageError(f"{message}; see `{command} --help`.")


def build_parser(chosen: str | None = None) -> argparse.ArgumentParser:
    """With a `chosen` command, no other is imported, so that each starts as soon as it can."""
    parser = _Parser(
        prog="slantwise",
        description="Find and explain gender bias. With no command, start the app.",
        epilog="Exit status: 0 success, 1 check has findings, 2 any failure.",
    )
    parser.add_argument("--version", action="version", version=f"slantwise {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if chosen in (None, name):
            module = import_module(f".{name}", __package__)
            module.describe(command)
            if name not in ("app", "fetch"):
                describe_output(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status, which is 1 only for findings."""
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "app")
    results = io.StringIO()
    with redirect_stderr(sys.stderr or io.StringIO()):  # It is None if it was closed.
        try:
            with redirect_stdout(results):
                status, out = _run(words)
            has_nothing = status > 1 and not results.getvalue()
            return status if has_nothing or deliver(results.getvalue(), out) else 2
        except KeyboardInterrupt:
            return 130
        except BrokenPipeError:  # The reader, such as `head`, has gone.
            return 141
        except BaseException as error:  # Python's own status for a crash would be 1.
            _report(error)
            return 2


def _run(words: list[str]) -> tuple[int, str | None]:
    try:
        args = build_parser(words[0]).parse_args(words)
    except SystemExit:  # After --help or --version.
        return 0, None
    if wildcards.IS_NEEDED and "files" in args:
        args.files = list(wildcards.expand_wildcards(args.files))
    out = prepare_output(args)
    return args.run(args), out


def _report(error: BaseException) -> None:
    if os.environ.get("SLANTWISE_DEBUG"):
        print_lines("".join(traceback.format_exception(error)))
    if isinstance(error, SlantwiseError):
        print_notice(str(error))
    elif isinstance(error, ImportError):
        print_notice(import_failure(error))
    elif isinstance(error, MemoryError):
        print_notice("There is not enough memory; close other programs, or use a smaller input.")
    else:
        cause = "".join(traceback.format_exception_only(error)).strip()[:300]
        print_notice(f"An unexpected error occurred ({cause}); set SLANTWISE_DEBUG=1 to see where.")
