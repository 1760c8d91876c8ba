"""The text layer of a PDF, through PDFium."""

import re
from contextlib import closing
from typing import Any

import pypdfium2

from workbench.errors import WorkbenchError
from workbench.readers.draft import Draft
from workbench.readers.limits import MAX_CHARACTERS, MAX_PAGES, too_long
from workbench.readers.pages import Box, Page, read_pages

# PDFium joins a line that ends in a hyphen to the next, and leaves one of two codes in its place.
_LINE = re.compile("[^\\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")


def _boxes(page: Any) -> list[Box]:
    with closing(page.get_textpage()) as layer:
        codes = (pypdfium2.raw.FPDFText_GetUnicode(layer, i) for i in range(layer.count_chars()))
        string = "".join(chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes)
        boxes = []
        for line in _LINE.finditer(string):
            text = re.sub("[\x02\ufffe]", "-", line[0].rstrip())
            left, foot, _, _ = layer.get_charbox(line.start(), loose=True)
            _, _, right, _ = layer.get_charbox(line.start() + len(text) - 1, loose=True)
            whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            boxes.append(Box(whole, left, right, page.get_height() - foot))
    return boxes


def read_pdf(data: bytes, name: str, find_headings: bool = True) -> Draft:
    """The lines of each page, in the order in which the PDF holds them."""
    pages, length = [], 0
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise WorkbenchError(f"{name} has more than {MAX_PAGES:,} pages; split it.")
            for index in range(len(document)):
                with closing(document[index]) as page:
                    boxes = _boxes(page)
                pages.append(Page(document.get_page_label(index) or str(index + 1), boxes, []))
                if (length := length + sum(len(box.text) for box in boxes)) > MAX_CHARACTERS:
                    raise too_long(name)
    except pypdfium2.PdfiumError as error:
        cause = "is locked by a password" if "password" in str(error) else "is damaged, or no PDF"
        raise WorkbenchError(
            f"{name} {cause}; save it again from the program that made it."
        ) from None
    if not length:
        raise WorkbenchError(f"{name} is a PDF with no text layer; run OCR on it first.")
    return read_pages(pages, find_headings)
