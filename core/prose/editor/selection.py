"""Chooses a document's findings from its scores and matched phrases, at one sensitivity."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from spacy.language import Language
from spacy.tokens import Doc

from ...documents import Document
from ...models.pipelines import parse
from ...progress import Progress, silent
from ..findings import Finding
from .antecedents import takes_gender
from .chains import Chain, generic_uses, link
from .cues import find_cues
from .dialogue import spoken_in
from .generic_man import man_findings
from .lexicon import HE
from .mirror import mirror
from .patterns import Phrase
from .phrases import phrase_findings
from .pronouns import pronoun_findings
from .reference import is_narrated, reference
from .rules import all_rules
from .scoring import Scores
from .sensitivity import THRESHOLDS, Sensitivity
from .stereotypes import stereotype_finding
from .verbatim import verbatim_spans

_CHUNK = 120
_RATHER_GENERIC = 0.5
_NO_PERSON = {"gendered-term.compound", "gendered-term.humanity"}
_FOR_EVERYONE = {"gendered-term.man", "gendered-term.humanity"}


class Selection:
    def __init__(self, document: Document, sensitivity: Sensitivity, nlp: Language) -> None:
        self.document, self.sensitivity, self.nlp = document, sensitivity, nlp
        self.threshold = THRESHOLDS[sensitivity]
        self.docs: dict[int, Doc] = {}
        self.findings: defaultdict[int, list[Finding]] = defaultdict(list)
        self.speech = cache(lambda block: spoken_in(document.blocks[block]))
        self._progress: Progress = silent
        self._done = 0.0

    def run(
        self,
        scores: Mapping[int, Scores],
        phrases: Mapping[int, Sequence[Phrase]],
        progress: Progress,
    ) -> dict[int, list[Finding]]:
        scores = {index: self._own(index, found) for index, found in scores.items()}
        uses = generic_uses(self.document, scores, self.threshold)
        likely = (
            index
            for index, found in scores.items()
            if max([found.stereotype, *found.generic.values()]) >= self.threshold
        )
        order = sorted({*likely, *phrases, *(use.sentence for use in uses)})
        self._progress = progress
        for done in range(0, len(order), _CHUNK):
            self._done = done / len(order)
            self._parse(order[done : done + _CHUNK])
        for index in order:
            self._add_phrases(index, scores.get(index, Scores()), phrases.get(index, ()))
        chains = (
            c
            for c in link(self.document, uses, self._parsed)
            if _means_anyone(c, scores, self.threshold)
        )
        for number, chain in enumerate(chains, 1):
            self._add_chain(chain, number)
        for index in order:
            self._add_stereotype(index, scores.get(index, Scores()))
        return {
            index: [
                self._finished(index, finding)
                for finding in findings
                if self.sensitivity != "low" or finding.severity != "hint"
            ]
            for index, findings in self.findings.items()
        }

    def _report(self) -> None:
        """For every sentence at every stage: a caller stops the work here, and some are long."""
        self._progress("Wording the findings", self._done)

    def _text(self, index: int) -> str:
        return self.document.sentences[index].text

    def _parse(self, indexes: Sequence[int]) -> None:
        docs = parse(self.nlp, [*map(self._text, indexes)])
        for index, doc in zip(indexes, docs, strict=True):
            self._report()
            self.docs[index] = doc

    def _parsed(self, index: int) -> Doc:
        self._report()
        if index not in self.docs:
            self._parse([index])
        return self.docs[index]

    def _own(self, index: int, scores: Scores) -> Scores:
        """The scores, less those of words in titles, addresses and the like."""
        spans = verbatim_spans(self._text(index))
        generic = {at: p for at, p in scores.generic.items() if not _within(at, spans)}
        return replace(scores, generic=generic)

    def _add_phrases(self, index: int, scores: Scores, phrases: Sequence[Phrase]) -> None:
        text, doc, found = self._text(index), self._parsed(index), self.findings[index]
        spans, is_high = verbatim_spans(text), self.sensitivity == "high"
        listed = [*phrase_findings(text, doc, phrases, scores)]
        for finding in (*listed, *man_findings(text, doc, scores.generic)):
            is_anyway = is_high and finding in listed and _is_job(finding, text)
            is_sure = (finding.confidence or 0) >= self.threshold and not _is_in_story(finding, doc)
            if (
                (is_sure or is_anyway)
                and not _within(finding.end - 1, spans)
                and not any(_overlap(finding, other) for other in found)
            ):
                found.append(finding)
        # "Humanity is a social animal and he…" is no sentence.
        last_he = max((cue.start() for cue in find_cues(text) if cue[0].lower() in HE), default=0)
        found[:] = [_unmended(f) if _is_humanity(f) and f.end < last_he else f for f in found]

    def _add_chain(self, chain: Chain, number: int) -> None:
        """Where the pronouns stand for "man", they can change only if it becomes "person"."""
        men = [
            (index, next((f for f in self.findings[index] if f.start <= noun.idx < f.end), None))
            for index, noun in chain.antecedents
            if noun.lower_ in ("man", "mankind")
        ]
        mendable = all(f and f.suggestions and not _is_humanity(f) for _, f in men)
        for index, finding in men:
            if finding in self.findings[index] and finding and not mendable:
                self.findings[index][self.findings[index].index(finding)] = _unmended(finding)
        found = pronoun_findings(self.document, chain, number, self._parsed, mendable=mendable)
        for index, finding in found:
            others = self.findings[index]
            # A rewrite that reaches over another finding to a verb cannot be accepted beside it.
            others[:] = [
                other
                for other in others
                if other.category == finding.category or not _overlap(other, finding)
            ]
            if not any(_overlap(other, finding) for other in others):
                others.append(finding)

    def _add_stereotype(self, index: int, scores: Scores) -> None:
        # A sentence whose only gendered words stand for anyone says nothing of a gender.
        things = [range(f.start, f.end) for f in self.findings[index] if f.rule in _NO_PERSON]
        is_gendered = any(
            generic < _RATHER_GENERIC and not any(at in span for span in things)
            for at, generic in scores.generic.items()
        )
        if scores.stereotype >= self.threshold and is_gendered:
            finding = stereotype_finding(self._text(index), self._parsed(index), scores)
            if not any(_explains(other, finding) for other in self.findings[index]):
                self.findings[index].append(finding)

    def _finished(self, index: int, finding: Finding) -> Finding:
        """The finding with its dialogue mark and, if it is about a gender at large, its mirror."""
        sentence = self.document.sentences[index]
        middle = sentence.start + (finding.start + finding.end) // 2
        spoken = [
            range(max(0, start - sentence.start), end - sentence.start)
            for start, end in self.speech(sentence.block)
            if start <= middle < end
        ]
        is_claim = finding.category in ("generalization", "demeaning", "occupation")
        is_telling = is_claim and not finding.suggestions
        swapped = mirror(sentence.text, self._parsed(index), spoken) if is_telling else None
        return replace(finding, dialogue=bool(spoken), mirror=swapped)


def _means_anyone(chain: Chain, scores: Mapping[int, Scores], threshold: float) -> bool:
    """Whether the chain's noun could be anyone. With no noun, twice the threshold is asked for."""
    if not chain.antecedents:
        surest = max(p for use in chain.uses for p in use.pronouns.values())
        return surest >= min(2 * threshold, THRESHOLDS["low"])
    return any(
        not takes_gender(noun)
        or scores.get(at, Scores()).generic.get(noun.idx, 0) >= THRESHOLDS["high"]
        for at, noun in chain.antecedents
    )


