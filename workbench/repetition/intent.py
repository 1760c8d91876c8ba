"""The metric of intent, which the thesis asks for (hypothesis 5.1.2) but gives no formula.

Each member of a figure after its first is an echo, and counts for the chance that the figure is
designed. The metric is the sum of those chances for every 1,000 words.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d

from workbench.arrays import Floats
from workbench.curve import peaks
from workbench.metrics import rate_estimate
from workbench.repetition.search import Repetition
from workbench.text.model import Span
from workbench.text.tokens import Tokens

_PER_WORDS = 1_000
_SMOOTHING_TOKENS = 30


class Intent(NamedTuple):
    """Designed echoes for every 1,000 words, with a 95% interval."""

    rate: float
    low: float
    high: float
    words: int

    def __str__(self) -> str:
        return (
            f"{self.rate:.1f} designed echoes per 1,000 words "
            f"(95% interval {self.low:.1f} to {self.high:.1f})"
        )


class Passage(NamedTuple):
    """A stretch dense in designed repetition. ``salience`` is the curve's height at ``peak``."""

    start: int
    end: int
    peak: int
    salience: float
    repetitions: list[Repetition]


def weighted_rate(echoes: Floats, chances: Floats, words: int) -> Intent:
    """The metric of intent, from the figures of a text of so many words.

    ``echoes`` has each figure's number of echoes, and ``chances`` its chance of being designed.

    >>> print(weighted_rate(np.ones(10), np.ones(10), words=1000))
    10.0 designed echoes per 1,000 words (95% interval 4.8 to 18.4)
    """
    return Intent(*rate_estimate(echoes, words, chances), words)


def intent_of(tokens: Tokens, figures: Sequence[Repetition]) -> Intent:
    """The metric for a whole text."""
    echoes = np.array([figure.width - 1 for figure in figures], dtype=float)
    chances = np.array([figure.designed for figure in figures], dtype=float)
    return weighted_rate(echoes, chances, int(tokens.is_word.sum()))


def intent_by_span(
    tokens: Tokens, figures: Sequence[Repetition], starts: Sequence[int]
) -> list[Intent]:
    """The metric from each offset to the next. An echo counts in the span where it starts."""
    edges = np.searchsorted(tokens.starts[tokens.is_word], [*starts, len(tokens.text.string)])
    by_span: list[list[tuple[int, float]]] = [[] for _ in starts]
    for figure in figures:
        echoes = Counter(bisect_right(starts, start) - 1 for start, _ in figure.spans[1:])
        for span, count in echoes.items():
            by_span[span].append((count, figure.designed))
    tables = (np.array(pairs, dtype=float).reshape(-1, 2) for pairs in by_span)
    sizes = np.diff(edges).tolist()
    return [weighted_rate(t[:, 0], t[:, 1], size) for t, size in zip(tables, sizes, strict=True)]


def intent_curve(tokens: Tokens, figures: Sequence[Repetition]) -> Floats:
    """The metric around each token. A figure's echoes are shared out among its members."""
    mass = np.zeros(len(tokens))
    for figure in figures:
        middles = np.searchsorted(tokens.ends, [(start + end) // 2 for start, end in figure.spans])
        np.add.at(mass, middles, figure.designed * (figure.width - 1) / figure.width)
    words_per_token = tokens.is_word.mean()
    curve: Floats = (
        gaussian_filter1d(mass, _SMOOTHING_TOKENS, mode="reflect") * _PER_WORDS / words_per_token
    )
    return curve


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
