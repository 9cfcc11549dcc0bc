"""`slantwise sweep`."""

import argparse
import sys
import time

from ..errors import UsageError
from ..progress import Progress
from ..skew import AXES, Settings, run_grid, run_sweep
from ..skew.classifiers import CLASSIFIERS
from ..skew.mitigations import MITIGATIONS
from ..skew.present import export, grid_export
from .corpus import describe_corpus, embedded_corpus
from .terminal import print_notice, progress_line

_NUMBERS = {
    "points": (int, "values of p from 0 to 1 (default: 21)"),
    "seeds": (int, "draws at each p (default: 5)"),
    "first_seed": (int, "the seed of the first draw (default: 0)"),
    "size": (int, "training sentences (default: twice the smallest training cell)"),
    "c": (float, "C of logistic regression and the SVCs (default: 1)"),
    "trees": (int, "trees of the forest and of boosting (default: 100)"),
    "learning_rate": (float, "of boosting (default: 0.1)"),
    "depth": (int, "of boosting's trees (default: 3)"),
    "hidden": (int, "units in the network's hidden layer (default: 100)"),
    "epochs": (int, "the most epochs of the network (default: 200)"),
}


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=["text", "json", "csv"], default="text")
    describe_corpus(parser)
    add = parser.add_argument_group("sweep").add_argument
    add(
        "--classifiers",
        type=_names,
        metavar="A,B",
        help=f"of {', '.join(CLASSIFIERS)} (default: the first six)",
    )
    add(
        "--mitigation",
        type=_names,
        default=("none",),
        metavar="A,B",
        help=f"a sweep for each of {', '.join(MITIGATIONS)} (default: none)",
    )
    for name, (kind, text) in _NUMBERS.items():
        add(f"--{name.replace('_', '-')}", type=kind, metavar="N", help=text)
    add = parser.add_argument_group("a second setting").add_argument
    add("--against", choices=list(AXES), type=str.lower, help="sweep this setting against p")
    add("--values", type=_values, metavar="A,B", help="its values (default: about five)")
    add = parser.add_argument_group("workers").add_argument
    add("--jobs", type=int, metavar="N", help="the most fits at once (default: one for each core)")
    add("--scheduler", metavar="ADDRESS", help="fit on this Dask cluster, as in tcp://HOST:8786")
    add("--refit", action="store_true", help="make every fit again, even if it is stored")


def run(args: argparse.Namespace) -> int:
    given = {name: getattr(args, name) for name in ("classifiers", *_NUMBERS)}
    given = {name: value for name, value in given.items() if value is not None}
    wanted = [Settings(mitigation=name, **given) for name in args.mitigation or [""]]
    if args.values is not None and not args.against:
        raise UsageError("--values needs --against, to say which setting takes them.")
    data = embedded_corpus(args)
    options = {"jobs": args.jobs, "scheduler": args.scheduler, "refit": args.refit}
    try:
        with progress_line() as progress:
            options["progress"] = _logged(progress)
            if args.against:
                grids = [run_grid(args.against, args.values, data, s, **options) for s in wanted]
                notes = grid_export.notes(grids)
                output = getattr(grid_export, f"grid_to_{args.format}")(*grids)
            else:
                sweeps = [run_sweep(data, each, **options) for each in wanted]
                notes = export.notes(sweeps)
                output = getattr(export, f"to_{args.format}")(*sweeps)
    except KeyboardInterrupt:
        print_notice("Stopped. The finished fits are kept: run the sweep again to resume.")
        raise
    for note in notes:
        print_notice(f"note: {note}")
    sys.stdout.write(output)
    return 0


def _logged(progress: Progress) -> Progress:
    """A log has no progress line, so it gets the estimate after ten seconds, then each minute."""
    due = time.monotonic() + 10

    def show(step: str, done: float) -> None:
        nonlocal due
        progress(step, done)
        if time.monotonic() > due and done < 1 and not sys.stderr.isatty():
            print_notice(step)
            due = time.monotonic() + 60

    return show


def _names(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text.lower().replace(",", " ").split()))


def _values(text: str) -> list[float]:
    try:
        numbers = [float(word) for word in _names(text)]
    except ValueError:
        raise argparse.ArgumentTypeError(f"give numbers, as in 10,100, not {text!r}") from None
    return [int(number) if number.is_integer() else number for number in numbers]
