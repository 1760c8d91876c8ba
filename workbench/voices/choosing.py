"""From a probability at each unit to a list of switches."""

from bisect import bisect, insort

import numpy as np

from workbench.arrays import Floats, Integers

NEAR, DEFAULT_DETAIL = 20, 0.5
_FAINTEST, _RIVALS = 0.02, 1.15
# Chosen on spliced texts by authors that the network had not seen.
_IN_A_GAP, _GAP, _MANY_VOICED, _AROUND = 1.4, 100, 0.0035, 600
_GAP_IN_SEGMENTS, _REACH_OF_DETAIL = 0.7, 5


def gathered(probabilities: Floats, starts: Integers) -> Floats:
    """Each unit's chance of a switch within ``NEAR`` tokens that no likelier unit has claimed.

    A switch whose exact line is in doubt thus counts once, at its likeliest line.

    >>> gathered(np.array([0.25, 0.5, 0.0, 0.5]), np.array([0, 10, 20, 90])).tolist()
    [0.0, 0.75, 0.0, 0.5]
    """
    left, strengths = probabilities.tolist(), np.zeros(len(probabilities))
    first = np.searchsorted(starts, starts - NEAR).tolist()
    last = np.searchsorted(starts, starts + NEAR, side="right").tolist()
    likeliest = np.argsort(-probabilities, kind="stable")
    for unit in likeliest[: np.sum(probabilities >= _FAINTEST)].tolist():
        if left[unit] < _FAINTEST:
            continue
        # The chances of neighbours add up only while they are rivals for one switch.
        strength, left[unit] = left[unit], 0.0
        for other in sorted(range(first[unit], last[unit]), key=lambda at: abs(at - unit)):
            if left[other] < 0.5 or strength + left[other] <= _RIVALS:
                taken = min(left[other], 1 - strength)
                strength, left[other] = strength + taken, left[other] - taken
        strengths[unit] = strength
    return strengths


def standings(strengths: Floats, starts: Integers) -> Floats:
    """Each unit's log-odds, raised for the best in a long gap where voices change often.

    >>> (standings(np.array([0.0, 0.9, 0.3, 0.3]), np.array([0, 50, 90, 200])) > 0).tolist()
    [False, True, False, True]
    """
    odds: Floats = np.log((strengths + 1e-9) / (1 - strengths + 1e-9))
    first, last = np.searchsorted(starts, [starts - _AROUND, starts + _AROUND])
    totals = np.append(0, np.cumsum(strengths))
    rates = (totals[last] - totals[first]) / (starts[last - 1] - starts[first] + 1)
    taken = [0, *starts[odds >= 0].tolist(), np.inf]
    doubtful = np.flatnonzero((odds < 0) & (odds > -2 * _IN_A_GAP) & (rates >= _MANY_VOICED))
    for unit in doubtful[np.argsort(-odds[doubtful], kind="stable")].tolist():
        place = bisect(taken, token := int(starts[unit]))
        gap = min(_GAP, _GAP_IN_SEGMENTS / rates[unit])
        if min(token - taken[place - 1], taken[place] - token) > gap:
            odds[unit] += _IN_A_GAP
            insort(taken, token)
    return odds


def least_standing(detail: float) -> float:
    """The standing that makes a switch."""
    return _REACH_OF_DETAIL * (DEFAULT_DETAIL - detail)
