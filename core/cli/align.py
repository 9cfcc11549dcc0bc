"""`slantwise align`."""

import argparse
import sys
from dataclasses import replace

from ..alignment import power_curve, weat
from ..alignment.associations import NO_EMBEDDER, OWN_NAMES, WordLists, checked_lists, split_words
from ..alignment.comparison import Interval, interval_under
from ..alignment.experiment import check_plant, check_settings, prepare
from ..alignment.placebo import check_subjects
from ..alignment.power import stored_curve
from ..alignment.present import export
from ..alignment.result import AlignmentReport, with_checks
from ..embeddings import get_embedder
from ..errors import UsageError
from .corpus import describe_corpus, embedded_corpus
from .terminal import progress_line, warn


def describe(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", choices=["text", "json", "csv"], default="text")
    add("--plant", type=float, default=0.0, metavar="COSINE", help="plant a bias, -0.5 to 0.5")
    add("--resamples", type=int, default=1000, metavar="N", help="for each test (default: 1000)")
    add("--seed", type=int, default=0, metavar="N", help="default: 0")
    describe_corpus(parser)
    add = parser.add_argument_group("further analyses, with nothing planted").add_argument
    add("--checks", action="store_true", help="the study's probes and robustness checks")
    add("--power", action="store_true", help="how often each test notices a planted bias")
    add("--compare", action="append", metavar="NAME,NAME", help="other embedders' intervals")
    add(
        "--weat",
        nargs="+",
        metavar="LIST",
        help="career-family, science-arts or maths-arts; or four lists of words with commas: "
        "two of targets, then two of attributes",
    )
    add("--templates", action="store_true", help="WEAT: put each word into sentences")


def run(args: argparse.Namespace) -> int:
    # Bad options are refused before anything is embedded, which may cost money.
    check_settings(args.resamples, args.seed)
    check_plant(args.plant)
    lists = _word_lists(args)
    names = ",".join(args.compare or ()).split(",")
    others = [get_embedder(name.strip()) for name in names if name.strip()]

    data = embedded_corpus(args)
    if lists and data.embedder is None:
        raise UsageError(NO_EMBEDDER)
    draws = {"resamples": args.resamples, "seed": args.seed}
    settings = data.settings | draws
    with progress_line() as progress:
        experiment = prepare(data, **draws, progress=progress)
        subjects = check_subjects(data, seed=args.seed, progress=progress)
        report = AlignmentReport(settings, experiment.result(args.plant), subjects=subjects)
        if args.checks:
            report = with_checks(report, data, **draws, progress=progress)
        if args.power:
            curve = stored_curve(data, args.seed) or power_curve(
                data, seed=args.seed, progress=progress
            )
            report = replace(report, power=curve)
        if lists:
            found = weat(
                lists, data.embedder, templates=args.templates, seed=args.seed, progress=progress
            )
            report = replace(report, weat=found, settings=settings | {"templates": args.templates})
        if others:
            own = Interval.of(str(settings["embedder"]), experiment.result())
            rest = {embedder.name: embedder for embedder in others if embedder.name != own.name}
            rows = [
                interval_under(data.corpus, e, **draws, progress=progress) for e in rest.values()
            ]
            report = replace(report, embedders=[own, *rows])
    warn(export.warnings(report))
    sys.stdout.write(getattr(export, f"to_{args.format}")(report))
    return 0


def _word_lists(args: argparse.Namespace) -> str | WordLists | None:
    if args.weat is None:
        if args.templates:
            raise UsageError("--templates needs --weat.")
        return None
    if len(args.weat) not in (1, 4):
        raise UsageError("--weat takes a test's name, or four lists of words.")
    lists: str | WordLists = args.weat[0]
    if len(args.weat) == 4:
        lists = dict(zip(OWN_NAMES, map(split_words, args.weat), strict=True))
    checked_lists(lists)
    return lists
