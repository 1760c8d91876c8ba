"""95% intervals."""

from collections.abc import Callable, Hashable, Sequence
from math import nan

import numpy as np
from scipy.special import betaincinv

from workbench.features.measure import Floats, Integers

_DRAWS = 1_000
_TAILS = (0.025, 0.975)


def bootstrap(
    statistic: Callable[[Integers], float], groups: Sequence[Hashable], seed: int = 0
) -> tuple[float, float]:
    """The interval of a statistic of some rows, when whole groups of rows are drawn again."""
    numbers: dict[Hashable, int] = {}
    group_of = np.array([numbers.setdefault(group, len(numbers)) for group in groups])
    draws = np.random.default_rng(seed).multinomial(
        len(numbers), np.full(len(numbers), 1 / len(numbers)), _DRAWS
    )
    rows = np.arange(len(groups))
    values = np.array([statistic(np.repeat(rows, draw[group_of])) for draw in draws])
    low, high = np.nanquantile(values, _TAILS) if not np.isnan(values).all() else (nan, nan)
    return float(low), float(high)


def share_interval(hits: float, total: float) -> tuple[float, float]:
    """Jeffreys's interval for a proportion.

    >>> [round(end, 2) for end in share_interval(5, 10)]
    [0.22, 0.78]
    """
    low, high = betaincinv(hits + 0.5, total - hits + 0.5, _TAILS)
    return (float(low) if hits else 0.0), (float(high) if hits < total else 1.0)


def mean_interval(values: Floats, seed: int = 0) -> tuple[float, float, float]:
    """A mean, and its interval when the values are drawn again.

    >>> mean_interval(np.array([2.0, 2.0]))
    (2.0, 2.0, 2.0)
    """
    if not len(values):
        return nan, nan, nan
    means = np.random.default_rng(seed).choice(values, (_DRAWS, len(values))).mean(axis=1)
    low, high = np.quantile(means, _TAILS)
    return float(values.mean()), float(low), float(high)
