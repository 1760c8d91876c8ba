"""Whether two sides' rates of designed repetition differ."""

from math import hypot

import numpy as np
from scipy import stats

from workbench.comparison.sides import Side
from workbench.metrics import Estimate
from workbench.repetition.findings import RepetitionSettings, search_text

_PASSAGES = 8


def rate_of(side: Side) -> Estimate:
    """The metric of intent for a side's words, with an interval that allows for uneven passages.

    Repetitions gather in some scenes. So each margin is the metric's own or, where that is wider,
    Student's for the mean of a few equal passages.
    """
    found = search_text(side.text, RepetitionSettings()) if side.found is None else side.found
    tokens = np.flatnonzero(side.index.tokens.is_word)[side.positions]
    rate, low, high, *_ = found.echoes.intent(tokens)
    if len(tokens) < _PASSAGES:
        return Estimate(rate, low, high)
    each = [found.echoes.intent(passage).rate for passage in np.array_split(tokens, _PASSAGES)]
    margin = float(stats.t.ppf(0.975, _PASSAGES - 1) * stats.sem(each))
    return Estimate(rate, min(low, max(rate - margin, 0)), max(high, rate + margin))


def rate_difference(first: Estimate, second: Estimate) -> Estimate:
    """One rate less another, with an interval from theirs (Zou and Donner's MOVER).

    >>> print(rate_difference(Estimate(10, 7, 14), Estimate(5, 2, 9)))
    5.000 (0.000 to 10.000)
    """
    value = first.value - second.value
    below = hypot(first.value - first.low, second.high - second.value)
    above = hypot(first.high - first.value, second.value - second.low)
    return Estimate(value, value - below, value + above)
