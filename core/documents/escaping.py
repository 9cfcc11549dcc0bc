"""Makes a writer's words safe to stand as plain text in a marked-up source."""

import re

_MARKDOWN = re.compile(
    r"[`\[\]|{}$]"
    r"|\\(?![^\W_]|\ )"
    r"|(?<!\ )\*|\*(?!\ )"
    r"|(?<![^\W_])_|_(?![^\W_])"
    r"|<(?![\ \d])|&(?=\#?\w+;)|(?<!\w)@(?=\w)"
    r"|([~=%])(?=\1)|(?<=~)~|(?<==)=|(?<=%)%"
    # The words may come to stand at the start of a line.
    r"|\A(?:>|\#(?=\#*(?:\ |\Z))|[-+](?=\ ))"
)
_NUMBERED = re.compile(r"\A(\d{1,9})(?=[.)] )")


def escape_markdown(words: str) -> str:
    r"""
    >>> print(escape_markdown("*all* staff_members [sic], R&D"))
    \*all\* staff_members \[sic\], R&D
    """
    return _NUMBERED.sub(r"\1\\", _MARKDOWN.sub(r"\\\g<0>", words))
