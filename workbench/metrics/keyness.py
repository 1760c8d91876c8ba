"""How surely one body of text uses each word more than another does."""

import numpy as np

from workbench.arrays import Floats

_PRIOR_WORDS, _LEAST_PRIOR = 200, 0.1


def keyness(own: Floats, others: Floats, unlisted: tuple[float, int] = (0, 0)) -> Floats:
    """For each word, the z-score of its log-odds ratio (Monroe, Colaresi and Quinn 2008).

    ``own`` and ``others`` count each word in two bodies of text, and their sum is the prior.
    Words that only the others use may be left out, if ``unlisted`` gives their uses and number.

    >>> keyness(np.array([30, 70, 0]), np.array([10, 90, 0])).round(1).tolist()
    [2.3, -4.6, 0.0]
    """
    both, (uses, words) = own + others, unlisted
    share = _PRIOR_WORDS / max(both.sum() + uses, 1)
    prior, rest = share * both + _LEAST_PRIOR * (both > 0), share * uses + _LEAST_PRIOR * words
    ours, theirs = own + prior, others + prior
    all_ours, all_theirs = ours.sum() + rest, theirs.sum() + rest + uses
    with np.errstate(divide="ignore", invalid="ignore"):
        ratios = np.log(ours / (all_ours - ours)) - np.log(theirs / (all_theirs - theirs))
        scores: Floats = np.nan_to_num(ratios / np.sqrt(1 / ours + 1 / theirs))
    return scores
