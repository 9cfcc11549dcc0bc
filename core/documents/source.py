"""A file on its way to a reader."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

import webencodings

from ..decoding import decoded
from ..errors import DocumentError
from ..progress import Progress, silent
from .archive import Archive

HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_HTML = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?(?><!--.*?-->\s*)*<(?:!doctype html|html[\s>])",
    re.IGNORECASE | re.DOTALL,
)
_CHARSET = re.compile(rb"<(?:\?xml|meta)[^<>]*?(?:encoding|charset)\s*=\s*[\"']?([\w-]+)", re.I)


def decode(data: bytes, legacy: str = "cp1252") -> str:
    if (text := decoded(data, legacy)) is None:
        raise DocumentError(
            "This is not a kind of file that Slantwise reads, or it is damaged; save it as DOCX, "
            "PDF, or plain text in UTF-8."
        )
    return text


def declared_encoding(page: bytes) -> str:
    """A web page's legacy encoding. Valid UTF-8 outranks it, as templates leave stale ones."""
    declared = _CHARSET.search(page[:2048])
    label = declared and webencodings.lookup(declared[1].decode())
    return str(label.codec_info.name) if label and not label.name.startswith("utf") else "cp1252"


@dataclass(repr=False)
class Source:
    """`content` is a file's bytes, or pasted text."""

    content: bytes | str
    name: str
    password: str | None = None
    progress: Progress = silent

    @property
    def data(self) -> bytes:
        return self.content if isinstance(self.content, bytes) else b""

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @property
    def is_html(self) -> bool:
        return self.suffix in HTML_SUFFIXES or _HTML.match(self.data) is not None

    @property
    def legacy_encoding(self) -> str:
        """What the file is taken to be in, if it is not in one of Unicode's encodings."""
        return declared_encoding(self.data) if self.is_html else "cp1252"

    @cached_property
    def archive(self) -> Archive:
        return Archive(self.data)

    @cached_property
    def text(self) -> str:
        if isinstance(self.content, str):
            return self.content
        return decode(self.content, self.legacy_encoding)
