"""Tests of an HTML element by its contents and its neighbours, where no attribute names it."""

import re
from itertools import islice
from typing import Any

from workbench.files.decoding import tidy
from workbench.readers.formats.html.semantics import BLOCKS, HEADINGS, ROWS

NOT_INLINE = tuple(BLOCKS | ROWS | HEADINGS)
LONGEST_LABEL, FEWEST_LINKS, _NEAR = 60, 3, 10
_ELSEWHERE = re.compile(r"\w+:|//")


def one_line(string: str) -> str:
    """A string on one line."""
    return " ".join(tidy(string).split())


def is_leaf(element: Any) -> bool:
    """Whether an element holds no block, row or heading."""
    return next(element.iterdescendants(*NOT_INLINE), None) is None


def has_inner_break(element: Any) -> bool:
    """Whether an element holds more than one line."""
    first = element.find(".//br")
    return first is not None and bool((first.tail or "").strip() or first.getnext() is not None)


def is_internal_link(element: Any) -> bool:
    """Whether an element links to its own book or site."""
    return element.tag == "a" and not _ELSEWHERE.match(element.get("href") or "none:")


def link_share(element: Any) -> float:
    """How much of an element's text is in links to the rest of its book or site."""
    links = (link.text_content() for link in element.iter("a") if is_internal_link(link))
    return len(one_line(" ".join(links))) / max(1, len(one_line(element.text_content())))


def is_contents(element: Any) -> bool:
    """Whether a list or a paragraph is mostly such links."""
    links = sum(map(is_internal_link, element.iter("a")))
    return links >= FEWEST_LINKS and link_share(element) > 0.6


def is_label_cell(cell: Any) -> bool:
    """Whether a cell may name the speaker of the one beside it, and so is parted by a tab."""
    is_first_of_two = cell.getprevious() is None and len(cell.getparent()) == 2
    return is_first_of_two and 0 < len(one_line(cell.text_content())) < LONGEST_LABEL


def is_spacer(element: Any) -> bool:
    """Whether an element without words is there to leave a blank line."""
    string = element.text_content()
    has_filler = "\xa0" in string or element.find("br") is not None
    return (element.tag == "p" or has_filler) and not string.strip()


def is_above_speeches(paragraph: Any) -> bool:
    """Whether a table of speeches follows a paragraph."""
    table = next((e for e in islice(paragraph.itersiblings(), _NEAR) if e.tag != "p"), None)
    cells = islice(table.iter("td"), _NEAR) if table is not None and table.tag == "table" else ()
    return any(map(is_persona, cells))


def is_persona(cell: Any) -> bool:
    """Whether a cell is marked as naming a speaker."""
    return "z3998:persona" in cell.get("epub:type", "")
