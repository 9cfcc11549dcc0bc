import struct
import zipfile

import pytest

from core.documents import archive, limits
from core.documents.archive import Archive, parse_xml
from core.errors import DamagedError, DocumentError, LimitError
from tests.documents.office_files import OFFICE, read, read_archive, zipped


def declaring(size, data):
    field = data.rindex(b"PK\x01\x02") + 24
    return data[:field] + struct.pack("<I", size) + data[field + 4 :]


def test_declared_size_is_refused_before_unpacking():
    with pytest.raises(LimitError, match="500 MB"):
        Archive(declaring(600 * 2**20, zipped({"a": "small"})))


def test_member_larger_than_declared_is_refused():
    with pytest.raises(DamagedError):
        Archive(declaring(10, zipped({"a": bytes(5 * 2**20)}))).read("a")


def test_repeated_reads_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 150)
    opened = Archive(zipped({"a": bytes(100)}))
    opened.read("a")
    with pytest.raises(LimitError):
        opened.read("a")


def test_compression_without_a_bound_is_refused():
    with pytest.raises(DamagedError):
        Archive(zipped({"a": "text"}, zipfile.ZIP_BZIP2)).read("a")


def test_entities_are_never_expanded(tmp_path):
    (tmp_path / "other").write_text("other text")
    for value in (f'SYSTEM "{(tmp_path / "other").as_uri()}"', '"inner text"'):
        with pytest.raises(DamagedError):
            parse_xml(f"<!DOCTYPE a [<!ENTITY e {value}>]><a>&e;</a>".encode(), "DOCX")


def test_huge_markup_is_refused_before_parsing(monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORDS", 10)
    monkeypatch.setattr(archive, "MAX_TAGS", 10)
    with pytest.raises(LimitError, match="words"):
        parse_xml(b"<unclosed>" + b"word " * 30, "DOCX")
    with pytest.raises(LimitError, match="formatting"):
        parse_xml(b"<unclosed>" * 30, "DOCX")


@pytest.mark.parametrize("suffix", ["docx", "odt", "epub", "rtf", "md", "html"])
def test_word_limit(monkeypatch, suffix):
    path = OFFICE / f"harbour.{suffix}"
    words = sum(len(block.text.split()) for block in read(path.name, path.read_bytes()).blocks)
    monkeypatch.setattr(limits, "MAX_WORDS", words // 2)
    with pytest.raises(LimitError, match="words"):
        read(path.name, path.read_bytes())


@pytest.mark.parametrize("kind", ["docx", "odt", "epub"])
def test_format_is_told_by_content(kind):
    data = (OFFICE / f"harbour.{kind}").read_bytes()
    assert read_archive(data)[0] == kind
    with pytest.raises(DamagedError, match=kind.upper()):
        read_archive(data[: len(data) // 2])


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"xl/workbook.xml": ""}, "spreadsheet"),
        ({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}, "spreadsheet"),
        ({"ppt/presentation.xml": ""}, "slides"),
        ({"mimetype": "application/vnd.oasis.opendocument.presentation"}, "slides"),
        ({"Index/Document.iwa": ""}, "Pages"),
        ({"chapter.txt": "Text."}, "unpack"),
        ({}, "unpack"),
        ({"word/styles.xml": ""}, "damaged"),
    ],
)
def test_other_zips_are_named(members, cause):
    with pytest.raises(DocumentError, match=cause) as caught:
        read_archive(zipped(members))
    assert not any(word in str(caught.value) for word in ("password", "scanned", ".doc"))
