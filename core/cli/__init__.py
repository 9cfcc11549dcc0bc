"""The `slantwise` command. Each subcommand's module has `describe(parser)` and `run(args)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from .. import __version__
from ..errors import SlantwiseError, UsageError
from . import align, app, audit, check, fetch, mask, rules, sweep
from .terminal import print_notice

_COMMANDS = {
    "app": app,
    "check": check,
    "rules": rules,
    "align": align,
    "sweep": sweep,
    "audit": audit,
    "mask": mask,
    "fetch": fetch,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see `{self.prog} --help`.")


def build_parser(chosen: str | None = None) -> argparse.ArgumentParser:
    """With a `chosen` command only that one gets its options, for which it may import much."""
    parser = _Parser(
        prog="slantwise",
        description="Find and explain gender bias. With no command, start the app.",
        epilog="Exit status: 0 success, 1 check has findings, 2 bad usage or input.",
    )
    parser.add_argument("--version", action="version", version=f"slantwise {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module in _COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        if chosen in (None, name):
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
