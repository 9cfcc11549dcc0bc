"""OLE compound files: an encrypted DOCX is opened, and the others are refused by name."""

import io
import struct

import olefile
from msoffcrypto.exceptions import InvalidKeyError
from msoffcrypto.format.ooxml import OOXMLFile

from ..errors import DamagedError, DocumentError, PasswordError
from .zipped import SLIDES, SPREADSHEET

_KIND = "Microsoft Office"


def decrypt_office(data: bytes, password: str | None = None) -> bytes:
    """The zip file inside an encrypted Office file; any other is refused."""
    streams = _streams(data)
    if "encryptedpackage" in streams:
        if "encryptioninfo" not in streams:
            raise DocumentError(
                "This file is under rights management (DRM); ask its owner for an open copy."
            )
        return _decrypt(data, password)
    if "worddocument" in streams:
        raise DocumentError(
            "This is an old Word .doc file; open it in Word or LibreOffice and save it as DOCX."
        )
    if streams & {"workbook", "book"}:
        raise DocumentError(SPREADSHEET)
    if "powerpoint document" in streams:
        raise DocumentError(SLIDES)
    raise DocumentError(
        "This Microsoft file is not a Word manuscript; export it as DOCX or PDF and use that."
    )


def _streams(data: bytes) -> set[str]:
    try:
        _check_header(data)
        with olefile.OleFileIO(io.BytesIO(data)) as ole:
            streams = {path[0].lower(): ole.get_size(path) for path in ole.listdir()}
            # olefile follows a looping chain of sectors for as long as the declared size.
            largest = max([ole.root.size, *streams.values()])
    except Exception:  # olefile lets many kinds of error through on a damaged file.
        raise DamagedError(_KIND) from None
    if not streams or largest > len(data):
        raise DamagedError(_KIND)
    return set(streams)


def _check_header(data: bytes) -> None:
    """olefile trusts the header's sector size and counts ([MS-CFB] 2.2), however large."""
    shift, mini_shift, fat, mini_fat, difat = struct.unpack_from("<HH10xI16xI4xI", data, 30)
    if shift not in (9, 12) or mini_shift != 6 or (fat + mini_fat + difat) << shift > len(data):
        raise DamagedError(_KIND)


def _decrypt(data: bytes, password: str | None) -> bytes:
    if not password:
        raise PasswordError("This file needs a password; enter it, or save a copy without one.")
    plain = io.BytesIO()
    accepted = False
    try:
        file = OOXMLFile(io.BytesIO(data))
        file.load_key(password=password, verify_password=True)
        accepted = True
        file.decrypt(plain)
    except Exception as error:  # As does msoffcrypto.
        if isinstance(error, InvalidKeyError) and not accepted:
            raise PasswordError("That password does not open this file; try another.") from None
        raise DamagedError(_KIND) from None
    return plain.getvalue()
