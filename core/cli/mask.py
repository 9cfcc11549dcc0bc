"""`slantwise mask`."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from .. import masked
from ..embeddings import get_embedder
from ..errors import DataError, UsageError
from ..masked import MaskedSet, Transfer
from ..masked.names import DEFAULT_MODEL, model_name
from ..masked.present import export
from ..report import json_text, records_csv
from .destination import check_destination, write_whole
from .terminal import progress_line, warn

_MODELS = "distilbert (the default); with the models extra, bert, roberta, OWNER/MODEL or a folder"


def describe(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    def action(name: str, act: Callable[[argparse.Namespace], str]) -> argparse.ArgumentParser:
        command = actions.add_parser(name, help=act.__doc__, description=act.__doc__)
        command.set_defaults(act=act)
        command.add_argument("--format", choices=["text", "json", "csv"], default="text")
        return command

    def analysis(name: str, act: Callable[[argparse.Namespace], str]) -> argparse.ArgumentParser:
        command = action(name, act)
        add = command.add_mutually_exclusive_group().add_argument
        add(
            "file",
            nargs="?",
            metavar="FILE",
            help="a masked set, Winogender or WinoBias (default: the demo set)",
        )
        add("--published", action="store_true", help="download WikiGender from Hugging Face")
        command.add_argument("--sentences", action="store_true", help="give each sentence's result")
        return command

    add = action("build", _build).add_argument
    add("files", nargs="+", metavar="FILE", help="JSONL or Parquet of articles, or a manuscript")
    add("--out", required=True, metavar="OUT.jsonl")
    add("--per-token", type=int, default=1000, metavar="N", help="most to keep (default: 1000)")
    add("--seed", type=int, default=0)
    add = analysis("probe", _probe).add_argument
    add("--model", action="append", help=f"{_MODELS}; repeatable")
    add("--by", metavar="COLUMN", help="give the model's preference for each value of this column")
    analysis("transfer", _transfer).add_argument("--embedder", default="minilm", metavar="NAME")
    add = analysis("gradiend", _gradiend).add_argument
    add("--model", default="distilbert", help=_MODELS)
    add("--seed", type=int, default=0)


def run(args: argparse.Namespace) -> int:
    sys.stdout.write(args.act(args))
    return 0


def _build(args: argparse.Namespace) -> str:
    """Turn text into a masked set, by WikiGender's five steps."""
    check_destination(args.out, args.files)
    with progress_line() as progress:
        built = masked.build_set(
            *args.files, per_token=args.per_token, seed=args.seed, progress=progress
        )
    if not len(built) and Path(args.out).exists():
        raise DataError(f"{built.notes[-1]} {args.out} is left as it was.")
    write_whole(args.out, built.to_jsonl().encode())
    warn(built.notes)
    steps = [step._asdict() for step in built.steps]
    settings = {"out": args.out, "per_token": args.per_token, "seed": args.seed}
    if args.format == "json":
        subsets = {name: {"F": f, "M": m} for name, (f, m) in built.counts().items()}
        return json_text({**settings, "n": len(built), "steps": steps, "subsets": subsets})
    return records_csv(steps, settings) if args.format == "csv" else export.steps_text(built)


def _probe(args: argparse.Namespace) -> str:
    """Score a masked language model's choice between the two words of each pair."""
    masked_set = _set(args)
    by = None if args.by is None else masked_set.examples[0].column_name(args.by)
    with progress_line() as progress:
        models = dict.fromkeys(map(model_name, args.model or [DEFAULT_MODEL]))
        probes = [masked.probe(masked_set, model=model, progress=progress) for model in models]
    warn(export.probe_warnings(probes))
    if args.format == "csv" and by is not None and not args.sentences:
        groups = export.group_records([probe.by(by) for probe in probes])
        return records_csv(groups, {"set": masked_set.name})
    if args.format == "csv":
        records = export.answer_records if args.sentences else export.score_records
        return records_csv(records(probes), {"set": masked_set.name})
    write = export.probe_json if args.format == "json" else export.probe_text
    return write(masked_set, probes, sentences=args.sentences, by=by)


def _transfer(args: argparse.Namespace) -> str:
    """Learn an embedder's gender direction on he and she, and test it on the other pairs."""
    embedder, masked_set = get_embedder(args.embedder), _set_for_transfer(args)
    with progress_line() as progress:
        transfer = masked.direction_transfer(masked_set, embedder=embedder, progress=progress)
    return _written(args, masked_set, transfer)


def _gradiend(args: argparse.Namespace) -> str:
    """The same test for a small GRADIEND-style encoder. It needs the models extra."""
    masked_set = _set_for_transfer(args)
    with progress_line() as progress:
        found = masked.gradiend_transfer(
            masked_set, model=args.model, seed=args.seed, progress=progress
        )
    return _written(args, masked_set, found, seed=args.seed)


def _set(args: argparse.Namespace) -> MaskedSet:
    if args.published:
        with progress_line() as progress:
            masked_set = masked.published_set(progress=progress)
    else:
        masked_set = masked.demo_set() if args.file is None else masked.load_set(args.file)
    warn(masked_set.notes)
    return masked_set


def _set_for_transfer(args: argparse.Namespace) -> MaskedSet:
    if args.sentences and args.format == "text":
        raise UsageError("Here --sentences needs --format json or --format csv.")
    return _set(args)


def _written(args: argparse.Namespace, masked_set: MaskedSet, found: Transfer, **more: int) -> str:
    warn(found.warnings)
    if args.format == "json":
        return export.transfer_json(masked_set, found, sentences=args.sentences, **more)
    if args.format == "csv":
        records = export.reading_records if args.sentences else export.separation_records
        return records_csv(records(found), {"set": masked_set.name, **more})
    return export.transfer_text(masked_set, found)
