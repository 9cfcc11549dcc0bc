"""Appends objects to a PDF as an incremental update (ISO 32000-1, 7.5.6).

pypdf's own writer either rebuilds a file, which loses an owner password that it was not told, or
appends only to one that is not encrypted. Here every byte of the original stays, and new objects
are encrypted with the file's own key.
"""

import io
import re
import struct
from typing import Any

from pypdf import PdfReader
from pypdf.errors import WrongPasswordError
from pypdf.generic import (
    ArrayObject,
    ByteStringObject,
    DictionaryObject,
    FloatObject,
    IndirectObject,
    NameObject,
    NullObject,
    NumberObject,
    PdfObject,
    StreamObject,
)


def pdf_object(value: Any) -> Any:
    """Python's values as pypdf's. A string is a name."""
    if isinstance(value, PdfObject):
        return value
    if isinstance(value, dict):
        return DictionaryObject({NameObject(key): pdf_object(one) for key, one in value.items()})
    if isinstance(value, list | tuple):
        return ArrayObject(map(pdf_object, value))
    if isinstance(value, str):
        return NameObject(value)
    return NumberObject(value) if isinstance(value, int) else FloatObject(round(value, 3))


def pdf_stream(entries: dict[str, Any], content: bytes) -> StreamObject:
    stream = StreamObject()
    stream.update(pdf_object(entries))
    stream.set_data(content)
    return stream


class Update:
    """Objects to add to a file, or to put in the place of its own."""

    def __init__(self, data: bytes, password: str | None) -> None:
        self._data = data
        self._objects: dict[tuple[int, int], PdfObject] = {}
        self.reader = reader = PdfReader(io.BytesIO(data))
        if reader.is_encrypted:
            # As with PDFium: no password first, then the given one in either encoding.
            secret = password or ""
            secrets: list[str | bytes] = ["", secret, secret.encode("utf-8", "replace")]
            if not any(map(reader.decrypt, secrets)):
                raise WrongPasswordError
        numbers = [
            number for table in (*reader.xref.values(), reader.xref_objStm) for number in table
        ]
        self._size = max(int(reader.trailer.get("/Size", 0)), max(numbers) + 1)

    def add(self, value: PdfObject) -> IndirectObject:
        value.indirect_reference = reference = IndirectObject(self._size, 0, self.reader)
        self._size += 1
        self.replace(reference, value)
        return reference

    def replace(self, reference: IndirectObject, value: PdfObject) -> None:
        self._objects[reference.idnum, reference.generation] = value

    def save(self) -> bytes:
        output = io.BytesIO()
        output.write(self._data + b"\n")
        entries = []
        encryption = self.reader._encryption  # pypdf offers no public way to the file's key.
        for (number, generation), value in sorted(self._objects.items()):
            entries.append((number, output.tell(), generation))
            written = encryption.encrypt_object(value, number, generation) if encryption else value
            _write(output, number, generation, written)
        start = output.tell()
        self._write_index(output, entries)
        output.write(b"\nstartxref\n%d\n%%%%EOF\n" % start)
        return output.getvalue()

    def _write_index(self, output: io.BytesIO, entries: list[tuple[int, int, int]]) -> None:
        """A table or a stream, whichever the file has: some viewers refuse a mixture."""
        old = self.reader.trailer
        previous = int(re.findall(rb"startxref\s*(\d+)", self._data)[-1])
        trailer = {key: old.raw_get(key) for key in ("/Root", "/Info", "/Encrypt") if key in old}
        trailer |= {"/Prev": previous, "/Size": self._size}
        if isinstance(identifiers := old.get("/ID", NullObject()).get_object(), ArrayObject):
            trailer["/ID"] = [ByteStringObject(one.original_bytes) for one in identifiers]
        if self._data[previous : previous + 32].lstrip().startswith(b"xref"):
            output.write(b"xref\n0 1\n0000000000 65535 f \n")
            output.writelines(b"%d 1\n%010d %05d n \n" % entry for entry in entries)
            output.write(b"trailer\n")
            pdf_object(trailer).write_to_stream(output)
        else:
            entries = [*entries, (self._size, output.tell(), 0)]
            index = [value for number, _, _ in entries for value in (number, 1)]
            trailer |= {"/Type": "/XRef", "/W": [1, 4, 2], "/Index": index, "/Size": self._size + 1}
            rows = b"".join(struct.pack(">BIH", 1, *entry[1:]) for entry in entries)
            _write(output, self._size, 0, pdf_stream(trailer, rows))


def _write(output: io.BytesIO, number: int, generation: int, value: PdfObject) -> None:
    output.write(b"%d %d obj\n" % (number, generation))
    value.write_to_stream(output)
    output.write(b"\nendobj\n")
