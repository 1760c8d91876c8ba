"""The order in which a page is read, which need not be the order in which it was drawn."""

from bisect import bisect
from collections import Counter
from itertools import pairwise
from statistics import median
from typing import NamedTuple

_TRIED, _FEWEST_ROWS, _FEWEST_WORDS, _MOST_COLUMNS = 6, 3, 3, 8


class Piece(NamedTuple):
    """Words with no wide gap between them. ``foot`` is measured down the page."""

    text: str
    left: float
    right: float
    foot: float
    size: float
    order: int

    @property
    def is_wordy(self) -> bool:
        """Whether it is more than a number or a speaker's name."""
        return len(self.text.split()) >= _FEWEST_WORDS


Row = list[Piece]


def _rows(pieces: list[Piece]) -> list[Row]:
    rows: list[Row] = []
    for piece in sorted(pieces, key=lambda piece: piece.foot):
        if rows and piece.foot - rows[-1][0].foot < 0.45 * min(piece.size, rows[-1][0].size):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda piece: piece.left) for row in rows]


def _share_in_lower_case(pieces: list[Piece]) -> float:
    return sum(piece.text[0].islower() for piece in pieces) / len(pieces)


def _are_columns(left: list[Piece], right: list[Piece]) -> bool:
    """Whether two sides are read apart, as names beside speeches or the halves of lines are not."""
    for side in (left, right):
        if not side or 2 * sum(piece.is_wordy for piece in side) < len(_rows(side)):
            return False
    feet = sorted(piece.foot for piece in left)
    # The lines of two columns need not be level, but a line that two speakers share drops a row.
    beside = sum(
        bisect(feet, p.foot + 0.7 * p.size) > bisect(feet, p.foot - 0.7 * p.size) for p in right
    )
    if max(p.order for p in left) < min(p.order for p in right):
        return beside > 0
    are_halves = _share_in_lower_case(left) < 0.2 and _share_in_lower_case(right) > 0.6
    return beside >= _FEWEST_ROWS and (not are_halves or _is_gloss(right, left))


def _is_gloss(side: list[Piece], other: list[Piece]) -> bool:
    """Whether a column is narrow, and in smaller type."""
    widths = [median(p.right - p.left for p in pieces) for pieces in (side, other)]
    sizes = [median(p.size for p in pieces) for pieces in (side, other)]
    return widths[0] < 0.6 * widths[1] and sizes[0] < 0.92 * sizes[1]


def _bands(rows: list[Row], gutter: float) -> list[list[Row]]:
    """Runs of rows that leave the gutter clear. Any other row is a band by itself."""
    steps = [b[0].foot - a[0].foot for a, b in pairwise(rows)]
    # So is a running head or foot, which may have words on both sides.
    apart = {id(rows[end]) for end in (0, -1) if steps and steps[end] > 1.6 * median(steps)}
    bands: list[list[Row]] = [[]]
    for row in rows:
        if id(row) in apart or any(piece.left < gutter < piece.right for piece in row):
            bands += [[row], []]
        else:
            bands[-1].append(row)
    return [band for band in bands if band]


def in_reading_order(pieces: list[Piece], glosses: list[Row], depth: int = 1) -> list[Row]:
    """The rows of a page, column by column. Those of marginal glosses are put in ``glosses``."""
    rows = _rows(pieces)
    margin = min((piece.left for piece in pieces), default=0)
    lefts = Counter(int(p.left) - 1 for p in pieces if p.is_wordy and p.left > margin + 4 * p.size)
    gutters = [gutter for gutter, _ in lefts.most_common(_TRIED) if depth < _MOST_COLUMNS]
    for gutter in sorted(gutters, key=lambda x: (sum(p.left < x < p.right for p in pieces), x)):
        ordered: list[Row] = []
        is_divided = False
        for band in _bands(rows, gutter):
            left = [piece for row in band for piece in row if piece.left < gutter]
            right = [piece for row in band for piece in row if piece.left >= gutter]
            if len(band) == 1 or not _are_columns(left, right):
                ordered += band
                continue
            is_divided = True
            for side, other in ((left, right), (right, left)):
                into = glosses if _is_gloss(side, other) else ordered
                into += in_reading_order(side, glosses, depth + 1)
        if is_divided:
            return ordered
    return rows
