"""The distinctive phrases that two sides both use."""

from collections.abc import Iterator
from math import log10
from typing import NamedTuple

import numpy as np

from workbench.arrays import Integers, numbered
from workbench.comparison.sides import Side
from workbench.repetition.figures.echo import BigramModel


class SharedPhrase(NamedTuple):
    """So many words, with the ``positions`` at which they start on each side."""

    length: int
    surprise: float
    positions: tuple[list[int], list[int]]


def _sorted_suffixes(ids: Integers) -> list[Integers]:
    """The rank of the 1, 2, 4... words from each position on, until no two ranks are equal."""
    ranks: list[Integers] = [np.unique(ids, return_inverse=True)[1].astype(np.int32)]
    while ranks[-1].max() < len(ids) - 1:
        pairs = ranks[-1] * np.int64(len(ids)) + np.roll(ranks[-1], -(1 << len(ranks) - 1))
        ranks.append(np.unique(pairs, return_inverse=True)[1].astype(np.int32))
    return ranks


def common_runs(ids: Integers, border: int) -> Iterator[tuple[int, Integers]]:
    """The length and starts of each run of two or more ids that is found on both sides of a border.

    Somewhere on each side, it lies within no longer such run. The last id of a side is unique.

    >>> ids = np.array([1, 2, 3, -1, 1, 2, 3, 1, 2, -2])
    >>> [(length, starts.tolist()) for length, starts in common_runs(ids, 4)]
    [(3, [0, 4])]
    """
    ranks = _sorted_suffixes(ids)
    order, rank = np.argsort(ranks[-1]), ranks[-1]

    def agreement(one: Integers, other: Integers) -> Integers:
        length = np.zeros(len(one), dtype=np.int64)
        for power in reversed(range(len(ranks))):
            length += (ranks[power][one + length] == ranks[power][other + length]) * (1 << power)
        return length

    def identity(start: int, size: int) -> tuple[int, int, int]:
        power = size.bit_length() - 1
        return size, ranks[power][start], ranks[power][start + size - (1 << power)]

    # The best match on the other side is one of the two that are nearest in sorted order.
    longest, wholes = np.zeros(len(ids), dtype=np.int64), []
    for is_own in (order < border, order >= border):
        own, others = np.flatnonzero(is_own), np.flatnonzero(~is_own)
        nearest = (np.searchsorted(others, own) - [[0], [1]]).clip(0, len(others) - 1)
        longest[order[own]] = np.max([agreement(order[own], order[others[n]]) for n in nearest], 0)
    is_whole = (longest > 1) & (longest >= np.roll(longest, 1))
    for starts in np.split(at := np.flatnonzero(is_whole), [np.searchsorted(at, border)]):
        runs = zip(starts.tolist(), longest[starts].tolist(), strict=True)
        wholes.append({identity(*run): run for run in runs})
    with_next = [*agreement(order[:-1], order[1:]).tolist(), 0]
    for start, length in (run for words, run in wholes[0].items() if words in wholes[1]):
        low = high = int(rank[start])
        while with_next[low - 1] >= length:
            low -= 1
        while with_next[high] >= length:
            high += 1
        yield length, np.sort(order[low : high + 1])


def _stream(side: Side) -> Integers:
    """The positions of a side's words, with -1 after each speech or work."""
    ends = np.flatnonzero(np.diff(side.runs[side.positions], append=-1)) + 1
    return np.insert(side.positions, ends, -1)


def _apart(starts: list[int], length: int) -> list[int]:
    kept = starts[:1]
    for start in starts:
        kept += [start] * (start >= kept[-1] + length)
    return kept


def shared_phrases(first: Side, second: Side) -> list[SharedPhrase]:
    """The phrases that chance would hardly give to both, from the most surprising down."""
    sides, found = (first, second), []
    streams = [_stream(side) for side in sides]
    ids = numbered(
        side.index.words[at] if at >= 0 else object()
        for side, stream in zip(sides, streams, strict=True)
        for at in stream.tolist()
    )
    positions, border = np.concatenate(streams), len(streams[0])
    models = [BigramModel(side.index, (0, len(side.index.words))) for side in sides]
    chance = log10(len(first) + 100) + log10(len(second) + 100)
    for length, starts in common_runs(ids, border):
        at = positions[starts[0]]
        if first.families.may_be_key[at : at + length].sum() < 2:
            continue
        own = _apart(positions[starts[starts < border]].tolist(), length)
        theirs = _apart(positions[starts[starts >= border]].tolist(), length)
        surprise = min(
            model.surprise(each[0], each[0] + length, len(each))
            for model, each in zip(models, (own, theirs), strict=True)
        )
        if surprise > chance:
            found.append(SharedPhrase(length, surprise - chance, (own, theirs)))
    return sorted(found, key=lambda phrase: -phrase.surprise)
