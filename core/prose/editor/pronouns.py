"""Words a chain of generic pronouns as findings."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from spacy.tokens import Doc

from ...documents import Document
from ..findings import Finding
from .chains import Chain, pronoun_tokens
from .rules import all_rules
from .they import rewrites


def pronoun_findings(
    document: Document, chain: Chain, number: int, parsed: Callable[[int], Doc], *, mendable: bool
) -> Iterator[tuple[int, Finding]]:
    """Each finding with its sentence's index. Either all have "they" as a suggestion, or none."""
    who = f"“{chain.antecedents[0][1].text}”" if chain.antecedents else "someone unspecified"
    for use in chain.uses:
        text = document.sentences[use.sentence].text
        rule = all_rules()[f"generic-pronoun.{'he' if use.gender == 'male' else 'she'}"]
        for span, pronoun, offered in rewrites(text, pronoun_tokens(use, parsed(use.sentence))):
            finding = rule.finding(
                text,
                span,
                use.gender,
                use.pronouns[pronoun.idx],
                words=pronoun.text,
                who=who,
                suggestions=offered if mendable else (),
            )
            yield use.sentence, replace(finding, chain=number)
