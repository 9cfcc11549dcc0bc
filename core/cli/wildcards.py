"""Expands `*.docx`, which the shells of Windows leave to the program."""

import glob
import os
from collections.abc import Iterable, Iterator

from ..errors import UsageError

IS_NEEDED = os.name == "nt"


def expand_wildcards(names: Iterable[str]) -> Iterator[str]:
    """Only * and ? are special: Windows allows brackets in a file's name, and neither of those."""
    from ..documents import natural_key

    for name in names:
        if not {"*", "?"} & set(name.removeprefix("\\\\?\\")):
            yield name
            continue
        found = glob.glob(name.replace("[", "[[]"))  # noqa: PTH207  (Path.glob takes no drive.)
        # Word keeps a ~$ file beside each document that is open.
        found = [path for path in found if not os.path.split(path)[1].startswith("~$")]
        if not found:
            raise UsageError(f"No file matches {name}; check the folder and the extension.")
        yield from sorted(found, key=natural_key)
