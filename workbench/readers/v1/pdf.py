"""PDF as version 1 read it."""

import re
from contextlib import closing
from statistics import median
from typing import Any

import pypdfium2

from workbench.readers.draft import Draft
from workbench.readers.formats.printed.pages import Page, PrintedLine, read_pages
from workbench.readers.formats.printed.pdf import opened_pdf
from workbench.readers.formats.printed.pdf_page import (
    BLANK,
    CharacterBox,
    with_drop_capital,
    without_note_marks,
)
from workbench.readers.options import ReadOptions

_LINE = re.compile("[^\\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")
_INITIAL = re.compile("[“‘\"']?[A-Z]")


def _restore_drop_capitals(
    boxes: list[PrintedLine], initials: list[tuple[str, CharacterBox]], height: float
) -> None:
    """Put each drop capital back at the head of the first line that stands beside it."""
    for letter, cap in initials:
        beside = [
            (box.foot, index)
            for index, box in enumerate(boxes)
            if cap.foot < height - box.foot + cap.height / 10
            and height - box.foot < cap.top
            and abs(box.left - cap.right) < cap.height / 2
        ]
        if not beside:
            boxes.append(PrintedLine(letter, cap.left, cap.right, height - cap.foot))
        for order, (_, index) in enumerate(sorted(beside)):
            text = boxes[index].text if order else with_drop_capital(letter, boxes[index].text)
            boxes[index] = boxes[index]._replace(text=text, left=cap.left)


def _boxes(page: Any) -> list[PrintedLine]:
    height = page.get_height()
    with closing(page.get_textpage()) as layer:

        def box_at(index: int) -> CharacterBox:
            return CharacterBox(*layer.get_charbox(index, loose=True))

        codes = (pypdfium2.raw.FPDFText_GetUnicode(layer, i) for i in range(layer.count_chars()))
        string = "".join(chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes)
        string, _ = without_note_marks(string, box_at)
        lines = [
            (
                line[0],
                box_at(line.start()),
                box_at(line.start() + len(line[0].rstrip(BLANK + " ")) - 1),
            )
            for line in _LINE.finditer(string)
        ]
    usual = median([last.height for _, _, last in lines] or [0])
    boxes, initials = [], []
    for typed, first, last in lines:
        text = re.sub("[\x02\ufffe]", "-", typed.replace(BLANK, "").rstrip())
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if _INITIAL.fullmatch(text) and last.height > 1.8 * usual:
            initials.append((text, last._replace(left=first.left)))
        else:
            boxes.append(PrintedLine(text, first.left, last.right, height - first.foot))
    _restore_drop_capitals(boxes, initials, height)
    return boxes


def read_pdf(data: bytes, name: str, options: ReadOptions) -> Draft:
    """The lines of each page, in the order in which the PDF holds them."""
    with opened_pdf(data, name) as document:
        return read_pages([Page("", _boxes(page), []) for page in document], options)
