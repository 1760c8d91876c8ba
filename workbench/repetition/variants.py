"""Which of the listed repetitions are only other wordings of one return."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from workbench.epanaphora.candidate import Candidate
from workbench.repetition.word_families import word_families
from workbench.repetition.word_index import word_index

# The share of a key word's uses, or of a phrase's words, that makes it a variant.
_MOST = 0.66
_MOST_RIVALS = 20
# Positions in a list of candidates: one that is taken in, and the one that takes it.
Joins = Iterator[tuple[int, int]]


def _marked_words(candidate: Candidate) -> list[int]:
    index = word_index(candidate.text)
    return [at for mark in candidate.marks for at in range(*index.word_range(mark))]


def _wording(candidate: Candidate) -> set[tuple[int, str]]:
    """The families of its words of content or, if it has but one, the whole; each with its work."""
    index = word_index(candidate.text)
    families, first = word_families(index), range(*index.word_range(candidate.marks[0]))
    content = {families.names[families.ids[at]] for at in first if families.is_content[at]}
    own = content if len(content) > 1 else {candidate.words}
    return {(index.work[first[0]], word) for word in own}


def _reworded_echoes(ranked: Sequence[Candidate]) -> Joins:
    """An echo joins a refrain, or an earlier echo, if either has most of the other's words."""
    sizes, using = {}, defaultdict[tuple[int, str], list[int]](list)
    for figure in ("refrain", "echo"):
        for at in (at for at, candidate in enumerate(ranked) if candidate.figure == figure):
            own = _wording(ranked[at])
            shared = Counter(other for word in own for other in using[word][:_MOST_RIVALS])
            alike = [o for o, count in shared.items() if count >= _MOST * min(len(own), sizes[o])]
            if alike and figure == "echo":
                yield at, min(alike)
                continue
            sizes[at] = len(own)
            for word in own:
                using[word].append(at)


def leaders_of(ranked: Sequence[Candidate]) -> list[int]:
    """For each candidate, the position of the one that takes it in, or else its own.

    The candidates come the most prominent first. A key word joins an entry that holds most of its
    uses. Figures of one passage stay apart, whatever their words, since each is a thing to see.
    """
    leaders, holders = list(range(len(ranked))), defaultdict(set)
    for at, leader in _reworded_echoes(ranked):
        leaders[at] = leader
    keywords = {at for at, candidate in enumerate(ranked) if candidate.figure == "keyword"}
    for at, candidate in enumerate(ranked) if keywords else ():
        for word in () if at in keywords else _marked_words(candidate):
            holders[word].add(leaders[at])
    for at in keywords:
        held = Counter(each for word in _marked_words(ranked[at]) for each in holders[word])
        most = (other for other, count in held.items() if count >= _MOST * ranked[at].width)
        leaders[at] = min(most, default=at)
    return leaders
