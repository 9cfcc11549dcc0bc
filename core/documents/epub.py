"""Reads an EPUB 2 or 3 book in the order of its spine."""

from ..errors import DamagedError, DocumentError, LimitError
from .archive import Archive
from .flow import Flow
from .html import Walker, is_mostly_links
from .html_page import HtmlPage, parse_html
from .model import Extraction

CONTAINER = "META-INF/container.xml"


def read_epub(archive: Archive) -> Extraction:
    """Origins index the trees that `parse_html(member, xhtml=True)` gives."""
    archive.kind = "EPUB"
    name = _package_name(archive)
    package = archive.xml(name)
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    spine = [items.get(entry.get("idref")) for entry in package.iterfind("{*}spine/{*}itemref")]
    if not spine:
        raise DamagedError("EPUB")
    contents = {
        archive.resolve(name, reference.get("href", ""))
        for reference in package.iterfind("{*}guide/{*}reference[@type='toc']")
    }
    book = _Book(archive)
    flow = Flow()
    walker = Walker(flow, book.follow)
    done: set[str | None] = set()
    lost = 0
    for item in spine:
        member = None if item is None else archive.resolve(name, item.get("href", ""))
        media_type = "" if item is None else item.get("media-type", "")
        if member and member in done:
            continue
        done.add(member)
        if media_type.startswith("image/") and "svg" not in media_type:
            flow.pictures += 1
        elif (page := book.page(member)) is None:
            lost += 1
        elif not (member in contents and is_mostly_links(page.root)):
            walker.read(page)
    if lost:
        flow.warn(
            f"{lost} of this book's {len(spine)} sections are missing or damaged and went "
            "unchecked; export or download the book again."
        )
    return flow.reading()


def _package_name(archive: Archive) -> str:
    if archive.find(CONTAINER):
        for rootfile in archive.xml(CONTAINER).iterfind(".//{*}rootfile"):
            if name := archive.resolve("", rootfile.get("full-path", "")):
                return name
    for name in archive.names:
        if name.endswith(".opf"):
            return name
    raise DamagedError("EPUB")


class _Book:
    """Parses each member once, since notes are looked up across chapters."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._pages: dict[str, HtmlPage | None] = {}
        self._sheets: dict[str, str] = {}
        self._encrypted: set[str | None] = set()
        if listing := archive.find("META-INF/encryption.xml"):
            references = archive.xml(listing).iterfind(".//{*}CipherReference")
            self._encrypted = {archive.resolve("", entry.get("URI", "")) for entry in references}

    def follow(self, page: HtmlPage, link: str) -> HtmlPage | None:
        return self.page(self._archive.resolve(page.part, link))

    def page(self, member: str | None) -> HtmlPage | None:
        if member is None:
            return None
        # Books without DRM list their obfuscated fonts as encrypted too, but never a chapter.
        if member in self._encrypted:
            raise DocumentError(
                "This EPUB is copy-protected (DRM); use a DRM-free copy or the manuscript itself."
            )
        if member not in self._pages:
            self._pages[member] = self._parse(member)
        return self._pages[member]

    def _parse(self, member: str) -> HtmlPage | None:
        try:
            data = self._archive.read(member)
            if not data.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"<"):
                return None
            return HtmlPage(
                parse_html(data, xhtml=True), member, lambda link: self._css(member, link)
            )
        except LimitError:
            raise
        except DocumentError:
            return None

    def _css(self, base: str, link: str) -> str:
        member = self._archive.resolve(base, link)
        if member is None:
            return ""
        if member not in self._sheets:
            try:
                self._sheets[member] = self._archive.read(member).decode("utf-8-sig", "replace")
            except DamagedError:
                self._sheets[member] = ""
        return self._sheets[member]
