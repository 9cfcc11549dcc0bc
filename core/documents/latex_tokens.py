"""LaTeX as a stream of tokens, from which a command takes its arguments.

pylatexenc gives the tokens. Its tree is not used, because one definition that opens an environment
or a formula, as everyday ones do, makes the rest of the file part of it.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple, cast

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream
from pylatexenc.macrospec import LatexContextDb

from ..errors import DocumentError
from ..resources import load_toml
from .model import Origin
from .text import with_line_feeds

Kind = Literal["text", "space", "par", "command", "{", "}", "math", "sign", "code", "listing"]


class TexToken(NamedTuple):
    """A command's `text` is its name. What a macro's definition supplies has no `origin`."""

    kind: Kind
    text: str
    origin: Origin | None = None


_WORDS = r"[^\s\\{}$%&~#\[\]`'<>*|-]"
_PLAIN = re.compile(
    rf"(?P<text>(?:{_WORDS}|'(?!')|-(?!-))(?:{_WORDS}| (?={_WORDS})|'(?!')|-(?!-))*+)"
    r"|(?P<par>[^\S\n]*\n\s*\n\s*)|(?P<space>\s+)|(?P<sign>---?|``|''|#+\d?|[&~\[\]`<>*|])"
)
_KINDS: dict[str, Kind] = {"macro": "command", "brace_open": "{", "brace_close": "}"}
_VERB = re.compile(
    r"\\(?:(?:[vV]erb\*?|lstinline|mintinline(?:\[.*?\])?\{\w+\})(?:\[.*?\])?|url|path)"
    r"(?:\{(?:[^{}\n]|\{[^{}\n]*\})*\}|([^A-Za-z\s{}\\]).*?\1)"
)
_ADDRESS = re.compile(r"\\href\s*\{[^{}\n]*\}")
_BEGIN = re.compile(r"\\begin\s*\{(\w+)(\*?)\}")
_NEW_VERBATIM = re.compile(
    r"\\(?:lstnewenvironment|DefineVerbatimEnvironment|excludecomment|newtcblisting)\s*\{(\w+)"
)
_CODE_NAME = re.compile(r"verbatim|.listing|.code$", re.IGNORECASE)
_SHORT_VERB = re.compile(r"\\(?:MakeShortVerb|DefineShortVerb|lstMakeShortInline)\W*\||\{ltx\w+\}")
_BARRED = re.compile(r"\|[^|\n]+\|")
_COMMENT = re.compile(r"%.*(?:\n[^\S\n]*+(?!\n))?")
_LETTER = re.compile(".")
_MAX_OPTION = 400


def tokenize(text: str) -> Iterator[TexToken]:
    """Without comments, and with code that is set verbatim as one token."""
    text = with_line_feeds(text)
    walker = LatexWalker(text, latex_context=LatexContextDb())
    state = walker.make_parsing_state()
    verbatim = {*load_toml("latex.toml")["environments"]["verbatim"].split()}
    verbatim.update(_NEW_VERBATIM.findall(text))
    bars_are_code = _SHORT_VERB.search(text)
    at = 0
    while at < len(text):
        kind: Kind
        # The library would take an empty line that holds a space for part of the comment.
        if comment := _COMMENT.match(text, at):
            at = comment.end()
            continue
        if code := _VERB.match(text, at) or (bars_are_code and _BARRED.match(text, at)):
            kind, name, end = "code", "", code.end()
        elif plain := _PLAIN.match(text, at):
            kind, name, end = cast(Kind, plain.lastgroup), plain[0], plain.end()
        elif address := _ADDRESS.match(text, at):
            kind, name, end = "command", "text", address.end()
        elif end := _listing_end(text, at, verbatim):
            kind, name = "listing", ""
        else:
            try:
                found = walker.get_token(at, environments=False, parsing_state=state)
            except LatexWalkerEndOfStream:
                return
            end = at + found.len - len(found.post_space or "")
            kind, name = _KINDS.get(found.tok, "math"), found.arg
        yield TexToken(kind, name, Origin(at, end))
        at = end


def _listing_end(text: str, at: int, verbatim: set[str]) -> int:
    """Where a verbatim environment that begins here ends, or 0."""
    begin = _BEGIN.match(text, at)
    if not begin or not (begin[1] in verbatim or _CODE_NAME.search(begin[1])):
        return 0
    closer = f"\\end{{{begin[1]}{begin[2]}}}"
    found = text.find(closer, at)
    return found + len(closer) if found >= 0 else 0


def balanced(tokens: Iterable[TexToken]) -> list[TexToken]:
    """Without the braces that have no partner, which would take the rest of the file with them."""
    kept: list[TexToken] = []
    opened: list[int] = []
    for token in tokens:
        if token.kind == "{":
            opened.append(len(kept))
        elif token.kind == "}":
            if not opened:
                continue
            opened.pop()
        kept.append(token)
    stray = set(opened)
    return [token for index, token in enumerate(kept) if index not in stray]


def written(tokens: Iterable[TexToken]) -> str:
    return "".join(f"\\{t.text}" if t.kind == "command" else t.text for t in tokens)


class Stream:
    """Tokens that are yet to be read."""

    def __init__(self, tokens: list[TexToken]) -> None:
        self._ahead = tokens[::-1]
        self._rereading = 100_000 + 10 * len(tokens)

    def __iter__(self) -> Iterator[TexToken]:
        while self._ahead:
            yield self._ahead.pop()

    def push(self, tokens: list[TexToken]) -> None:
        self._ahead += reversed(tokens)

    def give_back(self, tokens: list[TexToken]) -> None:
        """After a search for a closer that is not there."""
        self._rereading -= len(tokens)
        if self._rereading < 0:
            raise DocumentError(
                "This LaTeX file opens many environments or formulas that it never closes; "
                "close them, or check its PDF."
            )
        self.push(tokens)

    def clear(self) -> None:
        self._ahead.clear()

    def peek(self) -> TexToken:
        return self._ahead[-1] if self._ahead else TexToken("par", "")

    def skip_spaces(self) -> bool:
        count = len(self._ahead)
        while self.peek().kind == "space":
            self._ahead.pop()
        return len(self._ahead) < count

    def take(self, kind: Kind, text: str | None = None, *, spaced: bool = False) -> TexToken | None:
        """The next token if it is such, looking past a space if `spaced`."""
        depth = 1 + (spaced and self.peek().kind == "space")
        token = self._ahead[-depth] if len(self._ahead) >= depth else None
        if token is None or token.kind != kind or text not in (None, token.text):
            return None
        del self._ahead[-depth:]
        return token

    def take_text(self, pattern: re.Pattern[str]) -> TexToken | None:
        """As much of the next text as matches."""
        token = self.peek()
        if token.kind != "text" or not (match := pattern.match(token.text)):
            return None
        self._ahead.pop()
        first, rest, cut = token.origin, token.origin, match.end()
        if token.origin:
            start, end = token.origin.start, token.origin.end
            first, rest = Origin(start, start + cut), Origin(start + cut, end)
        if cut < len(token.text):
            self._ahead.append(TexToken("text", token.text[cut:], rest))
        return TexToken("text", match[0], first)

    def until(self, stop: Callable[[TexToken], bool], *, within: int = 0) -> list[TexToken] | None:
        """Through the first `stop` outside braces. With `within`, in this paragraph and so many
        tokens. If there is none, nothing is taken."""
        taken: list[TexToken] = []
        depth = 0
        for token in self:
            taken.append(token)
            if not depth and stop(token):
                return taken
            depth += (token.kind == "{") - (token.kind == "}")
            if depth < 0 or (
                within and (len(taken) > within or (token.kind == "par" and not depth))
            ):
                break
        self.give_back(taken)
        return None

    def group(self, *, spaced: bool = True) -> list[TexToken] | None:
        """What the next pair of braces holds."""
        if not self.take("{", spaced=spaced):
            return None
        return (self.until(lambda token: token.kind == "}") or [])[:-1]

    def option(self, brackets: str = "[]", *, spaced: bool = False) -> list[TexToken] | None:
        """What the next pair of brackets holds."""
        if not (opener := self.take("sign", brackets[0], spaced=spaced)):
            return None
        taken = self.until(lambda token: token[:2] == ("sign", brackets[1]), within=_MAX_OPTION)
        if taken is None:
            self.push([opener])
        return taken and taken[:-1]

    def skip_options(self, *, spaced: bool = False) -> None:
        self.take("sign", "*")
        while self.option(spaced=spaced) is not None or self.option("<>") is not None:
            pass

    def argument(self, *, letter: bool = True) -> list[TexToken]:
        """A group or, as TeX allows, one command or one letter."""
        if (group := self.group()) is not None:
            return group
        token = self.take("command", spaced=True) or self.take("code", spaced=True)
        if letter and not token:
            self.skip_spaces()
            token = self.take_text(_LETTER)
        return [token] if token else []
