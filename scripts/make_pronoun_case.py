"""Rebuilds `core/data/pronoun_case.json`, by which "her" is told to be an object or a possessive.

    python -m scripts.make_pronoun_case POOL

"Him" and "his", "me" and "my" and the rest label themselves, so the words round them teach the same
choice for "her". POOL is the folder of real text that docs/editor-training.md describes. One file
in ten is kept for measuring.
"""

import json
import re
import sys
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from core.gender import may_possess
from core.pronoun_case import WEIGHTS, context_features
from core.resources import word_set
from scripts.editor.pool import pool_runs

OBJECTS, POSSESSIVES = ("him", "them", "me", "us"), ("his", "their", "my", "our")
_CLOSE = r"(?=[.,;!?]| (?:of|and|in|to|for|with)\b)"
FRAMES = {
    "N": rf"\b(?:the|a|an|his|my|their) ([a-z]+){_CLOSE}",
    "C": rf"\b(?:a|an|each|every|another) ([a-z]+){_CLOSE}",
    "A": rf"\b(?:is|was|are|were|be|very|so|too|more|as) ([a-z]+){_CLOSE}",
    "V": r"\b(?:will|would|could|can|must|should|shall|may|didn.t|don.t|did not) ([a-z]+)",
}


def word_classes(texts: Sequence[str]) -> dict[str, str]:
    """Whether each word is used as a Noun, a Count noun, an Adjective or a Verb."""
    whole = " ".join(texts)
    counts = {name: Counter(re.findall(frame, whole)) for name, frame in FRAMES.items()}
    classes = dict.fromkeys(sorted(word_set("gender.toml", "not_possessed")), "X") | {"-": "-"}
    for word, total in sorted(sum(counts.values(), Counter()).items()):
        kind = "".join(name for name in FRAMES if counts[name][word] >= 0.12 * total)
        if total > 1 and kind != "N":
            classes.setdefault(word, kind)
    return classes


def main(folder: Path) -> None:
    runs = [(name, run["text"]) for name, run in pool_runs(folder)]
    classes = word_classes([text for _, text in runs])
    pronoun = re.compile(rf"\b(?:{'|'.join(OBJECTS + POSSESSIVES)})\b")
    rows = [
        (context_features(text, *match.span(), classes), match[0] in OBJECTS, name)
        for name, text in runs
        for match in pronoun.finditer(text)
        if may_possess(text, match.end())
    ]
    features, answers, names = zip(*rows, strict=True)
    is_object = np.array(answers)
    held_out = np.array([zlib.crc32(name.encode()) % 10 == 0 for name in names])
    vectorizer = CountVectorizer(analyzer=list, min_df=2)
    table = vectorizer.fit_transform(features)
    # The penalty on the weights' sizes leaves most of them at zero.
    model = LogisticRegression(
        C=2, l1_ratio=1, solver="liblinear", fit_intercept=False, random_state=0
    ).fit(table[~held_out], is_object[~held_out])
    is_right = model.predict(table[held_out]) == is_object[held_out]
    for word, among in (("Objects", is_object[held_out]), ("Possessives", ~is_object[held_out])):
        print(f"{word}: {is_right[among].sum()} of {among.sum()} held out are right")
    pairs = zip(vectorizer.get_feature_names_out(), model.coef_[0].round(2).tolist(), strict=True)
    weights = {name: weight for name, weight in pairs if weight}
    stored = {"format": 1, "classes": classes, "weights": weights}
    WEIGHTS.write_text(json.dumps(stored) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
