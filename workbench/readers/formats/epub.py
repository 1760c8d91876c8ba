"""EPUB 2 and 3: the pages of the spine, in order, read as HTML and divided by the navigation."""

import posixpath
import unicodedata
from collections import Counter
from functools import cache, partial
from typing import Any, NamedTuple
from urllib.parse import unquote
from zipfile import ZipFile

from workbench.errors import WorkbenchError
from workbench.files.decoding import declared_encoding
from workbench.files.kinds import plain_string
from workbench.files.limits import unpacked
from workbench.files.xml import parse_xml
from workbench.readers.draft import Draft
from workbench.readers.formats.html.css import styles_of
from workbench.readers.formats.html.elements import is_contents, link_share
from workbench.readers.formats.html.page import draft_of, finish_draft, parse_html
from workbench.readers.formats.html.walker import Walker
from workbench.readers.options import ReadOptions
from workbench.readers.structure.navigation import Entry, with_navigation
from workbench.text.model import counted

_ENCRYPTION = "meta-inf/encryption.xml"
_FRONT = {"cover", "title-page", "titlepage", "copyright-page", "dedication", "epigraph"}
_LISTS = {"toc", "loi", "lot", "index"}
_BACK = {"notes", "endnotes", "footnotes", "colophon", "glossary", "bibliography"}
_LONGEST_FRONT_PAGE = 3000


class _Link(NamedTuple):
    title: str
    depth: int
    place: str


def _normalised(path: str) -> str:
    """A path in one case and one form of accent, since a book's links often differ in these."""
    return unicodedata.normalize("NFC", path.replace("\\", "/").lower())


def _resolve(base: str, link: str) -> str:
    """The path within the archive, and any fragment, of a link in the file ``base``."""
    path, _, fragment = link.partition("#")
    joined = posixpath.join("/", posixpath.dirname(base), unquote(path)) if path else f"/{base}"
    return _normalised(posixpath.normpath(joined)).lstrip("/") + (
        fragment and f"#{unquote(fragment)}"
    )


class Book:
    """The files of a book, and what its package and its navigation say of them."""

    def __init__(self, archive: ZipFile, name: str) -> None:
        self.archive, self.name = archive, name
        self.files = {_normalised(file): file for file in archive.namelist()}
        self.sheet = cache(self._sheet)
        container = self.xml("meta-inf/container.xml")
        self.path = _resolve("", container.findall(".//rootfile")[0].attrib["full-path"])
        self.package = self.xml(self.path)
        self.items = {item.get("id"): item for item in self.package.iter("item")}
        navs = (i for i in self.items.values() if "nav" in i.get("properties", "").split())
        self.nav = next(map(self.path_of, navs), "")

    def string(self, path: str) -> str:
        data = self.archive.read(self.files[path])
        return plain_string(data, f"{self.files[path]} in {self.name}", declared_encoding(data))

    def xml(self, path: str) -> Any:
        return parse_xml(self.string(path), f"{self.files[path]} in {self.name}")[0]

    def page(self, path: str) -> Any:
        return parse_html(self.string(path) if path in self.files else "", self.name)

    def _sheet(self, path: str) -> str:
        data = self.archive.read(self.files[path]) if path in self.files else b""
        return data.decode("utf-8-sig", "replace")

    def open_sheet(self, base: str, link: str) -> tuple[str, str]:
        """The path and the text of a style sheet. One that is not in the archive is empty."""
        return (path := _resolve(base, link)), self.sheet(path)

    def path_of(self, item: Any) -> str:
        return _resolve(self.path, item.get("href", "").partition("#")[0])

    def nav_links(self, kind: str) -> list[Any]:
        lists = (n for n in self.page(self.nav).iter("nav") if kind in n.get("epub:type", "toc"))
        return [link for nav in list(lists)[:1] for link in nav.iter("a") if link.get("href")]

    def contents(self) -> list[_Link]:
        """The entries of the navigation document, or else of EPUB 2's NCX."""
        if links := self.nav_links("toc"):
            return [
                _Link(
                    a.text_content(),
                    len(a.xpath("ancestor::li")),
                    _resolve(self.nav, a.get("href")),
                )
                for a in links
            ]
        paths = (p for p in map(self.path_of, self.items.values()) if p.endswith(".ncx"))
        if (ncx := next(paths, "")) not in self.files:
            return []
        # The HTML parser forgives the bare "&" that so many of these hold.
        return [
            _Link(
                point.findtext("navlabel/text", ""),
                len(point.xpath("ancestor-or-self::navpoint")),
                _resolve(ncx, "".join(point.xpath("content/@src"))),
            )
            for point in self.page(ncx).iter("navpoint")
        ]

    def landmarks(self) -> dict[str, str]:
        """The kind of each place that the guide or the landmarks name."""
        guide = self.package.iter("reference")
        return {_resolve(self.path, r.get("href", "")): r.get("type", "") for r in guide} | {
            _resolve(self.nav, link.get("href")): link.get("epub:type", "")
            for link in self.nav_links("landmarks")
        }


