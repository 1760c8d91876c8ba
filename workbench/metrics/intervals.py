"""Estimates with 95% intervals."""

import warnings
from collections.abc import Callable, Hashable, Iterable
from math import nan
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from workbench.arrays import Floats, Integers, numbered
from workbench.errors import WorkbenchError, require_whole

_DRAWS = 1_000
_LOW, _HIGH = 0.025, 0.975


class Estimate(NamedTuple):
    """A number with its 95% interval.

    ``above(bar)``, ``below(bar)`` and ``equals(figure)`` test a claim: they give True or False, or
    None if the interval allows both answers. ``columns(name)`` gives the three as cells of a table.

    Parameters
    ----------
    value, low, high : float
        The estimate, and the two ends of its interval.

    Examples
    --------
    >>> gain = Estimate(0.2, 0.1, 0.3)
    >>> gain.above(0), gain.above(0.15)
    (True, None)
    """

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.3f} to {self.high:.3f})"

    def above(self, bar: float = 0) -> bool | None:
        """Whether it is above a bar, or None if the interval leaves that open."""
        return True if self.low > bar else False if self.high <= bar else None

    def below(self, bar: float = 0) -> bool | None:
        """Whether it is below a bar, or None if the interval leaves that open."""
        return True if self.high < bar else False if self.low >= bar else None

    def equals(self, figure: float) -> bool | None:
        """False if a figure lies outside the interval, or else None: no interval can prove it."""
        return False if figure < self.low or figure > self.high else None

    def columns(self, name: str) -> dict[str, float]:
        """The value under ``name``, and its interval under ``name_low`` and ``name_high``."""
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


def _numbers(name: str, values: ArrayLike) -> Floats:
    try:
        numbers = np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        numbers = np.array(nan)
    if numbers.ndim != 1:
        raise WorkbenchError(f"{name} must be a list or a column of numbers.")
    return numbers


def _one_for_each(name: str, values: ArrayLike, items: Floats) -> Floats:
    """One number stands for as many as there are items."""
    numbers = _numbers(name, [values] * len(items) if np.isscalar(values) else values)  # type: ignore[arg-type]
    if len(numbers) != len(items) or (numbers < 0).any():
        raise WorkbenchError(f"{name} must be one number or {len(items)}, and not negative.")
    return numbers


def _percentile_bootstrap(
    sample: Floats | Integers, statistic: Callable[..., float], seed: int, draws: int
) -> Estimate:
    from scipy import stats

    with warnings.catch_warnings(action="ignore"):
        values = [value := statistic(sample)]
        if len(sample) > 1 and not np.isnan(value):
            values = stats.bootstrap(
                (sample,), statistic, n_resamples=draws, batch=100, method="percentile", rng=seed
            ).bootstrap_distribution
        # A draw may lack what the statistic needs, such as one of two classes.
        return Estimate(float(value), *np.nanquantile(values, (_LOW, _HIGH)).tolist())


def bootstrap(
    statistic: Callable[[Integers], float],
    groups: Iterable[Hashable],
    seed: int = 0,
    draws: int = _DRAWS,
) -> Estimate:
    """Any statistic of a table's rows, with Efron's bootstrap interval over groups of rows.

    Parameters
    ----------
    statistic : function
        From an array of row numbers, in which some recur, to a number.
    groups : list
        For each row, what it belongs to, such as its document. A group is drawn whole.
    seed, draws : int
        The seed of the resampling, and the number of samples.

    Examples
    --------
    >>> lengths = [4, 6, 10, 12]
    >>> print(bootstrap(lambda rows: max(lengths[row] for row in rows), groups="aabb"))
    12.000 (6.000 to 12.000)
    """
    require_whole("seed", seed, 0)
    require_whole("draws", draws, 1)
    group_of_row = numbered(groups)

    def of_groups(drawn: Integers) -> float:
        times_drawn = np.bincount(drawn, minlength=len(drawn))
        rows = np.repeat(np.arange(len(group_of_row)), times_drawn[group_of_row])
        return float(statistic(rows))

    return _percentile_bootstrap(np.unique(group_of_row), of_groups, seed, draws)


def mean_estimate(values: ArrayLike) -> Estimate:
    """A mean, with Efron's bootstrap interval.

    Parameters
    ----------
    values : list of float
        One for each text, or other independent item. NaN is left out.

    Examples
    --------
    >>> print(mean_estimate([2, float("nan"), 2]))
    2.000 (2.000 to 2.000)
    """
    sample = _numbers("values", values)
    return _percentile_bootstrap(sample[~np.isnan(sample)], np.mean, 0, _DRAWS)


def share_estimate(holds: ArrayLike, weights: ArrayLike = 1) -> Estimate:
    """A share, with Jeffreys's interval at the sample's effective size.

    Parameters
    ----------
    holds : list of bool
        Whether each item counts. A number from 0 to 1 counts in part.
    weights : list of float, optional
        How many items each stands for, in a stratified sample.

    Examples
    --------
    >>> print(share_estimate([True, False] * 5))
    0.500 (0.224 to 0.776)
    """
    from scipy import stats

    holds = _numbers("holds", holds)
    weights = _one_for_each("weights", weights, holds)
    if ((holds < 0) | (holds > 1)).any():
        raise WorkbenchError("holds must be True or False, or a number from 0 to 1, for each item.")
    if not weights.sum():
        return Estimate(nan, nan, nan)
    share, size = float(np.average(holds, weights=weights)), weights.sum() ** 2 / (weights**2).sum()
    low, high = stats.beta.interval(0.95, share * size + 0.5, (1 - share) * size + 0.5)
    return Estimate(share, float(low) if share else 0.0, float(high) if share < 1 else 1.0)


def _gamma_quantile(mean: float, variance: float, quantile: float) -> float:
    from scipy.special import gammaincinv

    return float(gammaincinv(mean**2 / variance, quantile) * variance / mean) if mean else 0.0


def rate_estimate(counts: ArrayLike, words: int, chances: ArrayLike = 1) -> Estimate:
    """A rate in 1,000 words, with Fay and Feuer's gamma interval for events that come at random.

    Parameters
    ----------
    counts : list of float
        What each event counts for, such as the echoes of one repetition.
    words : int
        The length of the text.
    chances : list of float, optional
        The chance that each event is real.

    Examples
    --------
    >>> print(rate_estimate([1] * 10, words=1000))
    10.000 (4.795 to 18.390)
    """
    require_whole("words", words, 0)
    counts = _numbers("counts", counts)
    chances = _one_for_each("chances", chances, counts)
    total, variance = float(counts @ chances), float(counts**2 @ chances)
    typical = variance / total if total else 1.0
    low = _gamma_quantile(total, variance, _LOW)
    high = _gamma_quantile(total + typical, variance + typical**2, _HIGH)
    scale = 1_000 / max(words, 1)
    return Estimate(total * scale, low * scale, high * scale)
