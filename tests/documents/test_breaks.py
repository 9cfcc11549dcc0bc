import io
import textwrap

import docx
import pytest

from core.documents import read_document
from tests.documents.office_files import OFFICE, original, unzipped, zipped

PROSE = (
    "The ferry was late again, and nobody on the quay had expected it to be early. The harbour "
    "office blamed the weather, as it had done every winter since the retirement of old Mr. "
    "Whitlock, who had at least been willing to come outside and apologise to the passengers."
)


def word_file(*paragraphs):
    document, buffer = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(buffer)
    return buffer.getvalue()


def written(suffix, text):
    if suffix == "docx":
        return word_file(text)
    if suffix == "odt":
        body = text.replace("\n", "<text:line-break/>")
        spaces = " ".join(
            f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
            for name in ("office", "text")
        )
        content = (
            f"<office:document-content {spaces}><office:body><office:text><text:p>{body}</text:p>"
            "</office:text></office:body></office:document-content>"
        )
        return zipped(unzipped((OFFICE / "mill.odt").read_bytes()) | {"content.xml": content})
    start, line_break, end = {
        "rtf": (r"{\rtf1 ", r"\line ", "}"),
        "html": ("<html><p>", "<br>", "</p></html>"),
        "md": ("", "  \n", ""),
    }[suffix]
    return (start + text.replace("\n", line_break) + end).encode()


def blocks(data, name):
    document = read_document(data, name)
    for block in document.blocks:
        for start, end, origin in block.pieces:
            in_page = name.endswith(".html") and data.decode()[origin.start : origin.end]
            assert block.text[start:end] == (in_page or original(name, data, origin))
    return [block.text for block in document.blocks]


@pytest.mark.parametrize("suffix", ["docx", "odt", "rtf", "html", "md"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Wanted\nA strong leader\nOwn car", ["Wanted", "A strong leader", "Own car"]),
        ("The tide goes out\nAnd leaves us.", ["The tide goes out And leaves us."]),
        ("Chapter One\n\nIt rained.", ["Chapter One", "It rained."]),
        ("Head of the\nHarbour Trust", ["Head of the Harbour Trust"]),
    ],
)
def test_line_breaks_part_a_list_but_not_a_sentence(suffix, text, expected):
    assert blocks(written(suffix, text), f"a.{suffix}") == expected


def test_text_pasted_with_a_paragraph_for_each_line_is_rejoined():
    lines = textwrap.wrap(PROSE, 56)
    assert blocks(word_file("Tides", *lines, "It rained."), "a.docx") == [
        "Tides",
        PROSE,
        "It rained.",
    ]


def test_a_word_broken_in_pasted_text_is_mended():
    lines = textwrap.wrap(PROSE, 56)
    lines[-2:] = [lines[-2] + " extra-", "ordinarily " + lines[-1]]
    assert " extraordinarily " in blocks(word_file(*lines), "a.docx")[0]


def test_items_typed_without_capitals_stay_apart():
    items = [f"must be able to lift {n} kilograms without any help at all" for n in range(10, 16)]
    assert blocks(word_file(*items), "a.docx") == items


def test_indented_prose_in_markdown_is_read_or_reported():
    opening = "# Tides\n\nIt was the first week of the year.\n\n\t"
    assert read_document(opening + PROSE, "a.md").blocks[-1].text == PROSE
    (warning,) = read_document(opening + PROSE.split(" The harbour")[0], "a.md").warnings
    assert "laid out as code" in warning


def test_a_scan_under_a_title_gets_a_warning():
    (warning,) = read_document("# My essay\n\n![](scan.png)", "a.md").warnings
    assert "mostly pictures" in warning
