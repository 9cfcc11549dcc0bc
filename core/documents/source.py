"""A file on its way to a reader."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from ..decoding import decoded
from ..errors import DocumentError
from ..progress import Progress, silent
from . import limits
from .archive import Archive


def decode(data: bytes, legacy: str = "cp1252") -> str:
    if (text := decoded(data, legacy)) is None:
        raise DocumentError(
            "This is not a kind of file that Slantwise reads, or it is damaged; save it as DOCX, "
            "PDF, or plain text in UTF-8."
        )
    return text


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

    @cached_property
    def archive(self) -> Archive:
        return Archive(self.data)

    @cached_property
    def text(self) -> str:
        text = self.content if isinstance(self.content, str) else decode(self.content)
        limits.check_words(len(text.split(maxsplit=limits.MAX_WORDS)))
        return text
