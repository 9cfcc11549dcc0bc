"""Makes a writer's words safe to stand as plain text in a marked-up source."""

import html
import json
import re

_MARKDOWN = re.compile(
    r"[`\[\]|{}$^\\]"
    r"|(?<!\ )\*|\*(?!\ )"
    r"|(?<![^\W_])_|_(?![^\W_])"
    r"|<(?![\ \d])|&(?=\#?\w+;)|(?<!\w)@(?=\w)"
    r"|~|([=%])(?=\1)|(?<==)=|(?<=%)%"
    # The words may come to stand at the start of a line.
    r"|\A(?:>|\#(?=\#*(?:\ |\Z))|[-+:](?=\ )|([!?:/])(?=\2\2))"
)
_NUMBERED = re.compile(r"\A(\d{1,9})(?=[.)] )")
_LATEX = re.compile(r"[\\{}$&#%_^~`]|\A\[|([-'])(?=\1)")
_LATEX_NAMES = {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    "[": "{[}",
    "-": "-{}",
    "'": "'{}",
}
_FOUNTAIN = re.compile(r"[\\*_]|(?<=\[)\[|(?<=\])\]")


def escape_markdown(words: str) -> str:
    r"""
    >>> print(escape_markdown("*all* staff_members [sic], R&D"))
    \*all\* staff_members \[sic\], R&D
    """
    return _NUMBERED.sub(r"\1\\", _MARKDOWN.sub(r"\\\g<0>", words))


def escape_notebook(words: str) -> str:
    """As Markdown, inside a JSON string."""
    return json.dumps(escape_markdown(words), ensure_ascii=False)[1:-1]


def escape_html(words: str) -> str:
    return html.escape(words, quote=False)


def escape_latex(words: str) -> str:
    r"""
    >>> print(escape_latex("50% of R&D"))
    50\% of R\&D
    """
    return _LATEX.sub(lambda sign: _LATEX_NAMES.get(sign[0], f"\\{sign[0]}"), words)


def escape_fountain(words: str) -> str:
    return _FOUNTAIN.sub(r"\\\g<0>", words)
