"""The editor method: score the sentences, then parse and word the few that stand out."""

from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import ClassVar

from ...documents import Document
from ...errors import UsageError
from ...models import ROBERTA, SPACY_SMALL, ensure_model
from ...models.pipelines import load_pipeline
from ...progress import Progress
from ..findings import Finding
from .encoder import load_encoder
from .patterns import shortlist
from .rules import select_rules
from .scoring import score
from .segments import segment
from .sensitivity import THRESHOLDS, Sensitivity
from .style import STYLE_CATEGORY, HouseStyle
from .style_findings import with_style
from .verbatim import is_reference


@dataclass(frozen=True)
class Editor:
    """Flags what an editor would query. `disabled` takes category names and rule ids.

    The terms of a house `style` are flagged too, at every sensitivity.

    >>> Editor("low", disabled=["gendered-term", "marked-role.suffix"]).settings["disabled"]
    ['gendered-term', 'marked-role.suffix']
    """

    sensitivity: Sensitivity = "medium"
    disabled: Collection[str] = ()
    style: HouseStyle | None = None
    name: ClassVar[str] = "editor"

    def __post_init__(self) -> None:
        if self.sensitivity not in THRESHOLDS:
            raise UsageError(f"Sensitivity must be low, medium or high, not {self.sensitivity!r}.")
        names = [self.disabled] if isinstance(self.disabled, str) else self.disabled
        object.__setattr__(self, "disabled", tuple(sorted(set(names))))
        self._rules_off()
        if not isinstance(self.style, HouseStyle | None):
            raise UsageError("The style must be a HouseStyle; read_house_style gives one.")

    @property
    def settings(self) -> Mapping[str, object]:
        return {
            "sensitivity": self.sensitivity,
            "disabled": list(self.disabled),
            "models": [SPACY_SMALL.folder, ROBERTA.name],
            **({"style": self.style.settings} if self.style else {}),
        }

    def judge(self, document: Document, progress: Progress) -> Mapping[int, Sequence[Finding]]:
        return self.styled(document, self._judge(document, progress))

    def _judge(self, document: Document, progress: Progress) -> Mapping[int, Sequence[Finding]]:
        own = {at for at in range(len(document.sentences)) if not is_reference(document, at)}
        segments = [part for part in segment(document) if part.sentence in own]
        matched = {at: found for at in own if (found := shortlist(document.sentences[at].text))}
        if not matched and not any(part.cues for part in segments):
            return {}
        ensure_model(SPACY_SMALL, progress)
        folder = ensure_model(ROBERTA, progress)
        progress("Loading the language model", 0.0)
        # Each takes over a second to load the first time, which the stage before it can use.
        with ThreadPoolExecutor(1) as pool:
            encoder = pool.submit(load_encoder, folder)
            nlp = pool.submit(load_pipeline, SPACY_SMALL)
            scores = score(
                segments,
                lambda parts, chosen: encoder.result().read(parts, chosen, progress),
                matched,
            )
        from .selection import Selection  # It imports spaCy, which is slow, as the pool just has.

        selection = Selection(document, self.sensitivity, nlp.result())
        return self.enabled(selection.run(scores, matched, progress))

    def enabled(self, found: Mapping[int, Sequence[Finding]]) -> Mapping[int, Sequence[Finding]]:
        """Those of the findings whose rules are not switched off."""
        off = self._rules_off()
        return {at: [f for f in findings if f.rule not in off] for at, findings in found.items()}

    def styled(
        self, document: Document, found: Mapping[int, Sequence[Finding]]
    ) -> Mapping[int, Sequence[Finding]]:
        """The findings, with those of the house style's terms that are not switched off."""
        if self.style is None or STYLE_CATEGORY in self.disabled:
            return found
        terms = (term for term in self.style.terms if term.rule not in self.disabled)
        return with_style(document, terms, found)

    def _rules_off(self) -> frozenset[str]:
        # Saved settings may name a term of a style that is not in use.
        return select_rules(n for n in self.disabled if n.partition(".")[0] != STYLE_CATEGORY)
