"""`slantwise check`."""

import argparse
import atexit
import gc
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from .. import prose
from ..documents.read import file_content
from ..errors import SlantwiseError, UsageError
from ..prose import STYLE_CATEGORY, Decisions, Settings, read_decisions, read_house_style
from ..prose.editor.encoder import preload_encoder
from ..prose.portrait.corrections import Gender
from .copies import is_report, plan_copies, warn_of_unapplied, write_copies
from .destination import check_destination, check_folder
from .manuscript import ManuscriptReader, is_folder
from .terminal import progress_line, warn

Loaded = TypeVar("Loaded")


def describe(parser: argparse.ArgumentParser) -> None:
    add, switch = parser.add_argument, argparse.BooleanOptionalAction
    add(
        "files",
        nargs="+",
        metavar="FILE",
        help="a manuscript, a folder of chapters, or - for standard input",
    )
    add("--method", choices=["editor", "classic"], help="default editor")
    add("--format", choices=["text", "json", "csv", "html"], default="text")
    add("--lines", action="store_true", help="judge each line alone, as one sentence")
    add("--sensitivity", choices=["low", "medium", "high"], help="editor: default medium")
    add("--disable", action="append", metavar="ID,ID", help="editor: rules or categories to skip")
    add("--style", metavar="FILE", help="editor: a house style, with more terms to flag")
    add("--dialogue", action=switch, help="editor: count findings in dialogue (the default)")
    add("--threshold", type=float, help="classic: the cosine gap that counts (default: 0.02)")
    add("--surest-first", action="store_true", help="editor: list text output by confidence")
    add("--decisions", metavar="FILE", help="decisions and settings saved from the page")
    add("--annotate", metavar="OUT", help="write a marked copy of a DOCX or PDF, or else a report")
    add("--apply", metavar="OUT", help="write a copy of a text file with the accepted changes")
    add("--portrait", action="store_true", help="also count who is mentioned, and how (slower)")
    add(
        "--narrator",
        choices=["female", "male", "nonbinary"],
        help="portrait: the gender of a first-person narrator",
    )


def run(args: argparse.Namespace) -> int:
    # A check makes many objects and little garbage, so look for it seldom, and not at the end.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    inputs = [name for name in (*args.files, args.decisions, args.style) if name]
    _check_outputs(args, inputs)
    decisions = _loaded("--decisions", args.decisions, read_decisions) or Decisions()
    settings = _settings(args, decisions.settings)
    method = settings.chosen_method(_loaded("--style", args.style, read_house_style))
    _warn_of_missing_style(args, decisions)
    preload = preload_encoder if settings.method == "editor" else lambda: None
    reader = ManuscriptReader(lines=args.lines, when_slow=preload)
    sources: dict[str, bytes | str] = {}
    reviews, is_written = [], True
    for manuscript in filter(None, map(reader.read, args.files)):
        document = manuscript.document
        copies = plan_copies(manuscript, args.annotate, args.apply, inputs)
        with progress_line() as progress:
            review = prose.check(document, method, portrait=args.portrait, progress=progress)
        review = _with_cast(review, decisions, args.narrator)
        if args.narrator and review.portrait and not review.portrait.narration.first_person:
            warn(
                ["--narrator changes nothing: this is not told in the first person."], document.name
            )
        # The findings of a chapter that could not be read have not gone.
        if manuscript.is_whole and decisions.fits(document):
            review = decisions.compare(review)
        reviews.append(decisions.apply(review).filtered(dialogue=settings.dialogue))
        texts = (file for file in manuscript.files if file.document.sentences[0].line)
        sources |= {file.document.name: file.content for file in texts}
        is_written &= write_copies(copies, reviews[-1], manuscript)
        if args.apply:
            warn_of_unapplied(reviews[-1], is_annotated=bool(args.annotate))

    if reviews:
        write = {
            "text": lambda: prose.to_text(reviews, sources=sources, surest_first=args.surest_first),
            "csv": lambda: prose.to_csv(reviews),
            "json": lambda: prose.to_json(reviews, reader.errors),
            "html": lambda: prose.to_html(reviews, reader.errors),
        }
        sys.stdout.write(write[args.format]())
    return 2 if reader.errors or not is_written else int(any(r.summary.flagged for r in reviews))


def _with_cast(review: prose.Review, saved: Decisions, narrator: Gender | None) -> prose.Review:
    if review.portrait is None:
        return review
    corrections = saved.cast.set_narrator(narrator or saved.cast.narrator)
    return replace(review, portrait=review.portrait.corrected(corrections))


def _check_outputs(args: argparse.Namespace, inputs: list[str]) -> None:
    for flag, out in (("--annotate", args.annotate), ("--apply", args.apply)):
        if out is None:
            continue
        if len(args.files) > 1:
            raise UsageError(f"For {flag}, check one manuscript at a time, or one folder.")
        if is_folder(args.files[0]) and not (flag == "--annotate" and is_report(out)):
            check_folder(out, args.files[0])
        else:
            check_destination(out, inputs)
    if args.apply and args.decisions is None:
        raise UsageError("--apply needs --decisions, with the changes accepted on the page.")
    if args.surest_first and args.format != "text":
        raise UsageError("--surest-first orders text output; the others give each confidence.")
    if args.narrator and not args.portrait:
        raise UsageError("--narrator needs --portrait.")
    if args.portrait and args.format == "csv":
        raise UsageError("CSV has no place for --portrait; use --format text, json or html.")


def _loaded(flag: str, file: str | None, read: Callable[[bytes], Loaded]) -> Loaded | None:
    if file == "-":
        raise UsageError(f"{flag} takes the name of a file, not standard input.")
    try:
        return None if file is None else read(file_content(file))
    except SlantwiseError as error:
        raise type(error)(f"{file}: {error}") from error


def _warn_of_missing_style(args: argparse.Namespace, decisions: Decisions) -> None:
    rules = (item.rule for item in decisions.seen.get("editor", ()) if not item.absent)
    if args.style is None and any(rule.startswith(f"{STYLE_CATEGORY}.") for rule in rules):
        warn(["These were made with a house style; give it with --style."], args.decisions)


def _settings(args: argparse.Namespace, saved: Settings) -> Settings:
    """The saved settings, with each flag that was given in its setting's place."""
    flags = {name: vars(args)[name] for name in ("method", "sensitivity", "threshold", "dialogue")}
    if args.disable:
        flags["disabled"] = tuple(",".join(args.disable).replace(",", " ").split())
    settings = replace(saved, **{name: value for name, value in flags.items() if value is not None})
    if settings.method == "classic":
        if args.sensitivity or args.disable or args.dialogue is False:
            raise UsageError("--sensitivity, --disable and --no-dialogue need --method editor.")
        if args.style:
            raise UsageError("--style needs --method editor.")
        return replace(settings, dialogue=True)
    if args.threshold is not None:
        raise UsageError("--threshold needs --method classic; the editor has --sensitivity.")
    return settings
