"""EPUB as version 1 read it."""

from workbench.files.limits import unpacked
from workbench.readers.draft import Draft
from workbench.readers.formats.epub import Book
from workbench.readers.options import ReadOptions
from workbench.readers.v1.html import pages_draft


def read_epub(data: bytes, name: str, options: ReadOptions) -> Draft:
    """The pages of the spine."""
    with unpacked(data, name, "an EPUB book") as archive:
        book = Book(archive, name)
        linear = (ref for ref in book.package.iter("itemref") if ref.get("linear") != "no")
        items = (book.items[ref.get("idref")] for ref in linear)
        paths = (book.path_of(item) for item in items if "html" in item.get("media-type", "html"))
        return pages_draft(book.string(path) for path in dict.fromkeys(paths) if path != book.nav)
