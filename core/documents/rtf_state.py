"""What RTF's control words mean for reading, and the state that they change."""

from dataclasses import dataclass, field
from typing import Literal

from .model import BlockKind

CHARACTERS = {
    "emdash": "—",
    "endash": "–",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
    "bullet": "•",
    "_": "-",
    "zwj": "\u200d",
    "zwnj": "\u200c",
    **dict.fromkeys(("~", "tab", "line", "emspace", "enspace", "qmspace", "page", "column"), " "),
}
_UNREAD = (
    "annotation atnauthor atnid colortbl footer footerf footerl footerr ftncn ftnsep ftnsepc "
    "aftncn aftnsep aftnsepc header headerf headerl headerr info listtable listtext mmath "
    "nonesttables nonshppict pict pn pntext revtbl shprslt sp tc xe"
)
SKIPPED = frozenset(_UNREAD.split())
# Groups marked \* are to be skipped by readers that do not know them. These hold text.
KNOWN = frozenset({"footnote", "shpinst", "shppict", "do", "ud", "fldinst", "cs", "objclass"})
ASIDES: dict[str, BlockKind] = {"footnote": "note", "shptxt": "box", "dptxbxtext": "box"}


@dataclass(slots=True)
class RtfFont:
    name: str = ""
    codec: str | None = None


@dataclass(slots=True)
class RtfGroup:
    """What a pair of braces inherits from the pair around it, and gives up on closing."""

    place: Literal["body", "skip", "fonttbl", "stylesheet", "fldinst", "objclass", "upr"] = "body"
    asides: int = 0
    font: int | None = None
    fallback_length: int = 1
    hidden: bool = False
    deleted: bool = False
    raised: bool = False
    shifted_up: bool = False
    style: str | None = None
    character_style: str | None = None
    outlined: bool | None = None
    in_table: bool = False
    drop_cap: bool = False
    field_code: list[str] = field(default_factory=list)
