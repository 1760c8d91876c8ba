"""Gather segments into voices, by average linkage on the log-odds that two share one."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, product
from string import ascii_uppercase

import numpy as np

from workbench.features.measure import Floats, Integers
from workbench.voices.pairing import Pairing

MOST_VOICES = 52
_MOST_LINKED = 600
_ROWS_AT_ONCE = 2_000


def _linked(
    odds: Floats, sizes: Floats, seeds: Sequence[str | None], least: float, wanted: int | None
) -> Integers:
    """A group for each row. Seeds of one name are joined first, and those of two never are."""
    odds, sizes, groups = odds.copy(), sizes.copy(), np.arange(len(odds))
    np.fill_diagonal(odds, -np.inf)

    def join(kept: int, lost: int) -> None:
        share = sizes[kept] / (sizes[kept] + sizes[lost])
        odds[kept] = odds[:, kept] = share * odds[kept] + (1 - share) * odds[lost]
        odds[lost] = odds[:, lost] = -np.inf
        sizes[kept] += sizes[lost]
        groups[groups == lost] = kept

    first: dict[str, int] = {}
    for row, name in enumerate(seeds):
        if name is not None and first.setdefault(name, row) != row:
            join(first[name], row)
    odds[np.ix_(list(first.values()), list(first.values()))] = -np.inf
    for left in range(len(np.unique(groups)), wanted or 1, -1):
        kept, lost = divmod(int(odds.argmax()), len(odds))
        is_enough = wanted is None and left <= MOST_VOICES and odds[kept, lost] < least
        if is_enough or odds[kept, lost] == -np.inf:
            break
        join(kept, lost)
    return np.unique(groups, return_inverse=True)[1]


def group_segments(
    pairing: Pairing, weights: Floats, given: Mapping[int, str], least: float, wanted: int | None
) -> tuple[Integers, Floats]:
    """Each segment's voice, and its mean log-odds with the segments of every voice.

    Groups join while their mean log-odds is ``least`` or more, or until ``wanted`` are left. In a
    long text only the longest segments are linked, and each other takes its likeliest voice.
    """
    every = np.arange(len(pairing))
    longest = np.argsort(-pairing.sizes, kind="stable")[:_MOST_LINKED]
    linked = np.union1d(longest, np.array(list(given), dtype=np.int64))
    odds = pairing.log_odds(weights, linked, linked)
    are_neighbours = np.abs(np.subtract.outer(linked, linked)) == 1
    odds[are_neighbours] -= NEIGHBOUR_COST
    trust = np.sqrt(pairing.sizes[linked])
    groups = _linked(odds, trust, [given.get(row) for row in linked.tolist()], least, wanted)
    members = (groups[:, None] == np.arange(groups.max() + 1)) * trust[:, None]
    parts = np.array_split(every, 1 + len(every) // _ROWS_AT_ONCE)
    fit = np.vstack([pairing.log_odds(weights, rows, linked) @ members for rows in parts])
    fit /= members.sum(axis=0)
    voices = fit.argmax(axis=1)
    voices[linked] = groups
    return voices, fit


NEIGHBOUR_COST = 2.0


def letters() -> Iterator[str]:
    """A to Z, then AA, AB and so on."""
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))


def named(voices: Sequence[int], given: Mapping[int, str]) -> list[str]:
    """The scholar's names, and letters for the other voices in the order in which they enter.

    >>> named([7, 2, 7, 4], {1: "A"})
    ['B', 'A', 'B', 'C']
    """
    names = {voices[segment]: name for segment, name in given.items()}
    unused = (letter for letter in letters() if letter not in given.values())
    for voice in voices:
        if voice not in names:
            names[voice] = next(unused)
    return [names[voice] for voice in voices]
