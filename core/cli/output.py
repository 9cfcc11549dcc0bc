"""Where a command's results go: to standard output, or to the file that `--out` names."""

import argparse
import os
from pathlib import Path

from ..errors import UsageError
from .terminal import print_notice, print_results

_NOT_TEXT = (".doc", ".docx", ".epub", ".ods", ".odt", ".parquet", ".pdf", ".rtf", ".xls", ".xlsx")


def describe_output(parser: argparse.ArgumentParser) -> None:
    """Give `--out` to the command or to each of its actions, unless it has one of its own."""
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                describe_output(command)
            return
    options = {action.dest: action for action in parser._actions}
    if "out" in options:
        return
    summary = "write the results to this file, in UTF-8"
    if form := options.get("format"):
        summary += "; its extension chooses the format, unless --format does"
        parser.set_defaults(format=None, formats=(form.default, *(form.choices or ())))
    parser.add_argument("--out", dest="results_file", metavar="FILE", help=summary)


def prepare_output(args: argparse.Namespace) -> str | None:
    """The file for the results, if any. Settles the format, and refuses a bad name at once."""
    out: str | None = vars(args).pop("results_file", None)
    suffix = Path(out or "").suffix.lower()
    if (formats := vars(args).pop("formats", None)) and args.format is None:
        args.format = suffix[1:] if suffix[1:] in formats else formats[0]
    if out is None or out == "-":
        return None
    from .destination import check_destination, check_inside  # It imports every reader.

    # Any other argument may name a file that the command reads or writes.
    values = (value if isinstance(value, list) else [value] for value in vars(args).values())
    names = [name for value in values for name in value if isinstance(name, str)]
    check_destination(out, names)
    if os.path.realpath(out) in map(os.path.realpath, names):
        raise UsageError(f"{out} is named twice; give --out a file of its own.")
    for book in filter(os.path.isdir, vars(args).get("files", ())):
        check_inside(out, book, ())
    if suffix in _NOT_TEXT:
        instead = "use --annotate for a marked copy" if "annotate" in args else "name a .csv file"
        raise UsageError(f"--out writes text, and no {suffix} file; {instead}.")
    return out


def deliver(results: str, out: str | None) -> bool:
    """Whether the results went where they should. If a file fails, they are printed instead."""
    if out is None:
        print_results(results)
        return True
    from .destination import write_whole

    try:
        write_whole(out, results.encode(errors="replace"))
    except UsageError as error:
        print_notice(str(error))
        print_results(results)
        return False
    return True
