"""From printed pages, in a PDF or from OCR, to lines like those of plain text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from math import inf
from statistics import median, mode
from typing import NamedTuple

from workbench.files.decoding import tidy
from workbench.readers.draft import Draft, Line
from workbench.readers.formats.plain import strip_printers_matter
from workbench.readers.formats.printed.page_breaks import hidden_break_notices
from workbench.readers.options import ReadOptions
from workbench.readers.structure.form import ends_sentence
from workbench.readers.structure.headings import is_numbered
from workbench.readers.structure.navigation import (
    Entry,
    mark_other_headings,
    says_the_same,
    with_navigation,
)
from workbench.text.model import Mark, counted

_PAGE_NUMBER = re.compile(r"(?i:page |p\. ?)?[\[(–—-]? ?(\d{1,4}) ?[\])–—-]?(?: ?(?:of|/) ?\d+)?")
_NUMBER_AT_AN_END = re.compile(r"^(\d{1,4}) +\D+$|^\D+ (\d{1,4})$")
_SOFT_HYPHEN = re.compile(r"(?<=[^\W\d_])[\u00ad¬‐⸗]$")
# What a browser prints above and below a page: the day and hour, and the address.
_BROWSER_HEADER = re.compile(r"\d+[/.-]\d+[/.-]\d+,? +\d+:\d\d|(?:https?|file)://|about:blank")
_NEIGHBOURS = 12
_HEADING_SIZE, _MOST_HEADING_LINES = 1.12, 3
_BLANK_LINE_SPACING = 1.4


class PrintedLine(NamedTuple):
    """A printed line. ``foot`` is its baseline or lower edge, measured down the page.

    ``size`` is the height of its type, or 0 if that is not known.
    """

    text: str
    left: float
    right: float
    foot: float
    opens_block: bool = False
    size: float = 0


class Page(NamedTuple):
    """A page's lines in the order of reading, and those that the source marks as not its text.

    ``bookmarks`` are the title and depth of each part that the source says begins on it.
    """

    name: str
    boxes: list[PrintedLine]
    margins: list[str]
    bookmarks: Sequence[tuple[str, int]] = ()


def _usual_line_spacing(pages: list[Page]) -> float:
    """The usual distance from one line down to the next."""
    pairs = (pair for page in pages for pair in pairwise(page.boxes))
    steps = sorted(b.foot - a.foot for a, b in pairs if 0 < b.foot - a.foot < (4 * b.size or inf))
    return steps[int(0.4 * len(steps))] if steps else 1


def _heading_size(pages: list[Page]) -> float:
    """The size above which type is a heading's. The sizes that OCR gives are too uneven to say."""
    sizes = [round(box.size, 1) for page in pages for box in page.boxes]
    usual = mode(sizes or [0])
    is_even = usual and sizes.count(usual) > 0.6 * len(sizes)
    return _HEADING_SIZE * usual if is_even else inf


def _without_digits(box: PrintedLine) -> str:
    return re.sub(r"\d+", "", box.text).strip().lower()


def _without_running_heads(
    pages: list[Page], line_spacing: float, heading_size: float
) -> list[Page]:
    """Pages without their numbers and running heads, and named by the number that they print."""
    edges = Counter(
        (_without_digits(box), round(box.foot / line_spacing))
        for page in pages
        for box in {*page.boxes[:2], *page.boxes[-2:]}
    )
    cleared = []
    for name, boxes, margins, bookmarks in pages:
        boxes, margins = list(boxes), list(margins)
        for end, inner in ((0, 1), (-1, -2)) * 2:
            if len(boxes) < 2:
                break
            box = boxes[end]
            is_apart = (
                not 0.5 * line_spacing < abs(box.foot - boxes[inner].foot) < 1.25 * line_spacing
            )
            repeats = edges[_without_digits(box), round(box.foot / line_spacing)] >= max(
                2, len(pages) / 4
            )
            is_lone_head = len(pages) <= 2 and end == 0 and _NUMBER_AT_AN_END.match(box.text)
            is_number = _PAGE_NUMBER.fullmatch(box.text)
            is_margin = repeats or is_lone_head or (is_number and (end or len(pages) == 1))
            # Short chapters open page after page in one place, as running heads do.
            is_listed = any(says_the_same(box.text, title) for title, _ in bookmarks)
            recurs_on_page = any(says_the_same(box.text, other.text) for other in boxes[1:-1])
            is_heading = box.size > heading_size or (is_listed and not recurs_on_page and not end)
            is_from_browser = box.size and _BROWSER_HEADER.search(box.text)
            if is_apart and (is_margin or is_from_browser) and not is_heading:
                margins.append(boxes.pop(end).text)
        found = (_PAGE_NUMBER.fullmatch(m) or _NUMBER_AT_AN_END.match(m) for m in margins)
        printed = next((match[match.lastindex or 0] for match in found if match), name)
        cleared.append(Page(printed, boxes, margins, bookmarks))
    return cleared


