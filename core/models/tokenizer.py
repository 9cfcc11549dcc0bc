"""Text to a model's token ids, with either generation of the `tokenizers` library."""

from collections.abc import Callable, Iterator, Sequence, Sized
from pathlib import Path
from typing import Any


def load_tokenizer(path: Path) -> Callable[[str], list[int]]:
    """The tokenizer that a `tokenizer.json` describes. It adds special tokens, and no padding."""
    from tokenizers import Tokenizer

    tokenizer: Any = Tokenizer.from_file(str(path))
    if hasattr(tokenizer, "compile"):
        compiled = tokenizer.compile()
        return lambda text: list(compiled.encode(text, padding=None).ids)
    # transformers, in the `models` extra, holds the library below 1.0.
    tokenizer.no_padding()
    return lambda text: list(tokenizer.encode(text).ids)


def length_batches(rows: Sequence[Sized], tokens: int) -> Iterator[list[int]]:
    """Indexes of rows of like length, the longest first, so that little of a batch is padding."""
    order = sorted(range(len(rows)), key=lambda index: -len(rows[index]))
    while order:
        size = max(1, tokens // len(rows[order[0]]))
        yield order[:size]
        order = order[size:]
