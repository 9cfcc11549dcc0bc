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

# Each rule is what to do and a pattern. The group `keep` is prose. The first that matches wins.
_LINE_RULES = [
    ("directive", rf"(?P<fence>`{{3,}}|~{{3,}})\{{(?:{_CALLOUTS})\}}(?P<keep>.*)"),
    ("fence", r"(?:[-*+] +|\d+[.)] +|: +)?(?P<fence>`{3,}(?=[^`\n]*$|\{\w.*\}[ \t]*$)|~{3,}).*"),
    ("item", rf"""(?:!!!|\?\?\?\+?|===[+!]*) ?[\w -]*(?:"(?P<keep>.*)"|'.*'){_END}"""),
    ("item", r"(?:!!!|\?\?\?\+?) ?(?:[a-z][\w-]*|Note|Tip|Warning|NOTE)\b(?P<keep>.*)"),
    ("title", r"(?:(?<=>)|(?<=> ))\[![\w-]+(?:\|[\w -]*)?\][+-]?(?P<keep>.*)"),
    ("title", rf":{{3,}}(?:[a-z]+\[|[a-z]+ +|\{{[\w-]+\}} +)(?P<keep>\w[^\]\n{{]*)\]?{_END}"),
    ("title", r"/{3,} *[\w-]+ *\|(?P<keep>.*)"),
    ("blank", rf":{{3,}}.*|/{{3,}} *[\w-]*{_END}|\[TOC\]{_END}|-+8<-+.*|\*\[[^\]\n]+\]:.*"),
    ("blank", rf"\([\w:.-]+\)={_END}|:[a-z][\w-]*:(?: [\w%./:-]+)?{_END}|\+(?:[-=:]{{3,}}\+)+"),
    ("definition", r":(?= +\S|\t)"),
]
_RULES = [
    ("keep", rf"(?<!`)(?P<ticks>`++){_ANY}+?(?<!`)(?P=ticks)(?!`)|`+"),
    ("keep", r"<!--(?:(?!<!--)[\s\S])*?-->|\]\([^\s(){}]*\)|://[^\s<>\]|)%]+"),
    ("gap", r"\$\$(?:(?!\n[ \t]*\n[ \t]*[A-Za-z]+ [a-z]{2,} [a-z])[^$`]|\$(?!\$)){1,10000}+\$\$"),
    # As in pandoc, no space is inside the signs and no digit follows, or there is a sign of TeX.
    ("gap", rf"\$(?![\s$])(?:\\.|(?![$`]){_ANY}){{1,1000}}+(?<!\s)\$(?!\d)"),
    ("gap", r"\$(?!\d)(?=[^$\n]*[\\^_=])[^$`\n]{1,1000}\$(?!\d)|\$ \w \$"),
    ("gap", r"\\begin\{(?P<name>\w+\*?)\}[\s\S]{0,10000}?\\end\{(?P=name)\}"),
    ("gap", rf"\\\\?\((?:(?!\\\(){_ANY}){{1,1000}}?\\\)(?<![a-z]{{3}}\\\))"),
    ("gap", rf"\\\\?\[(?=\s|[^\]]{{0,200}}\\[a-z]{{2}})(?:(?!\\\[){_ANY}){{1,5000}}?\\\]"),
    ("gap", r"\\@ref\([\w:.-]+\)|\\(?:ref|eqref|cite[pt]?|label|index|[vh]space)\{[^{}\n]*\}"),
    ("markup", r"\\(?:newpage|clearpage|pagebreak|noindent)\b"),
    ("markup", r"\\(?:emph|textbf|textit)\{(?P<keep>[^{}]*)\}"),
    ("keep", r"\\."),
    ("gap", r"\{%-? *(?P<name>comment|highlight)\b[\s\S]{0,10000}?\{%-? *end(?P=name) *-?%\}"),
    ("gap", r"\{\{[<%] *highlight\b[\s\S]{0,10000}?/ *highlight *[>%]\}\}"),
    ("tag", rf"\{{\{{(?:(?!\{{\{{){_ANY}){{1,1000}}?\}}\}}+|\{{%(?:(?!\{{%){_ANY}){{1,1000}}?%\}}"),
    ("gap", r"\{--[^{}]*--\}|\{>>[^{}]*<<\}"),
    ("markup", r"\{(?:\+\+|==|~~[^{}]*?~>)(?P<keep>[^{}]*)(?:\+\+|==|~~)\}"),
    ("gap", r"!\[\[[^\[\]\n]+\]\]"),
    (
        "markup",
        r"\[\[(?:[^\[\]\n|]*\||[^\[\]\n|#]*/|#)?(?P<keep>[^\[\]\n]+?)(?:#\^[\w-]+)?\]\](?![(\[])",
    ),
    ("gap", rf"\[(?:[^\[\]@]{{0,100}}[\s;])?{_KEY}[^\[\]]{{0,500}}\](?![(\[])"),
    ("markup", rf"\[(?P<keep>[^\[\]]*)\]\{{ *(?:{_ATTRIBUTE} *)+\}}"),
    (
        "markup",
        rf"\{{:? *(?:(?:{_ATTRIBUTE}|-) *)+\}}|\{{=\w+\}}|\{{:\w+\}}|\{{[a-z][\w:-]*\}}(?=`)",
    ),
    ("markup", rf"(?<![=\w])==(?![\s=])(?P<keep>(?:(?!==){_ANY}){{1,2000}}+)(?<!\s)==(?!=)"),
    ("markup", rf"(?<!\S)\^[A-Za-z\d-]{{4,}}{_END}|:(?:material|octicons|fontawesome)-[\w-]+:"),
]
_OBSIDIAN_RULES = [("gap", r"%%[\s\S]*?%%")]
_PANDOC_RULES = [
    ("gap", rf"(?<![\w/\[]){_KEY}|\(ref:[\w-]+\)|\^\d[\d,–-]*\^"),
    ("markup", r"(?<![\[~])(?P<mark>[~^])(?P<keep>\w+)(?P=mark)(?!~)"),
]
_MDX_LINE_RULES = [
    ("module", r"(?<![^\n])(?:import (?=.*[\"'{])|export (?:const|default|function|let|var|\{))")
]
_MDX_RULES = [("expression", r"\{"), ("element", r"</?(?:[A-Za-z][\w.-]*(?=[\s/>])|(?=>))")]
_START = re.compile(r"^[ \t>]*|[`<\]:$\\{!\[=^%@(~]|-(?=@)", re.MULTILINE)

