"""Whether two speakers differ more than they would if their speeches were shuffled between them.

Whole speeches are shuffled, since the words of one speech are not independent of one another.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.arrays import Floats

_AT_ONCE = 100


class Shuffled(NamedTuple):
    """How two speakers differ, with a column for each measure.

    Row 0 is for their own speeches, and each other row for one shuffle. ``differences`` are in the
    measure's own units, and ``deviations`` in its standard deviations over the shuffles.
    """

    differences: Floats
    deviations: Floats

    def effect(self, spreads: Floats) -> float:
        """The root mean square difference beyond that of chance, in each measure's ``spreads``."""
        squares = np.mean((self.differences / np.where(spreads > 1e-6, spreads, np.inf)) ** 2, 1)
        return float(np.sqrt(max(0, squares[0] - squares[1:].mean())))

    @property
    def p(self) -> float:
        """The share of all rows, the observed one among them, in which the two differ as much."""
        totals = (self.deviations**2).sum(axis=1)
        return float(np.mean(totals >= totals[0] - 1e-9))

    @property
    def p_of_each(self) -> Floats:
        """For each measure, the share of rows in which any differs as much (Westfall-Young)."""
        sizes = np.abs(self.deviations)
        shares: Floats = np.mean(sizes.max(axis=1)[:, None] >= sizes[0] - 1e-9, axis=0)
        return shares


def shuffled(sums: Floats, sizes: Floats, is_first: NDArray[np.bool_], shuffles: int) -> Shuffled:
    """Compare the mean of each column between two speakers. A row is a speech.

    ``sums`` holds each measure's total in the speech, and ``sizes`` the tokens that it is over.
    """
    total, size, random = sums.sum(axis=0), sizes.sum(axis=0), np.random.default_rng(0)
    # Each speech's total less what the common mean predicts. The two speakers' excesses cancel.
    excess = sums - sizes * total / np.maximum(size, 1)
    excess[np.abs(excess) < 1e-6] = 0

    def compared(assignments: NDArray[np.bool_]) -> Floats:
        own = assignments @ sizes
        weights = np.sqrt(np.maximum(own * (size - own), 1))
        scaled = assignments @ excess / weights
        return np.stack([scaled * size / weights, scaled])

    rows = [compared(is_first[None])]
    for done in range(0, shuffles, _AT_ONCE):
        assignments = np.tile(is_first, (min(_AT_ONCE, shuffles - done), 1))
        rows.append(compared(random.permuted(assignments, axis=1)))
    differences, scaled = np.concatenate(rows, axis=1)
    chance = np.sqrt(np.mean(scaled**2, axis=0))
    return Shuffled(differences, scaled / np.where(chance > 1e-9, chance, np.inf))
