"""The order in which a page is read, which need not be the order in which it was drawn."""

from bisect import bisect
from collections import Counter
from itertools import pairwise
from statistics import median
from typing import NamedTuple

_GUTTERS_TRIED, _FEWEST_ROWS, _FEWEST_WORDS, _MOST_COLUMNS = 6, 3, 3, 8


class WordRun(NamedTuple):
    """Words with no wide gap between them.

    ``foot`` is measured down the page, and ``order`` is the run's place in the order of drawing.
    """

    text: str
    left: float
    right: float
    foot: float
    size: float
    order: int

    @property
    def has_several_words(self) -> bool:
        """Whether it is more than a number or a speaker's name."""
        return len(self.text.split()) >= _FEWEST_WORDS


Row = list[WordRun]


def _rows(runs: list[WordRun]) -> list[Row]:
    rows: list[Row] = []
    for run in sorted(runs, key=lambda run: run.foot):
        if rows and run.foot - rows[-1][0].foot < 0.45 * min(run.size, rows[-1][0].size):
            rows[-1].append(run)
        else:
            rows.append([run])
    return [sorted(row, key=lambda run: run.left) for row in rows]


def _share_in_lower_case(runs: list[WordRun]) -> float:
    return sum(run.text[0].islower() for run in runs) / len(runs)


def _are_columns(left: list[WordRun], right: list[WordRun]) -> bool:
    """Whether two sides of a gutter are columns, and not names beside speeches or half-lines."""
    for side in (left, right):
        if not side or 2 * sum(run.has_several_words for run in side) < len(_rows(side)):
            return False
    feet = sorted(run.foot for run in left)
    # The lines of two columns need not be level, but a line that two speakers share drops a row.
    beside = sum(
        bisect(feet, p.foot + 0.7 * p.size) > bisect(feet, p.foot - 0.7 * p.size) for p in right
    )
    if max(p.order for p in left) < min(p.order for p in right):
        return beside > 0
    are_halves = _share_in_lower_case(left) < 0.2 and _share_in_lower_case(right) > 0.6
    return beside >= _FEWEST_ROWS and (not are_halves or _is_gloss(right, left))


def _is_gloss(side: list[WordRun], other: list[WordRun]) -> bool:
    """Whether a column is narrow, and in smaller type."""
    widths = [median(p.right - p.left for p in runs) for runs in (side, other)]
    sizes = [median(p.size for p in runs) for runs in (side, other)]
    return widths[0] < 0.6 * widths[1] and sizes[0] < 0.92 * sizes[1]


def _bands(rows: list[Row], gutter: float) -> list[list[Row]]:
    """Runs of rows that leave the gutter clear. Any other row is a band by itself."""
    steps = [b[0].foot - a[0].foot for a, b in pairwise(rows)]
    # A running head or foot may have words on both sides, but belongs to neither column.
    apart = {id(rows[end]) for end in (0, -1) if steps and steps[end] > 1.6 * median(steps)}
    bands: list[list[Row]] = [[]]
    for row in rows:
        if id(row) in apart or any(run.left < gutter < run.right for run in row):
            bands += [[row], []]
        else:
            bands[-1].append(row)
    return [band for band in bands if band]


def in_reading_order(runs: list[WordRun], glosses: list[Row], depth: int = 1) -> list[Row]:
    """The rows of a page, column by column. Those of marginal glosses are put in ``glosses``."""
    rows = _rows(runs)
    margin = min((run.left for run in runs), default=0)
    set_in = [run for run in runs if run.has_several_words and run.left > margin + 4 * run.size]
    # A gutter lies just left of where many runs begin. That which fewest cross is tried first.
    lefts = Counter(int(run.left) - 1 for run in set_in)
    gutters = [gutter for gutter, _ in lefts.most_common(_GUTTERS_TRIED) if depth < _MOST_COLUMNS]
    crossings = {x: sum(run.left < x < run.right for run in runs) for x in gutters}
    for gutter in sorted(gutters, key=lambda x: (crossings[x], x)):
        ordered: list[Row] = []
        is_divided = False
        for band in _bands(rows, gutter):
            left = [run for row in band for run in row if run.left < gutter]
            right = [run for row in band for run in row if run.left >= gutter]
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
