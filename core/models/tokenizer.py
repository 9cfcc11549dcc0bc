"""Text to a model's token ids, with either generation of the `tokenizers` library."""

from collections.abc import Callable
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
