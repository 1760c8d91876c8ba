"""Every set of units that open alike: the exhaustive search of the thesis's section 4.3."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

Members = tuple[int, ...]


def shared_length(first: Sequence[str], second: Sequence[str]) -> int:
    """How many words two units share from their start."""
    length = 0
    for one, other in zip(first, second, strict=False):
        if one != other:
            break
        length += 1
    return length


def gaps_between(members: Members) -> list[int]:
    """How many other units lie between each member and the next."""
    return [later - earlier - 1 for earlier, later in pairwise(members)]


def _split_by_word(members: Members, words: Mapping[int, list[str]], at: int) -> list[Members]:
    parts = defaultdict(list)
    for member in members:
        if at < len(words[member]):
            parts[words[member][at]].append(member)
    return [tuple(part) for part in parts.values()]


def _split_at_gaps(members: Members, gaps: list[int], wider_than: int) -> list[Members]:
    cuts = [index + 1 for index, gap in enumerate(gaps) if gap > wider_than]
    return [members[start:end] for start, end in pairwise([0, *cuts, len(members)])]


def shared_openings(
    words: Mapping[int, list[str]], max_gap: int | None
) -> Iterator[tuple[Members, int]]:
    """Each set of units that open alike, and how many words they share.

    ``words`` maps a unit's position, in order, to its words. Units are grouped by first word; then
    each group is split by the word after its common opening, and cut at its widest gap, until
    nothing new comes of either.

    >>> units = dict(enumerate(s.split() for s in ["you will go", "you may go", "you will stay"]))
    >>> sorted(shared_openings(units, max_gap=7))
    [((0, 1, 2), 1), ((0, 2), 2)]
    """
    seen: set[Members] = set()
    waiting = _split_by_word(tuple(words), words, 0)
    while waiting:
        members = waiting.pop()
        if len(members) < 2 or members in seen:
            continue
        seen.add(members)
        gaps = gaps_between(members)
        widest = max(gaps)
        if max_gap is not None and widest > max_gap:
            waiting += _split_at_gaps(members, gaps, max_gap)
            continue
        # What the first and last in alphabetical order share, all share.
        units = [words[member] for member in members]
        ngram = shared_length(min(units), max(units))
        yield members, ngram
        waiting += _split_by_word(members, words, ngram)
        if widest > min(gaps):
            waiting += _split_at_gaps(members, gaps, widest - 1)
