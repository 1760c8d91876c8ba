"""The text layer of a PDF, through PDFium."""

import re
from collections.abc import Callable
from contextlib import closing
from statistics import median
from typing import Any, NamedTuple

import pypdfium2

from workbench.errors import WorkbenchError
from workbench.readers.draft import Draft
from workbench.readers.limits import MAX_CHARACTERS, MAX_PAGES, too_long
from workbench.readers.pages import Box, Page, read_pages
from workbench.text.model import counted
from workbench.text.tags import tag_lexicon
from workbench.text.words import words_in

# PDFium joins a line that ends in a hyphen to the next, and leaves one of two codes in its place.
_LINE = re.compile("[^\\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")
_MAYBE_RAISED = re.compile(r"(?<=[^\s\d])\s*(\d{1,3}|[*†‡]+)(?!\d)(\s*)")
_INITIAL = re.compile("[“‘\"']?[A-Z]")
_BLANK, _TALL = "\0", 1.8


class _Place(NamedTuple):
    """A character's box, measured up the page."""

    left: float
    foot: float
    right: float
    top: float

    @property
    def height(self) -> float:
        return self.top - self.foot


_Places = Callable[[int], _Place]


def _without_note_marks(string: str, place: _Places) -> tuple[str, list[str]]:
    """The string with each small raised number blanked, and any line end that it brought about."""
    characters, marks = list(string), []
    for match in _MAYBE_RAISED.finditer(string):
        before, mark = place(match.start() - 1), place(match.start(1))
        is_beside = abs(mark.left - before.right) < before.height / 2
        is_raised = 0.2 < (mark.foot - before.foot) / (before.height or 1) < 0.8
        if is_beside and is_raised and mark.height < 0.9 * before.height:
            end = match.end()
            runs_on = end < len(string) and abs(place(end).foot - before.foot) < before.height / 5
            characters[match.start() : match.end(1)] = _BLANK * (match.end(1) - match.start())
            if runs_on and match[2]:
                characters[match.end(1) : end] = " ".ljust(len(match[2]), _BLANK)
            marks.append(match[1])
    return "".join(characters), marks


def _joined(initial: str, rest: str) -> str:
    """A drop capital may be a word by itself: "I" and "woke", but "I" and "t was"."""
    word = "".join(words_in(rest)[:1])
    is_apart = initial[-1] in "AIO" and word in tag_lexicon()
    return initial + " " * (is_apart and initial[-1].lower() + word not in tag_lexicon()) + rest


def _with_initials(boxes: list[Box], initials: list[tuple[str, _Place]], height: float) -> None:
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
            boxes.append(Box(letter, cap.left, cap.right, height - cap.foot))
        for order, (_, index) in enumerate(sorted(beside)):
            text = boxes[index].text if order else _joined(letter, boxes[index].text)
            boxes[index] = boxes[index]._replace(text=text, left=cap.left)


def _boxes(page: Any) -> tuple[list[Box], list[str]]:
    height = page.get_height()
    with closing(page.get_textpage()) as layer:

        def place(index: int) -> _Place:
            return _Place(*layer.get_charbox(index, loose=True))

        codes = (pypdfium2.raw.FPDFText_GetUnicode(layer, i) for i in range(layer.count_chars()))
        string = "".join(chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes)
        string, marks = _without_note_marks(string, place)
        lines = [
            (
                line[0],
                place(line.start()),
                place(line.start() + len(line[0].rstrip(_BLANK + " ")) - 1),
            )
            for line in _LINE.finditer(string)
        ]
    usual = median([last.height for _, _, last in lines] or [0])
    boxes, initials = [], []
    for typed, first, last in lines:
        text = re.sub("[\x02\ufffe]", "-", typed.replace(_BLANK, "").rstrip())
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if _INITIAL.fullmatch(text) and last.height > _TALL * usual:
            initials.append((text, last._replace(left=first.left)))
        else:
            boxes.append(Box(text, first.left, last.right, height - first.foot))
    _with_initials(boxes, initials, height)
    return boxes, marks


def read_pdf(data: bytes, name: str, find_headings: bool = True) -> Draft:
    """The lines of each page, in the order in which the PDF holds them."""
    pages, length, marks = [], 0, 0
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise WorkbenchError(f"{name} has more than {MAX_PAGES:,} pages; split it.")
            for index in range(len(document)):
                with closing(document[index]) as page:
                    boxes, raised = _boxes(page)
                marks += len(raised)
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
    draft = read_pages(pages, find_headings)
    draft.set_aside += [counted(marks, "note mark")] * bool(marks)
    return draft
