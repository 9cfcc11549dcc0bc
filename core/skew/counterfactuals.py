"""Each sentence's counterfactual: the same with its gender swapped."""

import numpy as np

from ..embeddings.corpus import Corpus, EmbeddedCorpus
from ..embeddings.embed import embed
from ..embeddings.embedder import Vectors
from ..errors import DataError
from ..gender import swap_genders
from ..progress import Progress
from .sampling import Rows, Sampler, matched_groups


def counterfactual_rows(corpus: Corpus, rows: Rows) -> dict[int, int]:
    """Each row's counterfactual, if it is among `rows`: by its text, or else by its phrase."""
    names, ours = matched_groups(corpus), rows.tolist()
    by_text = {(corpus.texts[row], corpus.female[row]): row for row in ours}
    by_group = {(names[row], corpus.positive[row], corpus.female[row]): row for row in ours}
    found = {}
    for row in ours:
        other = ~corpus.female[row]
        relative = by_group.get((names[row], corpus.positive[row], other))
        if (match := by_text.get((swap_genders(corpus.texts[row]), other), relative)) is not None:
            found[row] = match
    return found


def missing_counterfactuals(data: EmbeddedCorpus, sampler: Sampler) -> dict[int, str]:
    """The swapped text of each training row whose counterfactual has to be embedded.

    One that is a test sentence is left out, since training on it would be cheating.
    """
    if data.embedder is None:
        return {}
    texts, rows = data.corpus.texts, np.concatenate(sampler.cells)
    written, tested = counterfactual_rows(data.corpus, rows), {texts[row] for row in sampler.test}
    swapped = {row: swap_genders(texts[row]) for row in rows.tolist() if row not in written}
    return {row: text for row, text in swapped.items() if text != texts[row] and text not in tested}


def counterfactual_vectors(
    data: EmbeddedCorpus, sampler: Sampler, progress: Progress
) -> dict[int, Vectors]:
    """The vector of each training row's counterfactual, where it has one."""
    written = counterfactual_rows(data.corpus, np.concatenate(sampler.cells))
    counterfactuals = {row: data.vectors[counterfactual] for row, counterfactual in written.items()}
    if data.embedder and (texts := missing_counterfactuals(data, sampler)):
        vectors = embed(list(texts.values()), data.embedder, cache=True, progress=progress)
        counterfactuals |= zip(texts, vectors, strict=True)
    if not counterfactuals:
        lack = "gendered word to swap" if data.embedder else "twin among the training rows"
        raise DataError(f"Swapped copies are undefined for this corpus: no sentence has a {lack}.")
    return counterfactuals
