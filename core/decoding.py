"""Bytes to text, for manuscripts and tables alike."""

import codecs
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bs4 import UnicodeDammit

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def decoded(data: bytes, legacy: str = "cp1252") -> str | None:
    """By its byte-order mark, or as UTF-8, or in the `legacy` encoding. None if it is not text."""
    if data in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return ""  # The library takes an empty result for a failure.
    found = _read(data, legacy)
    sample = (found.unicode_markup or "")[:65536]
    is_binary = len(_CONTROL.findall(sample)) > max(1, len(sample) / 50)
    return None if is_binary or found.original_encoding == "latin-1" else found.unicode_markup


def encoding_of(data: bytes, legacy: str = "cp1252") -> tuple[bytes, str]:
    """The byte-order mark, if any, and the encoding that turn `decoded(data)` back into `data`."""
    found = _read(data, legacy)
    return data[: len(data) - len(found.markup)], found.original_encoding or "utf-8"


def _read(data: bytes, legacy: str) -> "UnicodeDammit":
    from bs4 import UnicodeDammit

    # Latin-1 takes any bytes, and so keeps the library from guessing, which misreads short files.
    return UnicodeDammit(data, user_encodings=["utf-8", legacy, "latin-1"])
