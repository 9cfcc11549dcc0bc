"""Reads a document once, and keeps counts and offsets but no parse."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from ...documents import Document
from ...models import SPACY_SMALL
from ...models.pipelines import load_pipeline, parse
from ...progress import Progress
from .attributes import attributes_of, job_of_pronoun
from .mentions import Mention, find_mentions, may_mention
from .nonbinary import Nonbinary
from .result import ANY_JOB, Gender, Kind
from .roles import Role, role_and_verb

# The tokenizer takes "him?--but" for one word.
_STUCK_DASH = re.compile(r"(?<=[^\w\s-])(?:--|—)|(?:--|—)(?=[^\w\s-])")


class Occurrence(NamedTuple):
    """Characters `start` to `end` of one of the document's sentences."""

    sentence: int
    start: int
    end: int
    gender: Gender


@dataclass
class Tally:
    """A repeated sentence is no new evidence: it adds to `roles` and to mentions, and no more."""

    uses: dict[tuple[Kind, str], list[Occurrence]] = field(
        default_factory=lambda: defaultdict(list)
    )
    roles: Counter[tuple[Gender, Role]] = field(default_factory=Counter)
    fresh_roles: Counter[tuple[Gender, Role]] = field(default_factory=Counter)
    repeats: int = 0

    def add(self, index: int, text: str, mentions: list[Mention], *, is_fresh: bool) -> None:
        for mention in mentions:
            start, end = mention.words.start_char, mention.words.end_char
            name = text[start:end] if len(mention.words) > 1 else text[start:end].lower()
            self.uses["mention", name].append(Occurrence(index, start, end, mention.gender))
        roles = [(mention.gender, role_and_verb(mention.head)[0]) for mention in mentions]
        self.roles.update(roles)
        if is_fresh:
            self.fresh_roles.update(roles)
        else:
            self.repeats += bool(mentions)

    def add_attributes(self, index: int, mentions: list[Mention], earlier: list[Mention]) -> None:
        """A word counts once for each gender in a sentence, however many mentions share it."""
        found = {
            (each.kind, each.word, mention.gender): each.words
            for at, mention in enumerate(mentions)
            for each in (*attributes_of(mention), *job_of_pronoun(mention, earlier + mentions[:at]))
        }
        jobs = {(k, ANY_JOB, g): span for (k, _, g), span in found.items() if k == "occupation"}
        for (kind, word, gender), span in (found | jobs).items():
            self.uses[kind, word].append(Occurrence(index, span.start_char, span.end_char, gender))


def count(document: Document, progress: Progress) -> Tally:
    """Parse every sentence that could mention someone. Headings are left out."""
    nonbinary = Nonbinary([sentence.text for sentence in document.sentences])
    chosen = [
        (index, sentence)
        for index, sentence in enumerate(document.sentences)
        if document.blocks[sentence.block].kind != "heading"
        and (nonbinary.is_shown or may_mention(sentence.text))
    ]
    tally = Tally()
    if not chosen:
        return tally
    nlp = load_pipeline(SPACY_SMALL, progress, lemmas=True)
    texts = (nonbinary.with_stand_ins(sentence.text) for _, sentence in chosen)
    docs = parse(nlp, [_STUCK_DASH.sub(_unstuck, text) for text in texts])
    seen: set[str] = set()
    earlier: list[Mention] = []
    block = -1
    for done, ((index, sentence), doc) in enumerate(zip(chosen, docs, strict=True), 1):
        if sentence.block != block or document.lines:
            block, earlier = sentence.block, []
            nonbinary.new_paragraph()
        mentions = list(find_mentions(doc, sentence.text))
        if nonbinary.is_shown:
            mentions += list(nonbinary.find(doc, sentence.text, mentions))
            mentions.sort(key=lambda mention: mention.words.start)
        wording = "".join(filter(str.isalnum, sentence.text.lower()))
        tally.add(index, sentence.text, mentions, is_fresh=wording not in seen)
        if wording not in seen:
            tally.add_attributes(index, mentions, earlier)
        seen.add(wording)
        earlier = mentions
        progress("Reading who does what", done / len(chosen))
    return tally


def _unstuck(dash: re.Match[str]) -> str:
    return "— " if dash[0] == "--" else " "
