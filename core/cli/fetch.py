"""`slantwise fetch`."""

import argparse

from ..models import ALL_MODELS, DEFAULT_MODELS, download_size, ensure_model
from .terminal import progress_line


def describe(parser: argparse.ArgumentParser) -> None:
    rest = (f"{m.name} ({download_size(m)})" for m in ALL_MODELS if m not in DEFAULT_MODELS)
    parser.add_argument("--all", action="store_true", help=f"also {' and '.join(rest)}")


def run(args: argparse.Namespace) -> int:
    for model in ALL_MODELS if args.all else DEFAULT_MODELS:
        with progress_line() as progress:
            path = ensure_model(model, progress, recheck=True)
        print(f"{model.name}: {path}")
    return 0
