"""Words a finding on "man" or "men", or a word that ends so, where anyone is meant."""

import re
from collections.abc import Iterator, Mapping

from spacy.tokens import Doc, Token

from ...gender import match_case
from ..findings import Finding
from .reference import is_name, is_verb, reference
from .rules import all_rules

_MEN = {"man", "men"}
_RECIPROCAL = re.compile(r"\bman (?:against|by|for|over|to|with) man\b", re.I)


def man_findings(text: str, doc: Doc, generic: Mapping[int, float]) -> Iterator[Finding]:
    for token in doc:
        word = token.lower_
        if token.idx not in generic or not word.endswith(("man", "men")) or "wom" in word:
            continue
        span, confidence = (token.idx, token.idx + len(token)), generic[token.idx]
        if word in _MEN:
            offered = [match_case(word, token.text) for word in _replacements(token)]
            rule = all_rules()["gendered-term.man"]
            yield rule.finding(text, span, "male", confidence, suggestions=offered)
        elif not word.startswith("gentle") and not is_name(token):
            yield all_rules()["gendered-term.job"].finding(text, span, "male", confidence)


def _replacements(man: Token) -> list[str]:
    """None where no single word would fit, as in "man and wife", "his men" and "man-failure"."""
    kind, text, end = reference(man), man.doc.text, man.idx + len(man)
    is_joined = text[end : end + 1] == "-" or text[: man.idx].endswith("-")
    is_bare = not any(
        t.tag_ in ("DT", "JJ", "CD", "PRP$") for t in man.doc[max(0, man.i - 1) : man.i]
    )
    is_paired = man.dep_ == "conj" or any(child.dep_ == "conj" for child in man.children)
    if is_joined or is_verb(man) or kind in ("modifier", "name"):
        return []
    if man.lower_ == "men":
        return [] if kind == "owned" or is_paired else ["people"]
    if kind == "bare":
        if man.head.lower_ == "of" and man.head.head.lower_ in ("sort", "kind", "type", "manner"):
            return ["person"]
        return ["humanity"] if is_bare and not is_paired and not _RECIPROCAL.search(text) else []
    # In "the notion that man must rule", the parser takes "that man" for one phrase.
    return [] if kind in ("owned", "pointed") else ["person"]
