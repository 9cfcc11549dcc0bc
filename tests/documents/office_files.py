"""Builds small files for the readers' tests, and looks origins up without the readers' help."""

import io
import zipfile
from pathlib import Path

from lxml import etree

from core.documents.formats import FORMATS, find_format
from core.documents.html import read_html
from core.documents.markdown import read_markdown
from core.documents.odt import read_flat_odt
from core.documents.ole import decrypt_office
from core.documents.rtf import read_rtf
from core.documents.source import Source

OFFICE = Path(__file__).parents[1] / "fixtures" / "office"
MANUSCRIPTS = OFFICE.parent / "manuscripts"
PASSWORD = "sésame"


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def read(name, data):
    suffix = Path(name).suffix
    if name == "locked.docx":
        data = decrypt_office(data, PASSWORD)
    if suffix == ".md":
        return read_markdown(data.decode("utf-8", "replace"))
    reader = {".rtf": read_rtf, ".html": read_html, ".fodt": read_flat_odt}.get(suffix)
    return reader(data) if reader else read_archive(data)[1]


def texts(reading):
    """Each block's text, after its kind unless it is a paragraph."""
    return [b.text if b.kind == "paragraph" else f"{b.kind}: {b.text}" for b in reading.blocks]


def original(name, data, origin):
    suffix = Path(name).suffix
    if suffix in (".md", ".rtf"):
        return data.decode("utf-8" if suffix == ".md" else "latin-1")[origin.start : origin.end]
    markup = unzipped(data)[origin.part] if origin.part else data
    parser = etree.HTMLParser(encoding="utf-8") if suffix == ".html" else None
    element = list(etree.fromstring(markup, parser).iter())[origin.node]
    return ((element.tail if origin.tail else element.text) or "")[origin.start : origin.end]


def read_archive(data):
    source = Source(data, "file")
    return (kind := find_format(source)), FORMATS[kind].read(source)
