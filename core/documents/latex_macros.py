"""The commands that a LaTeX file defines for itself, as far as they only stand for other text."""

import re
from typing import NamedTuple

from .latex_tokens import Stream, TexToken, written

_COMMANDS = ("newcommand", "renewcommand", "providecommand", "DeclareRobustCommand")
_ENVIRONMENTS = ("newenvironment", "renewenvironment")
_PRIMITIVES = ("def", "gdef", "edef", "xdef")
# The number of arguments of definitions that are passed over.
_OTHERS = {
    "let": 2,
    "newif": 1,
    "newcolumntype": 2,
    "lstnewenvironment": 3,
    **{f"{verb}DocumentCommand": 3 for verb in ("New", "Renew", "Provide", "Declare")},
    **{f"{verb}DocumentEnvironment": 4 for verb in ("New", "Renew", "Provide", "Declare")},
}
DEFINERS = frozenset({*_COMMANDS, *_ENVIRONMENTS, *_PRIMITIVES, *_OTHERS})

_PROGRAM = re.compile(r"\\\w*@\w|\\(?:if|[gex]?def|let|csname|expandafter|futurelet|(re)?new[ce])")
_EQUALS = re.compile("= ?")
_AT_NAME = re.compile(r"[@A-Za-z]*@[@A-Za-z]*|(?<=@)[A-Za-z]+")


class _Macro(NamedTuple):
    arguments: int
    default: list[TexToken] | None
    body: list[TexToken]


class Macros:
    """Expands to no more than `budget` tokens in all, since a macro may call itself."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._macros: dict[str, _Macro] = {}

    def define(self, definer: str, stream: Stream) -> None:
        stream.take("sign", "*")
        name = written(stream.argument()).strip().removeprefix("\\")
        if stream.take_text(_AT_NAME):
            name = ""
        if definer in _OTHERS:
            stream.skip_spaces()
            stream.take_text(_EQUALS)
            for _ in range(_OTHERS[definer] - 1):
                stream.skip_options()
                stream.argument()
            return
        default = None
        if definer in _PRIMITIVES:
            head = stream.until(lambda token: token.kind == "{", within=40) or []
            stream.push(head[-1:])
            parameters = written(head[:-1]).strip()
            count = str(len(parameters) // 2) if re.fullmatch(r"(#\d)*", parameters) else ""
        else:
            count = written(stream.option(spaced=True) or []).strip() or "0"
            default = stream.option(spaced=True)
        body = stream.argument()
        if definer in _ENVIRONMENTS:
            closing = stream.argument()
            self._keep(f"end {name}", "0", None, closing)
            name = f"begin {name}"
        self._keep(name, count, default, body)

    def _keep(
        self, name: str, count: str, default: list[TexToken] | None, body: list[TexToken]
    ) -> None:
        self._macros.pop(name, None)
        calls_itself = any(token[:2] == ("command", name) for token in body)
        if re.fullmatch("[0-9]", count) and not calls_itself and not _PROGRAM.search(written(body)):
            self._macros[name] = _Macro(int(count), _unplaced(default), _unplaced(body) or [])

    def expand(self, name: str, stream: Stream) -> bool:
        """Replaces a call with what it stands for, if that is known."""
        if self._budget <= 0 or (macro := self._macros.get(name)) is None:
            return False
        arguments = []
        if macro.default is not None:
            given = stream.option()
            arguments.append(macro.default if given is None else given)
        arguments += [stream.argument() for _ in range(macro.arguments - len(arguments))]
        values = {f"#{number}": argument for number, argument in enumerate(arguments, 1)}
        tokens = [each for token in macro.body for each in values.get(token.text, [token])]
        self._budget -= len(tokens) + 1
        stream.push(tokens)
        return True


def _unplaced(tokens: list[TexToken] | None) -> list[TexToken] | None:
    return tokens and [token._replace(origin=None) for token in tokens]
