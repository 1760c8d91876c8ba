"""PDF as version 1 read it."""

import re
from contextlib import closing
from statistics import median
from typing import Any

import pypdfium2

from workbench.readers.draft import Draft
from workbench.readers.formats.printed.columns import WordRun
from workbench.readers.formats.printed.pages import Page, PrintedLine, read_pages
from workbench.readers.formats.printed.pdf import opened_pdf
from workbench.readers.formats.printed.pdf_page import (
    BLANK,
    CharacterBox,
    restore_drop_capitals,
    without_note_marks,
)
from workbench.readers.options import ReadOptions

_LINE = re.compile("[^\\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")
_INITIAL = re.compile("[“‘\"']?[A-Z]")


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
    runs, initials = [], []
    for typed, first, last in lines:
        text = re.sub("[\x02\ufffe]", "-", typed.replace(BLANK, "").rstrip())
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if _INITIAL.fullmatch(text) and last.height > 1.8 * usual:
            initials.append(
                WordRun(text, first.left, last.right, height - last.foot, last.height, 0)
            )
        else:
            runs.append(WordRun(text, first.left, last.right, height - first.foot, 0, 0))
    restore_drop_capitals(runs, initials)
    return [PrintedLine(run.text, run.left, run.right, run.foot) for run in runs]


def read_pdf(data: bytes, name: str, options: ReadOptions) -> Draft:
    """The lines of each page, in the order in which the PDF holds them."""
    with opened_pdf(data, name) as document:
        return read_pages([Page("", _boxes(page), []) for page in document], options)
