"""Errors of segmentation. A break at ``i`` falls just before token ``i``."""

from collections.abc import Iterable
from math import nan
from typing import NamedTuple

import numpy as np

from workbench.arrays import Floats, Integers, window_sums
from workbench.errors import WorkbenchError, described, require_whole

Breaks = Iterable[int]


class Scores(NamedTuple):
    """Three errors, of which lower is better, and the probe width that the first two used."""

    wd: float
    pk: float
    bd: float
    k: int


def _sorted_breaks(name: str, breaks: Breaks, length: int) -> Integers:
    if not isinstance(breaks, Iterable):
        raise WorkbenchError(
            f"The {name} must be a list of token numbers, not {described(breaks)}."
        )
    positions = list(breaks)
    for position in positions:
        require_whole(f"Each break of the {name}", position, 1)
        if position >= length:
            raise WorkbenchError(f"The {name} has a break at {position}, past the last token.")
    return np.unique(np.array(positions, dtype=np.int64))


def _distances_to_nearest(reference: Integers, predicted: Integers) -> Floats:
    """From each true break to the nearest predicted one."""
    following = np.searchsorted(predicted, reference)
    neighbours = predicted[np.clip([following - 1, following], 0, len(predicted) - 1)]
    distances: Floats = np.abs(neighbours - reference).min(axis=0).astype(float)
    return distances


def errors_by_stretch(
    reference: Breaks, predicted: Breaks, length: int, k: int | None = None, stretches: int = 20
) -> Floats:
    """WD, Pk and BD (section 5.1) in equal stretches of one text, which give them intervals.

    Parameters
    ----------
    reference, predicted, length, k
        As for ``score_breaks``.
    stretches : int
        How many stretches to cut the text into.

    Returns
    -------
    ndarray
        A row for each stretch, and a column for each error. A column's mean is the text's score.

    Examples
    --------
    >>> errors_by_stretch([4, 8], [5, 8], length=12, stretches=2).round(2).tolist()
    [[0.4, 0.4, 0.17], [0.0, 0.0, 0.0]]
    """
    require_whole("stretches", stretches, 1)
    return _errors_and_width(reference, predicted, length, k, stretches)[0]


def _errors_and_width(
    reference: Breaks, predicted: Breaks, length: int, k: int | None, stretches: int
) -> tuple[Floats, int]:
    require_whole("length", length, 2)
    true = _sorted_breaks("reference", reference, length)
    found = _sorted_breaks("prediction", predicted, length)
    k = max(1, round(length / (len(true) + 1) / 2)) if k is None else k
    require_whole("k", k, 1)
    if k >= length:
        raise WorkbenchError(f"k must be less than the length, {length}, not {k}.")

    true_in_probe = window_sums(np.bincount(true - 1, minlength=length - 1), k)
    found_in_probe = window_sums(np.bincount(found - 1, minlength=length - 1), k)
    probes = len(true_in_probe)
    stretch_of_probe = np.arange(probes) * stretches // probes
    counts_differ = true_in_probe != found_in_probe
    only_one_breaks = (true_in_probe > 0) != (found_in_probe > 0)
    wd = np.bincount(stretch_of_probe, counts_differ, stretches) / probes
    pk = np.bincount(stretch_of_probe, only_one_breaks, stretches) / probes

    bd = np.full(stretches, nan)
    if len(found):
        stretch_of_break = true * stretches // length
        bd = np.bincount(stretch_of_break, _distances_to_nearest(true, found), stretches) / length
    return stretches * np.column_stack([wd, pk, bd]), int(k)


def score_breaks(reference: Breaks, predicted: Breaks, length: int, k: int | None = None) -> Scores:
    """The paper's three errors at once (section 5.1). Lower is better.

    Parameters
    ----------
    reference, predicted : list of int
        The true breaks and the found ones. A break is the first token of a new segment.
    length : int
        The number of tokens in the text.
    k : int, optional
        The width of the probe, by default half the mean length of a true segment.

    Returns
    -------
    Scores
        ``wd``, ``pk``, ``bd``, and the ``k`` that was used.

    Examples
    --------
    >>> score_breaks([4, 8], [5, 8], length=12)
    Scores(wd=0.2, pk=0.2, bd=0.083..., k=2)
    """
    errors, k = _errors_and_width(reference, predicted, length, k, stretches=1)
    wd, pk, bd = errors[0].tolist()
    return Scores(wd, pk, bd, k)


def windowdiff(reference: Breaks, predicted: Breaks, length: int, k: int | None = None) -> float:
    """The share of probes that hold a different number of true and found breaks (section 5.1).

    Parameters
    ----------
    reference, predicted, length, k
        As for ``score_breaks``.

    Examples
    --------
    >>> windowdiff([5], [5, 6], length=12, k=2)
    0.2
    """
    return score_breaks(reference, predicted, length, k).wd


def pk(reference: Breaks, predicted: Breaks, length: int, k: int | None = None) -> float:
    """The share of probes that hold a break in only one of the two (section 5.1).

    Parameters
    ----------
    reference, predicted, length, k
        As for ``score_breaks``.

    Examples
    --------
    >>> pk([5], [5, 6], length=12, k=2)
    0.1
    """
    return score_breaks(reference, predicted, length, k).pk


def break_difference(reference: Breaks, predicted: Breaks, length: int) -> float:
    """BD: each true break's distance to the nearest found one, over the length (section 5.1).

    Parameters
    ----------
    reference, predicted, length
        As for ``score_breaks``. If nothing is predicted, the result is NaN.

    Examples
    --------
    >>> break_difference([20, 60], [25, 50], length=100)
    0.15
    """
    return score_breaks(reference, predicted, length).bd
