"""A text's "he" as singular "they", where that can be done safely with no parser."""

import re

from ..gender import is_possessive, match_case, plural_verb
from ..resources import word_set

_OTHER_CASES = re.compile(r"\b(?:him|his|himself)\b", re.IGNORECASE)
_SUBJECT = re.compile(r"\bhe\b", re.IGNORECASE)
_NEXT_WORD = re.compile(r" +([^\W\d_]+?)(?:n['’]t)?\b")
_INVERTED = re.compile(r"\b(is|was|has|does)(n['’]t)? (he)\b", re.IGNORECASE)
_OPENS_QUESTION = re.compile(r"(?:^|[.!?,\"“]|\b(?:wh\w+|how)) *$", re.IGNORECASE)
_SECOND_VERB = re.compile(r"(?:,|\b(?:and|but|or|yet|then)) (?:\w+ )?(\w+s)(?:n['’]t)?\b")
_AUXILIARIES = ("is", "was", "has", "does")


def with_they(male: str) -> str | None:
    """None where a verb's agreement is in doubt, as in "he sings and dances" or "he's gone".

    >>> with_they("He often tries his best."), with_they("He sings and dances.")
    ('They often try their best.', None)
    """
    changes = {word.span(): _other_case(word) for word in _OTHER_CASES.finditer(male)}
    inverted = {question.start(3): question for question in _INVERTED.finditer(male)}
    for pronoun in _SUBJECT.finditer(male):
        changes[pronoun.span()] = "they"
        if question := inverted.get(pronoun.start()):
            if not _OPENS_QUESTION.search(male[: question.start()][-20:]):
                return None  # "The truth is he left."
            changes[question.span(1)] = plural_verb(question[1].lower())
        elif (verb := _verb(male, pronoun.end())) is None:
            return None
        else:
            word = verb[1].lower()
            is_singular = word.endswith("s") and not word.endswith("ss")
            rest = re.split(r"[.!?]", male[verb.end() :], maxsplit=1)[0]
            later = [each for each in _SECOND_VERB.findall(rest) if each not in ("his", "this")]
            if any(each in _AUXILIARIES or (is_singular and word != "was") for each in later):
                return None
            if is_singular:
                changes[verb.span(1)] = plural_verb(word)
    for (start, end), word in sorted(changes.items(), reverse=True):
        male = male[:start] + match_case(word, male[start:end]) + male[end:]
    return male


def _other_case(word: re.Match[str]) -> str:
    if word[0].lower() == "his":
        return "their" if is_possessive(word.string, *word.span()) else "theirs"
    return "them" if word[0].lower() == "him" else "themselves"


def _verb(text: str, start: int) -> re.Match[str] | None:
    """The word after a subject and its adverbs, unless it is plainly no verb."""
    while word := _NEXT_WORD.match(text, start):
        lower = word[1].lower()
        if lower in ("and", "or", "who", "himself"):
            return None
        if not (lower.endswith("ly") or lower in word_set("swap/words.toml", "adverbs")):
            return word
        start = word.end()
    return None
