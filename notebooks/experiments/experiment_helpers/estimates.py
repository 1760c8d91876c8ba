"""Means and shares, with 95% intervals."""

from math import nan

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from workbench.metrics import Estimate, bootstrap


def mean_estimate(values: ArrayLike) -> Estimate:
    """The mean of a value for each text, with Efron's bootstrap interval. NaN is left out.

    >>> print(mean_estimate([2, nan, 2]))
    2.000 (2.000 to 2.000)
    """
    sample = np.asarray(values, dtype=float)
    sample = sample[~np.isnan(sample)]
    return bootstrap(lambda rows: sample[rows].mean(), range(len(sample)))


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
