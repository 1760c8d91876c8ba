"""What the metric of intent would be if a work's pieces came in any order.

The pieces are the lines of verse, and the clauses of prose. A shuffle leaves a figure that lies
within one piece, and a long phrase, which is an echo wherever it falls. It also brings together
pieces that happen to open or end alike. To shuffle and search again would cost many searches, so
both parts are worked out from counts. ``python -m benchmarks.metric`` checks them against shuffles,
and with ``--fit`` it prints ``WORTHS``.
"""

from collections.abc import Collection, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from workbench.arrays import Floats
from workbench.epanaphora.candidate import Candidate
from workbench.repetition.calibration import calibrated, scattered_echo_cues
from workbench.repetition.word_index import WordIndex, changes

# A phrase of so many words is an echo wherever it falls: if it is one now, and if it is not.
# With one word fewer it is found half of the time.
_SURE_ECHO, _SURE_PHRASE = 3, 5
WORTHS = {
    # What is left of a word's chance: in a figure within one piece, and in a scattered phrase.
    "surviving": [1.0, 0.83],
    # What it counts for when neighbours share their first or last word, and then their second too.
    "epanaphora": [0.0, 2.77],
    "epistrophe": [0.0, 1.78],
}


def surviving(
    index: WordIndex, figure: Candidate, echoed: Sequence[tuple[int, int]], designed: float
) -> list[float]:
    """What each echoed word of a figure would count for after a shuffle.

    A word is given as its position and that of the word it repeats. It now counts for ``designed``.
    """
    piece = index.line if index.text.form == "verse" else index.clause
    sure = _SURE_ECHO if figure.figure == "echo" else _SURE_PHRASE
    _, scattered = calibrated(scattered_echo_cues(index, figure))
    (within, apart), chances = WORTHS["surviving"], []
    for _, run in groupby(enumerate(echoed), lambda e: (e[1][0] - e[0], piece[e[1][0]])):
        phrase = [pair for _, pair in run]
        usual = min(designed, scattered * min(max(1 - (sure - len(phrase)) / 2, 0), 1))
        chances += [within * designed if piece[a] == piece[b] else apart * usual for a, b in phrase]
    return chances


def accidents(index: WordIndex, figures: Collection[str]) -> tuple[Floats, NDArray[np.object_]]:
    """For each word, the echoes that a shuffle is expected to make of it, and their figure."""
    added, names = np.zeros(len(index.words)), np.full(len(index.words), "", dtype=object)
    edges = changes(index.clause)
    starts, ends = edges[:-1], edges[1:]
    works = np.array(index.work)[starts]
    others = np.maximum(np.bincount(works)[works] - 1, 1)
    for figure, first, step in (("epanaphora", starts, 1), ("epistrophe", ends - 1, -1)):
        kinds = works
        for depth, worth in enumerate(WORTHS[figure] if figure in figures else ()):
            is_long_enough = ends - starts > depth
            words = index.word_ids[first + step * depth * is_long_enough]
            keys = kinds * len(index.tokens.types) + words
            _, kinds, counts = np.unique(keys, return_inverse=True, return_counts=True)
            added[first] += worth * is_long_enough * (counts[kinds] - 1) / others
            names[first] = figure
    return added, names
