"""Reads the prose of a LaTeX file. Nothing is run, and no other file is opened."""

import re
from functools import cache, lru_cache

from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db

from ..resources import load_toml
from . import limits
from .flow import bounded_nesting
from .gaps import GappedFlow
from .latex_macros import DEFINERS, Macros
from .latex_tokens import Stream, TexToken, balanced, tokenize, written
from .model import BlockKind, Extraction, Origin

_INPUTS = ("input", "include", "subfile", "import", "subimport")
_ACCENTS = frozenset("'`^\"~=.cvuHkrdb")
_SPACES = frozenset({" ", "\n", "\t", ",", ";", ":", "quad", "qquad", "hfill", "space", "enspace"})
_BREAKS = ("\\", "newline", "tabularnewline")
_SIGNS = {"``": "“", "''": "”", "`": "‘", "--": "–", "---": "—", "~": " "}
_SYMBOLS = {name: name for name in ("%", "LaTeX", "LaTeXe", "TeX", "BibTeX")}
_SYMBOLS |= {"textasciicircum": "^", "textasciigrave": "`", "slash": "/"}
_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_REFERENCE = re.compile(r"[Cc]ite|ref$")
_BLOCK = re.compile(r"caption|title|head|section|chapter|note", re.IGNORECASE)
_LENGTH = r"-?[\d.]+ ?(?:true)?(?:pt|em|ex|cm|mm|in|bp|pc|sp|fil+)\b"
_SETTING = re.compile(rf"(?:(?:=|to|plus|minus|width|height|depth)? ?{_LENGTH} ?)+|= ?-?[\d.]+")
_NUMBER = re.compile(r"\d[\d.,]*(?:\\,)?(?:\\%)?")
_NOT_PROSE = re.compile(
    r"\S*(?:[\d_/@#]|\w[:.,]\w)\S*|[^ ]*(?: ?[\w.-]+){0,3} ?=.*|[\Wlcrhtbp]{0,9}", re.S
)
_FILE_NAME = re.compile(r"\S+")
_TRIM = re.compile(r"\(\w+\)")
_FULL_STOP = re.compile(
    r"(?<!\\right)\.(?:[\s}]|\\[\\,]|\\(?:end|label|tag)\{[^{}]*\}|\\nonumber|\\qedhere)*$"
)
_MAX_FORMULA = 20_000


