"""One feature as measured over one text."""

from dataclasses import dataclass

import numpy as np

from workbench.arrays import Floats, Integers, window_sums


@dataclass(frozen=True, eq=False)
class Measure:
    """A value for each token, which a window averages. A token worth NaN is passed over.

    Token ``i`` is worth ``table[index[i]]``, so a feature of words stores one value for each type.
    ``more`` and ``less`` say in plain words that it rose or fell.
    """

    name: str
    more: str
    less: str
    table: Floats
    index: Integers

    def values(self, start: int = 0, end: int | None = None) -> Floats:
        """The worth of each token in a range."""
        return self.table[self.index[start:end]]

    def over_windows(self, window: int) -> Floats:
        """The feature in each window, by the window's first token."""
        values = self.values()
        counts = ~np.isnan(values)
        if counts.all():
            return window_sums(values, window) / window
        sums, sizes = window_sums(np.where(counts, values, 0), window), window_sums(counts, window)
        # A window with nothing to count is average, so that it shows no change of its own.
        usual = float(values[counts].mean(dtype=np.float64)) if counts.any() else 0.0
        return np.where(sizes > 0, sums / np.maximum(sizes, 1), usual)
