"""Group segments into voices, by average linkage on the log-odds that two share one."""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import count, product
from string import ascii_uppercase

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Floats, Integers, logistic
from workbench.text.segments import UNNAMED
from workbench.voices.model.pairing import Pairing

NO_GROUP = -1
_MOST_LINKED = 600
_ROWS_AT_ONCE = 100
_PINNED = 1e4
_USUAL_RETURNS, _PRIOR_PAIRS, _ROUNDS = 0.2, 20, 30
# Log-odds, chosen on made-up texts by authors that the model had not seen.
_SAME_VOICE, _OTHER_VOICE, _STAYING = 0, -1, 1


def _average_linkage(
    odds: Floats, sizes: Floats, seeds: Sequence[str | None], least: float, wanted: int | None
) -> Integers:
    """A group for each row of a matrix of log-odds.

    Rows with the same name in ``seeds`` are joined first, and those with different names never are.
    Joining stops at the log-odds ``least``, or at the number of groups ``wanted``.
    """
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
    """A group for each segment, by Viterbi's algorithm, when keeping the last one has a cost."""
    best, steps, same = scores[0], [], np.eye(scores.shape[1])
    for row, cost in zip(scores[1:], staying[1:], strict=True):
        options = best - cost * same
        steps.append(options.argmax(axis=1))
        best = options.max(axis=1) + row
    path = [int(best.argmax())]
    for step in reversed(steps):
        path.append(int(step[path[-1]]))
    return np.array(path[::-1])


def _adjusted_to_text(odds: Floats) -> Floats:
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
    """A group for each segment, or ``NO_GROUP`` if it is neither like another nor unlike them all.

    ``given`` has the known voices of some segments. Neighbours are never linked by their manner,
    and a long text is linked a stretch at a time.
    """
    found: list[int] = []
    for rows in np.array_split(np.arange(len(pairing)), 1 + len(pairing) // _MOST_LINKED):
        odds = pairing.log_odds(weights, rows, rows)
        odds[np.abs(rows - rows[:, None]) < 2] = -np.inf
        names, trust = [given.get(row) for row in rows.tolist()], np.sqrt(pairing.sizes[rows])
        groups = _average_linkage(_adjusted_to_text(odds), trust, names, _SAME_VOICE, None)
        has_company = np.bincount(groups)[groups] > 1
        is_unlike_all = odds.max(axis=1) < _OTHER_VOICE
        is_grouped = has_company | is_unlike_all | np.isin(rows, list(given))
        found += np.where(is_grouped, groups + rows[0], NO_GROUP).tolist()
    return found


def exact_voices(
    pairing: Pairing,
    weights: Mapping[str, float],
    strengths: Floats,
    given: Mapping[int, str],
    wanted: int,
) -> Integers:
    """A group for each segment, of so many. Neighbours share one if their switch is doubtful.

    In a long text only the longest segments are linked, and the others choose among their groups.
    """
    every = np.arange(len(pairing))
    longest = np.argsort(-pairing.sizes, kind="stable")[: max(wanted, _MOST_LINKED)]
    linked = np.union1d(longest, np.array(list(given), dtype=np.int64))
    odds, trust = pairing.log_odds(weights, linked, linked), np.sqrt(pairing.sizes[linked])
    names = [given.get(row) for row in linked.tolist()]
    groups = _average_linkage(odds, trust, names, -np.inf, wanted)

    # A segment's fit to a group is its mean log-odds with the members.
    members = (groups[:, None] == np.arange(groups.max() + 1)) * trust[:, None]
    batches = np.array_split(every, 1 + len(every) // _ROWS_AT_ONCE)
    fits = np.vstack([pairing.log_odds(weights, rows, linked) @ members for rows in batches])
    fits /= members.sum(axis=0)
    # The pieces of one turn get the mean of their fits.
    turn_of = np.unique(pairing.turns, return_inverse=True)[1]
    shares = pairing.sizes / np.bincount(turn_of, pairing.sizes)[turn_of]
    fits = (csr_array((shares, (turn_of, every))) @ fits)[turn_of]
    # The scholar's passages stay in their groups. So does each group's longest, so none is emptied.
    pinned = [row for row, segment in enumerate(linked.tolist()) if segment in given]
    pinned += members.argmax(axis=0).tolist()
    fits[linked[pinned], groups[pinned]] += _PINNED

    switch_odds = np.log((strengths + 1e-9) / (1 - strengths + 1e-9))
    cost_of_staying = np.where(strengths < 1, np.maximum(switch_odds + _STAYING, 0), _PINNED**2)
    return _best_path(fits, cost_of_staying)


def letters_except(taken: Container[object]) -> Iterator[str]:
    """A to Z, then AA, AB and so on, without any that is somebody's name."""
    for length in count(1):
        letters = map("".join, product(ascii_uppercase, repeat=length))
        yield from (letter for letter in letters if letter not in taken)


def voice_names(
    groups: Sequence[int], given: Mapping[int, str], letters: Iterator[str]
) -> list[str]:
    """A name for each segment's group: one that is given for any member, or else the next letter.

    >>> voice_names([7, 2, 7, 2, NO_GROUP], {1: "Ann"}, letters_except({"A"}))
    ['B', 'Ann', 'B', 'Ann', 'unnamed']
    """
    names = {NO_GROUP: UNNAMED} | {groups[segment]: name for segment, name in given.items()}
    names |= {group: next(letters) for group in dict.fromkeys(groups) if group not in names}
    return [names[group] for group in groups]
