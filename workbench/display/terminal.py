"""Sentences, strips and tables for a terminal."""

import shutil
from collections.abc import Sequence
from itertools import zip_longest
from textwrap import TextWrapper, wrap

from workbench.display.first_picture import Picture
from workbench.display.headlines import Headline
from workbench.display.strips import text_strip
from workbench.errors import printable
from workbench.text.citations import shortened

_WIDEST_COLUMN, _NARROWEST_LAST, _WIDEST_PROSE, _WIDEST_STRIP = 38, 36, 100, 60


def _width() -> int:
    return shutil.get_terminal_size((160, 24)).columns - 1


def paragraph(words: str, label: str = "") -> str:
    """Words in lines of a readable length, which hang from any label."""
    width = max(min(_width(), _WIDEST_PROSE), len(label) + _NARROWEST_LAST)
    return TextWrapper(width, label, " " * len(label), break_on_hyphens=False).fill(
        printable(words)
    )


def headlines_text(headlines: Sequence[Headline]) -> str:
    """Each sentence beside its topic."""
    indent = max((len(each.topic) for each in headlines), default=0) + 2
    return "\n".join(paragraph(each.sentence, each.topic.ljust(indent)) for each in headlines)


def picture_text(picture: Picture | None) -> str:
    """A strip of blocks for each lane."""
    if picture is None:
        return ""
    names = [shortened(printable(lane.link.words), 24) for lane in picture.lanes]
    indent = max(map(len, names)) + 2
    bins = min(max(_width() - indent, 10), _WIDEST_STRIP)
    strips = (text_strip(lane.heights(bins)) for lane in picture.lanes)
    lines = (name.ljust(indent) + strip for name, strip in zip(names, strips, strict=True))
    return "\n".join([f"{picture.caption}:", *lines])


def table(rows: list[list[str]], last_below: bool = False) -> str:
    """Headings and rows in columns, of which the last wraps. Headings alone give nothing.

    With ``last_below``, each row's last cell is a paragraph under the others.
    """
    if len(rows) < 2:
        return ""
    cut = [[shortened(printable(cell), _WIDEST_COLUMN) for cell in row[:-1]] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cut, strict=True)]
    indent = sum(widths) + 2 * len(widths)
    room = max(_width() - indent, _NARROWEST_LAST)
    lines: list[str] = []
    for cells, row in zip(cut, rows, strict=True):
        start = "".join(cell.ljust(width + 2) for cell, width in zip(cells, widths, strict=True))
        if last_below:
            below = paragraph(row[-1], " " * (widths[0] + 2)) if lines else ""
            lines += filter(None, [start.rstrip(), below])
            continue
        for left, right in zip_longest([start], wrap(printable(row[-1]), room), fillvalue=""):
            lines.append((left.ljust(indent) + right).rstrip())
    return "\n".join(lines)
