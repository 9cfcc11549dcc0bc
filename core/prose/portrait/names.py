"""Finds the names in a sentence. Whether they are people's is settled over the whole text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from spacy.tokens import Doc, Span, Token

from .evidence import Name
from .lexicon import NOUNS, listed
from .mentions import Mention
from .name_words import ALONE_TITLES, NAME_TITLES, cast_words, in_title_case, title_key

_WORD = re.compile(r"[^\W\d_]+")
_MID_SENTENCE = re.compile(r"(?:(?<=[a-z,;] )|(?<=Mr\. |Dr\. |Ms\. )|(?<=Mrs\. ))[^\W\d_]+")
_INITIAL = re.compile(r"[A-Z]\.")
_SURE_TITLES = {"", "mr", "mrs", "ms", "mx", "miss", *cast_words("ranks")}


class NameFinder:
    """Learns from a text which words keep their capital in the middle of a sentence."""

    def __init__(self, texts: Iterable[str], known: Iterable[str] = ()) -> None:
        self._lower: Counter[str] = Counter()
        self._capital = Counter(known)
        for text in texts:
            self._lower.update(filter(str.islower, _WORD.findall(text)))
            self._capital.update(w for w in _MID_SENTENCE.findall(text) if w[0].isupper())

    def may_name(self, text: str) -> bool:
        """Whether the text is worth a parse."""
        return any(
            word[0].isupper()
            and word != "I"
            and (self._capital[in_title_case(word)] > 0 or not self._lower[word.lower()])
            and self._lower[word.lower()] < 20 * self._capital[in_title_case(word)] + 1
            for word in _WORD.findall(text)
        )

    def with_names(self, doc: Doc, text: str, mentions: list[Mention]) -> list[Mention]:
        """The sentence's mentions and its names, in order. One that is both counts once."""
        found = list(mentions)
        for span, name in self._names(doc, text):
            for at, mention in enumerate(found):
                overlaps = mention.words.start < span.end and span.start < mention.words.end
                if mention.name is None and (overlaps or mention.head == span.root):
                    words = span if overlaps and name.parts else mention.words
                    found[at] = mention._replace(words=words, name=name)
                    break
            else:
                found.append(Mention(span, span.root, None, name))
        return sorted(found, key=lambda mention: mention.words.start)

    def _names(self, doc: Doc, text: str) -> Iterator[tuple[Span, Name]]:
        words = [text[token.idx : token.idx + len(token)] for token in doc]
        end = 0
        for start, word in enumerate(words):
            if start < end or not word[0].isupper():
                continue
            first = start
            while first < len(doc) and _is_title(words[first]):
                first += 1
            is_short = first > start and words[first - 1].lower() in cast_words("abbreviations")
            first += is_short and words[first : first + 1] == ["."]
            end = self._end_of_name(doc, words, first, is_titled=first > start)
            if end == first > start + 1 and _is_title(words[first - 1]):  # Miss King
                first -= 1
            parts = tuple(in_title_case(doc[first:end].text).split())
            parts = tuple(part for part in parts if not _INITIAL.fullmatch(part))
            title = title_key(word) if first > start else ""
            if title not in _SURE_TITLES and parts and parts[0].lower() in listed("places"):
                continue
            is_noun = word.lower() in ALONE_TITLES or (word.lower() in NOUNS and len(word) > 4)
            if parts and (title or len(parts) > 1 or not is_noun):
                yield doc[start:end], Name(title, parts)
            elif shared := self._shared_name(doc, words, start):
                yield doc[start : start + 1], Name(title, shared)
            elif _stands_alone(doc[start]):
                yield doc[start : start + 1], Name(title_key(word), ())

    def _shared_name(self, doc: Doc, words: list[str], at: int) -> tuple[str, ...]:
        """For the first title of Mr. and Mrs. Orr, the name."""
        if len(words) < at + 4 or words[at + 1] not in ("and", "&"):
            return ()
        if not (_is_title(words[at]) and _is_title(words[at + 2])):
            return ()
        return tuple(words[at + 3 : self._end_of_name(doc, words, at + 3, is_titled=True)])

    def _end_of_name(self, doc: Doc, words: list[str], start: int, *, is_titled: bool) -> int:
        end = start
        for at in range(start, len(doc)):
            word, goes_on = words[at], is_titled or end > start
            is_hyphen = word == "-" and end == at > start and not doc[at - 1].whitespace_
            if self._is_name(doc[at], word, goes_on=goes_on):
                end = at + 1
            elif not (_INITIAL.fullmatch(word) or is_hyphen or (goes_on and _is_particle(word))):
                break
        return end

    def _is_name(self, token: Token, word: str, *, goes_on: bool) -> bool:
        plain = word.replace("’", "").replace("'", "")
        if not (word[0].isupper() and plain.isalpha() and len(word) > 1):
            return False
        lower = word.lower()
        if lower in ("mr", "mrs", "miss", "ms") or lower in cast_words("not_names"):
            return False
        capitals, lowers = self._capital[in_title_case(word)], self._lower[lower]
        is_tagged = token.tag_.startswith("NNP")
        if word.isupper():
            return capitals > lowers or (goes_on and is_tagged)
        if goes_on:
            return is_tagged or capitals > lowers or (capitals > 0 and not token.is_stop)
        if token.i and (token.nbor(-1).is_alpha or token.nbor(-1).text == ","):
            return is_tagged or capitals > lowers
        return capitals > lowers or (is_tagged and (not lowers or 5 * capitals > lowers))


def _is_title(word: str) -> bool:
    is_cased = word.istitle() or (word.isupper() and word not in ("MS", "MX"))
    return is_cased and word.lower().rstrip(".") in NAME_TITLES


def _is_particle(word: str) -> bool:
    return word in listed("name_particles") or word == "St."


def _stands_alone(token: Token) -> bool:
    word = token.lower_
    is_noun = token.tag_.startswith("NN") and token.dep_ != "compound"
    return is_noun and word in ALONE_TITLES and word not in cast_words("never_alone")
