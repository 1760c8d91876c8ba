"""Tables for a terminal."""

import shutil
from itertools import zip_longest
from textwrap import wrap

from workbench.errors import printable
from workbench.text.citations import shortened

_WIDEST_COLUMN, _NARROWEST_LAST = 38, 36


def table(rows: list[list[str]]) -> str:
    """Headings and rows in columns, of which the last wraps. Headings alone give nothing."""
    if len(rows) < 2:
        return ""
    cut = [[shortened(printable(cell), _WIDEST_COLUMN) for cell in row[:-1]] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cut, strict=True)]
    indent = sum(widths) + 2 * len(widths)
    room = max(shutil.get_terminal_size((160, 24)).columns - indent - 1, _NARROWEST_LAST)
    lines = []
    for cells, row in zip(cut, rows, strict=True):
        start = "".join(cell.ljust(width + 2) for cell, width in zip(cells, widths, strict=True))
        for left, right in zip_longest([start], wrap(printable(row[-1]), room), fillvalue=""):
            lines.append((left.ljust(indent) + right).rstrip())
    return "\n".join(lines)
