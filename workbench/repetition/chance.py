"""What the metric of intent would be if a work's pieces came in any order.

The pieces are the lines of verse, and the clauses of prose. A shuffle leaves a figure that lies
within one piece, and a long phrase, which is an echo wherever it falls. It also brings together
pieces that happen to open or end alike. To shuffle and search again would cost many searches, so
both parts are worked out from counts. ``python -m benchmarks.metric`` checks them against shuffles.
"""

from collections.abc import Collection, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from workbench.arrays import Floats
from workbench.epanaphora.candidate import Candidate
from workbench.repetition.rule_scored import ReturningFigure
from workbench.repetition.word_index import WordIndex, changes

# The share of a phrase of 1, 2, 3… words that still counts: for a distant return, and a near one.
SURVIVING = {True: (0.0, 0.3, 0.7, 0.9, 1.0), False: (0.0, 0.0, 0.2, 0.5, 0.9)}
# What it counts for when neighbours share their first or last word, and then their second too.
ACCIDENTS = {"epanaphora": (0.3, 1.5), "epistrophe": (0.5, 1.5)}


class Survival:
    """How much of a figure would still count after a shuffle."""

    def __init__(self, index: WordIndex) -> None:
        self._piece = index.line if index.text.form == "verse" else index.clause

    def shares(self, figure: Candidate, echoed: Sequence[tuple[int, int]]) -> list[float]:
        """A share for each echoed word, given as its position and that of the word it repeats."""
        piece, by_length = self._piece, SURVIVING[isinstance(figure, ReturningFigure)]
        shares = []
        for _, run in groupby(enumerate(echoed), lambda e: (e[1][0] - e[0], piece[e[1][0]])):
            phrase = [pair for _, pair in run]
            usual = by_length[min(len(phrase), len(by_length)) - 1]
            shares += [1.0 if piece[at] == piece[heard] else usual for at, heard in phrase]
        return shares


def accidents(index: WordIndex, figures: Collection[str]) -> tuple[Floats, NDArray[np.object_]]:
    """For each word, the echoes that a shuffle is expected to make of it, and their figure."""
    added, names = np.zeros(len(index.words)), np.full(len(index.words), "", dtype=object)
    edges = changes(index.clause)
    starts, ends = edges[:-1], edges[1:]
    works = np.array(index.work)[starts]
    others = np.maximum(np.bincount(works)[works] - 1, 1)
    for figure, first, step in (("epanaphora", starts, 1), ("epistrophe", ends - 1, -1)):
        kinds = works
        for depth, worth in enumerate(ACCIDENTS[figure] if figure in figures else ()):
            is_long_enough = ends - starts > depth
            words = index.word_ids[first + step * depth * is_long_enough]
            keys = kinds * len(index.tokens.types) + words
            _, kinds, counts = np.unique(keys, return_inverse=True, return_counts=True)
            added[first] += worth * is_long_enough * (counts[kinds] - 1) / others
            names[first] = figure
    return added, names
