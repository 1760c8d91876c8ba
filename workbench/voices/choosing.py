"""From a probability at each unit to a list of switches."""

import numpy as np

from workbench.arrays import Floats, Integers, logistic

NEAR, DEFAULT_DETAIL = 20, 0.5
_FAINTEST, _RIVALS = 0.02, 1.15
_REACH_OF_DETAIL = 5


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


def least_strength(detail: float) -> float:
    """The strength that makes a switch.

    >>> least_strength(0.5), round(least_strength(1), 2)
    (0.5, 0.08)
    """
    return float(logistic(np.array(_REACH_OF_DETAIL * (DEFAULT_DETAIL - detail))))
