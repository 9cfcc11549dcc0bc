import io
import json

import docx
import pytest

from core.errors import DocumentError, LimitError
from tests.documents.office_files import MANUSCRIPTS, read_archive, texts, zipped

R = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="{R}" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:x="urn:other"'
)
STYLES = """
<w:style w:styleId="K"><w:name w:val="Kapitel"/><w:pPr><w:outlineLvl w:val="0"/></w:pPr></w:style>
<w:style w:styleId="Child"><w:name w:val="Mine"/><w:basedOn w:val="K"/></w:style>
<w:style w:styleId="Flat"><w:basedOn w:val="K"/><w:pPr><w:outlineLvl w:val="9"/></w:pPr></w:style>
<w:style w:styleId="U1"><w:name w:val="Überschrift 1"/></w:style>
<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>
<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:styleId="Aside"><w:basedOn w:val="Secret"/></w:style>
"""


def relationships(**targets):
    links = (f'<Relationship Id="{k}" Type="{R}/{k}" Target="{v}"/>' for k, v in targets.items())
    return f"<Relationships>{''.join(links)}</Relationships>"


def read(body, **parts):
    """The main part has an unusual name, so that it is found only through its relationship."""
    members = {
        "_rels/.rels": relationships(officeDocument="/text/main2.xml"),
        "text/main2.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
        "text/styles.xml": f"<w:styles {NAMESPACES}>{STYLES}</w:styles>",
        "text/_rels/main2.xml.rels": relationships(**{k: v[0] for k, v in parts.items()}),
    }
    return read_archive(zipped(members | {f"text/{n}": c for n, c in parts.values()}))[1]


