"""Reviews as terminal text, with places that editors and pre-commit hooks can follow."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence

from ...documents import Document, Sentence
from ...documents.formats import FORMATS
from ...documents.source import Source
from ...documents.text import LINE_BREAK
from ...report import counted
from ..book import split_review
from ..findings import Finding
from ..review import Review
from .wording import TARGET_LABELS, place, whereabouts


def to_text(
    reviews: Sequence[Review],
    *,
    sources: Mapping[str, bytes | str] | None = None,
    surest_first: bool = False,
) -> str:
    """Each finding as `file:line:column: reason`, with its sentence, and then the totals.

    Columns need `sources`, the content of each text file by its document's name. A PDF gives
    pages, and the other formats paragraphs. `surest_first` orders by confidence, and shows it.
    """
    return "\n".join(
        "".join(f"{line}\n" for line in _lines(review, sources or {}, surest_first))
        for review in reviews
    )


def _lines(review: Review, sources: Mapping[str, bytes | str], surest_first: bool) -> Iterator[str]:
    document, summary = review.document, review.summary
    found = [item for part in split_review(review) for item in _placed(part, sources)]
    if surest_first:  # A house style's findings have no confidence, since nothing is estimated.
        found.sort(key=lambda item: -1 if item[2].confidence is None else -item[2].confidence)
    for where, sentence, finding in found:
        spoken, new = finding.dialogue and "in dialogue", finding.new and "new"
        tags = [finding.rule, surest_first and finding.certainty, spoken, new, finding.decision]
        yield f"{where}: {finding.message} [{', '.join(tag for tag in tags if tag)}]"
        yield f"  {sentence.text}"
        if sentence.heading and not sentence.line and not sentence.page:
            yield f"  Under: {sentence.heading}"
        if finding.replacement is not None:
            yield f"  Change to: {finding.replacement}" if finding.replacement else "  Delete it."
        elif finding.remedy:
            yield f"  {finding.remedy}"
        yield ""
    yield f"{document.name}: {review.headline}"
    for target, count in summary.by_target.items():
        if count:
            yield f"  {TARGET_LABELS[target]}: {count:,} ({summary.percent(target):.1f}%)"
    if document.parts:
        yield f"  Read as one book: {counted(len(document.parts), 'file')}."
    if isinstance(style := review.settings.get("style"), Mapping):
        yield f"  House style: {style['name']} ({counted(style['terms'], 'term')})."
    yield from (f"  {line}" for line in (review.decided, review.changes) if line)
    for gone in review.gone or ():
        yield f"  Gone: “{gone.words}” [{gone.rule}]"
        if gone.beside:
            yield f"    {place(gone.beside)}. {whereabouts(gone)}"
    if review.portrait:
        yield f"\n{review.portrait.to_text().rstrip()}"


def _placed(
    review: Review, sources: Mapping[str, bytes | str]
) -> Iterator[tuple[str, Sentence, Finding]]:
    document, source = review.document, sources.get(review.document.name)
    is_text = FORMATS[document.format].is_text
    starts = _line_starts(Source(source, document.name).text) if source and is_text else []
    for sentence, findings in review.flagged():
        for finding in findings:
            position = _position(document, sentence, finding, starts)
            yield f"{document.name}:{position}", sentence, finding


def _line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in LINE_BREAK.finditer(text))]


def _position(document: Document, sentence: Sentence, finding: Finding, starts: list[int]) -> str:
    """Where the flagged words begin, which may be a line or a page after the sentence does."""
    origins = document.origins(sentence, finding.start, finding.end)
    if origins and starts:
        line = bisect_right(starts, origins[0].start)
        return f"{line}:{origins[0].start - starts[line - 1] + 1}"
    if origins and document.pages:
        return f"page {origins[0].node + 1}"
    return str(sentence.line or f"paragraph {sentence.paragraph}")
