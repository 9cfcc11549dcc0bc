"""Tells the zip-based formats apart by their content."""

from ..errors import DamagedError, DocumentError
from .archive import Archive
from .docx import main_part
from .epub import CONTAINER

_OPEN_DOCUMENT = "application/vnd.oasis.opendocument."
SPREADSHEET = "This file is a spreadsheet, not a manuscript; copy its text and paste it instead."
SLIDES = "This file holds slides, not a manuscript; export it as PDF and use that."


def archive_format(archive: Archive) -> str:
    """One of "docx", "odt" and "epub". Any other zip file is refused."""
    media_type = ""
    if archive.find("mimetype"):
        media_type = archive.read("mimetype")[:100].decode("ascii", "ignore").strip()
    if media_type == "application/epub+zip" or archive.find(CONTAINER):
        return "epub"
    if media_type.startswith(_OPEN_DOCUMENT + "spreadsheet"):
        raise DocumentError(SPREADSHEET)
    if media_type.startswith(_OPEN_DOCUMENT + "presentation"):
        raise DocumentError(SLIDES)
    if media_type.startswith(_OPEN_DOCUMENT + "text") or (
        not media_type and archive.find("content.xml")
    ):
        return "odt"
    if archive.find("xl/workbook.xml") or archive.find("xl/workbook.bin"):
        raise DocumentError(SPREADSHEET)
    if archive.find("ppt/presentation.xml"):
        raise DocumentError(SLIDES)
    if any(
        name.endswith((".iwa", "Index.zip", "buildVersionHistory.plist")) for name in archive.names
    ):
        raise DocumentError(
            "This is an Apple Pages, Numbers or Keynote file; export it as DOCX or PDF first."
        )
    if main_part(archive):
        return "docx"
    if any(name.startswith("word/") for name in archive.names):
        raise DamagedError("DOCX")
    raise DocumentError(
        "This zip file is not a DOCX, ODT or EPUB; unpack it and open the manuscript inside, "
        "or export that as PDF."
    )
