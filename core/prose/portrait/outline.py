"""Which blocks of a text are headings, and which are the book itself and not its wrapping."""

import re
from bisect import bisect
from collections.abc import Container, Iterator
from itertools import groupby
from typing import NamedTuple

from ...documents import Document

_NUMBER = (
    r"(?:\d{1,3}|[ivxlc]+|(?:the )?(?:(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)"
    r"|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen"
    r"|first|second|third|[a-z]{3,}th|last)"
    r"(?:[- ](?:one|two|three|four|five|six|seven|eight|nine))?)"
)
# A title after the number has a mark or a capital first, unlike "Chapter 2 gives the method."
_CHAPTER_LINE = re.compile(
    rf"(?i:chapter {_NUMBER})(?:[.:]?|(?:[.:]| ?[-–—]+) ?\S.{{0,70}}| [A-Z].{{0,70}}(?<!\.))"
    r"|(?i:prologue|prelude|epilogue|finale)[.:]?"
)
NUMBERED = re.compile(r"(?i)\W*(?:chapter\b|\d+\.?$|\d+[.:]? |[ivxlc]+\.?$)")
_GUTENBERG_START = re.compile(
    r"(?i)\W*(?:start of th(?:e|is) (?:copyrighted )?project gutenberg|end\W*the small print)"
)
_GUTENBERG_END = re.compile(
    r"(?i)\W*end of (?:the |this )?(?:copyrighted )?project gutenberg(?:['’]s|\W*e-?(?:book|text))"
)
_MATTER = re.compile(
    r"(?i)\W*(?:(?:table of )?contents|(?:list of )?illustrations|dedication|epigraph|title page"
    r"|(?:un)?copyright(?: page| notice)?|imprint|colophon|acknowledge?ments?|preface(?: to .*)?"
    r"|foreword|about the (?:author|publisher|translator)|(?:also|other books) by .*|praise for .*"
    r"|(?:transcriber|publisher)['’]?s['’]? notes?|licen[cs]e"
    r"|(?:gnu|creative commons) .*licen[cs]e)\W*"
)
_NOTICE = re.compile(
    r"(?i)\W*(?:copyright (?:©|\(c\)|\d{4})|©|all rights reserved|isbn\b|first published (?:in|by)"
    r"|this (?:book |novel |story )?is a work of fiction|no part of this (?:book|publication)"
    r"|this (?:work|book) is licen[cs]ed under|(?:this )?e-?text (?:was )?(?:prepared|produced) by"
    r"|produced by .*(?:proofread|pgdp))"
)
_BYLINE = re.compile(r"(?:[Bb]y|BY)(?: [A-Z][^ ]*){0,5}")
_ENDED = re.compile(r"[.!?…—][\"'”’)\]]*$")
_NOTICE_BLOCKS = 40
"""How far from either end of a text a copyright notice is looked for."""
_TITLE_PAGE_WORDS = 400


class _Section(NamedTuple):
    title: str
    blocks: list[int]
    words: int


def headings(document: Document) -> dict[int, str]:
    """Each heading by its block. A plain "Chapter 1" line is one, whatever its style."""
    found = {}
    for at, block in enumerate(document.blocks):
        if block.text.lower() == "chapter" and at + 1 < len(document.blocks):
            both = f"{block.text} {document.blocks[at + 1].text}"
            if _CHAPTER_LINE.fullmatch(both):  # The number is on a line of its own.
                found[at] = found[at + 1] = both
        is_plain = block.kind == "paragraph" and _CHAPTER_LINE.fullmatch(block.text)
        if block.kind == "heading" or is_plain:
            found.setdefault(at, block.text)
    return found


def body(document: Document) -> list[int]:
    """The indexes of the sentences to count: no headings, front or back matter, or licence."""
    titles = headings(document)
    blocks = list(_inside_licences(document))
    ends = (*blocks[:_NOTICE_BLOCKS], *blocks[-_NOTICE_BLOCKS:])
    notices = {at for at in ends if _NOTICE.match(document.blocks[at].text)}
    sections = _without_matter(document, _sections(document, blocks, titles))
    kept = {at for section in sections for at in section.blocks} - notices
    return [at for at, sentence in enumerate(document.sentences) if sentence.block in kept]


def words_left_out(document: Document, counted: Container[int]) -> int:
    """How many words, headings apart, are not in the `counted` sentences."""
    titles = headings(document)
    return sum(
        len(sentence.text.split())
        for at, sentence in enumerate(document.sentences)
        if at not in counted and sentence.block not in titles
    )


def _inside_licences(document: Document) -> Iterator[int]:
    """The blocks between Project Gutenberg's marks. Several books may follow one another."""
    first = 0
    for part in document.parts or [document]:
        run: list[int] = []
        is_open = True
        for at, block in enumerate(part.blocks, first):
            if _GUTENBERG_END.match(block.text):
                yield from run
                run, is_open = [], False
            elif _GUTENBERG_START.match(block.text):
                # In the oldest files, the small print follows the book.
                run, is_open = [], is_open or "small print" not in block.text.lower()
            elif is_open:
                run.append(at)
        yield from run
        first += len(part.blocks)


def _sections(document: Document, blocks: list[int], titles: dict[int, str]) -> list[_Section]:
    named = {at: text for at in blocks if _MATTER.fullmatch(text := document.blocks[at].text)}
    titles = titles | named if titles else {}
    files = {sentence.first_block for sentence in document.sentences}
    starts = sorted({0, *titles, *files})
    sections = []
    prose = (at for at in blocks if at not in titles)
    for start, run in groupby(prose, lambda at: starts[bisect(starts, at) - 1]):
        own = list(run)
        words = sum(len(document.blocks[at].text.split()) for at in own)
        sections.append(_Section(titles.get(start, ""), own, words))
    return sections


def _without_matter(document: Document, sections: list[_Section]) -> list[_Section]:
    """Only what stands before the first chapter or after the last can be matter."""
    total = sum(section.words for section in sections)
    numbered = [at for at, section in enumerate(sections) if NUMBERED.match(section.title)]
    has_chapters = len(numbered) > 2

    def is_named(section: _Section) -> bool:
        # Under "Contents" there may be a whole story with no heading of its own.
        return bool(_MATTER.fullmatch(section.title)) and section.words < total / 4

    def is_title_page(section: _Section) -> bool:
        if section.words > min(_TITLE_PAGE_WORDS, total / 10):
            return False
        texts = [document.blocks[at].text for at in section.blocks]
        if any(_BYLINE.fullmatch(text) or _NOTICE.match(text) for text in texts):
            return True
        is_display = 3 * sum(not _ENDED.search(text) for text in texts) > len(texts)
        return has_chapters and is_display

    chapters = [
        at
        for at in (numbered if has_chapters else range(len(sections)))
        if not (is_named(sections[at]) or is_title_page(sections[at]))
    ]
    if not chapters:
        return sections
    front, back = sections[: chapters[0]], sections[chapters[-1] + 1 :]
    return [
        *(section for section in front if not (is_named(section) or is_title_page(section))),
        *sections[chapters[0] : chapters[-1] + 1],
        *(section for section in back if not is_named(section)),
    ]
