"""`slantwise audit`."""

import argparse
import csv
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import ModuleType
from typing import Any

from ..errors import TableError, UsageError
from ..tables import Table, read_table_file
from ..tabular import Audit, adult, audit_recorded, read_cuts, result
from ..tabular.mitigations import MITIGATIONS, QUICK
from .terminal import progress_line, warn

_METHODS = ", ".join(list(MITIGATIONS)[1:])
_TABLE_OPTIONS = (
    *("label", "positive", "group", "shift", "score", "decision", "sheet"),
    *("recorded", "weight", "cut", "adverse", "keep", "missing"),
)
_MODEL_OPTIONS = ("score", "decision", "threshold", "features", "shift", "mitigations", "by")


def describe(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("table", nargs="?", metavar="TABLE", help="CSV, TSV, XLSX, JSONL or Parquet")
    add("--format", choices=["text", "json", "csv", "groups-csv", "html"], default="text")
    switch: dict[str, Any] = {"action": "store_true", "default": None}
    several: dict[str, Any] = {"action": "append", "metavar": "A,B"}

    add = parser.add_argument_group("the table").add_argument
    add("--label", metavar="COLUMN", help="the true outcome")
    add("--positive", **several, help="its value, or values, to count")
    add("--adverse", **switch, help="nobody wants that outcome: word the results so")
    add("--group", metavar="COLUMN", help="the groups to compare")
    add("--reference", metavar="VALUE", help="the group to compare with (default: the largest)")
    add("--cut", metavar="N,N", help="band a group of numbers; a cut point joins the band below")
    add("--weight", metavar="COLUMN", help="how many people each row stands for")
    add("--keep", **several, help="words such as NA that are real groups, and not missing")
    add("--missing", **several, help="outcomes, groups or controls that mean “not known”")
    add("--sheet", metavar="NAME", help="the workbook's sheet")

    add = parser.add_argument_group("recorded outcomes").add_argument
    add("--recorded", **switch, help="measure the outcome itself, with no model")
    add("--control", **several, help="also compare people who are alike in these columns")

    add = parser.add_argument_group("a model").add_argument
    add("--score", metavar="COLUMN", help="audit these scores, and train nothing")
    add("--decision", metavar="COLUMN", help="audit these decisions, and train nothing")
    add("--decision-positive", **several, help="the decisions that predict it, if unclear")
    add("--threshold", type=float, help="the lowest score that is chosen (default: 0.5)")
    add("--by", metavar="COLUMN", help="also divide each group by this column")
    add("--features", metavar="A,B", help="what to train on (default: all other columns)")
    add("--shift", metavar="A,B", help="what the mean shift moves (default: all numbers)")
    add("--mitigations", metavar="A,B", help=f"none, all, or of {_METHODS} (default: not the last)")
    add("--seed", type=int, default=0, help="of the split and the mitigations (default: 0)")


def run(args: argparse.Namespace) -> int:
    _check(args)
    sys.stdout.write(_recorded(args) if args.recorded else _modelled(args))
    return 0


def _check(args: argparse.Namespace) -> None:
    if args.table is None and (own := _given(args, _TABLE_OPTIONS)):
        raise UsageError(f"{own} needs a TABLE; with none, the audit is of Adult by sex.")
    if args.table is not None and None in (args.label, args.group):
        raise UsageError("A table needs --label COLUMN and --group COLUMN.")
    if args.control and not args.recorded:
        raise UsageError("--control needs --recorded; to divide a model's groups, use --by.")
    if args.recorded and (own := _given(args, _MODEL_OPTIONS)):
        remedy = "use --control" if own == "--by" else "leave out one of them"
        raise UsageError(f"{own} is for a model, and --recorded has none; {remedy}.")
    if args.table is not None and args.positive is None and not args.recorded:
        raise UsageError(
            "A model's audit needs --positive VALUE; to compare the outcome itself, such as pay, "
            "add --recorded."
        )
    if args.decision_positive is not None and args.decision is None:
        raise UsageError("--decision-positive needs --decision.")
    if args.decision is not None and args.threshold is not None:
        raise UsageError("--threshold has no effect with --decision; leave out one of them.")


def _recorded(args: argparse.Namespace) -> str:
    from ..tabular.present import outcomes_export

    table = read_table_file(args.table, sheet=args.sheet)
    control = _items(args.control or (), table.column)
    audit = audit_recorded(
        table, **_question(args, table), control=control, reference=args.reference
    )
    warn(audit.notes)
    return _written(outcomes_export, args.format, audit)


def _modelled(args: argparse.Namespace) -> str:
    from ..tabular.present import export

    models, is_study = _models(args), args.table is None
    if is_study:
        features = _columns(args.features, adult.adult_table())
        audit = adult.adult_audit(features=features or adult.FEATURES, seed=args.seed)
    else:
        table = read_table_file(args.table, sheet=args.sheet)
        audit = Audit(
            table,
            **_question(args, table),
            features=_columns(args.features, table),
            shift=_columns(args.shift, table),
            score=args.score,
            decision=args.decision,
            decision_positive=_values(args.decision_positive, table, args.decision),
            seed=args.seed,
        )
    with progress_line() as progress:
        made = result.make_report(
            audit,
            models,
            threshold=args.threshold,
            by=args.by or (adult.RACE if is_study else None),
            reference=args.reference,
            study=is_study,
            progress=progress,
        )
    warn((*audit.table.notes, *audit.notes))
    return _written(export, args.format, made)


def _question(args: argparse.Namespace, table: Table) -> dict[str, Any]:
    """What both kinds of audit are told about the table."""
    return {
        "label": args.label,
        "positive": _values(args.positive, table, args.label),
        "group": args.group,
        "weight": args.weight,
        "cut": read_cuts(args.cut or ""),
        "adverse": bool(args.adverse),
        "keep": _items(args.keep or ()),
        "missing": _items(args.missing or ()),
    }


def _written(exports: ModuleType, form: str, made: object) -> str:
    return str(getattr(exports, f"to_{form.replace('-', '_')}")(made))


def _given(args: argparse.Namespace, names: Sequence[str]) -> str | None:
    return next((f"--{name}" for name in names if getattr(args, name) is not None), None)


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
    return None if text is None else _items([text], table.column)


def _values(texts: Sequence[str] | None, table: Table, column: str) -> list[str] | None:
    return None if texts is None else _items(texts, lambda text: table.category(column, text))


def _items(texts: Sequence[str], look_up: Callable[[str], object] | None = None) -> list[str]:
    """Items between commas, as in a line of CSV, so that one with a comma can be quoted. A text
    that `look_up` finds as it stands is one item."""

    def split(text: str) -> list[str]:
        with suppress(TableError):
            if look_up and look_up(text) is not None:
                return [text]
        return next(csv.reader([" ".join(text.split())], skipinitialspace=True))

    return [item for text in texts for item in split(text)]
