"""How surely one body of text uses each word more than another does."""

import numpy as np

from workbench.arrays import Floats

_PRIOR_WORDS, _LEAST_PRIOR = 200, 0.1


def keyness(own: Floats, others: Floats) -> Floats:
    """For each word, the z-score of its log-odds ratio (Monroe, Colaresi and Quinn 2008).

    ``own`` and ``others`` count each word in two bodies of text, and their sum is the prior.

    >>> keyness(np.array([30, 70, 0]), np.array([10, 90, 0])).round(1).tolist()
    [2.3, -4.6, 0.0]
    """
    both = own + others
    prior = _PRIOR_WORDS * both / max(both.sum(), 1) + _LEAST_PRIOR * (both > 0)
    ours, theirs = own + prior, others + prior
    with np.errstate(divide="ignore", invalid="ignore"):
        ratios = np.log(ours / (ours.sum() - ours)) - np.log(theirs / (theirs.sum() - theirs))
        scores: Floats = np.nan_to_num(ratios / np.sqrt(1 / ours + 1 / theirs))
    return scores
