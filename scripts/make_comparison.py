"""Measure the built-in corpora under several embedders: python -m scripts.make_comparison

It needs the models extra.
"""

import json
from dataclasses import asdict

from core.alignment.comparison import FORMAT, STORED, interval_under
from core.embeddings import builtin_corpus, get_embedder, wide_corpus

NAMES = (
    "spacy",
    "sentence-transformers/all-MiniLM-L12-v2",
    "sentence-transformers/all-mpnet-base-v2",
)


def main() -> None:
    plans = {"intervals": (builtin_corpus(), NAMES), "wide": (wide_corpus(), ("minilm", *NAMES))}
    lists = {
        key: [asdict(interval_under(corpus, get_embedder(name))) for name in names]
        for key, (corpus, names) in plans.items()
    }
    STORED.write_text(json.dumps({"format": FORMAT, **lists}, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
