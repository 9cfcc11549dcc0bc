"""Reduces the dialects of Markdown to CommonMark, leaving every word where it stands.

Markup that CommonMark lacks is overwritten with as many placeholders, spaces or list markers. The
dialects are those of pandoc (with Quarto and R Markdown), MDX, MyST, MkDocs, Obsidian, GitHub,
CriticMarkup and the templates of static sites.
"""

import re
from collections.abc import Generator, Iterator
from functools import cache

from . import jsx
from .text import with_line_feeds

# Rare punctuation, so that emphasis beside a placeholder is parsed as it was beside the markup.
MARKUP = "\u2e0f"
GAP = "\u2e10"
"""Stands for something that a reader would see: a formula, a citation."""
TITLE = "\u2e11"
"""The rest of this line is a block of its own."""
PANDOC = (".qmd", ".rmd")

# A first line of dashes opens front matter only if a key follows; otherwise it is a rule.
_FRONT_MATTER = re.compile(
    r"\s*(?:---[ \t]*\n(?=(?:#.*\n| *\n)*[\w\"'-]{1,40}:\s|(?:#.*\n)*[\w\"' -]{1,40}:\s)"
    r"(?s:.*?)\n(?:---|\.\.\.)|\+\+\+ ?\n(?s:.*?)\n\+\+\+)[ \t]*$",
    re.MULTILINE,
)
_ANY = r"(?:(?!\n[ \t>]*\n)[\s\S])"  # Within one paragraph.
_END = r"(?=[ \t]*$)"
_CALLOUTS = (
    "admonition|attention|caution|danger|dropdown|epigraph|error|exercise|hint|important|margin|"
    "note|seealso|sidebar|solution|tip|topic|warning"
)
_ATTRIBUTE = r"""(?:[#.][A-Za-z][\w:.-]*+|[\w-]++=(?:"[^"\n]*"|'[^'\n]*'|[^\s{}"']++))"""
_KEY = r"-?@\w(?:\w|[:./-](?=\w))*+"
_ATTRIBUTES = rf"\{{ *(?:(?:{_ATTRIBUTE}|-) *)+\}}"
_INLINE_CODE = r"`[^`\n]+`"
# Signs such as the dollar have other uses, so a price or a run of words is no formula.
_NO_WORDS = r"(?![^$\\]{0,200}?[A-Za-z]{2} [a-z]+\s[a-z]{2}|\d[\d.,]*\w?,? [a-z]{2})"


def _up_to(closer: str, opener: str, reach: int = 1000) -> str:
    """Stopping at the next opener keeps the search from going over the same text again."""
    return rf"(?:(?!{opener}){_ANY}){{1,{reach}}}?{closer}"


