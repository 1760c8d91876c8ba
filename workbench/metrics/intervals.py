"""Estimates with 95% intervals."""

import warnings
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from workbench.arrays import Integers, numbered
from workbench.errors import WorkbenchError, require_whole

_LOW, _HIGH = 0.025, 0.975
# From fewer, even the widened interval misses the truth far more often than it says.
_FEWEST_GROUPS = 6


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
        if np.isnan(self.low):
            return f"{self.value:.3f} (too few samples for an interval)"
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


def bootstrap(
    statistic: Callable[[Integers], float],
    groups: Iterable[Hashable],
    seed: int = 0,
    draws: int = 1_000,
) -> Estimate:
    """Any statistic of a table's rows, with Efron's bootstrap interval over groups of rows.

    It is Hesterberg's (2015) expanded percentile interval, which allows for few groups. With fewer
    than six there is none: its ends are NaN, and every claim is left open.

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
    >>> lengths = [4, 6, 10, 12, 9, 3, 5]
    >>> print(bootstrap(lambda rows: max(lengths[row] for row in rows), groups="aabcdef"))
    12.000 (6.000 to 12.000)
    """
    from scipy import stats

    require_whole("seed", seed, 0)
    require_whole("draws", draws, 1)
    group_of_row = numbered(groups)

    def of_groups(drawn: Integers) -> float:
        times_drawn = np.bincount(drawn, minlength=len(drawn))
        rows = np.repeat(np.arange(len(group_of_row)), times_drawn[group_of_row])
        return float(statistic(rows))

    every = np.unique(group_of_row)
    with warnings.catch_warnings(action="ignore"):
        value, count = of_groups(every), len(every)
        if count < _FEWEST_GROUPS or np.isnan(value):
            return Estimate(value, np.nan, np.nan)
        values = stats.bootstrap(
            (every,), of_groups, n_resamples=draws, batch=100, method="percentile", rng=seed
        ).bootstrap_distribution
        tail = stats.norm.cdf(np.sqrt(count / (count - 1)) * stats.t.ppf(_LOW, count - 1))
        # A draw may lack what the statistic needs, such as one of two classes.
        return Estimate(value, *np.nanquantile(values, (tail, 1 - tail)).tolist())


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
    try:
        counts = np.asarray(counts, dtype=float)
        chances = np.broadcast_to(np.asarray(chances, dtype=float), len(counts))
    except (TypeError, ValueError):
        raise WorkbenchError("Give a list of counts, and one chance for all or for each.") from None
    if counts.ndim > 1 or np.any((counts < 0) | (chances < 0) | (chances > 1)):
        raise WorkbenchError("Each count must be 0 or more, and each chance from 0 to 1.")
    require_whole("words", words, least=1 if counts.any() else 0)
    total, variance = float(counts @ chances), float(counts**2 @ chances)
    typical = variance / total if total else 1.0
    low = _gamma_quantile(total, variance, _LOW)
    high = _gamma_quantile(total + typical, variance + typical**2, _HIGH)
    scale = 1_000 / max(words, 1)
    return Estimate(total * scale, low * scale, high * scale)
