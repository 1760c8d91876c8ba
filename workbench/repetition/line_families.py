"""The lines of a poem that are versions of one another, and the beat on which they return."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from workbench.repetition.word_index import WordIndex
from workbench.text.model import Span

_REACH, _LONGEST_STANZA, _ALIKE = 60, 24, 0.6


class Poem:
    """The lines of one work: their characters, their ranges of words, and those words."""

    def __init__(self, index: WordIndex, work: Span) -> None:
        first, last = (bisect_left(index.text.lines, (edge, 0)) for edge in work)
        lines = ((span, index.within(span)) for span in index.text.lines[first:last])
        spoken = [(span, words) for span, words in lines if words[1] > words[0]]
        self.index = index
        self.spans, self.ranges = [span for span, _ in spoken], [words for _, words in spoken]
        self.words = [index.words[a:b] for a, b in self.ranges]
        sizes = [len([*run]) for _, run in groupby(index.paragraph[a] for a, _ in self.ranges)]
        self._stanzas = len(sizes)
        self._places = [(at, size - at) for size in sizes for at in range(size)]

    def beat(self, lines: Sequence[int]) -> tuple[list[int], float]:
        """Those of some lines that keep one place in the stanzas, and how many stanzas there are.

        The stanzas are as printed or, if more lines keep to that, of the commonest step between.
        """
        steps = Counter(b - a for a, b in pairwise(lines) if 1 < b - a <= _LONGEST_STANZA)
        readings: list[tuple[list[int], float]] = [([], len(self.words) / 4)]
        if steps:
            step = min(steps, key=lambda each: (-steps[each], each))
            slack = int(step > 8 and len(lines) > 3)
            pairs = [
                (a, b)
                for at, a in enumerate(lines)
                for b in lines[at + 1 : at + 4]
                if b - a in (step - slack, step, step + slack, 2 * step)
            ]
            # Any two lines are some step apart: it must also fit the poem.
            if len(lines) > 2 or len(self.words) == 2 * step:
                readings.append(
                    (sorted({*sum(zip(*pairs, strict=True), ())}), len(self.words) / step)
                )
        for side in (0, 1) if self._stanzas > 1 else ():
            place, count = Counter(self._places[i][side] for i in lines).most_common(1)[0]
            if count > 1:
                readings.append(
                    ([i for i in lines if self._places[i][side] == place], self._stanzas)
                )
        return max(readings, key=lambda reading: (len(reading[0]), -reading[1]))

    def follows(self, line: int) -> bool:
        """Whether a line has another before it in its stanza."""
        return line < len(self._places) and self._places[line][0] > 0

    def runs_of(self, lines: Sequence[int]) -> list[range]:
        """Some lines, in order, as unbroken runs."""
        runs: list[range] = []
        for line in lines:
            goes_on = runs and runs[-1].stop == line and self.follows(line)
            runs.append(range(runs.pop().start if goes_on else line, line + 1))
        return runs


def _alike(poem: Poem) -> Iterator[tuple[int, int]]:
    """Pairs of lines that share most of their words, and in the same order."""
    last_seen: dict[tuple[str, ...], int] = {}
    for line, words in enumerate(poem.words):
        keys = {*pairwise(words), tuple(words)}
        for earlier, count in Counter(last_seen.get(key, -_REACH - 1) for key in keys).items():
            if line - earlier <= _REACH and (count > 1 or poem.words[earlier] == words):
                one, other = set(words), set(poem.words[earlier])
                if 2 * len(one & other) >= _ALIKE * (len(one) + len(other)):
                    yield earlier, line
        last_seen.update(dict.fromkeys(keys, line))


def _ending_alike(poem: Poem) -> Iterator[tuple[int, int]]:
    """Pairs of lines that end on one word, where it keeps a beat."""
    by_ending = defaultdict(list)
    for line, words in enumerate(poem.words):
        by_ending[words[-1]].append(line)
    for lines in (lines for lines in by_ending.values() if len(lines) > 1):
        on_beat, stanzas = poem.beat(lines)
        if len(on_beat) > 1:
            covered = stanzas * (on_beat[-1] - on_beat[0]) / len(poem.words) + 1
            if len(on_beat) >= max(0.6 * covered, min(3, stanzas)):
                yield from pairwise(on_beat)


def families_of(poem: Poem) -> list[list[int]]:
    """The lines of each possible refrain. Two families are one if they mostly come together."""
    from scipy.cluster.hierarchy import DisjointSet

    joined = DisjointSet()
    for pair in (*_alike(poem), *_ending_alike(poem)):
        for line in pair:
            joined.add(line)
        joined.merge(*pair)
    neighbours = Counter(
        (joined[i - 1], joined[i]) for i in joined if i - 1 in joined and poem.follows(i)
    )
    sizes = {joined[min(family)]: len(poem.runs_of(sorted(family))) for family in joined.subsets()}
    for (one, other), count in neighbours.items():
        if count > 1 and count >= 0.6 * max(sizes[one], sizes[other]):
            joined.merge(one, other)
    return sorted(map(sorted, joined.subsets()))
