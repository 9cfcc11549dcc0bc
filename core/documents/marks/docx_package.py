"""A DOCX as a zip file in which only the parts that were changed are written anew."""

import io
import posixpath
import re
import zipfile
from itertools import count
from urllib.parse import quote

from docx.opc.constants import CONTENT_TYPE, NAMESPACE
from lxml import etree
from msoffcrypto.method.ecma376_agile import ECMA376Agile

from ..archive import Archive, Element, parse_xml
from ..docx import main_part
from ..docx_parts import Part
from .model import wrong_file

_ID = re.compile(rb""":id\s*=\s*["']\s*\+?(\d{1,10})\b""")
_TYPES = "[Content_Types].xml"
_OLE_SMALL_STREAM = 4096


class Package:
    """`w` is the namespace of the text, in braces. `ids` gives numbers that nothing has yet."""

    def __init__(self, data: bytes) -> None:
        self._archive = archive = Archive(data)
        archive.kind = "DOCX"
        if (name := main_part(archive)) is None:
            raise wrong_file()
        self._members = {name: archive.read(name) for name in archive.names}
        with zipfile.ZipFile(io.BytesIO(data)) as source:
            self._entries = {entry.filename: entry for entry in source.infolist()}
        self._parts: dict[str, Part] = {}
        self._changed: dict[str, Element] = {}
        self.document = self.part(name)
        self.w = self.document.w
        # Comments, revisions and bookmarks share one range of numbers across all parts.
        markup = (text for name, text in self._members.items() if name.lower().endswith(".xml"))
        used = {int(number) for text in markup for number in _ID.findall(text)}
        self.ids = (str(number) for number in count() if number not in used)

    @property
    def signed(self) -> bool:
        return any(name.startswith("_xmlsignatures/") for name in self._members)

    @property
    def changed(self) -> bool:
        return bool(self._changed)

    def part(self, name: str) -> Part:
        if name not in self._members:
            raise wrong_file()
        if name not in self._parts:
            self._parts[name] = Part(self._archive, name)
        return self._parts[name]

    def touch(self, part: Part) -> None:
        """Have a part written anew."""
        self._changed[part.name] = part.root

    def related(self, kind: str) -> Part | None:
        """The document's part of a kind, such as "comments" or "styles"."""
        links = self.document.links.values()
        name = next((link.member for link in links if link.kind == kind), None)
        return self.part(name) if name else None

    def add_comments_part(self) -> Element:
        folder, document = posixpath.split(self.document.name.replace("\\", "/"))
        names = (posixpath.join(folder, f"comments{number or ''}.xml") for number in count())
        name = next(name for name in names if not self._archive.find(name))
        self._relate(posixpath.join(folder, "_rels", f"{document}.rels"), posixpath.basename(name))
        self._declare(quote("/" + name.lstrip("/")))
        self._changed[name] = etree.Element(self.w + "comments", nsmap={"w": self.w[1:-1]})
        return self._changed[name]

    def add_paragraph(self) -> Element:
        """An empty one at the end, for a comment that has nowhere else to stand."""
        body = next(self.document.root.iterchildren(self.w + "body"))
        paragraph = etree.SubElement(body, self.w + "p")
        body.extend(body.findall(self.w + "sectPr"))  # It must stay last.
        return paragraph

    def save(self) -> bytes:
        written = {
            name: etree.tostring(root.getroottree(), encoding="UTF-8", standalone=True)
            for name, root in self._changed.items()
        }
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as target:
            for name, content in (self._members | written).items():
                entry = self._entries.get(name)
                method = entry.compress_type if entry else zipfile.ZIP_DEFLATED
                target.writestr(entry or zipfile.ZipInfo(name), content, method)
        return output.getvalue()

    def _relate(self, listing: str, target: str) -> None:
        root = self._listing(listing, f"{{{NAMESPACE.OPC_RELATIONSHIPS}}}Relationships")
        for link in root.findall("*"):
            if link.get("Type", "").endswith("/comments"):
                root.remove(link)  # It leads nowhere, and a document may have only one.
        used = {link.get("Id") for link in root}
        key = next(f"rId{number}" for number in count(1) if f"rId{number}" not in used)
        strict = "http://purl.oclc.org/ooxml/"
        base = strict if strict in self.w else "http://schemas.openxmlformats.org/"
        kind = f"{base}officeDocument/{'' if base == strict else '2006/'}relationships/comments"
        etree.SubElement(root, root.tag.removesuffix("s"), Id=key, Type=kind, Target=target)

    def _declare(self, path: str) -> None:
        root = self._listing(_TYPES, f"{{{NAMESPACE.OPC_CONTENT_TYPES}}}Types")
        if all(entry.get("PartName", "").lower() != path.lower() for entry in root.findall("*")):
            tag = root.tag.removesuffix("Types") + "Override"
            etree.SubElement(root, tag, PartName=path, ContentType=CONTENT_TYPE.WML_COMMENTS)

    def _listing(self, name: str, tag: str) -> Element:
        found = self._archive.find(name)
        qualified = etree.QName(tag)
        empty = f'<{qualified.localname} xmlns="{qualified.namespace}"/>'.encode()
        root = parse_xml(self._members[found] if found else empty, "DOCX")
        self._changed[found or name] = root
        return root


def encrypt(data: bytes, password: str) -> bytes:
    """The zip file locked as Word does it (ECMA-376 agile encryption, with AES-256)."""
    plain = io.BytesIO(data)
    if len(data) < _OLE_SMALL_STREAM:
        # msoffcrypto 6 garbles a package short enough to be stored among OLE's small streams.
        with zipfile.ZipFile(plain, "a") as archive:
            archive.comment = b" " * _OLE_SMALL_STREAM
    plain.seek(0)
    return bytes(ECMA376Agile.encrypt(password, plain))