# A rule is what to do, and a pattern whose group `keep` is prose. The first that matches is used.
_LINE_RULES = [
    # MyST's directives that hold prose, and then code.
    ("directive", rf"(?P<fence>`{{3,}}|~{{3,}})\{{(?:{_CALLOUTS})\}}(?P<keep>.*)"),
    ("fence", r"(?:[-*+:] +|\d+[.)] +)?(?P<fence>`{3,}(?=[^`\n]*$|\{\w.*\}[ \t]*$)|~{3,}).*"),
    # MkDocs' admonitions and tabs.
    ("item", rf"""(?:!!!|\?\?\?\+?|===[+!]*) ?[\w -]*(?:"(?P<keep>.*)"|'.*'){_END}"""),
    ("item", r"(?:!!!|\?\?\?\+?) ?(?:[a-z][\w-]*|Note|Tip|Warning|NOTE)\b(?P<keep>.*)"),
    ("item", rf"(?:!!!|\?\?\?\+?) ?\w+{_END}"),
    # Callouts, divisions and blocks, with a title and without.
    ("title", r"(?:(?<=>)|(?<=> ))\[![\w-]+(?:\|[\w -]*)?\][+-]?(?P<keep>.*)"),
    ("title", rf":{{3,}}(?:[a-z]+\[|[a-z]+ +|\{{[\w-]+\}} +)(?P<keep>\w[^\]\n{{]*)\]?{_END}"),
    ("title", r""":{3,}.*?\btitle="(?P<keep>[^"\n]*)".*"""),
    ("title", r"/{3,} *(?!html)[\w-]+ *\|(?P<keep>.*)"),
    ("blank", rf":{{3,}}.*|/{{3,}} *[\w-]*(?: \|.*)?{_END}"),
    # Contents, snippets and abbreviations; MyST's labels and options; a line of tags.
    ("blank", rf"\[TOC\]{_END}|-+8<-+.*|\*\[[^\]\n]+\]:.*"),
    ("blank", rf"\([\w:.-]+\)={_END}|:[a-z][\w-]*:(?: [\w%./:-]+)?{_END}"),
    ("blank", r"(?<![^\n])(?:#[a-z][\w/-]*+ *)+$"),
    ("grid", r"\+(?:[-=:]{3,}\+)+ *(?:\n *[|+].*)*"),
    # A definition, or a table's caption.
    ("bullet", r":(?= +\S|\t)"),
]
_RULES = [
    # Code, comments and addresses are passed over.
    ("keep", rf"(?<!`)(?P<ticks>`++){_ANY}+?(?<!`)(?P=ticks)(?!`)|`+"),
    ("keep", r"<!--(?:(?!<!--)[\s\S])*?-->|\]\([^\s(){}]*\)|://[^\s<>\]|)%]+"),
    # Formulas. As in pandoc, no space is inside the dollars and no digit follows, or TeX shows.
    ("gap", rf"\$\${_NO_WORDS}(?:{_INLINE_CODE}|(?!\n\s*\n[A-Z][a-z]+ )[^$`]|\$(?!\$))++\$\$"),
    (
        "gap",
        rf"(?:(?<!\w)|(?=.[_^\\]))\$(?![\s$]){_NO_WORDS}"
        rf"(?:\\.|`r [^`\n]+`|(?![$`]){_ANY}){{1,1000}}+(?<!\s)\$(?!\d)",
    ),
    ("gap", rf"\$(?!\d){_NO_WORDS}(?=[^$\n]*[\\^_=])[^$`\n]{{1,1000}}\$(?!\d)|\$ \w \$"),
    ("gap", rf"\\\\?\({_NO_WORDS}" + _up_to(r"\\\)", r"\\\(")),
    ("gap", rf"\\\\?\[{_NO_WORDS}(?=\s|[^\]]{{0,200}}\\[a-z]{{2}})" + _up_to(r"\\\]", r"\\\[")),
    # Other LaTeX, and then escapes.
    ("blank", r"\\(?:begin|end)\{(?:center|flush\w+|quot\w+|abstract|landscape|\w+space)\}"),
    ("gap", r"\\begin\{(?P<name>\w+\*?)\}[\s\S]{0,10000}?\\end\{(?P=name)\}"),
    ("gap", r"\\@ref\([\w:.-]+\)|\\(?:ref|eqref|cite[pt]?|label|index|[vh]space)\{[^{}\n]*\}"),
    ("markup", r"\\(?:newpage|clearpage|pagebreak|noindent)\b|\\(?= \w)"),
    ("markup", r"\\(?:emph|textbf|textit)\{(?P<keep>[^{}]*)\}"),
    ("keep", r"\\."),
    # Templates and shortcodes.
    ("tag", r"\{%-? *(?P<name>comment|highlight)\b[\s\S]{0,10000}?\{%-? *end(?P=name) *-?%\}"),
    ("tag", r"\{\{[<%] *highlight\b[\s\S]{0,10000}?/ *highlight *[>%]\}\}"),
    ("tag", r"\{\{+" + _up_to(r"\}\}+", r"\{\{")),
    ("tag", r"\{%" + _up_to(r"%\}", r"\{%")),
    # CriticMarkup, as if accepted.
    ("gap", r"\{--[^{}]*--\}|\{>>[^{}]*<<\}"),
    ("markup", r"\{(?:\+\+|==|~~[^{}]*?~>)(?P<keep>[^{}]*)(?:\+\+|==|~~)\}"),
    # Obsidian's embeds and links.
    ("gap", r"!\[\[[^\[\]\n]+\]\]"),
    (
        "markup",
        r"\[\[(?:[^\[\]\n|]*\||[^\[\]\n|#]*/|#)?(?P<keep>[^\[\]\n]+?)(?:#\^[\w-]+)?\]\](?!\()",
    ),
    # Citations; links that are defined elsewhere or have a space in their address; raised numbers.
    ("gap", rf"\[(?:[^\[\]@]{{0,100}}[\s;])?{_KEY}[^\[\]]{{0,500}}\](?![(\[])"),
    ("markup", r"(?<![!\w\]])\[(?P<keep>[A-Za-z][^\[\]]{2,200})\]\[[A-Za-z_][\w.-]*\]"),
    ("markup", r"(?<!!)\[(?P<keep>[^\[\]]*)\]\([^()\n\"]* [^()\n\"]*\.[a-z]{2,5}\)"),
    ("gap", r"(?<![\[\d])\^\d[\d,–-]*\^"),
    # Spans, attributes and MyST's roles.
    ("markup", rf"\[(?P<keep>[^\[\]]*)\]{_ATTRIBUTES}"),
    ("markup", rf"{_ATTRIBUTES}|\{{[:=][^{{}}\n]+\}}|\{{[a-z][\w:-]*\}}(?=`)"),
    # Highlights, Obsidian's block labels, and icons.
    ("markup", rf"(?<![=\w])==(?![\s=])(?P<keep>(?:(?!==){_ANY}){{1,2000}}+)(?<!\s)==(?!=)"),
    ("markup", rf"(?<!\S)\^[A-Za-z\d-]{{4,}}{_END}|:(?:material|octicons|fontawesome)-[\w-]+:"),
]
_PANDOC_LINE_RULES = [
    ("blank", rf"(?:\\(?!begin|emph|text)[A-Za-z]+(?:\{{[^{{}}\s]*\}}|\[[^\]\n]*\])*)++{_END}"),
    ("bullet", r"(?:\(?(?:[a-z]|[ivx]+|@\w*)\)|[a-z#]\.)(?= +\S)"),
    ("markup", r"\|(?= [^|\n]*$)"),
]
_OBSIDIAN_RULES = [("gap", r"(?<!\d)%%[\s\S]*?%%")]
_PANDOC_RULES = [
    ("gap", rf"(?<![\w/\[]){_KEY}|\(ref:[\w-]+\)"),
    ("markup", r"(?<![\[~])(?P<mark>[~^])(?P<keep>\w+)(?P=mark)(?!~)"),
]
_MDX_LINE_RULES = [
    ("module", r"(?<![^\n])(?:import (?=.*[\"'{])|export (?:const|default|function|let|var|\{))")
]
_MDX_RULES = [("expression", r"\{"), ("element", r"</?(?:[A-Za-z][\w.-]*(?=[\s/>])|(?=>))")]
_JSX = {"module": jsx.module_end, "expression": jsx.expression_end, "element": jsx.element_end}
_MAX_UNCLOSED = 20  # Each costs a long search.
_GRID_LINE = re.compile(r"\+(?:[-=:]{3,}\+)+|\|")
_START = re.compile(r"^[ \t>]*|[`<\]:$\\{!\[=^%@(~]|-(?=@)", re.MULTILINE)

