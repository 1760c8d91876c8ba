"""Where something falls along a text, as a strip of bars for a page or a terminal."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from workbench.arrays import Floats
from workbench.display.entries import work_of
from workbench.repetition.search import Repetition
from workbench.text.model import Span

_BLOCKS, _STEPS = "·▁▂▃▄▅▆▇█", 10


def coverage(spans: Sequence[Span], length: int, bins: int) -> Floats:
    """The share of each stretch of a text that some spans cover. They are in order, and apart.

    >>> coverage([(0, 15), (30, 40)], 40, 4).tolist()
    [1.0, 0.5, 0.0, 1.0]
    """
    edges = np.array(spans).ravel()
    covered = np.append(0, np.diff(edges) * (np.arange(len(edges) - 1) % 2 == 0)).cumsum()
    shares: Floats = np.diff(np.interp(np.linspace(0, length, bins + 1), edges, covered))
    return shares * bins / length


def counts(offsets: Sequence[int], whole: Span, bins: int) -> Floats:
    """How many offsets fall in each stretch of a span, as a share of the most in any.

    >>> counts([11, 12, 35], (10, 40), 3).tolist()
    [1.0, 0.0, 0.5]
    """
    found = np.histogram(offsets, bins, whole)[0]
    heights: Floats = found / max(found.max(), 1)
    return heights


def dispersion(repetition: Repetition, bins: int) -> Floats:
    """The same for the members of a repetition, along its own work."""
    return counts([start for start, _ in repetition.spans], work_of(repetition), bins)


def _levels(heights: Floats, steps: int) -> list[int]:
    """Rounded up, so that the least that is there can be seen."""
    return list(np.ceil(heights.round(6) * steps).clip(0, steps).astype(int).tolist())


def text_strip(heights: Floats) -> str:
    """Heights from 0 to 1, a character to each.

    >>> text_strip(np.array([1, 0.5, 0, 0.01]))
    '█▄·▁'
    """
    return "".join(_BLOCKS[level] for level in _levels(heights, len(_BLOCKS) - 1))


def strip_path(heights: Floats) -> str:
    """The same as an SVG path, in a box that is one unit wide for each and ten high.

    >>> strip_path(np.array([1, 1, 0, 0.3]))
    'M0 10V0h2V10h1V7h1V10'
    """
    runs = groupby(_levels(heights, _STEPS))
    return (
        f"M0 {_STEPS}{''.join(f'V{_STEPS - level}h{len([*run])}' for level, run in runs)}V{_STEPS}"
    )
