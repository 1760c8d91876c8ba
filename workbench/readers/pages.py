"""Printed pages, from a PDF or from OCR: lines in boxes, set again as lines of plain text."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from workbench.readers.draft import Draft, Line, tidy
from workbench.readers.headings import is_numbered
from workbench.readers.plain import strip_printers_matter
from workbench.text.model import Mark, counted

_PAGE_NUMBER = re.compile(r"(?i:page |p\. ?)?[\[(–—-]? ?(\d{1,4}) ?[\])–—-]?(?: ?(?:of|/) ?\d+)?")
_NUMBER_AT_AN_END = re.compile(r"^(\d{1,4}) +\D+$|^\D+ (\d{1,4})$")
_SOFT_HYPHEN = re.compile(r"(?<=[^\W\d_])[\u00ad¬‐⸗]$")
_NEIGHBOURS = 12
_BLANK_LINE = 1.4


class Box(NamedTuple):
    """A printed line. ``foot`` is its baseline or lower edge, measured down the page."""

    text: str
    left: float
    right: float
    foot: float
    opens_block: bool = False


class Page(NamedTuple):
    """A page's lines in the order of reading, and those that the source marks as not its text."""

    name: str
    boxes: list[Box]
    margins: list[str]


def _pitch(pages: list[Page]) -> float:
    """The usual distance from one line down to the next."""
    steps = sorted(b.foot - a.foot for p in pages for a, b in pairwise(p.boxes) if b.foot > a.foot)
    return steps[int(0.4 * len(steps))] if steps else 1


def _unnumbered(box: Box) -> str:
    return re.sub(r"\d+", "", box.text).strip().lower()


def _without_furniture(pages: list[Page], pitch: float) -> list[Page]:
    """Pages without their numbers and running heads, and named by the number that they print."""
    edges = Counter(
        (_unnumbered(box), round(box.foot / pitch))
        for page in pages
        for box in {*page.boxes[:2], *page.boxes[-2:]}
    )
    cleared = []
    for name, boxes, margins in pages:
        boxes, margins = list(boxes), list(margins)
        for end, inner in ((0, 1), (-1, -2)) * 2:
            if len(boxes) < 2:
                break
            box = boxes[end]
            is_apart = not 0.5 * pitch < abs(box.foot - boxes[inner].foot) < 1.25 * pitch
            repeats = edges[_unnumbered(box), round(box.foot / pitch)] >= max(2, len(pages) / 4)
            is_lone_head = len(pages) <= 2 and end == 0 and _NUMBER_AT_AN_END.match(box.text)
            is_number = _PAGE_NUMBER.fullmatch(box.text)
            if is_apart and (repeats or is_lone_head or (is_number and (end or len(pages) == 1))):
                margins.append(boxes.pop(end).text)
        found = (_PAGE_NUMBER.fullmatch(m) or _NUMBER_AT_AN_END.match(m) for m in margins)
        printed = next((match[match.lastindex or 0] for match in found if match), name)
        cleared.append(Page(printed, boxes, margins))
    return cleared


def _line(boxes: list[Box], index: int) -> Line:
    box = boxes[index]
    near = boxes[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS + 1]
    column = [other for other in near if other.left <= box.right and other.right >= box.left] or [
        box
    ]
    lefts, rights = sorted(b.left for b in column), sorted(b.right for b in column)
    left, right = lefts[len(lefts) // 5], rights[-1 - len(rights) // 10]
    letter = median((b.right - b.left) / len(b.text) for b in column) or 1
    indent = int(min((box.left - left) / letter + 0.2, 40))
    text = " " * (indent if indent > 1 else 0) + tidy(_SOFT_HYPHEN.sub("-", box.text))
    return Line(text.rstrip(), fill=(box.right - left) / ((right - left) or 1))


def _has_space_above(box: Box, above: Box, pitch: float) -> bool:
    # OCR also opens a block where a column or a stain does, in the middle of a sentence.
    is_new_block = box.opens_block and not box.text[0].islower()
    return is_new_block or box.foot - above.foot > _BLANK_LINE * pitch


def read_pages(source: Iterable[Page], find_headings: bool = True) -> Draft:
    """The lines of printed pages, with a blank one wherever the printer left space."""
    pages = [page._replace(boxes=[b for b in page.boxes if b.text.strip()]) for page in source]
    empty = sum(not page.boxes for page in pages)
    pitch = _pitch(pages)
    pages = _without_furniture([page for page in pages if page.boxes], pitch)
    top = min((page.boxes[0].foot for page in pages), default=0)
    bottom = max((page.boxes[-1].foot for page in pages), default=0)
    draft, spare = Draft([]), 0.0
    for page in pages:
        for index, box in enumerate(page.boxes):
            line = _line(page.boxes, index)
            if index:
                is_spaced = _has_space_above(box, page.boxes[index - 1], pitch)
            else:
                line.pages = (Mark(0, page.name),)
                is_spaced = spare + box.foot - top > 0.9 * pitch and not box.text[0].islower()
            # A heading at the top of a page or a column has no space above it to be seen.
            is_at_top = not index or box.foot < page.boxes[index - 1].foot - pitch
            is_spaced = is_spaced or (is_at_top and is_numbered(box.text))
            draft.lines += [Line(), line] if is_spaced else [line]
        spare = bottom - page.boxes[-1].foot
    if furniture := sum(len(page.margins) for page in pages):
        draft.set_aside.append(
            counted(furniture, "page number or running head", "page numbers and running heads")
        )
    if empty and pages:
        draft.notices.append(f"No text was found on {counted(empty, 'page')}; scans need OCR.")
    return strip_printers_matter(draft, find_headings)
