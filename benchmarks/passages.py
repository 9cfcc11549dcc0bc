"""Precision and recall of the editor method on passages whose every sentence has been judged.

    python -m benchmarks.passages FOLDER [--sensitivity low]

Beside each NAME.txt, NAME.json has a `genre`, and `labels`: [start, end, family] in characters,
where a family is stereotype, pronoun, term or maybe. A finding is right if it touches a label,
wrong if it touches none, and not counted if it touches only a maybe.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from core.documents import read_document
from core.prose import Editor, check
from core.prose.editor.screen import FAMILIES
from core.prose.editor.sensitivity import THRESHOLDS

CATEGORIES = {"generic-pronoun": "pronoun", "gendered-term": "term", "marked-role": "term"}
BANDS = (0.2, 0.35, 0.5, 0.7, 0.85)


class Span(NamedTuple):
    start: int
    end: int
    family: str
    confidence: float = 1.0

    def touches(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


def found_spans(text: str, editor: Editor) -> Iterator[Span]:
    """Each sentence's first finding of each family."""
    review = check(read_document(text), editor)
    for sentence, findings in review.flagged():
        firsts = {CATEGORIES.get(f.category, "stereotype"): f for f in reversed(findings)}
        for family, finding in firsts.items():
            origins = review.document.origins(sentence, finding.start, finding.end)
            yield Span(origins[0].start, origins[-1].end, family, finding.confidence or 0)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sensitivity", choices=list(THRESHOLDS), default="medium")
    args = parser.parse_args()
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted(args.folder.glob("*.txt")):
        text, entry = path.read_text("utf-8"), json.loads(path.with_suffix(".json").read_bytes())
        labels = [Span(*label) for label in entry["labels"]]
        found, groups = [*found_spans(text, Editor(args.sensitivity))], ("all", entry["genre"])
        for span in found:
            if (beneath := {label.family for label in labels if label.touches(span)}) != {"maybe"}:
                band = max((low for low in BANDS if span.confidence >= low), default=0)
                for group in (*groups, span.family, f"confidence from {band}"):
                    counts[group].update(raised=1, right=int(bool(beneath)))
        for label in (label for label in labels if label.family != "maybe"):
            for group in (*groups, label.family):
                counts[group].update(labelled=1, found=int(any(map(label.touches, found))))
        for group in groups:
            counts[group]["words"] += len(text.split())
    for group, n in sorted(counts.items(), key=lambda item: (item[0] not in FAMILIES, item[0])):
        line = f"{group:22} right {n['right']} of {n['raised']}"
        line += f", found {n['found']} of {n['labelled']}" * bool(n["labelled"])
        if n["words"]:
            alarms = 10_000 * (n["raised"] - n["right"]) / n["words"]
            line += f", {alarms:.1f} false alarms in 10,000 of {n['words']:,} words"
        print(line)


if __name__ == "__main__":
    main()
