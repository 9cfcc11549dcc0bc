"""`slantwise audit`."""

import argparse
import csv
import sys

from ..errors import UsageError
from ..tables import Table, read_table_file
from ..tabular import Audit, adult, result
from ..tabular.mitigations import MITIGATIONS, QUICK
from ..tabular.present import export
from .terminal import progress_line, warn

_METHODS = ", ".join(list(MITIGATIONS)[1:])


def describe(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("table", nargs="?", metavar="TABLE", help="CSV, TSV, XLSX, JSONL or Parquet")
    add("--label", metavar="COLUMN", help="the true outcome")
    add("--positive", metavar="VALUE", help="its favourable value")
    add("--group", metavar="COLUMN", help="the groups to compare")
    add("--by", metavar="COLUMN", help="also divide each group by this column")
    add("--features", metavar="A,B", help="what to train on (default: all other columns)")
    add("--shift", metavar="A,B", help="what the mean shift moves (default: all numbers)")
    add("--score", metavar="COLUMN", help="audit these scores, and train nothing")
    add("--decision", metavar="COLUMN", help="audit these decisions, and train nothing")
    add("--decision-positive", metavar="VALUE", help="the favourable decision, if it is unclear")
    add("--threshold", type=float, help="the lowest score that is chosen (default: 0.5)")
    add("--mitigations", metavar="A,B", help=f"none, all, or of {_METHODS} (default: not the last)")
    add("--seed", type=int, default=0, help="of the split and the mitigations (default: 0)")
    add("--sheet", metavar="NAME", help="the workbook's sheet")
    add("--format", choices=["text", "json", "csv", "html"], default="text")


def run(args: argparse.Namespace) -> int:
    if args.table is not None and None in (args.label, args.positive, args.group):
        raise UsageError("A table needs --label COLUMN, --positive VALUE and --group COLUMN.")
    if args.table is None and (own := _table_options(args)):
        raise UsageError(f"{own[0]} needs a TABLE; with none, the audit is of Adult by sex.")
    if args.decision_positive is not None and args.decision is None:
        raise UsageError("--decision-positive needs --decision.")
    if args.decision is not None and args.threshold is not None:
        raise UsageError("--threshold has no effect with --decision; leave out one of them.")

    models = _models(args)
    if args.table is None:
        features = _columns(args.features, adult.adult_table())
        audit = adult.adult_audit(features=features or adult.FEATURES, seed=args.seed)
    else:
        table = read_table_file(args.table, sheet=args.sheet)
        audit = Audit(
            table,
            label=args.label,
            positive=args.positive,
            group=args.group,
            features=_columns(args.features, table),
            shift=_columns(args.shift, table),
            score=args.score,
            decision=args.decision,
            decision_positive=args.decision_positive,
            seed=args.seed,
        )
    is_study = args.table is None
    by = args.by or (adult.RACE if is_study else None)
    with progress_line() as progress:
        made = result.make_report(
            audit, models, threshold=args.threshold, by=by, study=is_study, progress=progress
        )
    warn((*audit.table.notes, *audit.notes))
    sys.stdout.write(getattr(export, f"to_{args.format}")(made))
    return 0


def _table_options(args: argparse.Namespace) -> list[str]:
    names = ("label", "positive", "group", "shift", "score", "decision", "sheet")
    return [f"--{name}" for name in names if getattr(args, name) is not None]


def _models(args: argparse.Namespace) -> tuple[str, ...]:
    if args.score is not None or args.decision is not None:
        if args.mitigations not in (None, "none"):
            raise UsageError("--mitigations train models, which --score and --decision do not.")
        return ()
    if args.mitigations in (sets := {None: QUICK, "all": tuple(MITIGATIONS), "none": ()}):
        return sets[args.mitigations]
    names = tuple(args.mitigations.replace(",", " ").split())
    if unknown := [name for name in names if name not in MITIGATIONS]:
        raise UsageError(f"There is no mitigation {unknown[0]}; use none, all, or {_METHODS}.")
    return names


def _columns(text: str | None, table: Table) -> list[str] | None:
    """Names between commas, as in a line of CSV, so that a name with a comma can be quoted."""
    if text is None:
        return None
    line = " ".join(text.split())
    return [text] if table.find(text) else next(csv.reader([line], skipinitialspace=True))
