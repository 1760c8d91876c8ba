"""Means and shares, with 95% intervals."""

from math import nan

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from workbench.metrics import Estimate

# With fewer, Student's interval rests wholly on a normal spread, which nothing can check.
_FEWEST = 5


def mean_estimate(values: ArrayLike) -> Estimate:
    """The mean of a value for each text, with Student's interval. NaN is left out.

    >>> print(mean_estimate([1, 2, nan, 3, 4, 5]))
    3.000 (1.037 to 4.963)
    >>> print(mean_estimate([1, 2]))
    1.500 (too few samples for an interval)
    """
    sample = np.asarray(values, dtype=float)
    sample = sample[~np.isnan(sample)]
    mean = float(sample.mean()) if len(sample) else nan
    if len(sample) < _FEWEST:
        return Estimate(mean, nan, nan)
    reach = float(stats.t.ppf(0.975, len(sample) - 1) * stats.sem(sample))
    return Estimate(mean, mean - reach, mean + reach)


def share_estimate(holds: ArrayLike, weights: ArrayLike = 1) -> Estimate:
    """A share, with Jeffreys's interval at the sample's effective size.

    ``holds`` says whether each item counts, and a number from 0 to 1 counts in part. ``weights``
    says how many items each stands for, in a stratified sample.

    >>> print(share_estimate([True, False] * 5))
    0.500 (0.224 to 0.776)
    """
    holds, weights = np.broadcast_arrays(np.asarray(holds, float), np.asarray(weights, float))
    if not weights.sum():
        return Estimate(nan, nan, nan)
    share, size = float(np.average(holds, weights=weights)), weights.sum() ** 2 / (weights**2).sum()
    low, high = stats.beta.interval(0.95, share * size + 0.5, (1 - share) * size + 0.5)
    return Estimate(share, float(low) if share else 0.0, float(high) if share < 1 else 1.0)
