"""A caller stops a check from its progress callback, so that must be called often."""

from core.documents import read_document
from core.prose import check


def test_a_text_with_no_full_stops_reports_for_each_of_its_long_sentences():
    document, steps = read_document("the chairman and the fireman came in late " * 150), []
    check(document, progress=lambda step, done: steps.append(step))
    assert steps.count("Wording the findings") >= 2 * len(document.sentences) > 4
