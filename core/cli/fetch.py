"""Download models ahead of time, for use offline."""

import argparse

from .terminal import progress_line


def describe(parser: argparse.ArgumentParser) -> None:
    from ..models import ALL_MODELS, DEFAULT_MODELS, download_size

    rest = (f"{m.name} ({download_size(m)})" for m in ALL_MODELS if m not in DEFAULT_MODELS)
    parser.add_argument("--all", action="store_true", help=f"also {' and '.join(rest)}")


def run(args: argparse.Namespace) -> int:
    from ..models import ALL_MODELS, DEFAULT_MODELS, ensure_model

    for model in ALL_MODELS if args.all else DEFAULT_MODELS:
        with progress_line() as progress:
            path = ensure_model(model, progress)
        print(f"{model.name}: {path}")
    return 0
