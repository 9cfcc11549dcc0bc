"""Says where in a text a sentence stands."""

from .evidence import Evidence
from .result import ConcordanceLine, Gender


class Locator:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self.chapter_of = {i: at for at, part in enumerate(evidence.parts) for i in part.sentences}

    def place(self, index: int) -> str:
        sentence = self._evidence.document.sentences[index]
        places = [self._evidence.parts[self.chapter_of[index]].title] * self._evidence.from_headings
        places += [sentence.file] if sentence.file else []
        if sentence.page or sentence.line:
            places.append(f"page {sentence.page}" if sentence.page else f"line {sentence.line}")
        return ", ".join(places) or f"sentence {index + 1}"

    def line(self, index: int, start: int, end: int, gender: Gender | None) -> ConcordanceLine:
        text = self._evidence.document.sentences[index].text
        return ConcordanceLine(text, start, end, gender, self.place(index))
