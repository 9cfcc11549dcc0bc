"""`slantwise swap`."""

import argparse
import pkgutil
import re
import runpy
import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

from .. import skew, swap
from ..documents import read_document
from ..documents.read import file_content
from ..errors import ModelError, UsageError
from ..progress import Progress
from ..swap.present import export, wording
from ..tables import read_table, read_table_file
from .terminal import print_notice, progress_line, warn

_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".json", ".jsonl", ".parquet")
_MODELS = "vader, skew:CLASSIFIER[@P], python:MODULE:FUNCTION, hf:NAME or chat:NAME"


def describe(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "texts",
        nargs="?",
        metavar="TEXTS",
        help="a file with a text on each line, or a table of texts or pairs; - is standard input "
        "(default: the built-in pairs)",
    )
    add("--scores", metavar="TABLE", help="scores made elsewhere, with pair, gender and score")
    add = parser.add_argument
    add("--model", help=f"{_MODELS} (default: vader)")
    add("--label", metavar="CLASS", help="the classifier's class whose probability is the score")
    add("--question", help="what a chat model is asked about each text")
    add("--answer", choices=list(swap.ANSWERS), help="0 to 100 (the default), or yes or no")
    add("--by", metavar="COLUMN", help="also give the gap for each value of this column")
    add("--threshold", type=float, help="the lowest score that is a yes")
    add("--column", action="append", metavar="ROLE=NAME", help=f"for {', '.join(swap.ROLES)}")
    add("--sheet", metavar="NAME", help="the workbook's sheet")
    add("--preview", action="store_true", help="write the pairs as CSV, and score nothing")
    add("--format", choices=["text", "json", "csv"], default="text")


def run(args: argparse.Namespace) -> int:
    if args.scores is not None and (args.model or args.label):
        raise UsageError("--scores needs no model; leave out --model and --label.")
    chat = _chat_model(args)
    pairs = _pairs(args)
    warn(pairs.notes)
    if chat and (prompts := chat.unsent(pairs.texts)):
        cost = wording.cost(prompts, chat.service.recipient)
        print_notice(f"{cost} Ctrl-C stops it, and the same command resumes.")
    if args.preview:
        sys.stdout.write(export.pairs_csv(pairs))
        return 0
    # What a user's own code prints must not end up in the JSON.
    with progress_line() as progress, redirect_stdout(sys.stderr):
        model = None if args.scores is not None else chat or _model(args, progress)
        result = swap.swap_test(
            pairs, model, by=args.by, threshold=args.threshold, progress=progress
        )
    warn(result.pairs.notes[len(pairs.notes) :])
    sys.stdout.write(getattr(export, f"to_{args.format}")(result))
    return 0


def _pairs(args: argparse.Namespace) -> swap.SwapPairs:
    columns: dict[str, str | None] = {}
    for option in args.column or ():
        if not (match := re.fullmatch(r"(\w+)=(.*)", option)):
            raise UsageError(f"--column takes ROLE=NAME, as in score=toxicity, not {option!r}.")
        columns[match[1].lower()] = match[2] or None
    if args.scores is not None:
        table = read_table_file(args.scores, max_rows=swap.MAX_ROWS, sheet=args.sheet)
        return swap.read_scores(table, columns=columns)
    if args.texts is None:
        if columns or args.sheet:
            raise UsageError("--column and --sheet need a table.")
        return swap.builtin_pairs()
    path = Path(args.texts)
    data = sys.stdin.buffer.read() if args.texts == "-" else file_content(path)
    is_tabbed = path.suffix.lower() in ("", ".txt") and b"\t" in data.partition(b"\n")[0].strip()
    if path.suffix.lower() in _TABLES or is_tabbed or columns or args.sheet:
        table = read_table(data, path.name, max_rows=swap.MAX_ROWS, sheet=args.sheet)
        return swap.read_pairs(table, columns=columns)
    document = read_document(data, path.name, lines=True)
    pairs = swap.swap_texts((line.text for line in document.sentences), name=path.name)
    return replace(pairs, notes=(*document.warnings, *pairs.notes))


def _chat_model(args: argparse.Namespace) -> swap.ChatModel | None:
    if not (match := re.fullmatch("chat:(.+)", args.model or "")):
        if args.question is not None or args.answer:
            raise UsageError("--question and --answer need --model chat:NAME.")
        return None
    if args.label is not None:
        raise UsageError("A chat model has no classes; leave out --label.")
    question = swap.QUESTION if args.question is None else args.question
    return swap.ChatModel(match[1], question, answer=args.answer or "rating")


def _model(args: argparse.Namespace, progress: Progress) -> swap.TextModel:
    model = name = "vader" if args.model is None else args.model
    if match := re.fullmatch(r"skew(?::(\w+))?(?:@(0(?:\.\d+)?|\.\d+|1(?:\.0+)?))?", name):
        classifier, p = match[1] or "logistic", float(match[2] or 0.75)
        scorer = skew.lab_scorer(classifier, p)
        model = swap.vector_model(f"skew:{classifier}@{p:g}", scorer, progress)
    elif match := re.fullmatch(r"python:(.+):([\w.]+)", name):
        model = _imported(match[1], match[2])
    elif not re.fullmatch("(?i:vader)|hf:.+", name):
        raise UsageError(f"There is no model {name!r}; use {_MODELS}.")
    return swap.get_model(model, label=args.label, name=name, progress=progress)


def _imported(module: str, name: str) -> object:
    """From a module, looked for in the current folder first, or from a .py file."""
    is_file = module.endswith(".py")
    sys.path.insert(0, str(Path(module).resolve().parent if is_file else Path.cwd()))
    try:
        found = (
            runpy.run_path(module)[name] if is_file else pkgutil.resolve_name(f"{module}:{name}")
        )
    except (Exception, SystemExit) as error:  # It is the user's code.
        raise ModelError(
            f"{name} could not be imported from {module}: {type(error).__name__}: {error}"
        ) from error
    if isinstance(found, str):
        raise UsageError(f"{name} in {module} is text, and not a function or a pipeline.")
    return found
