"""The metric of intent, which the thesis asks for (hypothesis 5.1.2) but gives no formula.

A word that a figure repeats is an echo, and counts once, for the chance that it is designed. The
metric is the sum of those chances for every 1,000 words.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy

from workbench.arrays import Floats
from workbench.curve import peaks
from workbench.repetition.search import Repetition
from workbench.text.model import Span
from workbench.text.tokens import Tokens

_PER_WORDS = 1_000
_SMOOTHING_TOKENS = 30
# What tables call the fields of ``Intent``.
INTENT_COLUMNS = {"rate": "intent", "low": "intent_low", "high": "intent_high"}
INTENT_COLUMNS |= {name: name for name in ("chance", "excess", "excess_low", "excess_high")}


class Intent(NamedTuple):
    """Designed echoes for every 1,000 words, with a 95% interval.

    ``chance`` is the rate that the same lines, or clauses of prose, would give in any order.
    ``excess`` is the rest, which their order adds, and has an interval of its own.
    """

    rate: float
    low: float
    high: float
    words: int
    chance: float
    excess: float
    excess_low: float
    excess_high: float

    def columns(self) -> dict[str, float]:
        """All but the words, as the cells of a table."""
        return {column: getattr(self, name) for name, column in INTENT_COLUMNS.items()}

    def __str__(self) -> str:
        return (
            f"{self.rate:.1f} designed echoes per 1,000 words "
            f"(95% interval {self.low:.1f} to {self.high:.1f}); shuffled, it would give "
            f"{self.chance:.1f}, so the excess over chance is {self.excess:z.1f} "
            f"({self.excess_low:z.1f} to {self.excess_high:z.1f})"
        )


class Passage(NamedTuple):
    """A stretch dense in designed repetition. ``salience`` is the curve's height at ``peak``."""

    start: int
    end: int
    peak: int
    salience: float
    repetitions: list[Repetition]


def intent_curve(tokens: Tokens, designed: Floats) -> Floats:
    """The metric around each token, from what each counts for."""
    smooth: Floats = scipy.ndimage.gaussian_filter1d(designed, _SMOOTHING_TOKENS, mode="reflect")
    return smooth * (_PER_WORDS / float(tokens.is_word.mean()))


def salient_passages(tokens: Tokens, figures: Sequence[Repetition], curve: Floats) -> list[Passage]:
    """A passage for each peak of the curve, with the figures nearest to it; the highest first."""
    summits = peaks(curve, _SMOOTHING_TOKENS)
    if not len(summits):
        return []
    offsets = tokens.starts[summits]
    borders = (offsets[:-1] + offsets[1:]) / 2
    by_peak: dict[int, list[tuple[Span, Repetition]]] = {}
    for figure in figures:
        whole = [(figure.spans[0][0], figure.spans[-1][1])]
        for span in figure.spans if figure.figure in ("refrain", "echo") else whole:
            peak = int(summits[np.searchsorted(borders, sum(span) / 2)])
            first, last = np.searchsorted(tokens.starts, span)
            # A first member counts for nothing, and may lie far from any peak.
            if first - 2 * _SMOOTHING_TOKENS <= peak < last + 2 * _SMOOTHING_TOKENS:
                by_peak.setdefault(peak, []).append((span, figure))
    passages = [
        Passage(
            min(start for (start, _), _ in near),
            max(end for (_, end), _ in near),
            peak,
            float(curve[peak]),
            list(dict.fromkeys(figure for _, figure in near)),
        )
        for peak, near in by_peak.items()
    ]
    return sorted(passages, key=lambda passage: -passage.salience)
