"""Families of a poem's lines: those that are versions of one another, and may be a refrain."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from workbench.repetition.word_index import WordIndex, starting_within
from workbench.text.model import Span

_MOST_LINES_APART, _LONGEST_STANZA, _LEAST_SHARE_OF_WORDS = 60, 24, 0.6


class Pattern(NamedTuple):
    """Lines that keep one place in their stanzas, and how many such stanzas the poem would have."""

    lines: list[int]
    stanzas: float


class Poem:
    """The lines of one work that have words: their ``spans``, word ``ranges`` and ``words``."""

    def __init__(self, index: WordIndex, work: Span) -> None:
        self.index = index
        self.spans = [s for s in starting_within(index.text.lines, work) if index.words_within(s)]
        self.ranges = [index.word_range(span) for span in self.spans]
        self.words = [index.words[a:b] for a, b in self.ranges]
        sizes = [len([*run]) for _, run in groupby(index.paragraph[a] for a, _ in self.ranges)]
        self._stanzas = len(sizes)
        self._from_stanza_start = [at for size in sizes for at in range(size)]
        self._from_stanza_end = [size - at for size in sizes for at in range(size)]

    def _patterns_by_step(self, lines: Sequence[int]) -> Iterator[Pattern]:
        """Take the commonest step between the lines for the length of a stanza."""
        steps = Counter(b - a for a, b in pairwise(lines) if 1 < b - a <= _LONGEST_STANZA)
        if not steps:
            return
        step = min(steps, key=lambda each: (-steps[each], each))
        slack = int(step > 8 and len(lines) > 3)
        in_step = [
            (a, b)
            for at, a in enumerate(lines)
            for b in lines[at + 1 : at + 4]
            if b - a in (step - slack, step, step + slack, 2 * step)
        ]
        # Any two lines are some step apart: it must also fit the poem.
        if len(lines) > 2 or len(self.words) == 2 * step:
            yield Pattern(sorted(set(chain.from_iterable(in_step))), len(self.words) / step)

    def _patterns_as_printed(self, lines: Sequence[int]) -> Iterator[Pattern]:
        """Take the printed stanzas, and count a line's place from their start or their end."""
        for places in (self._from_stanza_start, self._from_stanza_end):
            place, count = Counter(places[line] for line in lines).most_common(1)[0]
            if count > 1 and self._stanzas > 1:
                yield Pattern([line for line in lines if places[line] == place], self._stanzas)

    def best_pattern(self, lines: Sequence[int]) -> Pattern:
        """The pattern that most of some lines keep. If there is none, quatrains are assumed."""
        patterns = [Pattern([], len(self.words) / 4)]
        patterns += [*self._patterns_by_step(lines), *self._patterns_as_printed(lines)]
        return max(patterns, key=lambda pattern: (len(pattern.lines), -pattern.stanzas))

    def continues_stanza(self, line: int) -> bool:
        """Whether a line has another before it in its stanza."""
        return line < len(self.words) and self._from_stanza_start[line] > 0

    def runs_of(self, lines: Sequence[int]) -> list[range]:
        """Some sorted lines as runs of consecutive lines, each within a stanza."""
        runs: list[range] = []
        for line in lines:
            goes_on = runs and runs[-1].stop == line and self.continues_stanza(line)
            runs.append(range(runs.pop().start if goes_on else line, line + 1))
        return runs


def _similar_lines(poem: Poem) -> Iterator[tuple[int, int]]:
    """Pairs of lines that share most of their words, and in the same order."""
    last_seen: dict[tuple[str, ...], int] = {}
    for line, words in enumerate(poem.words):
        keys = {*pairwise(words), tuple(words)}
        shared_keys = Counter(last_seen[key] for key in keys if key in last_seen)
        for earlier, count in shared_keys.items():
            if line - earlier <= _MOST_LINES_APART and (count > 1 or poem.words[earlier] == words):
                one, other = set(words), set(poem.words[earlier])
                if 2 * len(one & other) >= _LEAST_SHARE_OF_WORDS * (len(one) + len(other)):
                    yield earlier, line
        last_seen.update(dict.fromkeys(keys, line))


def _lines_ending_alike(poem: Poem) -> Iterator[tuple[int, int]]:
    """Pairs of lines that end on one word, where it keeps its place in most stanzas."""
    by_last_word = defaultdict(list)
    for line, words in enumerate(poem.words):
        by_last_word[words[-1]].append(line)
    for lines in (lines for lines in by_last_word.values() if len(lines) > 1):
        regular, stanzas = poem.best_pattern(lines)
        if len(regular) > 1:
            stanzas_spanned = stanzas * (regular[-1] - regular[0]) / len(poem.words) + 1
            if len(regular) >= max(0.6 * stanzas_spanned, min(3, stanzas)):
                yield from pairwise(regular)


def families_of(poem: Poem) -> list[list[int]]:
    """The lines of each possible refrain. Two families are one if they mostly come together."""
    from scipy.cluster.hierarchy import DisjointSet

    family = DisjointSet()
    for pair in (*_similar_lines(poem), *_lines_ending_alike(poem)):
        for line in pair:
            family.add(line)
        family.merge(*pair)
    times_adjacent = Counter(
        (family[i - 1], family[i]) for i in family if i - 1 in family and poem.continues_stanza(i)
    )
    returns = {family[min(lines)]: len(poem.runs_of(sorted(lines))) for lines in family.subsets()}
    for (one, other), count in times_adjacent.items():
        if count > 1 and count >= 0.6 * max(returns[one], returns[other]):
            family.merge(one, other)
    return sorted(map(sorted, family.subsets()))
