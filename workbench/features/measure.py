"""One feature as measured over one text."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.arrays import Floats, Integers, window_sums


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

    @cached_property
    def _addends(self) -> NDArray[np.number]:
        """The table with 0 for NaN, and as whole numbers if it holds only small ones."""
        table = np.where(np.isnan(self.table), 0, self.table)
        small = table.clip(-100, 100).astype(np.int8)
        return small if (small == table).all() else table

    def over_windows(self, window: int) -> Floats:
        """The feature in each window, by the window's first token."""
        counts = ~np.isnan(self.table)
        sums = window_sums(self._addends.take(self.index), window)
        if counts.all():
            return np.divide(sums, window, out=sums)
        sizes = window_sums(is_counted := counts.take(self.index), window)
        if sizes.all():
            return np.divide(sums, sizes, out=sums)
        # A window with nothing to count is average, so that it shows no change of its own.
        usual = float(self.values()[is_counted].mean(dtype=np.float64)) if is_counted.any() else 0.0
        return np.where(sizes > 0, sums / np.maximum(sizes, 1), usual)
