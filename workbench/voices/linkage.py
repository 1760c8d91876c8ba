"""Gather segments into voices, by average linkage on the log-odds that two share one."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, product
from string import ascii_uppercase

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Floats, Integers, logistic
from workbench.voices.pairing import Pairing
from workbench.voices.switches import UNNAMED

_MOST_LINKED = 600
_ROWS_AT_ONCE = 100
_PINNED = 1e4
_USUAL_RETURNS, _PRIOR_PAIRS, _ROUNDS = 0.2, 20, 30
# Log-odds, chosen on made-up texts by authors that the model had not seen.
_SAME_VOICE, _OTHER_VOICE, _STAYING = 0, -1, 1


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
    for _ in range(len(np.unique(groups)) - (wanted or 1)):
        kept, lost = divmod(int(odds.argmax()), len(odds))
        if odds[kept, lost] <= least:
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


def _for_this_text(odds: Floats) -> Floats:
    """Log-odds under the text's own rate of returns, found by EM (Saerens and others 2002)."""
    pairs, shift = odds[np.isfinite(odds)], 0.0
    for _ in range(_ROUNDS):
        same = logistic(pairs + shift).sum() + _PRIOR_PAIRS * _USUAL_RETURNS
        rate = same / (len(pairs) + _PRIOR_PAIRS)
        shift = min(0, np.log(rate / (1 - rate) * (1 / _USUAL_RETURNS - 1)))
    return odds + shift


def shared_voices(
    pairing: Pairing, weights: Mapping[str, float], given: Mapping[int, str]
) -> list[int]:
    """Each segment's voice, or -1 where it is neither like another nor unlike them all.

    Neighbours never share one. A long text is linked a stretch at a time.
    """
    voices: list[int] = []
    for rows in np.array_split(np.arange(len(pairing)), 1 + len(pairing) // _MOST_LINKED):
        odds, seeds = (
            pairing.log_odds(weights, rows, rows),
            [given.get(row) for row in rows.tolist()],
        )
        odds[np.abs(rows - rows[:, None]) < 2] = -np.inf
        groups = _linked(
            _for_this_text(odds), np.sqrt(pairing.sizes[rows]), seeds, _SAME_VOICE, None
        )
        is_told = (np.bincount(groups)[groups] > 1) | (odds.max(axis=1) < _OTHER_VOICE)
        voices += np.where(is_told | np.isin(rows, list(given)), groups + rows[0], -1).tolist()
    return voices


def exact_voices(
    pairing: Pairing,
    weights: Mapping[str, float],
    strengths: Floats,
    given: Mapping[int, str],
    wanted: int,
) -> Integers:
    """Each segment's voice, of so many. Neighbours get the same one if their switch is doubtful.

    In a long text only the longest segments are linked, and the others choose among their groups.
    """
    every = np.arange(len(pairing))
    longest = np.argsort(-pairing.sizes, kind="stable")[: max(wanted, _MOST_LINKED)]
    linked = np.union1d(longest, np.array(list(given), dtype=np.int64))
    odds, trust = pairing.log_odds(weights, linked, linked), np.sqrt(pairing.sizes[linked])
    groups = _linked(odds, trust, [given.get(row) for row in linked.tolist()], -np.inf, wanted)

    members = (groups[:, None] == np.arange(groups.max() + 1)) * trust[:, None]
    parts = np.array_split(every, 1 + len(every) // _ROWS_AT_ONCE)
    scores = np.vstack([pairing.log_odds(weights, rows, linked) @ members for rows in parts])
    scores /= members.sum(axis=0)
    speech_of = np.unique(pairing.speeches, return_inverse=True)[1]
    shares = pairing.sizes / np.bincount(speech_of, pairing.sizes)[speech_of]
    scores = (csr_array((shares, (speech_of, every))) @ scores)[speech_of]
    pinned = [row for row, segment in enumerate(linked.tolist()) if segment in given]
    pinned += members.argmax(axis=0).tolist()
    scores[linked[pinned], groups[pinned]] += _PINNED
    sureness = np.log((strengths + 1e-9) / (1 - strengths + 1e-9))
    return _best_path(
        scores, np.where(strengths < 1, np.maximum(sureness + _STAYING, 0), _PINNED**2)
    )


def letters() -> Iterator[str]:
    """A to Z, then AA, AB and so on."""
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))


def named(voices: Sequence[int], given: Mapping[int, str]) -> list[str | int]:
    """The voices, with the scholar's names for those that have one.

    >>> named([7, 2, 7, 2, -1], {1: "Ann"})
    [7, 'Ann', 7, 'Ann', 'unnamed']
    """
    names = {-1: UNNAMED} | {voices[segment]: name for segment, name in given.items()}
    return [names.get(voice, voice) for voice in voices]