_Rules = list[tuple[str, re.Pattern[str]]]
_Edit = tuple[int, str]


def to_commonmark(text: str, suffix: str) -> str:
    """A text of the same length.

    >>> to_commonmark("A ==fine== day.", ".md").replace(MARKUP, "·")
    'A ··fine·· day.'
    """
    parts: list[str] = []
    done = 0
    for start, replacement in _Scanner(text, suffix).edits():
        parts += text[done:start], replacement
        done = start + len(replacement)
    return "".join([*parts, text[done:]])


@cache
def _rules(suffix: str) -> tuple[_Rules, _Rules]:
    """Those that apply at the start of a line, and those that apply anywhere."""
    lines, inline = _LINE_RULES, _RULES
    if suffix == ".mdx":
        lines, inline = _MDX_LINE_RULES + lines, _MDX_RULES + inline
    elif suffix in PANDOC:
        lines, inline = lines + _PANDOC_LINE_RULES, inline + _PANDOC_RULES
    elif suffix != ".ipynb":
        inline = inline + _OBSIDIAN_RULES

    def compiled(rules: list[tuple[str, str]]) -> _Rules:
        return [(action, re.compile(pattern, re.MULTILINE)) for action, pattern in rules]

    return compiled(lines), compiled(inline)


class _Scanner:
    def __init__(self, text: str, suffix: str) -> None:
        self._original, self._text = text, with_line_feeds(text)
        self._line_rules, self._rules = _rules(suffix)
        self._directives: list[str] = []
        self._unclosed = 0

    def edits(self) -> Iterator[_Edit]:
        start = 0
        if front := _FRONT_MATTER.match(self._text):
            yield self._blank(0, start := front.end())
        yield from self._scan(start, len(self._text))

    def _scan(self, at: int, stop: int) -> Iterator[_Edit]:
        text = self._text
        while at < stop and (start := _START.search(text, at, stop)):
            at, rules = start.start(), self._rules
            if text[at - 1 : at] in "\n":
                at = start.end()
                rules = self._line_rules + rules
            for action, pattern in rules:
                if match := pattern.match(text, at, stop):
                    at = yield from self._apply(action, match)
                    break
            else:
                at += 1

    def _apply(self, action: str, match: re.Match[str]) -> Generator[_Edit, None, int]:
        """Makes the edits, and returns where to go on."""
        start, end = match.span()
        if action == "fence":
            return (yield from self._fence(match))
        if action in _JSX:
            return (yield from self._jsx(action, match))
        if action == "directive":
            self._directives.append(match["fence"])
        left, right = match.span("keep") if match.groupdict().get("keep") else (end, end)
        if action == "blank" or (action == "tag" and self._is_alone(start, end)):
            yield self._blank(start, end)
        elif action in ("gap", "tag"):
            yield start, GAP * (end - start)
        elif action == "bullet":
            yield start, "-".ljust(end - start)
        elif action == "grid":
            for line in _GRID_LINE.finditer(self._text, start, end):
                yield (line.start(), TITLE) if line[0] == "|" else self._blank(*line.span())
        elif action != "keep":
            # A list item, like an admonition, holds what is indented by four spaces.
            first = {"markup": "", "item": f"-   {TITLE}"}.get(action, TITLE)
            yield start, first.ljust(left - start, MARKUP)[: left - start]
            yield from self._scan(left, right)
            yield right, MARKUP * (end - right)
        return end

    def _fence(self, match: re.Match[str]) -> Generator[_Edit, None, int]:
        fence = match["fence"]
        if self._directives[-1:] == [match[0].strip()]:
            self._directives.pop()
            yield self._blank(*match.span())
            return match.end()
        if match[0].startswith(":"):
            yield match.start(), "-"
        # The options of a chunk may hold backticks, which those of a fence may not.
        yield self._blank(match.end("fence"), match.end())
        closer = re.compile(rf"^[ \t>]*{fence}{fence[0]}*[ \t]*$", re.MULTILINE)
        closed = closer.search(self._text, match.end())
        return closed.end() if closed else len(self._text)

    def _jsx(self, action: str, match: re.Match[str]) -> Generator[_Edit, None, int]:
        start = match.start()
        end = _JSX[action](self._text, start) if self._unclosed < _MAX_UNCLOSED else None
        if end is None:
            self._unclosed += action != "element"
            return match.end()
        if action == "element" and match[0].islower():
            # It is read as HTML, without its attributes.
            yield match.end(), " " * (end - match.end() - 1 - (self._text[end - 2] == "/"))
        elif self._is_alone(start, end):
            yield self._blank(start, end)
        else:
            yield start, GAP * (end - start)
        return end

    def _is_alone(self, start: int, end: int) -> bool:
        before = self._text[max(0, start - 40) : start].rstrip(" \t")
        after = self._text[end : end + 40].lstrip(" \t")
        return before[-1:] in "\n" and after[:1] in "\n"

    def _blank(self, start: int, end: int) -> _Edit:
        return start, re.sub(r"[^\r\n]", " ", self._original[start:end])
