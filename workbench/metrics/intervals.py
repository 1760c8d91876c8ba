"""Estimates with 95% intervals."""

import warnings
from collections.abc import Callable, Hashable, Iterable
from math import nan
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from workbench.arrays import Floats, Integers, numbered

DRAWS = 1_000


class Estimate(NamedTuple):
    """A number with its interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.3f} to {self.high:.3f})"

    def above(self, bar: float = 0) -> bool | None:
        """Whether it is above a bar, or None if the interval leaves that open."""
        return True if self.low > bar else False if self.high <= bar else None

    def below(self, bar: float = 0) -> bool | None:
        """Whether it is below a bar, likewise."""
        return True if self.high < bar else False if self.low >= bar else None

    def equals(self, figure: float) -> bool | None:
        """False if the interval shuts a figure out. No interval can prove it exactly right."""
        return False if figure < self.low or figure > self.high else None

    def columns(self, name: str) -> dict[str, float]:
        """The three as columns of a table."""
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


def _drawn_again(
    sample: Floats | Integers, statistic: Callable[..., float], seed: int, draws: int
) -> Estimate:
    with warnings.catch_warnings(action="ignore"):
        values = [value := statistic(sample)]
        if len(sample) > 1 and not np.isnan(value):
            values = stats.bootstrap(
                (sample,), statistic, n_resamples=draws, batch=100, method="percentile", rng=seed
            ).bootstrap_distribution
        # A draw may lack what the statistic needs, such as one of two classes.
        return Estimate(float(value), *np.nanquantile(values, (0.025, 0.975)).tolist())


def bootstrap(
    statistic: Callable[[Integers], float],
    groups: Iterable[Hashable],
    seed: int = 0,
    draws: int = DRAWS,
) -> Estimate:
    """A statistic of some rows, by their numbers, when whole groups of rows are drawn again."""
    group_of = numbered(groups)

    def of_groups(drawn: Integers) -> float:
        copies = np.bincount(drawn, minlength=len(drawn))[group_of]
        return statistic(np.repeat(np.arange(len(group_of)), copies))

    return _drawn_again(np.unique(group_of), of_groups, seed, draws)


def mean_estimate(values: ArrayLike) -> Estimate:
    """The mean of the values that are defined, when they are drawn again.

    >>> print(mean_estimate([2, nan, 2]))
    2.000 (2.000 to 2.000)
    """
    sample = np.asarray(values, dtype=float)
    return _drawn_again(sample[~np.isnan(sample)], np.mean, 0, DRAWS)


def share_estimate(holds: ArrayLike, weights: ArrayLike = 1) -> Estimate:
    """A weighted share, with Jeffreys's interval at the sample's effective size.

    >>> print(share_estimate([True, False] * 5))
    0.500 (0.224 to 0.776)
    """
    holds, weights = np.broadcast_arrays(np.asarray(holds, dtype=float), weights)
    if not weights.sum():
        return Estimate(nan, nan, nan)
    share, size = float(np.average(holds, weights=weights)), weights.sum() ** 2 / (weights**2).sum()
    low, high = stats.beta.interval(0.95, share * size + 0.5, (1 - share) * size + 0.5)
    return Estimate(share, float(low) if share else 0.0, float(high) if share < 1 else 1.0)