def _as_typed(boxes: list[PrintedLine], index: int) -> Line:
    """A printed line with spaces for its indent, and the share of its column that it fills."""
    box = boxes[index]
    near = boxes[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS + 1]
    overlapping = [other for other in near if other.left <= box.right and other.right >= box.left]
    column = overlapping or [box]
    # The edges of the column are where most lines reach, whatever a few stray ones do.
    lefts, rights = sorted(b.left for b in column), sorted(b.right for b in column)
    left, right = lefts[len(lefts) // 5], rights[-1 - len(rights) // 10]
    letter_width = median((b.right - b.left) / len(b.text) for b in column) or 1
    indent = int(min((box.left - left) / letter_width + 0.2, 40))
    text = " " * (indent if indent > 1 else 0) + tidy(_SOFT_HYPHEN.sub("-", box.text))
    return Line(text.rstrip(), fill=(box.right - left) / ((right - left) or 1))


def _has_space_above(box: PrintedLine, above: PrintedLine, line_spacing: float) -> bool:
    # OCR also opens a block where a column or a stain does, in the middle of a sentence.
    is_new_block = box.opens_block and not box.text[0].islower()
    return is_new_block or box.foot - above.foot > _BLANK_LINE_SPACING * line_spacing


def _mark_large_type(lines: list[tuple[Line, float]], heading_size: float) -> None:
    """A few lines in larger type are a heading, and the larger the type the higher its rank."""
    sizes = sorted({round(size) for _, size in lines if size > heading_size}, reverse=True)
    for size, run in groupby(lines, key=lambda pair: round(pair[1]) * (pair[1] > heading_size)):
        first, *rest = (line for line, _ in run)
        if size and len(rest) < _MOST_HEADING_LINES:
            # A title may be wrapped, but "Act I" above "Scene I" are two.
            wraps = [ln for ln in rest if not is_numbered(ln.text.strip())]
            first.text = " ".join(line.text.strip() for line in (first, *wraps))
            for line in wraps:
                line.text = ""
            for line in (first, *rest):
                line.is_heading, line.level = bool(line.text), sizes.index(size) + 1


def _page_lines(page: Page, line_spacing: float, last: Line, room: float) -> list[Line]:
    """The lines of a page, with a blank one wherever the printer left space.

    ``last`` is the line before the page, and ``room`` the height left empty between the two.
    """
    lines = []
    for index, box in enumerate(page.boxes):
        line = _as_typed(page.boxes, index)
        if index:
            is_spaced = _has_space_above(box, page.boxes[index - 1], line_spacing)
        else:
            line.pages = (Mark(0, page.name),)
            # Footnotes leave room on a page, though its last line is full and runs on.
            runs_on = box.size > 0 and (last.fill or 0) > 0.97 and not ends_sentence(last)
            is_spaced = room > 0.9 * line_spacing and not (runs_on or box.text[0].islower())
        # A heading at the top of a page or a column has no space above it to be seen.
        is_at_top = not index or box.foot < page.boxes[index - 1].foot - line_spacing
        lines += [Line(), line] if is_spaced or (is_at_top and is_numbered(box.text)) else [line]
    return lines


def read_pages(source: Iterable[Page], options: ReadOptions) -> Draft:
    """The lines of printed pages, without their running heads and with their headings marked."""
    pages = [page._replace(boxes=[b for b in page.boxes if b.text.strip()]) for page in source]
    empty = sum(not page.boxes for page in pages)
    line_spacing, heading_size = _usual_line_spacing(pages), _heading_size(pages)
    pages = _without_running_heads([p for p in pages if p.boxes], line_spacing, heading_size)
    top = min((page.boxes[0].foot for page in pages), default=0)
    bottom = max((page.boxes[-1].foot for page in pages), default=0)
    draft, room_below = Draft([]), 0.0
    sized: list[tuple[Line, float]] = []
    entries: list[Entry] = []
    for page in pages:
        first, last = len(draft.lines), draft.lines[-1] if draft.lines else Line()
        lines = _page_lines(page, line_spacing, last, room_below + page.boxes[0].foot - top)
        draft.lines += lines
        printed = [line for line in lines if line.fill is not None]
        sized += zip(printed, (box.size for box in page.boxes), strict=True)
        entries += [Entry(*mark, range(first, len(draft.lines))) for mark in page.bookmarks]
        room_below = bottom - page.boxes[-1].foot
    if heads := sum(len(page.margins) for page in pages):
        draft.set_aside.append(
            counted(heads, "page number or running head", "page numbers and running heads")
        )
    if empty and pages:
        draft.notices.append(f"No text was found on {counted(empty, 'page')}; scans need OCR.")
    if options.find_headings:
        draft.lines = with_navigation(draft.lines, entries, inserts=False)
        is_outlined = sum(line.is_heading for line in draft.lines) >= len(entries) > 1
        if not is_outlined:
            _mark_large_type([(line, size) for line, size in sized if line.text], heading_size)
    strip_printers_matter(draft, options.find_headings and not is_outlined)
    if options.find_headings and is_outlined:
        mark_other_headings(draft)
    draft.notices += hidden_break_notices(draft.lines, options.form)
    return draft
