"""Finds where the JavaScript in an MDX file ends. Each function gives None if it never does."""

import re

_REACH = 20_000
_LITERAL = r"""/\*.*?\*/|`[^`]*`|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])*'"""
_IN_EXPRESSION = re.compile(rf"{_LITERAL}|[{{}}]", re.DOTALL)
_IN_MODULE = re.compile(rf"{_LITERAL}|[{{}}()\[\]]|\n[ \t]*(?=\n)|\Z", re.DOTALL)
_IN_ELEMENT = re.compile(r""""[^"]*"|'[^']*'|[{<>]""")
_DEPTH = {**dict.fromkeys("{([", 1), **dict.fromkeys("})]", -1)}


def expression_end(text: str, start: int) -> int | None:
    """Of `{...}`."""
    depth = 0
    for token in _IN_EXPRESSION.finditer(text, start, start + _REACH):
        if not (depth := depth + _DEPTH.get(token[0], 0)):
            return token.end()
    return None


def module_end(text: str, start: int) -> int | None:
    """Of an import or an export: the first empty line outside brackets."""
    depth = 0
    for token in _IN_MODULE.finditer(text, start, start + _REACH):
        depth += _DEPTH.get(token[0], 0)
        if depth <= 0 and not token[0].strip():
            return token.start()
    return None


def element_end(text: str, start: int) -> int | None:
    """Of one tag."""
    at: int | None = start + 1
    while at and (token := _IN_ELEMENT.search(text, at, start + _REACH)) and token[0] != "<":
        if token[0] == ">":
            return token.end()
        at = expression_end(text, token.start()) if token[0] == "{" else token.end()
    return None
