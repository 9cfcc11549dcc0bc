"""The options that choose a corpus and an embedder, for the commands that share them."""

import argparse
import re
import shlex

from ..embeddings import (
    BUILTIN_CORPORA,
    Corpus,
    EmbeddedCorpus,
    corpus_table,
    embed_corpus,
    get_embedder,
)
from ..errors import TableError, UsageError
from .terminal import print_notice, progress_line


def describe_corpus(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("corpus").add_argument
    add("--corpus", metavar="TABLE", help="your own, with text, gender and sentiment columns")
    add(
        "--builtin",
        choices=list(BUILTIN_CORPORA),
        help="a built-in corpus: study (default), with 2 subjects a gender, or wide, with 20",
    )
    add("--sheet", help="the sheet of a workbook (default: the first)")
    add(
        "--column",
        action="append",
        metavar="ROLE=NAME",
        help="the column for text, gender, sentiment, split, phrase, subject or embedding; "
        "with no name, use none",
    )
    add(
        "--value",
        action="append",
        metavar="ROLE:VALUE=MEANING",
        help="what a label means, as in gender:1=female, sentiment:neutral=skip or gender:*=skip",
    )
    add(
        "--embedder",
        metavar="NAME",
        help="minilm (default), spacy, openai:MODEL, or a sentence-transformers OWNER/MODEL",
    )


def embedded_corpus(args: argparse.Namespace) -> EmbeddedCorpus:
    """The corpus that the options name, with its vectors. Its notes go to standard error."""
    embedder = get_embedder(args.embedder) if args.embedder else None
    if args.corpus is not None:
        if args.builtin:
            raise UsageError("Give --corpus or --builtin, not both.")
        corpus = _read(args)
        for note in corpus.notes:
            print_notice(f"{corpus.name}: note: {note}")
        corpus.require_every_cell()
        if embedder and corpus.vectors is not None:
            raise UsageError(
                "The table has its own vectors; drop --embedder, or add --column embedding= "
                "to embed its texts again."
            )
    elif args.sheet or args.column or args.value:
        raise UsageError("--sheet, --column and --value need --corpus.")
    else:
        corpus = BUILTIN_CORPORA[args.builtin or "study"]()
    with progress_line() as progress:
        return embed_corpus(corpus, embedder, progress=progress)


def _read(args: argparse.Namespace) -> Corpus:
    columns: dict[str, str | None] = {}
    for option in args.column or ():
        if not (match := re.fullmatch(r"(\w+)=(.*)", option)):
            raise UsageError(f"--column takes ROLE=NAME, as in text=Tweet, not {option!r}.")
        columns[match[1].lower()] = match[2] or None
    values: dict[str, dict[str, str]] = {}
    for option in args.value or ():
        if not (match := re.fullmatch(r"(\w+):(.*)=(\w+)", option)):
            raise UsageError(f"--value looks like gender:1=female, not {option!r}.")
        values.setdefault(match[1].lower(), {})[match[2]] = match[3].lower()

    from ..tables import read_table_file  # It imports pandas.

    table = read_table_file(args.corpus, max_rows=corpus_table.MAX_ROWS, sheet=args.sheet)
    try:
        return corpus_table.read_corpus(table, columns=columns, values=values)
    except corpus_table.NoColumnError as error:
        raise TableError(f"{str(error).rstrip('.')} (--column {error.role}=NAME).") from error
    except corpus_table.UnclearValueError as error:
        first, second = corpus_table.MEANINGS[error.role]
        option = shlex.quote(f"{error.role}:{error.value[:40]}={first}")
        hint = f"--value {option}, ={second} or ={corpus_table.SKIP}"
        raise TableError(f"{str(error).rstrip('.')} ({hint}).") from error
