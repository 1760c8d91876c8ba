"""The text layer and the outline of a PDF, through PDFium."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Lock
from typing import Any

import pypdfium2

from workbench.errors import WorkbenchError
from workbench.files.limits import MAX_CHARACTERS, MAX_PAGES, too_long
from workbench.readers.draft import Draft
from workbench.readers.formats.printed.pages import Page, read_pages
from workbench.readers.formats.printed.pdf_page import printed_lines
from workbench.readers.options import ReadOptions
from workbench.readers.tally import listed, lost_letters

# PDFium crashes if two threads call it at once, even for different documents.
_PDFIUM_LOCK = Lock()


def _bookmarks(document: Any) -> dict[int, list[tuple[str, int]]]:
    """The title and depth of each entry of the outline, by the page that it points to."""
    found: dict[int, list[tuple[str, int]]] = {}
    for bookmark in document.get_toc():
        if (place := bookmark.get_dest()) and (index := place.get_index()) is not None:
            found.setdefault(index, []).append((bookmark.get_title(), bookmark.level + 1))
    return found


@contextmanager
def opened_pdf(data: bytes, name: str) -> Iterator[Any]:
    """A PDF's document, for one thread at a time."""
    try:
        with _PDFIUM_LOCK, closing(pypdfium2.PdfDocument(data)) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        cause = "is locked by a password" if "password" in str(error) else "is damaged, or no PDF"
        raise WorkbenchError(
            f"{name} {cause}; save it again from the program that made it."
        ) from None


def _require_short(document: Any, name: str) -> None:
    """Refuse a PDF past the limits, before the slow work of placing each character."""
    if len(document) > MAX_PAGES:
        raise WorkbenchError(f"{name} has more than {MAX_PAGES:,} pages; split it.")
    length = 0
    for page in document:
        with closing(page), closing(page.get_textpage()) as layer:
            length += layer.count_chars()
        if length > MAX_CHARACTERS:
            raise too_long(name)


def read_pdf(data: bytes, name: str, options: ReadOptions) -> Draft:
    """The lines of each page, in the order of reading."""
    pages, left_out = [], Counter[str]()
    with opened_pdf(data, name) as document:
        _require_short(document, name)
        bookmarks = _bookmarks(document)
        for index, page in enumerate(document):
            with closing(page):
                boxes = printed_lines(page, left_out)
            label = document.get_page_label(index) or str(index + 1)
            pages.append(Page(label, boxes, [], bookmarks.get(index, ())))
    if not any(page.boxes for page in pages):
        raise WorkbenchError(f"{name} is a PDF with no text layer; run OCR on it first.")
    draft = read_pages(pages, options)
    draft.set_aside += listed(left_out)
    draft.notices += lost_letters(draft.lines, "run OCR on it, or use another edition")
    return draft
