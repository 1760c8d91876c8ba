"""The evidence of style at the start of each unit: do the passages on its two sides differ?

A table has a row for each start and a column for each length, from 0 to ``LONGEST`` units. It holds
the log of how much likelier that passage is in one voice of its own than in the text's average.
"""

import numpy as np
import scipy
from numpy.lib.stride_tricks import sliding_window_view
from scipy.sparse import csr_array

from workbench.arrays import Floats, Integers
from workbench.voices.model.style import Points

LONGEST = 48
# The units before and after a point that are compared.
SIDES = ((1, 1), (2, 2), (4, 4), (8, 8), (14, 14), (24, 24), (1, 6), (6, 1), (3, 14), (14, 3))
_LAGS = (1, 2, 3, 4)
_RECURRENCE_SIDES = (2, 5, 10)
_NEIGHBOURHOOD = 12
_MOST_REPEATS = 12
_PRIOR_UNITS = 20


def centred_on_text(points: Points) -> Points:
    """Points centred on the text, and scaled by how much its own neighbouring units vary."""
    values = points.values - np.average(points.values, axis=0, weights=points.weights)
    scale = 1 / points.weights[1:] + 1 / points.weights[:-1]
    steps = np.diff(values, axis=0) ** 2 / scale[:, None]
    noise = (steps.sum(axis=0) + _PRIOR_UNITS) / (len(steps) + _PRIOR_UNITS)
    return Points(values / np.sqrt(noise), points.weights, points.spread)


def _sums_by_length(values: Floats) -> Floats:
    """The sum of the values from each start, for each length."""
    totals = np.full(len(values) + 1 + LONGEST, values.sum(), dtype=np.float32)
    totals[0], totals[1 : len(values) + 1] = 0, values.cumsum()
    ahead = sliding_window_view(totals, LONGEST + 1)
    sums: Floats = ahead - ahead[:, :1]
    return sums


def gaussian_table(points: Points) -> Floats:
    """The table for a voice whose mean is drawn with the points' spread."""
    weights = _sums_by_length(points.weights)
    table = np.zeros_like(weights)
    # One direction at a time stays in the processor's cache.
    for values, spread in zip(points.values.T, points.spread.tolist(), strict=True):
        certainty = 1 + spread * weights
        table += spread * _sums_by_length(values * points.weights) ** 2 / certainty
        table -= np.log(certainty)
    return table / 2


def word_reuse_table(
    words: Integers, units: Integers, count: int, base: Floats, alpha: float
) -> Floats:
    """The table for a voice that reuses its words, as a Polya urn does.

    ``words``, ``units`` and ``base`` give each token's word, its unit and the word's usual rate.
    The urn starts with ``alpha`` times those rates. There are ``count`` units.
    """
    order = np.argsort(words, kind="stable")
    word, unit, expected = words[order], units[order], alpha * base[order]
    gains = np.zeros(count * LONGEST)
    # A token gains by each earlier use of its word, in any passage that reaches back to that use.
    for repeat in range(1, _MOST_REPEATS + 1):
        lag = unit[repeat:] - unit[:-repeat]
        near = np.flatnonzero((word[repeat:] == word[:-repeat]) & (lag < LONGEST))
        gain = np.log1p(1 / (repeat - 1 + expected[near]))
        gains += np.bincount(unit[near + repeat] * LONGEST + lag[near], gain, len(gains))
    # By the unit that gains, and by how far back its passage starts.
    by_lag = np.pad(gains.reshape(count, LONGEST).cumsum(axis=1), ((0, LONGEST), (0, 0)))
    lags = np.arange(LONGEST)
    table = by_lag[np.arange(count + 1)[:, None] + lags, lags].cumsum(axis=1)
    # Every token also pays for the urn's growth.
    costs = np.append(0, np.log1p(np.arange(len(words)) / alpha).cumsum())
    sizes = _sums_by_length(np.bincount(units, minlength=count).astype(float)).round().astype(int)
    result: Floats = np.pad(table, ((0, 0), (1, 0))) - costs[sizes]
    return result


def split_evidence(table: Floats) -> dict[str, Floats]:
    """For each pair of ``SIDES``, how much likelier two voices are than one."""
    here = np.arange(len(table) - 1)
    evidence = {}
    for before, after in SIDES:
        start = np.maximum(here - before, 0)
        both = table[start, here - start + after]
        evidence[f"split-{before}-{after}"] = table[start, here - start] + table[here, after] - both
    return evidence


def point_similarity(points: Points) -> Floats:
    """How alike each pair of units is, by their points."""
    weighed = points.values * np.sqrt(np.outer(points.weights, points.spread / (1 + points.spread)))
    scale = np.sqrt(np.sum((points.spread / (1 + points.spread)) ** 2))
    similarity: Floats = weighed @ (weighed.T / scale)
    return similarity


def word_similarity(words: Integers, units: Integers, count: int, base: Floats) -> Floats:
    """How alike each pair of units is, by the rare words that they share."""
    weights = np.sqrt(np.log1p(1 / (1_000 * base)))
    matrix = csr_array((weights, (units, words)), shape=(count, words.max(initial=0) + 1))
    shared: Floats = np.sqrt((matrix @ matrix.T).toarray())
    centred: Floats = shared - shared.mean(axis=0) - shared.mean(axis=1)[:, None] + shared.mean()
    return centred * 2


def neighbours(similarity: Floats) -> dict[str, Floats]:
    """How like each unit is to each of the four before it."""
    count = len(similarity)
    return {f"lag-{n}": np.pad(np.diagonal(similarity, -n), (min(n, count), 0)) for n in _LAGS}


def recurrence(similarity: Floats) -> dict[str, Floats]:
    """Whether the two sides of a point resemble the same distant passages, and how strongly.

    A unit's neighbourhood is left out, so that a passage cannot vouch for itself.
    """
    here = np.arange(len(similarity))
    far = np.abs(here[:, None] - here) > _NEIGHBOURHOOD
    profiles = (
        scipy.ndimage.uniform_filter1d((similarity * far).astype(np.float32), 8, axis=1)[:, ::4]
        * far[:, ::4]
    )
    totals = np.cumsum(np.insert(profiles, 0, 0, axis=0), axis=0)
    evidence = {}
    for side in _RECURRENCE_SIDES:
        before = np.maximum(totals[here] - totals[np.maximum(here - side, 0)], 0) ** 2
        after = np.maximum(totals[np.minimum(here + side, len(here))] - totals[here], 0) ** 2
        sizes = np.sqrt((before**2).sum(axis=1) * (after**2).sum(axis=1))
        evidence[f"recurs-{side}"] = 3 * (before * after).sum(axis=1) / (sizes + 1e-3) - 1
        evidence[f"recurs-strongly-{side}"] = np.log1p(np.sqrt(sizes) / side)
    return evidence
