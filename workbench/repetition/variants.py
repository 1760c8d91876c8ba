"""Which of the listed repetitions are only other wordings of one return."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from workbench.epanaphora.candidate import Candidate
from workbench.repetition.word_families import word_families
from workbench.repetition.word_index import word_index

# The share of a key word's uses, or of a phrase's words, that makes it a variant.
_MOST = 0.66
_MOST_RIVALS = 20
_ARTICLES = {"a", "an", "the"}
# Positions in a list of candidates: one that is taken in, and the one that takes it.
Joins = Iterator[tuple[int, int]]


def _marked_words(candidate: Candidate, most_marks: int | None = None) -> list[int]:
    index = word_index(candidate.text)
    return [at for mark in candidate.marks[:most_marks] for at in range(*index.word_range(mark))]


def _families(candidate: Candidate) -> tuple[set[str], set[str]]:
    """The families of its words of content, and of all its words but articles."""
    families = word_families(word_index(candidate.text))
    names = {at: families.names[families.ids[at]] for at in _marked_words(candidate, most_marks=2)}
    every = set(names.values())
    return {names[at] for at in names if families.is_content[at]}, every - _ARTICLES or every


class _Wordings:
    """The wordings heard so far, by which a later candidate is known for one of them."""

    def __init__(self) -> None:
        self._sizes: dict[int, int] = {}
        self._using = defaultdict[tuple[int, str], list[int]](list)

    def add(self, at: int, work: int, words: set[str]) -> None:
        self._sizes[at] = len(words)
        for word in words:
            self._using[work, word].append(at)

    def shared(self, work: int, words: set[str]) -> list[tuple[int, float, float]]:
        """Each that has some of the words, with the share of these and of its own that they are."""
        counts = Counter(at for word in words for at in self._using[work, word][:_MOST_RIVALS])
        return [(at, n / len(words), n / self._sizes[at]) for at, n in counts.items()]


def _work_of(candidate: Candidate) -> int:
    index = word_index(candidate.text)
    return index.work[index.word_range(candidate.marks[0])[0]]


def _reworded_echoes(ranked: Sequence[Candidate]) -> Joins:
    """An echo joins a refrain, or an earlier echo, if either has most of the other's words."""
    heard = _Wordings()
    for figure in ("refrain", "echo"):
        for at, candidate in (each for each in enumerate(ranked) if each[1].figure == figure):
            content, work = _families(candidate)[0], _work_of(candidate)
            words = content if len(content) > 1 else {f"“{candidate.words}”"}
            alike = [other for other, *shares in heard.shared(work, words) if max(shares) >= _MOST]
            if alike and figure == "echo":
                yield at, min(alike)
            else:
                heard.add(at, work, words)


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


def times_heard(ranked: Sequence[Candidate]) -> list[int]:
    """For each candidate but a key word, how many earlier ones have most of its words."""
    heard, followers, times = _Wordings(), Counter[int](), [0] * len(ranked)
    for at, candidate in enumerate(ranked):
        content, every = _families(candidate)
        words, work = content if len(content) > 1 else every, _work_of(candidate)
        alike = [other for other, share, _ in heard.shared(work, words) if share >= _MOST]
        if not alike:
            heard.add(at, work, every)
        elif candidate.figure != "keyword":
            followers[min(alike)] += 1
            times[at] = followers[min(alike)]
    return times
