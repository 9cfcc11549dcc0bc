from urllib.parse import quote

import pytest

from core.errors import DocumentError
from tests.documents.office_files import read_archive, texts, zipped


def page(body, head=""):
    return (
        '<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops">'
        f"<head><title/>{head}</head><body>{body}</body></html>"
    )


def read(chapters, others=None, guide=""):
    items = [f'<item id="i{i}" href="{quote(name)}"/>' for i, name in enumerate(chapters)]
    spine = "".join(f'<itemref idref="i{i}"/>' for i in range(len(chapters)))
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="b/book.opf"/></container>',
        "b/book.opf": f"<package><manifest>{''.join(reversed(items))}</manifest>"
        f"<spine>{spine}</spine><guide>{guide}</guide></package>",
        **{f"b/{name}": text for name, text in sorted(chapters.items()) if text},
    }
    return read_archive(zipped(members | (others or {})))[1]


def test_spine_order_and_encoded_names():
    reading = read({"z é.xhtml": page("<p>One</p>"), "a.xhtml": page("<p>Two</p>")})
    assert texts(reading) == ["One", "Two"]
    assert reading.blocks[0].origins(0, 3)[0].part == "b/z é.xhtml"


@pytest.mark.parametrize("flaw", ["", "<br><p>"])
def test_named_entities_in_well_and_ill_formed_chapters(flaw):
    body = f"<script/><p>Caf&eacute;&nbsp;&amp; &lt;b&gt;&mdash;bar</p>{flaw}"
    assert texts(read({"a.xhtml": page(body)})) == ["Café & <b>—bar"]


def test_note_in_another_file_follows_its_paragraph_once():
    text = '<p>A<a id="r" href="n.xhtml#n"><sup>1</sup></a> b.</p><p>C.</p>'
    notes = '<p><a id="n" href="a.xhtml#r">[1]</a> The note.</p><p>Uncited.</p>'
    reading = read({"a.xhtml": page(text), "n.xhtml": page(notes)})
    assert texts(reading) == ["A b.", "note: The note.", "C.", "Uncited."]


def test_linked_style_sheet_hides_text():
    chapter = page('<p class="x">x</p><p>A</p>', '<link rel="stylesheet" href="../s.css"/>')
    assert texts(read({"a.xhtml": chapter}, {"s.css": ".x { display: none }"})) == ["A"]


def test_contents_page_is_skipped():
    chapters = {"t.xhtml": page('<p><a href="a.xhtml">Chapter</a></p>'), "a.xhtml": page("A")}
    assert texts(read(chapters, guide='<reference type="toc" href="t.xhtml"/>')) == ["A"]


@pytest.mark.parametrize("lost", [None, b"\x8a\x01 not markup"])
def test_lost_chapter(lost):
    assert "1 of this book's 2" in read({"a.xhtml": page("A"), "b.xhtml": lost}).warnings[0]
    with pytest.raises(DocumentError, match="damaged"):
        read({"b.xhtml": lost})


def test_drm_is_refused_but_obfuscated_fonts_are_not():
    def encrypting(name):
        listing = f'<encryption><CipherReference URI="{name}"/></encryption>'
        return read({"a.xhtml": page("A")}, {"META-INF/encryption.xml": listing, "f.otf": "?"})

    assert texts(encrypting("f.otf")) == ["A"]
    with pytest.raises(DocumentError, match="DRM"):
        encrypting("b/a.xhtml")


def test_only_pictures():
    with pytest.raises(DocumentError, match="scanned"):
        read({"a.xhtml": page('<img src="1.png"/>')})
