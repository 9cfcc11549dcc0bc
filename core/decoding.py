"""Bytes to text, for manuscripts and tables alike."""

import codecs
import re

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def decoded(data: bytes, legacy: str = "cp1252") -> str | None:
    """By its byte-order mark, or as UTF-8, or in the `legacy` encoding. None if it is not text."""
    from bs4 import UnicodeDammit

    if data in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return ""  # The library takes an empty result for a failure.
    # Latin-1 takes any bytes, and so keeps the library from guessing, which misreads short files.
    found = UnicodeDammit(data, user_encodings=["utf-8", legacy, "latin-1"])
    sample = (found.unicode_markup or "")[:65536]
    is_binary = len(_CONTROL.findall(sample)) > max(1, len(sample) / 50)
    return None if is_binary or found.original_encoding == "latin-1" else found.unicode_markup
