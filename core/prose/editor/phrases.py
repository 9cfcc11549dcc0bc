"""Words a pattern's match as a finding, with a confidence and replacements that fit."""

import re
from collections.abc import Iterator, Sequence

from spacy.tokens import Doc

from ...gender import GENDERS, indefinite_article, match_case
from ..findings import Finding, Target
from .lexicon import words
from .patterns import Phrase, matches
from .reference import PARTICULAR, describes_someone, is_name, is_narrated, reference
from .rules import Rule
from .scoring import Scores, listed_probability

_UNSPECIFIC = {"indefinite", "universal", "bare-plural"}
_ARTICLE = re.compile(r"\b(an?) $", re.I)
_FEMALE = re.compile(r"wom[ae]n|girl|lad(?:y|ies)|maid|ess(?:es)?$", re.I)


def phrase_findings(
    text: str, doc: Doc, phrases: Sequence[Phrase], scores: Scores
) -> Iterator[Finding]:
    for phrase, match in matches(text, phrases):
        if _applies(rule := phrase.rule, match, doc):
            groups = match.groupdict()
            start, end = match.span("span" if "span" in groups else 0)
            offered = [groups["keep"]] if "keep" in groups else phrase.suggestions
            start, offered = _fit(text, start, end, offered)
            confidence = _confidence(rule, range(*match.span()), scores, doc)
            yield rule.finding(
                text, (start, end), _target(match[0]), confidence, suggestions=offered
            )


def _applies(rule: Rule, match: re.Match[str], doc: Doc) -> bool:
    group = "owner" if rule.needs == "generic-owner" else 0
    span = doc.char_span(*match.span(group), alignment_mode="expand")
    if not span:
        return False
    noun = span[-1]
    if rule.needs == "generic-owner":
        kind = reference(noun)
        return kind == "bare-plural" or (
            kind not in PARTICULAR - {"owned"} and not is_narrated(noun)
        )
    # Only the encoder can tell the Chairman of the bylaws from Chairman Orr.
    return rule.needs == "generic" or not is_name(noun) or span[0].lower_ == "dear"


def _confidence(rule: Rule, span: range, scores: Scores, doc: Doc) -> float:
    cues = [probability for at, probability in scores.generic.items() if at in span]
    if rule.needs == "generic":
        learned, noun = max(cues, default=0.0), [t for t in doc if t.idx < span.stop][-1]
        # "Ask an air hostess" means anyone by its grammar, though the encoder never met the word.
        is_anyone = reference(noun) in _UNSPECIFIC and not describes_someone(noun)
        is_anyone |= noun.is_title and noun.lower_.endswith("men")  # As in "two Aldermen"
        # In "the female bus driver said", with no other gendered word, gender is an aside.
        is_aside = noun.dep_.startswith("nsubj") and noun.lower_ in words(
            "mens_jobs", "womens_jobs"
        )
        is_aside &= doc.text[: span.start].lower().split()[-1:] == ["the"]
        is_aside &= len(cues) == len(scores.generic)
        is_shown = is_anyone if rule.category == "gendered-term" else is_aside
        return max(learned, listed_probability(learned if cues else None)) if is_shown else learned
    if rule.needs != "support":
        return listed_probability(None)
    learned = max([*cues, scores.stereotype])
    # Beside "sexist" or "puppies", that an insult is on a list is no evidence.
    doubts = words("objections", "animals", "creatures")
    if rule.category != "gendered-term" and any(token.lower_ in doubts for token in doc):
        return learned
    return listed_probability(learned if cues else None)


def _fit(text: str, start: int, end: int, offered: Sequence[str]) -> tuple[int, list[str]]:
    """Replacements in the same case. If none suits the "a" or "an" before, that is replaced too."""
    cased = [match_case(word, text[start:end]) for word in offered]
    article = _ARTICLE.search(text, max(0, start - 4), start)
    if not article or not cased:
        return start, cased
    suited = [word for word in cased if indefinite_article(word) == article[1].lower()]
    if suited:
        return start, suited
    articles = (match_case(indefinite_article(word), article[1]) for word in cased)
    return article.start(), [" ".join(pair) for pair in zip(articles, cased, strict=True)]


def _target(matched: str) -> Target:
    genders = [GENDERS[word] for word in re.findall(r"\w+", matched.lower()) if word in GENDERS]
    return genders[-1] if genders else "female" if _FEMALE.search(matched) else "male"