def _is_front_or_back(root: Any, whole: set[str], within: set[str]) -> bool:
    """Whether a page is no part of the text, by its links and by the kinds of landmark that
    point to the ``whole`` of it or to a place ``within`` it.
    """
    if is_contents(root) or ((whole | within) & _LISTS and link_share(root) > 1 / 3):
        return True
    is_short = len(" ".join(root.text_content().split())) < _LONGEST_FRONT_PAGE
    is_start = bool((whole | within) & {"text", "bodymatter"})
    return not is_start and bool(whole & _BACK or (whole & (_FRONT | _LISTS) and is_short))


def read_epub(data: bytes, name: str, options: ReadOptions) -> Draft:
    """The book without its contents, front and back pages, or any outside the order of reading."""
    walker, skipped, unread = Walker((), bullets=True), 0, []
    with unpacked(data, name, "an EPUB book") as archive:
        book = Book(archive, name)
        locks = book.xml(_ENCRYPTION).iter("CipherReference") if _ENCRYPTION in book.files else []
        locked = {_resolve("", lock.get("URI", "")) for lock in locks}
        spine = {
            book.path_of(book.items.get(ref.get("idref"), ref)): ref
            for ref in book.package.iter("itemref")
        }
        if locked & {*spine, book.nav}:
            raise WorkbenchError(f"{name} is copy-protected; use an edition that is not.")
        links = book.contents()
        listed = Counter(link.place.partition("#")[0] for link in links)
        whole: dict[str, set[str]] = {path: set() for path in spine}
        within: dict[str, set[str]] = {path: set() for path in spine}
        for place, kinds in book.landmarks().items():
            path, _, fragment = place.partition("#")
            (within if fragment else whole).get(path, set()).update(kinds.lower().split())
        for path, reference in spine.items():
            kind = book.items.get(reference.get("idref"), reference).get("media-type", "html")
            if reference.get("linear") == "no" or path == book.nav:
                skipped += 1
            elif path not in book.files or path == book.path or "html" not in kind:
                unread.append(reference.get("idref") if path == book.path else path)
            else:
                root = book.page(path)
                may_be_matter = len(spine) > 1 and listed[path] <= 1
                if may_be_matter and _is_front_or_back(root, whole[path], within[path]):
                    skipped += 1
                else:
                    styles = styles_of(root, path, book.open_sheet)
                    walker.read(root, styles, partial(_resolve, path))
    draft = draft_of(walker)
    index_of, entries = {id(line): index for index, line in enumerate(draft.lines)}, []
    for title, depth, place in links if options.find_headings else ():
        if place in walker.targets:
            index = index_of[id(walker.targets[place])]
            entries.append(Entry(title, depth, range(index, index + 1)))
    draft.lines = with_navigation(draft.lines, entries)
    if skipped:
        draft.set_aside.append(f"{counted(skipped, 'page')} of contents, cover, title or notes")
    if unread:
        draft.notices.append(
            f"{counted(len(unread), 'page')} of this book could not be read, being missing or "
            f"pictures; the first is {unread[0]}."
        )
    if book.package.xpath("//meta[@property='rendition:layout'][.='pre-paginated']"):
        draft.notices.append("This book has a fixed layout, so check where its lines break.")
    return finish_draft(draft, book.package.findtext(".//title", ""), options.find_headings)