def read_latex(text: str) -> Extraction:
    """Origins index `text`. Words that come from a macro's definition have none."""
    # Halved, since formulas and markup are counted here too.
    limits.check_words(len(text.split(maxsplit=2 * limits.MAX_WORDS + 2)) // 2)
    with bounded_nesting():
        return _Reader(balanced(tokenize(text))).read()


@cache
def _signatures() -> dict[str, str]:
    commands = load_toml("latex.toml")["commands"]
    return {name: signature for signature, names in commands.items() for name in names.split()}


@cache
def _environments(group: str) -> frozenset[str]:
    return frozenset(load_toml("latex.toml")["environments"][group].split())


@cache
def _symbols() -> dict[str, str]:
    """The character that each command such as `\\ss` prints."""
    specs = get_default_latex_context_db().iter_macro_specs()
    printed = {spec.macroname: spec.simplify_repl for spec in specs}
    single = {name: s for name, s in printed.items() if isinstance(s, str) and len(s) == 1}
    return single | _SYMBOLS


@lru_cache(maxsize=256)
def _accented(accent: str, letter: str) -> str:
    return str(LatexNodes2Text().latex_to_text(f"\\{accent}{{{letter}}}"))


def _is_prose(tokens: list[TexToken]) -> bool:
    """Whether an unknown command's argument is words, and not a key, a length or a file's name."""
    words = "".join(token.text for token in tokens if token.kind in ("text", "space", "sign"))
    return not _NOT_PROSE.fullmatch(words.strip())


def _span(first: TexToken, last: TexToken) -> Origin | None:
    if first.origin and last.origin and first.origin.start < last.origin.end:
        return Origin(first.origin.start, last.origin.end)
    return None


class _Reader:
    def __init__(self, tokens: list[TexToken]) -> None:
        self._tokens = tokens
        self._flow = GappedFlow()
        self._macros = Macros(budget=100_000 + 5 * len(tokens))
        self._kind: BlockKind = "paragraph"
        self._tables = 0

    def read(self) -> Extraction:
        stream = Stream(self._tokens)
        if preamble := self._through(stream, "begin", "document"):
            self._preamble(Stream(preamble))
        self._read(stream)
        return self._flow.reading()

    def _preamble(self, stream: Stream) -> None:
        for token in stream:
            if token.kind == "command" and token.text in DEFINERS:
                self._macros.define(token.text, stream)
            elif token.kind == "command" and token.text in ("title", "abstract"):
                self._arguments(_signatures()[token.text], stream)
            elif token[:2] == ("command", "begin") and written(stream.group() or []) == "abstract":
                self._block(self._through(stream, "end", "abstract") or [], "paragraph")

    def _read(self, stream: Stream) -> None:
        for token in stream:
            if token.kind == "command":
                self._command(token, stream)
            elif token.kind == "math":
                self._formula(token, stream)
            elif token.kind == "space":
                self._flow.space()
            elif token.kind in ("par", "listing") or token[:2] == ("sign", "&"):
                self._end()
            elif token.kind == "code":
                self._flow.omit()
            elif token.kind == "sign":
                self._flow.add(_SIGNS.get(token.text, token.text), token.origin)
            elif token.kind == "text":
                self._flow.add(token.text, token.origin)

    def _end(self) -> None:
        self._flow.end("cell" if self._tables and self._kind == "paragraph" else self._kind)

    def _block(self, tokens: list[TexToken], kind: BlockKind) -> None:
        self._end()
        outer, self._kind = self._kind, kind
        self._read(Stream(tokens))
        self._end()
        self._kind = outer

    def _command(self, token: TexToken, stream: Stream) -> None:
        name = token.text
        if name in DEFINERS:
            self._macros.define(name, stream)
        elif name in ("begin", "end"):
            self._environment(name, written(stream.group() or []), stream)
        elif name in _SPACES:
            self._flow.space()
        elif name in _BREAKS:
            stream.skip_options()
            if self._tables and name != "newline":
                self._end()
            else:
                self._flow.line_break()
        elif name == "item":
            stream.option("<>")
            self._block(stream.option(spaced=True) or [], self._kind)
        elif name in _INPUTS:
            if not (stream.skip_spaces() and stream.take_text(_FILE_NAME)):
                self._arguments("xx" if "import" in name else "x", stream)
            self._flow.warn(
                r"The files that this one brings in with \input or \include were not read; "
                "check them too."
            )
        elif name in _signatures():
            self._arguments(_signatures()[name], stream)
        elif not (self._macros.expand(name, stream) or self._primitive(name, stream)):
            self._unknown(token, stream)

    def _primitive(self, name: str, stream: Stream) -> bool:
        """Passes over what a command takes that is not in braces."""
        if name == "iffalse":
            self._skip_branch(stream)
        elif name == "makeatletter":
            stream.until(lambda token: token[:2] == ("command", "makeatother"))
        elif name in ("tt", "ttfamily"):
            closed = stream.until(lambda token: token.kind in ("}", "par"), within=50)
            stream.push((closed or [])[-1:])
            self._flow.omit()
        elif name == "hspace":
            self._arguments("x", stream)
            self._flow.space()
        elif name == "cmidrule":
            stream.skip_options()
            stream.take_text(_TRIM)
            stream.group()
        elif name == "endinput":
            stream.clear()
        else:
            return False
        return True

    def _skip_branch(self, stream: Stream) -> None:
        depth = 0

        def closes(token: TexToken) -> bool:
            nonlocal depth
            name = token.text if token.kind == "command" else ""
            depth += name.startswith("if") and name not in ("iff", "ifthenelse")
            depth -= name == "fi"
            return depth < 0 or (name == "else" and not depth)

        stream.until(closes)

    def _arguments(self, signature: str, stream: Stream) -> None:
        effect, _, letters = signature.partition(" ")
        if effect == "gap":
            self._flow.omit()
        elif effect == "end":
            self._end()
        else:
            letters = effect
        if not letters:
            stream.skip_options()
        for letter in letters:
            stream.skip_options(spaced=True)
            tokens = stream.argument(letter=False)
            if letter == "t":
                self._read(Stream(tokens))
            elif letter == "q":
                self._read(Stream([TexToken("text", "“"), *tokens, TexToken("text", "”")]))
            elif letter == "n":
                with self._flow.aside("note"):
                    self._read(Stream(tokens))
            elif letter != "x":
                self._block(tokens, "heading" if letter == "h" else self._kind)
        if letters and not letters.strip("x"):
            self._flow.omit()

    def _unknown(self, token: TexToken, stream: Stream) -> None:
        name = token.text
        if name in _ACCENTS:
            self._accent(token, stream)
        elif _REFERENCE.search(name):
            self._arguments("gap x", stream)
            while name.endswith("cites") and stream.peek().text in ("[", "{"):
                self._arguments("x", stream)
        elif symbol := _symbols().get(name):
            if symbol.isalpha() and len(symbol) == 1:
                stream.skip_spaces()  # As in "Stra\ss e".
            self._flow.add(symbol, token.origin)
        elif prose := self._prose_arguments(stream):
            for tokens in prose:
                if len(prose) > 1 or _BLOCK.search(name):
                    self._block(tokens, self._kind)
                else:
                    self._read(Stream(tokens))
        else:
            self._flow.omit()
            spaced = stream.skip_spaces()
            if not stream.take_text(_SETTING) and spaced:
                self._flow.space()

    def _accent(self, token: TexToken, stream: Stream) -> None:
        braced = stream.take("{") and stream.until(lambda each: each.kind == "}")
        taken = braced or stream.argument()
        if letters := "".join(each.text for each in taken if each.kind != "}"):
            printed = _accented(token.text, letters) if letters.isalpha() else letters
            self._flow.add(printed, _span(token, taken[-1]))

    def _prose_arguments(self, stream: Stream) -> list[list[TexToken]]:
        groups: list[list[TexToken]] = []
        while True:
            stream.skip_options()
            if (group := stream.group(spaced=False)) is None:
                return [group for group in groups if _is_prose(group)]
            groups.append(group)

    def _formula(self, opener: TexToken, stream: Stream) -> None:
        def closes(token: TexToken) -> bool:
            return token.kind == "math" and token.text.startswith(_CLOSERS[opener.text])

        if opener.text in _CLOSERS and (taken := stream.until(closes, within=_MAX_FORMULA)):
            if taken[-1].text == "$$" != opener.text:  # As in "$a$$b$".
                stream.push([opener])
            self._leave_out(taken[:-1])

    def _leave_out(self, formula: list[TexToken]) -> None:
        """A plain number is kept, and so is the full stop of a sentence that a formula ends."""
        if _NUMBER.fullmatch(written(formula)):
            self._read(Stream(formula))
            return
        self._flow.omit()
        if _FULL_STOP.search(written(formula[-30:])):
            self._flow.add(".")

    def _environment(self, edge: str, name: str, stream: Stream) -> None:
        plain, begins = name.removesuffix("*"), edge == "begin"
        tables = load_toml("latex.toml")["tables"]
        if (arguments := tables.get(name, tables.get(plain))) is not None:
            self._end()
            self._tables = max(0, self._tables + (1 if begins else -1))
            self._arguments("x" * arguments if begins else "", stream)
        elif name == "document" and not begins:
            stream.clear()
        elif begins and plain in _environments("formulas"):
            self._leave_out(self._through(stream, "end", name) or [])
        elif begins and plain in _environments("skipped"):
            self._through(stream, "end", name)
        elif begins and plain in _environments("floats"):
            self._prose_arguments(stream)
            with self._flow.aside("box"):
                self._read(Stream(self._through(stream, "end", name) or []))
        elif plain in _environments("inline"):
            self._prose_arguments(stream)
        elif not self._macros.expand(f"{edge} {name}", stream):
            self._end()
            for title in self._prose_arguments(stream) if begins else ():
                self._block(title, self._kind)

    def _through(self, stream: Stream, edge: str, name: str) -> list[TexToken] | None:
        """The tokens before `\\begin{name}` or `\\end{name}`, which is taken too."""
        taken: list[TexToken] = []
        for token in stream:
            if token[:2] == ("command", edge) and (group := stream.group()) is not None:
                if written(group) == name:
                    return taken
                if not self._macros.expand(f"{edge} {written(group)}", stream):
                    taken += token, TexToken("{", "{"), *group, TexToken("}", "}")
            elif edge == "begin" or token.kind != "command":
                taken.append(token)
                if token.kind == "par" and name.removesuffix("*") in _environments("formulas"):
                    break
            elif not self._macros.expand(token.text, stream):
                taken.append(token)
        stream.give_back(taken)
        return None
