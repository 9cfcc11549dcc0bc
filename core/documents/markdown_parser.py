"""markdown-it, set up to say where each inline token stands and to forgive stray HTML."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote.index import footnote_inline, footnote_plugin, footnote_ref

MAX_NESTING = 40
RAW_END = re.compile(r"-->|</(?:script|style|pre|textarea)>", re.IGNORECASE)

_InlineRule = Callable[[StateInline, bool], bool]

_RAW_START = re.compile(
    r"<!--|<(pre)\b|<(script|style|textarea)\b[^<>\n]*>(?=[ \t]*$|.*</\2>)",
    re.IGNORECASE | re.MULTILINE,
)
_TASK_BOX = re.compile(r"\[[ xX]\](?= )")


@cache
def make_parser(*, indented_code: bool = True) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING})
    parser.enable(["table", "strikethrough"]).use(footnote_plugin, move_to_end=False)
    # Joined tokens would lose their positions; inline text is parsed a block at a time.
    parser.disable(["fragments_join", "text_join", "inline"])
    if not indented_code:
        parser.disable("code")
    parser.inline.ruler.before("text", "position", _position)
    parser.inline.ruler.after("text", "task_box", _task_box)
    parser.inline.ruler.at("footnote_ref", _closed_within(200, footnote_ref))
    parser.inline.ruler.at("footnote_inline", _closed_within(5000, footnote_inline))
    interrupts = ["paragraph", "reference", "blockquote"]
    parser.block.ruler.at("html_block", _raw_block, {"alt": interrupts})
    return parser


def _closed_within(reach: int, rule: _InlineRule) -> _InlineRule:
    """The footnote rules search to the end of the paragraph from every bracket that is open."""
    return lambda state, silent: (
        state.src.find("]", state.pos, state.pos + reach) >= 0 and rule(state, silent)
    )


def _position(state: StateInline, silent: bool) -> bool:
    """Runs before the other rules at every step, and leaves a token that holds the offset."""
    if not silent:
        state.push("position", "", 0).meta["offset"] = state.pos
    return False


def _task_box(state: StateInline, silent: bool) -> bool:
    if match := state.pos == 0 and _TASK_BOX.match(state.src):
        state.pos = match.end()
    return bool(match)


def _raw_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Only comments and code that are closed make an HTML block; other HTML is read as inline.

    CommonMark lets one that is never closed run to the end of the file.
    """
    match = _RAW_START.match(state.src, state.bMarks[start] + state.tShift[start])
    if match is None:
        return False
    tag = match[1] or match[2]
    closer = f"</{tag.lower()}>" if tag else "-->"
    if closer not in state.env:
        state.env[closer] = max(state.src.rfind(closer), state.src.rfind(closer.upper()))
    return state.env[closer] > match.start() and html_block(state, start, end, silent)
