"""`slantwise check`."""

import argparse
import getpass
import os
import sys
from dataclasses import replace
from pathlib import Path

from .. import prose
from ..documents import Document, read_document
from ..documents.limits import MAX_BYTES
from ..documents.marks import Marked
from ..documents.read import file_content
from ..errors import DocumentError, PasswordError, SlantwiseError, UsageError
from ..prose import Decisions, Review, Settings, annotate, read_decisions, to_html
from ..prose.editor.encoder import preload_encoder
from ..prose.present.annotate import marked_suffix
from .destination import check_destination, write_whole
from .terminal import print_notice, progress_line, warn

_HTML = (".html", ".htm")
_SLOW_TO_READ = 200_000  # Bytes. Reading uses one core, so another can load the model meanwhile.


def describe(parser: argparse.ArgumentParser) -> None:
    add, switch = parser.add_argument, argparse.BooleanOptionalAction
    add("files", nargs="+", metavar="FILE", help="a manuscript, or - for standard input")
    add("--method", choices=["editor", "classic"], help="default editor")
    add("--format", choices=["text", "json", "csv", "html"], default="text")
    add("--lines", action="store_true", help="judge each line alone, as one sentence")
    add("--sensitivity", choices=["low", "medium", "high"], help="editor: default medium")
    add("--disable", action="append", metavar="ID,ID", help="editor: rules or categories to skip")
    add("--dialogue", action=switch, help="editor: count findings in dialogue (the default)")
    add("--threshold", type=float, help="classic: the cosine gap that counts (default: 0.02)")
    add("--surest-first", action="store_true", help="editor: list text output by confidence")
    add("--decisions", metavar="FILE", help="decisions and settings saved from the page")
    add("--annotate", metavar="OUT", help="write a marked copy of a DOCX or PDF, or else a report")
    add("--portrait", action="store_true", help="also count who is mentioned, and how (slower)")


def run(args: argparse.Namespace) -> int:
    _check_outputs(args)
    decisions = prose.Decisions() if args.decisions is None else _decisions(args.decisions)
    settings = _settings(args, decisions.settings)
    reviews, errors, sources, is_written = [], {}, {}, True
    for file in args.files:
        try:
            original = _content(file)
            if settings.method == "editor" and len(original) > _SLOW_TO_READ:
                preload_encoder()
            document, password = _read(file, original, args.lines)
        except Exception as error:  # Even a fault in a reader must not lose the other files.
            unforeseen = (
                f"This file could not be read ({type(error).__name__}); try another format."
            )
            errors[file] = str(error) if isinstance(error, DocumentError) else unforeseen
            print_notice(f"{file}: {errors[file]}")
            continue
        warn(document.warnings, file)
        if args.annotate:
            _check_suffix(args.annotate, document)
        with progress_line() as progress:
            method = settings.chosen_method()
            review = prose.check(document, method, portrait=args.portrait, progress=progress)
        if decisions.fits(document):
            review = decisions.compare(review)
        reviews.append(decisions.apply(review).filtered(dialogue=settings.dialogue))
        if document.sentences[0].line:
            sources[document.name] = original
        if args.annotate:
            is_written = _annotate(args.annotate, reviews[-1], original, password)

    if reviews:
        write = {
            "text": lambda: prose.to_text(reviews, sources=sources, surest_first=args.surest_first),
            "csv": lambda: prose.to_csv(reviews),
            "json": lambda: prose.to_json(reviews, errors),
            "html": lambda: prose.to_html(reviews, errors),
        }
        sys.stdout.write(write[args.format]())
    return 2 if errors or not is_written else int(any(r.summary.flagged for r in reviews))


def _check_outputs(args: argparse.Namespace) -> None:
    if args.annotate is not None:
        if len(args.files) > 1:
            raise UsageError("--annotate writes one file, so check one manuscript at a time.")
        check_destination(args.annotate, filter(None, [*args.files, args.decisions]))
    if args.surest_first and args.format != "text":
        raise UsageError("--surest-first orders text output; the others give each confidence.")
    if args.portrait and args.format == "csv":
        raise UsageError("CSV has no place for --portrait; use --format text, json or html.")


def _check_suffix(out: str, document: Document) -> None:
    right = marked_suffix(document)
    if Path(out).suffix.lower() not in ("", right, *_HTML):
        what = "an HTML report" if right in _HTML else f"a marked {document.format.upper()}"
        raise UsageError(
            f"{document.name} comes back as {what}; use --annotate {Path(out).with_suffix(right)}."
        )


def _annotate(out: str, review: Review, original: bytes, password: str | None) -> bool:
    """Whether the file was written. The findings are worth printing even if it was not."""
    try:
        if Path(out).suffix.lower() in _HTML:
            marked = Marked(to_html([review]).encode(), ())
        else:
            with progress_line() as progress:
                marked = annotate(review, original, password=password, progress=progress)
        write_whole(out, marked.data)
    except SlantwiseError as error:
        print_notice(str(error))
        return False
    warn(marked.warnings, out)
    return True


def _decisions(file: str) -> Decisions:
    if file == "-":
        raise UsageError("--decisions takes the name of a file, not standard input.")
    try:
        return read_decisions(_content(file))
    except SlantwiseError as error:
        raise type(error)(f"{file}: {error}") from error


def _settings(args: argparse.Namespace, saved: Settings) -> Settings:
    """The saved settings, with each flag that was given in its setting's place."""
    flags = {name: vars(args)[name] for name in ("method", "sensitivity", "threshold", "dialogue")}
    if args.disable:
        flags["disabled"] = tuple(",".join(args.disable).replace(",", " ").split())
    settings = replace(saved, **{name: value for name, value in flags.items() if value is not None})
    if settings.method == "classic":
        if args.sensitivity or args.disable or args.dialogue is False:
            raise UsageError("--sensitivity, --disable and --no-dialogue need --method editor.")
        return replace(settings, dialogue=True)
    if args.threshold is not None:
        raise UsageError("--threshold needs --method classic; the editor has --sensitivity.")
    return settings


def _content(file: str) -> bytes:
    """Read once, so that marks and columns are those of the bytes that were checked."""
    return sys.stdin.buffer.read(MAX_BYTES + 1) if file == "-" else file_content(file)


def _read(file: str, content: bytes, lines: bool) -> tuple[Document, str | None]:
    """The document, and the password that opened it."""

    def read(password: str | None) -> tuple[Document, str | None]:
        name = "stdin" if file == "-" else file
        with progress_line() as bar:
            document = read_document(content, name, password=password, lines=lines, progress=bar)
        return document, password

    # A password is never an argument, where other users and the shell's history would see it.
    try:
        return read(os.environ.get("SLANTWISE_PASSWORD"))
    except PasswordError as error:
        if file != "-" and sys.stdin.isatty() and sys.stderr.isatty():
            return read(getpass.getpass(f"Password for {file}: "))
        raise PasswordError(f"{str(error).rstrip('.')} (in SLANTWISE_PASSWORD).") from error
