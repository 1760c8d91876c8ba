"""Gather segments into voices, by average linkage on the log-odds that two share one."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, product
from string import ascii_uppercase

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Floats, Integers
from workbench.voices.pairing import Pairing

MOST_VOICES = 52
_MOST_LINKED = 600
_ROWS_AT_ONCE = 100
_PINNED = 1e4
# Log-odds, chosen on made-up texts by authors that the model had not seen.
_SAME_VOICE, _STAYING, _REACH_OF_DETAIL = -0.5, 1, 3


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


def _best_path(scores: Floats, staying: Floats) -> Integers:
    """The voices with the highest total score, where to stay in a voice at a switch has a cost."""
    best, steps, same = scores[0], [], np.eye(scores.shape[1])
    for row, cost in zip(scores[1:], staying[1:], strict=True):
        options = best - cost * same
        steps.append(options.argmax(axis=1))
        best = options.max(axis=1) + row
    path = [int(best.argmax())]
    for step in reversed(steps):
        path.append(int(step[path[-1]]))
    return np.array(path[::-1])


def group_segments(
    pairing: Pairing,
    weights: Mapping[str, float],
    strengths: Floats,
    given: Mapping[int, str],
    detail: float,
    wanted: int | None,
) -> Integers:
    """Each segment's voice. Neighbours get the same one if the switch between them is doubtful.

    In a long text only the longest segments are linked, and the others choose among their groups.
    """
    every, least = np.arange(len(pairing)), _SAME_VOICE + _REACH_OF_DETAIL * (detail - 0.5)
    longest = np.argsort(-pairing.sizes, kind="stable")[:_MOST_LINKED]
    linked = np.union1d(longest, np.array(list(given), dtype=np.int64))
    odds = pairing.log_odds(weights, linked, linked)
    trust = np.sqrt(pairing.sizes[linked])
    groups = _linked(odds, trust, [given.get(row) for row in linked.tolist()], least, wanted)

    members = (groups[:, None] == np.arange(groups.max() + 1)) * trust[:, None]
    parts = np.array_split(every, 1 + len(every) // _ROWS_AT_ONCE)
    scores = np.vstack([pairing.log_odds(weights, rows, linked) @ members for rows in parts])
    scores /= members.sum(axis=0)
    speech_of = np.unique(pairing.speeches, return_inverse=True)[1]
    shares = pairing.sizes / np.bincount(speech_of, pairing.sizes)[speech_of]
    scores = (csr_array((shares, (speech_of, every))) @ scores)[speech_of]
    known = scores.shape[1]
    pinned = [row for row, segment in enumerate(linked.tolist()) if segment in given]
    if wanted is None:
        # Two voices that nobody has heard yet, so that one can follow the other.
        scores = np.column_stack([scores, np.full((len(every), 2), least)])
    else:
        pinned += members.argmax(axis=0).tolist()
    scores[linked[pinned], groups[pinned]] += _PINNED
    sureness = np.log((strengths + 1e-9) / (1 - strengths + 1e-9))
    staying = np.where(strengths < 1, np.maximum(sureness + _STAYING, 0), _PINNED**2)
    voices = _best_path(scores, staying)
    newcomers = np.cumsum((voices >= known) & (np.diff(voices, prepend=-1) != 0))
    return np.where(voices < known, voices, known + newcomers % max(2, MOST_VOICES - known))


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
