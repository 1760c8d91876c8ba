"""Group segments into voices, by average linkage on the log-odds that two share one."""

from collections.abc import Container, Hashable, Iterator, Mapping, Sequence
from itertools import count, product
from string import ascii_uppercase

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Floats, Integers
from workbench.text.segments import UNNAMED
from workbench.voices.linking.pairing import BY_RULE, Pairing

NO_GROUP = -1
_MOST_LINKED, _LINKED_AT_ONCE = 600, 200
_MOST_EXAMPLES, _EXAMPLES_OF_EACH = 200, 3
_ROWS_AT_ONCE = 100
_PINNED = 1e4
# Log-odds, chosen on the texts that the model was fitted to, by folds of authors.
_SAME_VOICE, _OTHER_VOICE, _STAYING = 0.3, -1, 1


def _average_linkage(
    odds: Floats, sizes: Floats, seeds: Sequence[Hashable], least: float, wanted: int | None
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

    first: dict[Hashable, int] = {}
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


def _examples(rows: Integers, groups: Integers, sizes: Integers) -> Integers:
    """Of some passages, those to compare later ones with: the longest of each voice, by turns.

    If there are too many voices for that, those of several passages come first.
    """
    rows = rows[np.lexsort((-sizes[rows], groups[rows]))]
    _, firsts, counts = np.unique(groups[rows], return_index=True, return_counts=True)
    turns = np.arange(len(rows)) - np.repeat(firsts, counts)
    is_alone = np.repeat(counts == 1, counts)
    ranks = np.where(is_alone, _EXAMPLES_OF_EACH - 0.5, turns)
    return rows[np.lexsort((-sizes[rows], ranks))[:_MOST_EXAMPLES]]


def _log_odds_of(chances: Floats) -> Floats:
    return np.log((chances + 1e-9) / (1 - chances + 1e-9))


def _odds_among(pairing: Pairing, rows: Integers, strengths: Floats) -> Floats:
    """The log-odds of one voice. For neighbours, their likeness is set against their switch."""
    odds, later = pairing.log_odds(rows, rows), np.flatnonzero(np.diff(rows) == 1) + 1
    likeness, own = (
        pairing.likeness(rows[later - 1], rows[later]).diagonal(),
        strengths[rows[later]],
    )
    # To say a neighbour's words again is to echo them.
    is_barred = (own >= 1) | (likeness == BY_RULE)
    across = np.where(is_barred, -np.inf, likeness - _log_odds_of(own))
    odds[later - 1, later] = odds[later, later - 1] = across
    np.fill_diagonal(odds, -np.inf)
    return odds


def shared_voices(pairing: Pairing, strengths: Floats, given: Mapping[int, str]) -> list[int]:
    """A group for each passage, or ``NO_GROUP`` if it is neither like another nor unlike them all.

    ``strengths`` are of the switches that open them: one of 1 parts two voices for certain.
    ``given`` has the known voices of some. A long text is linked a stretch at a time, each with
    examples of the voices so far, which it may join.
    """
    every, first_with = np.arange(len(pairing)), dict[str, int]()
    # A group goes by the number of one of its passages.
    groups, nearest = every.copy(), np.full(len(every), -np.inf)
    for row, name in sorted(given.items()):
        groups[row] = first_with.setdefault(name, row)
    is_settled = np.isin(every, list(given))
    _, first_twins, twin_of = np.unique(pairing.twins, return_index=True, return_inverse=True)
    examples = _examples(every[is_settled], groups, pairing.sizes)
    for stretch in np.array_split(every, 1 + len(every) // _LINKED_AT_ONCE):
        just_before = every[max(stretch[0] - 2, 0) : stretch[0]]
        rows = np.unique(np.r_[examples, just_before, first_twins[twin_of[stretch]], stretch])
        odds = _odds_among(pairing, rows, strengths)
        nearest[rows] = np.maximum(nearest[rows], odds.max(axis=1))
        seeds = [int(groups[row]) if is_settled[row] else None for row in rows.tolist()]
        joined = _average_linkage(odds, np.sqrt(pairing.sizes[rows]), seeds, _SAME_VOICE, None)
        for group in np.flatnonzero(np.bincount(joined) > 1).tolist():
            members = rows[joined == group]
            groups[members] = groups[members[is_settled[members].argmax()]]
            is_settled[members] = True
        examples = _examples(rows, groups, pairing.sizes)
    is_own_voice = (nearest < _OTHER_VOICE) & ~pairing.profiles.is_foreign
    found: list[int] = np.where(is_settled | is_own_voice, groups, NO_GROUP).tolist()
    return found


def exact_voices(
    pairing: Pairing,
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
    odds, trust = pairing.log_odds(linked, linked), np.sqrt(pairing.sizes[linked])
    names = [given.get(row) for row in linked.tolist()]
    groups = _average_linkage(odds, trust, names, -np.inf, wanted)

    # A segment's fit to a group is its mean log-odds with the members.
    members = (groups[:, None] == np.arange(groups.max() + 1)) * trust[:, None]
    batches = np.array_split(every, 1 + len(every) // _ROWS_AT_ONCE)
    fits = np.vstack([pairing.log_odds(rows, linked) @ members for rows in batches])
    fits /= members.sum(axis=0)
    # The pieces of one turn get the mean of their fits.
    turn_of = np.unique(pairing.turns, return_inverse=True)[1]
    shares = pairing.sizes / np.bincount(turn_of, pairing.sizes)[turn_of]
    fits = (csr_array((shares, (turn_of, every))) @ fits)[turn_of]
    # The scholar's passages stay in their groups. So does each group's longest, so none is emptied.
    pinned = [row for row, segment in enumerate(linked.tolist()) if segment in given]
    pinned += members.argmax(axis=0).tolist()
    fits[linked[pinned], groups[pinned]] += _PINNED

    switch_odds = _log_odds_of(strengths)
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
