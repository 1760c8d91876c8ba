"""One feature as measured over one text."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.arrays import Floats, Integers, running_totals

# A text up to this long keeps its running totals, some 400 bytes a token, for the next question.
_MOST_TOKENS_KEPT = 300_000
_Totals = tuple[NDArray[np.number], NDArray[np.number] | None]


@dataclass(frozen=True, eq=False)
class Measure:
    """A value for each token, which a window averages. A token with NaN does not count.

    The value of token ``i`` is ``table[index[i]]``, so that a word's is stored only once.
    ``more`` and ``less`` say in plain words that it rose or fell.
    """

    name: str
    more: str
    less: str
    table: Floats
    index: Integers

    def values(self, start: int = 0, end: int | None = None) -> Floats:
        """The value of each token in a range."""
        return self.table.take(self.index[start:end])

    def _totals(self) -> _Totals:
        """The running totals of the values and, if some do not count, of the tokens that do."""
        counts = ~np.isnan(self.table)
        table = np.where(counts, self.table, 0)
        small = table.clip(-100, 100).astype(np.int8)
        sums = running_totals((small if (small == table).all() else table).take(self.index))
        return sums, None if counts.all() else running_totals(counts.take(self.index))

    @cached_property
    def _kept_totals(self) -> _Totals:
        return self._totals()

    def _running(self) -> _Totals:
        return self._kept_totals if len(self.index) <= _MOST_TOKENS_KEPT else self._totals()

    @cached_property
    def _mean_and_deviation(self) -> tuple[float, float] | None:
        known = (values := self.values())[~np.isnan(values)].astype(np.float64)
        return (known.mean(), known.std()) if len(known) and known.min() < known.max() else None

    def passage_totals(self, starts: Integers, ends: Integers) -> tuple[Floats, Floats]:
        """For each passage, the sum of its tokens' standard scores, and how many have one."""
        if not self._mean_and_deviation:
            return np.zeros(len(starts)), np.zeros(len(starts))
        (mean, deviation), (totals, counted) = self._mean_and_deviation, self._running()
        sizes = ends - starts if counted is None else counted[ends] - counted[starts]
        scores = (totals[ends] - totals[starts] - mean * sizes) / deviation
        return np.asarray(scores, float), sizes.astype(float)

    def over_windows(self, window: int) -> Floats:
        """The feature in each window, by the window's first token."""
        totals, counted = self._running()
        sums = totals[window:] - totals[:-window]
        sizes = np.array(window) if counted is None else counted[window:] - counted[:-window]
        if sizes.all():
            return np.asarray(sums / sizes)
        # A window with nothing to count is average, so that it shows no change of its own.
        known = (values := self.values())[~np.isnan(values)]
        usual = float(known.mean(dtype=np.float64)) if len(known) else 0.0
        return np.where(sizes > 0, sums / np.maximum(sizes, 1), usual)
