"""From a probability at each unit to a list of switches."""

from bisect import bisect, insort

import numpy as np

from workbench.arrays import Floats, Integers, logistic

NEAR = 20
_FAINTEST, _RIVALS = 0.02, 1.15
# Chosen on spliced texts by authors that the network had not seen.
_ENOUGH, _ENOUGH_IN_A_GAP, _GAP, _MANY_VOICED = 0.5, 0.2, 100, 0.0035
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


def chosen(strengths: Floats, starts: Integers, length: int, detail: float) -> Integers:
    """The units that are strong enough, and in a text of many voices the best of each long gap.

    >>> chosen(np.array([0.0, 0.9, 0.3, 0.3]), np.array([0, 50, 90, 200]), 400, 0.5).tolist()
    [1, 3]
    """
    usual = np.array([_ENOUGH, _ENOUGH_IN_A_GAP])
    enough, least = logistic(np.log(usual / (1 - usual)) - _REACH_OF_DETAIL * (detail - 0.5))
    is_kept = strengths >= enough
    if strengths.sum() >= _MANY_VOICED * length:
        gap = min(_GAP, _GAP_IN_SEGMENTS * length / strengths.sum())
        taken = [0, *starts[is_kept].tolist(), length]
        doubtful = np.flatnonzero(~is_kept & (strengths >= least))
        for unit in doubtful[np.argsort(-strengths[doubtful], kind="stable")].tolist():
            token = int(starts[unit])
            place = bisect(taken, token)
            if min(token - taken[place - 1], taken[place] - token) > gap:
                is_kept[unit] = True
                insort(taken, token)
    return np.flatnonzero(is_kept)
