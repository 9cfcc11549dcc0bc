"""Finds what a writer cannot reword: reference lists, titles, addresses, code and quoted terms."""

import re
from collections.abc import Iterator

from ...documents import Document

_BIBLIOGRAPHY = re.compile(
    r"(?:[\dIVX.]+ )?(?:references|(?:select(?:ed)? )?bibliography|(?:works|literature|references)"
    r" cited|further reading|sources):?",
    re.I,
)
_MAX_ENTRY = 800
_SURNAME = r"(?:(?:van|von|de|der|la) )*[A-Z][^\W\d_][\w'’-]+"
_INITIALS = r"[A-Z]\.(?:[ -]?[A-Z]\.)*"
_YEAR = r"(?:1[5-9]|20)\d\d[a-z]?"
_ENTRY = re.compile(
    r"(?:\[?\d{1,3}[.\])] |[-*•] )?(?:"
    rf"{_SURNAME}, {_INITIALS}(?:,| &| and {_SURNAME},| et al| \(?{_YEAR})"  # APA and Harvard
    rf"|{_SURNAME} [A-Z]{{1,3}}(?:, {_SURNAME} [A-Z]{{1,3}}\b| \({_YEAR}\))"  # Vancouver
    rf"|{_SURNAME}, [A-Z]\w+(?: [A-Z])?(?:, and [A-Z][\w. ]+?)?\. (?:{_YEAR}\.|[“\"].*\b{_YEAR}))"
)
_CODE = re.compile(
    r"`[^`]+`|(?<!\S)(?=\S{0,200}?(?:\w@\w|://|\bwww\.|[a-z\d]_[a-z]\w*(?![^\W_]*_\W)|\w\(\)|\w=\w"
    r"|\w\.(?:com|org|net|edu|gov|io|py|js|html?|txt|md|json)\b|\w/\w+/\w+[/.]\w))\S+"
)
_CAPITALISED = r"[A-Z][\w'’-]*"
_JOINED = r"[,:]? (?:(?:a|an|and|as|at|by|for|from|in|of|on|or|the|to|with|&) ){0,3}"
_RUN = re.compile(rf"\b{_CAPITALISED}(?:(?!(?<=['’]s) (?:The|A) ){_JOINED}{_CAPITALISED})*")
_DATED = re.compile(rf"[”\"’_*]? \((?:\w+, )?{_YEAR}\)")
_OPENING, _CLOSING = re.compile(r"(?<=\w )[“\"‘_*]$"), re.compile(r"[,.]?[”\"’_*]")
_INTRODUCED = re.compile(
    r"\b(?:book|novel|film|essay|play|poem|song|album|paper|(?:en)?titled|author of|read(?:ing)?"
    r"|wrote|published),? $"
)
_NAMING = re.compile(
    r"\b(?:words?|terms?|phrases?|titles?|call\w*|replac\w+|us(?:e[ds]?|ing))\b", re.I
)
_QUOTED = re.compile(r"(?<!\w)[\"“‘'](?:[\w-]+(?:['’]s)? ){0,2}[\w-]+[,.]?[\"”’'](?!\w)")


def is_reference(document: Document, index: int) -> bool:
    """Whether the sentence is part of an entry in a list of references."""
    sentence = document.sentences[index]
    block = document.blocks[sentence.block].text
    if sentence.heading and _BIBLIOGRAPHY.fullmatch(sentence.heading):
        # In a text whose later headings went unrecognised, prose can follow the list.
        return bool(re.search(rf"\b{_YEAR}\b|://", block))
    return len(block) <= _MAX_ENTRY and bool(_ENTRY.match(block))


def verbatim_spans(text: str) -> list[range]:
    """The addresses, code, titles of works, and words that are quoted as words, in a sentence.

    >>> text = "See The Descent of Man (1871), or ask at mailman@example.org."
    >>> [text[span.start : span.stop] for span in verbatim_spans(text)]
    ['mailman@example.org.', 'See The Descent of Man']
    """
    return [
        range(*match.span()) for match in (*_CODE.finditer(text), *_titles(text), *_named(text))
    ]


def _titles(text: str) -> Iterator[re.Match[str]]:
    """Runs of capitalised words that are dated, introduced as a work, or set off as a whole."""
    for run in _RUN.finditer(text):
        before, after = text[max(0, run.start() - 12) : run.start()], text[run.end() :]
        is_set_off = _OPENING.search(before) and _CLOSING.match(after)
        is_owned = before.endswith(("'s ", "’s ")) and run[0].startswith(("The ", "A "))
        is_marked = is_set_off or is_owned or _INTRODUCED.search(before) or _DATED.match(after)
        if is_marked and sum(word.istitle() for word in run[0].split()) > 1:
            yield run


def _named(text: str) -> Iterator[re.Match[str]]:
    """A few quoted words are named, and not used, unless they are a character's whole speech."""
    for quoted in _QUOTED.finditer(text):
        is_speech = quoted[0][1].isupper() and quoted[0][-2] in ",."
        if not is_speech or _NAMING.search(text):
            yield quoted
