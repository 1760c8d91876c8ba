"""How surely two sides' rates of a word differ, given that words come in bursts.

A word that keeps to a few passages gives less evidence than its count suggests. So each count is
divided by the size of the word's bursts (Rao and Scott's design effect) before the two are tested.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import betainc, betaincinv

from workbench.arrays import Floats

_TAIL = 0.025


class Tally(NamedTuple):
    """Each word's ``uses`` in so many ``words``, and how many of them come in one ``burst``."""

    uses: Floats
    burst: Floats
    words: float


def tally(counts: csr_array, sizes: Floats) -> Tally:
    """Add up a table with a row for each passage, of so many words, and a column for each word.

    A burst is the variance of a word's count among the passages, over that of random arrivals.
    """
    uses, words = counts.sum(axis=0), sizes.sum()
    rates = uses / words
    squares = (counts**2).sum(axis=0) - 2 * rates * (sizes @ counts) + rates**2 * (sizes @ sizes)
    return Tally(uses, np.maximum(squares / np.maximum(uses, 1), 1), words)


def _one_sided(own: Floats, others: Floats, odds: Floats) -> tuple[Floats, Floats]:
    """The mid-p of so many uses or more, and the least ratio of rates that they allow."""
    share = odds / (1 + odds)
    as_many = np.where(own > 0, betainc(own, others + 1, share), 1)
    more = np.where(others > 0, betainc(own + 1, others, share), 0)
    least = np.where(own > 0, betaincinv(own, others + 1, _TAIL), 0)
    return (as_many + more) / 2, least / (1 - least) / odds


def binomial_test(first: Tally, second: Tally) -> tuple[Floats, Floats, Floats]:
    """For each word: the mid-p, and Clopper and Pearson's 95% interval of the log ratio.

    The interval has an open end if one side has no use of the word.

    >>> even, burst = csr_array(np.ones((20, 1))), csr_array(20 * np.eye(20, 1))
    >>> none = tally(0 * even, sizes := np.full(20, 100))
    >>> [binomial_test(tally(each, sizes), none)[0].round(2).item() for each in (even, burst)]
    [0.0, 0.48]
    """
    # A side with few uses cannot show its own bursts, so it has at least those of both.
    both = (first.burst * first.uses + second.burst * second.uses) / (first.uses + second.uses)
    one, other = np.maximum(first.burst, both), np.maximum(second.burst, both)
    odds = (first.words / one) / (second.words / other)
    above, low = _one_sided(first.uses / one, second.uses / other, odds)
    below, high = _one_sided(second.uses / other, first.uses / one, 1 / odds)
    with np.errstate(divide="ignore"):
        return np.minimum(2 * np.minimum(above, below), 1), np.log2(low), -np.log2(high)
