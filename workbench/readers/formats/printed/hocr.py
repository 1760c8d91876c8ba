"""hOCR: the lines of OCR as HTML."""

import re
from collections.abc import Iterator
from typing import Any

from workbench.readers.draft import Draft
from workbench.readers.formats.html.page import parse_html
from workbench.readers.formats.printed.ocr import numbers_in
from workbench.readers.formats.printed.pages import Page, PrintedLine, read_pages
from workbench.readers.options import ReadOptions

_LINES = {"ocr_line", "ocrx_line", "ocr_caption", "ocr_textfloat"}
_SOFT_HYPHEN_AT_AN_END = re.compile(r"(?:\u00ad|&shy;|&#173;)(?=\s*</)")
_MARGINS = {"ocr_header", "ocr_footer", "ocr_pageno"}


def _classes(element: Any) -> set[str]:
    return set(element.get("class", "").split())


def _property(element: Any, name: str) -> str:
    found = re.search(rf"\b{name} ([^;]*)", element.get("title", ""))
    return found[1].strip('" ') if found else ""


def _pages(root: Any) -> Iterator[Page]:
    for count, page in enumerate(root.find_class("ocr_page") or [root], start=1):
        boxes, margins = [], []
        for line in page.iter("span", "div", "p"):
            # Tesseract gives a heading's line the class of a page's header.
            is_heading = line.tag == "span" and "ocr_header" in _classes(line)
            if not (is_heading or _classes(line) & _LINES):
                continue
            words = line.find_class("ocrx_word") or [line]
            text = " ".join(" ".join(word.text_content() for word in words).split())
            if any(_classes(above) & _MARGINS for above in line.iterancestors()):
                margins.append(text)
            else:
                left, _, right, foot = numbers_in(_property(line, "bbox"), 4)
                boxes.append(PrintedLine(text, left, right, foot, line.getprevious() is None))
        yield Page(_property(page, "lpageno") or str(count), boxes, margins)


def read_hocr(string: str, name: str, options: ReadOptions) -> Draft:
    """The lines of each page."""
    hyphenated = _SOFT_HYPHEN_AT_AN_END.sub("-", string)
    return read_pages(_pages(parse_html(hyphenated, name)), options)
