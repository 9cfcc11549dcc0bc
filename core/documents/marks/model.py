"""What goes into a file, what comes out, and the wording that both formats share."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ...errors import UsageError
from ..model import Sentence

AUTHOR = "Slantwise"

# XML 1.0 (2.2) forbids these, and a lone surrogate has no encoding in a PDF either.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Mark:
    """A note on `document.sentences[sentence].text[start:end]`.

    A `replacement` is a suggestion that the writer accepted; an empty one deletes the words.
    """

    sentence: int
    start: int
    end: int
    note: str
    replacement: str | None = None


@dataclass(frozen=True, slots=True)
class Marked:
    """The marked file, and anything in it that is not as was asked."""

    data: bytes
    warnings: tuple[str, ...] = ()


def shown_span(mark: Mark, sentence: Sentence) -> tuple[int, int]:
    """The mark's offsets in its block. One with no letters is shown on its neighbours."""
    start, end = mark.start, mark.end
    if not sentence.text[start:end].strip():
        start, end = max(start - 1, 0), min(end + 1, len(sentence.text))
    return sentence.start + start, sentence.start + end


def writable(text: str) -> str:
    return _UNWRITABLE.sub("", "\n".join(text.splitlines()))


def with_instruction(note: str, replacement: str | None) -> str:
    """The note, and the accepted change for the writer to make where the file cannot hold it."""
    if replacement is None:
        return note
    change = f"change to “{replacement}”" if replacement else "delete these words"
    return f"{note}\nAccepted: {change}."


def already_says(old: str, new: str) -> bool:
    """Whether an earlier note begins with the lines of a new one, however it was saved since."""
    said, wanted = _lines(old), _lines(new)
    return said[: len(wanted)] == wanted


def checksum(note: str) -> str:
    """Stored with a note, it shows later whether anyone has edited the words."""
    return f"{zlib.crc32(''.join(note.split()).encode(errors='replace')) % 0x10000:04x}"


@dataclass(eq=False, slots=True)
class Earlier:
    """A note of ours that the file already has. One that is `disposable` may be taken out."""

    text: str
    disposable: bool
    wanted: bool = False


def claim(candidates: Iterable[Earlier], note: str) -> bool:
    """Whether one of the earlier notes in a place can stand for this one. Each can do so once."""
    free = [old for old in candidates if not old.wanted and already_says(old.text, note)]
    same = [old for old in free if already_says(note, old.text)]
    for old in same or [old for old in free if not old.disposable]:
        old.wanted = True
        return True
    return False


def pruning_warnings(earlier: Iterable[Earlier]) -> list[str]:
    counts = Counter(old.disposable for old in earlier if not old.wanted)
    warnings = []
    if removed := counts[True]:
        warnings.append(
            f"Some comments from an earlier marking ({removed}) were taken out, because their "
            "findings are dismissed, changed or no longer shown."
        )
    if kept := counts[False]:
        warnings.append(
            f"Some comments from an earlier marking ({kept}) match no finding now but were kept, "
            "because they have a reply or a tracked change, or may have been edited."
        )
    return warnings


def _lines(text: str) -> list[list[str]]:
    return [line.split() for line in text.strip().splitlines()]


def wrong_file() -> UsageError:
    return UsageError("This is not the file that was checked; check it again before marking it.")
