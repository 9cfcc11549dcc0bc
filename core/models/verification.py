"""Whether a folder holds a model as it is pinned, without reading all of it each time."""

import hashlib
from contextlib import suppress
from pathlib import Path

from ..cache import Memo
from .sources import Model

FORMAT = 1
_RECEIPT = ".verified"

_verdicts = Memo(32)


def is_verified(model: Model, folder: Path, *, recheck: bool = False) -> bool:
    """Checksums are compared once, and again when the pin or a file's size or date changes.

    A receipt in the folder records the comparison for later processes. `recheck` ignores it.
    """
    receipt = folder / _RECEIPT
    try:
        stats = [(name, (folder / name).stat()) for name in model.file_names(folder)]
        files = [(name, stat.st_size, stat.st_mtime_ns) for name, stat in stats]
        state = f"{FORMAT} {hashlib.sha256(repr((model.pin, files)).encode()).hexdigest()}".encode()
        with suppress(OSError):
            if not recheck and receipt.read_bytes() == state:
                return True
        if recheck:
            _verdicts.forget((folder, state))
        matches = _verdicts.get((folder, state), lambda: model.matches(folder))
    except OSError:
        return False
    with suppress(OSError):  # A school's shared folder may be read-only.
        if matches:
            receipt.write_bytes(state)
        else:
            receipt.unlink()
    return matches