def _within(offset: int, spans: Iterable[range]) -> bool:
    return any(offset in span for span in spans)


def _overlap(a: Finding, b: Finding) -> bool:
    return a.start < b.end and b.start < a.end


def _is_job(finding: Finding, text: str) -> bool:
    """Whether it is a word like "chairman", with no capital to make it part of a name."""
    return finding.rule == "gendered-term.job" and text[finding.start : finding.end].islower()


def _is_in_story(finding: Finding, doc: Doc) -> bool:
    """Editors differ over "a fireman came" and "men fought", so the encoder's doubt is settled."""
    span = doc.char_span(finding.start, finding.end, alignment_mode="expand")
    if finding.rule not in ("gendered-term.job", "gendered-term.man") or not span:
        return False
    return is_narrated(span[-1]) and reference(span[-1]) != "bare"


def _is_humanity(finding: Finding) -> bool:
    is_collective = any(word.lower().startswith("human") for word in finding.suggestions)
    return finding.rule in _FOR_EVERYONE and is_collective


def _unmended(finding: Finding) -> Finding:
    return replace(finding, suggestions=(), advice=all_rules()[finding.rule].advice)


def _explains(exact: Finding, learned: Finding) -> bool:
    """Whether a rule has already named the words that the encoder is reacting to."""
    if exact.category == learned.category and exact.severity != "hint":
        return True
    if exact.severity == "hint" or exact.category == "generic-pronoun":
        is_surer = (exact.confidence or 0) >= (learned.confidence or 0)
        return exact.rule in _FOR_EVERYONE and learned.target == "male" and is_surer
    is_same_fault = exact.category == "demeaning" or learned.category != "generalization"
    return is_same_fault and _overlap(exact, learned)