_Rules = list[tuple[str, re.Pattern[str]]]
_Edit = tuple[int, str]


def to_commonmark(text: str, suffix: str) -> str:
    """A text of the same length.

    >>> to_commonmark("A ==fine== day.", ".md").replace(MARKUP, "·")
    'A ··fine·· day.'
    """
    parts, done = [], 0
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
        inline = inline + _PANDOC_RULES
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
        if action in ("module", "expression", "element"):
            return (yield from self._jsx(action, match))
        if action == "directive":
            self._directives.append(match["fence"])
        left, right = match.span("keep") if match.groupdict().get("keep") else (end, end)
        if action == "blank" or (action == "tag" and self._is_alone(start, end)):
            yield self._blank(start, end)
        elif action in ("gap", "tag"):
            yield start, GAP * (end - start)
        elif action == "definition":
            yield start, "-"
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
        end = getattr(jsx, f"{action}_end")(self._text, start)
        if end is None:
            return match.end()
        if action == "element" and match[0].islower():
            # It is read as HTML, without its attributes.
            yield match.end(), " " * (end - match.end() - 1 - (self._text[end - 2] == "/"))
        elif self._is_alone(start, end):
            yield self._blank(start, end)
        else:
            yield start, GAP * (end - start)
        return int(end)

    def _is_alone(self, start: int, end: int) -> bool:
        before = self._text[max(0, start - 40) : start].rstrip(" \t")
        after = self._text[end : end + 40].lstrip(" \t")
        return before[-1:] in "\n" and after[:1] in "\n"

    def _blank(self, start: int, end: int) -> _Edit:
        return start, re.sub(r"[^\r\n]", " ", self._original[start:end])
