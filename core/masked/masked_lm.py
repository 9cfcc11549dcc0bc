"""What every masked language model offers, and the tokens that it is given."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from ..models.tokenizer import length_batches
from .examples import Cloze

_BATCH_TOKENS = 1_024


class Tokens(NamedTuple):
    ids: list[int]
    position: int
    """Where the mask is."""
    choices: tuple[int, int]
    """The female word's id, and the male word's."""


@dataclass(frozen=True)
class TokenVocabulary:
    """`tokenize` puts one special token at each end, as BERT and its descendants do."""

    tokenize: Callable[[str], list[int]]
    mask: str
    mask_id: int
    unknown_id: int | None
    longest: int

    def encode(self, cloze: Cloze) -> Tokens | None:
        """The cloze's tokens, or None if a word of its pair is not a single token."""
        # RoBERTa has one token for "he" after a space, and another for "he" after a quotation mark.
        space = " " * cloze.before.endswith(" ")
        female, male = (self.tokenize(space + word)[1:-1] for word in cloze.words)
        if len(female) != 1 or len(male) != 1 or self.unknown_id in female + male:
            return None
        # The text may spell this model's mask itself, which must not be taken for ours.
        before, after = (side.replace(self.mask, "mask") for side in (cloze.before, cloze.after))
        first, *ids, last = self.tokenize(before + self.mask + after)
        position, room = ids.index(self.mask_id), self.longest - 2
        start = max(0, min(position - room // 2, len(ids) - room))
        window = [first, *ids[start : start + room], last]
        return Tokens(window, position - start + 1, (female[0], male[0]))


class MaskedLM(Protocol):
    @property
    def vocabulary(self) -> TokenVocabulary: ...

    def log_odds(self, batch: Sequence[Tokens]) -> list[float]:
        """The male word's logit minus the female word's, at each mask. Safe across threads."""


def batches(rows: Sequence[Tokens]) -> Iterator[list[int]]:
    return length_batches([row.ids for row in rows], _BATCH_TOKENS)
