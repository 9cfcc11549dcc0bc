"""A house style: a publisher's own terms and replacements, and the file that holds them."""

import hashlib
import json
import re
import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import astuple, dataclass
from difflib import get_close_matches
from os import PathLike
from typing import Any

from ...decoding import decoded
from ...documents.read import file_content
from ...errors import DocumentError, StyleError
from ..findings import TARGETS, Target

STYLE_CATEGORY = "house-style"
VERSION = 1
MAX_BYTES = 2**20
MAX_TERM_LENGTH = 100

_DEFAULT_NAME = "Unnamed"


@dataclass(frozen=True, slots=True)
class StyleTerm:
    """Literal words to flag. In lower case they match any case, and otherwise their own."""

    words: str
    replacements: tuple[str, ...] = ()
    reason: str | None = None
    target: Target | None = None

    def __post_init__(self) -> None:
        given = [self.replacements] if isinstance(self.replacements, str) else self.replacements
        object.__setattr__(self, "words", _plain(self.words))
        object.__setattr__(self, "replacements", tuple(dict.fromkeys(map(_plain, given))))
        object.__setattr__(self, "reason", _plain(self.reason or "") or None)
        term = f"The term {self.words[:40]!r}"
        if not re.search(r"[^\W_]", self.words) or len(self.words) > MAX_TERM_LENGTH:
            raise StyleError(f"{term} must be words, of at most {MAX_TERM_LENGTH} characters.")
        if "" in self.replacements:
            raise StyleError(f"{term} has an empty replacement; write [] to offer none.")
        if self.target not in (None, *TARGETS):
            raise StyleError(f"{term} has an unknown target; use one of {', '.join(TARGETS)}.")

    @property
    def rule(self) -> str:
        """The id of its findings, which depends on nothing but the words."""
        return ".".join([STYLE_CATEGORY, "-".join(re.findall(r"[^\W_]+", self.words.lower()))])


@dataclass(frozen=True, slots=True)
class HouseStyle:
    """Terms that `Editor` flags besides its own, wherever they stand as whole words."""

    terms: tuple[StyleTerm, ...]
    name: str = _DEFAULT_NAME

    def __post_init__(self) -> None:
        object.__setattr__(self, "terms", tuple(sorted(self.terms, key=lambda term: term.words)))
        object.__setattr__(self, "name", _plain(self.name) or _DEFAULT_NAME)

    @property
    def settings(self) -> Mapping[str, object]:
        """What an export says of it. The digest changes with any term, replacement or reason."""
        content = json.dumps([astuple(term) for term in self.terms]).encode()
        digest = hashlib.sha256(content).hexdigest()[:12]
        return {"name": self.name, "terms": len(self.terms), "digest": digest}


def _plain(text: str) -> str:
    """One line with single spaces, as the text of a document is."""
    line = " ".join(unicodedata.normalize("NFC", text).replace("\u2011", "-").split())
    return re.sub(r"[\x00-\x1f\x7f-\x9f\xad\u200b\ud800-\udfff\ufeff\ufffe\uffff]", "", line)


def read_house_style(source: bytes | str | PathLike[str]) -> HouseStyle:
    """Read all of a style file, from its bytes or its path, or raise `StyleError`.

    >>> style = read_house_style(b'version = 1\\n[terms]\\nfreshman = "first-year student"')
    >>> [(term.rule, term.replacements) for term in style.terms]
    [('house-style.freshman', ('first-year student',))]
    """
    plain = _parsed(source)
    version = plain.get("version")
    if type(version) is int and version > VERSION:
        raise StyleError(
            f"This house style is version {version}, from a newer Slantwise; this one reads "
            f"version {VERSION}, so upgrade it."
        )
    _check_keys(plain, ("version", "name", "terms"), "the house style")
    if type(version) is not int or version != VERSION:
        raise StyleError(f"A house style must start with exactly this line: version = {VERSION}")
    if not isinstance(name := plain.get("name", ""), str):
        raise StyleError("The house style's name must be text in quotation marks.")
    if not isinstance(terms := plain.get("terms"), dict) or not terms:
        raise StyleError('A house style needs a line [terms], and then such as: manned = "crewed"')
    return HouseStyle(tuple(_term(words, entry) for words, entry in terms.items()), name)


def _parsed(source: bytes | str | PathLike[str]) -> dict[str, Any]:
    try:
        content = source if isinstance(source, bytes) else file_content(source)
    except DocumentError as error:
        raise StyleError(str(error)) from error
    if len(content) > MAX_BYTES or (text := decoded(content)) is None:
        raise StyleError("This is not a house style, which is a TOML text file of at most 1 MB.")
    try:
        return tomllib.loads(re.sub(r"\r+\n?", "\n", text))
    except (ValueError, RecursionError) as error:
        raise StyleError(
            f"This house style is not valid TOML: {str(error)[:200]}. Give each term once, and put "
            'replacements, and terms of several words, in straight quotation marks (").'
        ) from error


def _term(words: str, entry: Any) -> StyleTerm:
    fields = entry if isinstance(entry, dict) else {"use": entry}
    where = f"the term {words[:40]!r}"
    _check_keys(fields, ("use", "reason", "target"), where)
    use = fields.get("use", [])
    replacements = use if isinstance(use, list) else [use]
    texts = [*replacements, fields.get("reason", "")]
    if not all(isinstance(text, str) for text in texts):
        raise StyleError(f"The replacements and reason of {where} must be text in quotation marks.")
    return StyleTerm(words, tuple(replacements), fields.get("reason"), fields.get("target"))


def _check_keys(table: Mapping[str, object], known: Collection[str], where: str) -> None:
    for key in table:
        if key not in known:
            near = get_close_matches(key.lower(), known, n=1)
            hint = f"did you mean {near[0]!r}?" if near else f"its keys are {', '.join(known)}."
            raise StyleError(f"{key[:40]!r} is not a key of {where}; {hint}")