def r(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def p(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if '<' in content else r(content)}</w:p>"


def styled(content, style):
    return p(content, f'<w:pStyle w:val="{style}"/>')


def field(code, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{result}{end}"


def row(content, row="", cell=""):
    return f"<w:tr><w:trPr>{row}</w:trPr><w:tc><w:tcPr>{cell}</w:tcPr>{p(content)}</w:tc></w:tr>"


CASES = {
    "inherited outline": (styled("A", "Child") + styled("B", "Flat"), ["heading: A", "B"]),
    "localised name": (styled("A", "U1"), ["heading: A"]),
    "direct outline": (p("A", '<w:outlineLvl w:val="2"/>'), ["heading: A"]),
    "style loop": (styled("A", "Loop"), ["A"]),
    "move": (p(f"<w:moveFrom>{r('x')}</w:moveFrom><w:moveTo>{r('A')}</w:moveTo>"), ["A"]),
    "deleted mark": (p("One ", "<w:rPr><w:del/></w:rPr>") + p("two."), ["One two."]),
    "deleted row": (f"<w:tbl>{row('x', row='<w:del/>')}{row('A')}</w:tbl>", ["cell: A"]),
    "covered cell": (f"<w:tbl>{row('A')}{row('x', cell='<w:vMerge/>')}</w:tbl>", ["cell: A"]),
    "drop cap": (p("W", '<w:framePr w:dropCap="drop"/>') + p("ater."), ["Water."]),
    "hidden": (p(r("x", "<w:vanish/>") + r("A", '<w:vanish w:val="0"/>')), ["A"]),
    "hidden by style": (styled(r("x") + r("A", '<w:vanish w:val="false"/>'), "Aside"), ["A"]),
    "hidden twice shows": (styled(r("A", '<w:rStyle w:val="Secret"/>'), "Secret"), ["A"]),
    "code": (styled("x", "SourceCode") + p(r("A") + r("x", '<w:rStyle w:val="Code"/>')), ["A"]),
    "all preformatted": (styled("A text file.", "PreformattedText"), ["A text file."]),
    "contents": (p(field("TOC", r("x") + "</w:p><w:p>" + field("REF", r("x"))) + r("A")), ["A"]),
    "note reference": (p(field("REF a", r("A")) + field("NOTEREF b", r("1"))), ["A"]),
    "characters": (
        p(
            '<w:r><w:sym w:font="Symbol" w:char="F061"/><w:noBreakHyphen/><w:t>ra</w:t>'
            '<w:softHyphen/><w:t>y</w:t><w:br/><w:t>b</w:t><w:sym w:font="Wingdings" '
            'w:char="F04A"/><w:t>c</w:t></w:r>'
        ),
        ["α-ray b c"],
    ),
}


@pytest.mark.parametrize(("body", "expected"), CASES.values(), ids=CASES)
def test_structures(body, expected):
    reading = read(body)
    assert (texts(reading), reading.warnings) == (expected, ())


EXPECTED = json.loads((MANUSCRIPTS / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.startswith(("docx", "odt"))])
def test_manuscripts(name):
    text = "\n".join(texts(read_archive((MANUSCRIPTS / name).read_bytes())[1]))
    assert all(text.count(sentence) == 1 for sentence in EXPECTED[name]["contains"])
    assert not any(unwanted in text for unwanted in EXPECTED[name]["absent"])


def test_file_from_python_docx():
    document = docx.Document()
    document.add_heading("The Title", 0)
    document.sections[0].header.paragraphs[0].text = "Running head"
    document.add_comment(document.add_paragraph("The body.").runs, "A comment")
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(1, 1)).text = "Merged."
    document.save(file := io.BytesIO())
    expected = ["heading: The Title", "The body.", "cell: Merged."]
    assert texts(read_archive(file.getvalue())[1]) == expected


def test_note_that_cites_itself_is_read_once():
    cite = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    note = f'<w:footnote w:id="2">{p(r("Note.") + cite)}</w:footnote>'
    notes = ("n.xml", f"<w:footnotes {NAMESPACES}>{note}</w:footnotes>")
    assert texts(read(p(r("A") + cite + cite), footnotes=notes)) == ["A", "note: Note."]


def test_smart_art():
    data = ("d.xml", f"<x:model {NAMESPACES}><a:p><a:r><a:t>Step.</a:t></a:r></a:p></x:model>")
    body = p(r("A") + '<w:r><x:relIds r:dm="data"/></w:r>')
    assert texts(read(body, data=data)) == ["A", "box: Step."]


@pytest.mark.parametrize(
    "chunk",
    [
        ("c.html", "<p>Merged in.</p>"),
        ("c.rtf", r"{\rtf1 Merged in.}"),
        ("c.txt", "Merged in."),
        ("c.mht", "Content-Type: text/html\n\n<p>Merged in.</p>"),
    ],
)
def test_alt_chunk(chunk):
    assert texts(read(p("A") + '<w:altChunk r:id="c"/>', c=chunk)) == ["A", "Merged in."]


@pytest.mark.parametrize(
    ("loss", "words"),
    [
        ('<w:altChunk r:id="gone"/>', "embedded"),
        (p('<w:r><x:OLEObject ProgID="Word.Document.12"/></w:r>'), "embedded"),
        (p('<w:r><w:endnoteReference w:id="1"/></w:r>'), "notes"),
        (p('<w:r><w:fldChar w:fldCharType="begin"/></w:r>') + p("Lost."), "never closed"),
        (p("<w:r><a:blip/></w:r>") * 5, "mostly pictures"),
        (styled("word " * 250, "HTMLPreformatted") + p("word " * 250), "as code"),
    ],
)
def test_loss_is_warned_of(loss, words):
    (warning,) = read(p("A") + loss).warnings
    assert words in warning


def test_only_pictures():
    with pytest.raises(DocumentError, match="scanned"):
        read(p("<w:r><w:drawing><a:blip/></w:drawing></w:r>"))


@pytest.mark.parametrize("depth", [900, 50_000])
def test_deep_nesting(depth):
    with pytest.raises(LimitError, match="nested"):
        read("<w:sdt>" * depth + p("A") + "</w:sdt>" * depth)
