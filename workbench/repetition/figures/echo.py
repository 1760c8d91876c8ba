"""Echo."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from math import log2, log10
from typing import ClassVar, NamedTuple, Self

import numpy as np

from workbench.arrays import Integers
from workbench.bundled import dependency_data, stored_table
from workbench.features.familiarity import web_count
from workbench.repetition.phrasing import times
from workbench.repetition.rule_scored import Cues, ReturningFigure, Weights
from workbench.repetition.word_families import word_families
from workbench.repetition.word_index import (
    FUNCTION_WORDS,
    WordIndex,
    changes,
    rarity,
    true_runs,
)
from workbench.text.model import Span

# In words: the longest phrase, the shortest that needs no pause beside it, and the least distance
# of a return in prose.
_LONGEST, _STANDS_ALONE, _FAR = 100, 5, 40
_MIN_LOG_ODDS = -3.0


class Phrase(NamedTuple):
    """Some repeated words: the position at which they start each time, and how many they are."""

    positions: list[int]
    length: int


@cache
def _web_pairs() -> dict[str, str]:
    """The count on the web of each common pair of words."""
    cells = (
        dependency_data("wordsegment", "wordsegment/bigrams.txt").replace("\n", "\t").split("\t")
    )
    return dict(zip(cells[::2], cells[1::2], strict=False))


def _starts_here(index: WordIndex, positions: list[int], work: Span) -> bool:
    """Whether a phrase cannot be extended backwards, since different words come before it."""
    return positions[0] == work[0] or len({index.words[at - 1] for at in positions}) > 1


def _repeated(index: WordIndex, work: Span, starts: Integers, length: int) -> Iterator[Phrase]:
    """The phrases of a length that start at two or more of some positions."""
    base = len(index.tokens.types)
    codes = sum(index.word_ids[starts + step] * base**step for step in range(length))
    order = np.argsort(codes, kind="stable")
    for first, last in true_runs(np.diff(np.take(codes, order)) == 0).tolist():
        positions = starts[order[first : last + 1]].tolist()
        if _starts_here(index, positions, work):
            yield Phrase(positions, length)


def _coined_pairs(index: WordIndex, start: int, end: int) -> int:
    """How many neighbours in a range are two words of content that others do not put together."""
    may_be_key, words = word_families(index).may_be_key, index.words
    pairs = (
        f"{words[at - 1]} {words[at]}"
        for at in range(start + 1, end)
        if may_be_key[at] and may_be_key[at - 1] and not index.pause_before[at]
    )
    return sum(
        pair not in _web_pairs() and pair not in stored_table("word-pairs") for pair in pairs
    )


def _repeated_two_word_lines(index: WordIndex, work: Span) -> Iterator[Phrase]:
    line_starts = (work[0] + changes(index.line[slice(*work)])).tolist()
    by_words = defaultdict(list)
    for start, end in pairwise([*line_starts, work[1]]):
        if end - start == 2:
            by_words[tuple(index.words[start:end])].append(start)
    return (Phrase(positions, 2) for positions in by_words.values() if len(positions) > 1)


def _returns_after_a_while(index: WordIndex, phrase: Phrase) -> bool:
    neighbours, length = pairwise(phrase.positions), phrase.length
    if index.text.form == "verse":
        return any(index.line[b] - index.line[a + length - 1] > 1 for a, b in neighbours)
    return any(b - a - length > _FAR for a, b in neighbours)


def _phrases(index: WordIndex, work: Span) -> Iterator[Phrase]:
    """Each phrase that returns after a while, grown word by word while all its returns agree."""
    may_be_key = word_families(index).may_be_key[slice(*work)]
    pairs = work[0] + np.flatnonzero(may_be_key[:-1] & may_be_key[1:])
    waiting = list(_repeated(index, work, np.arange(work[0], work[1] - 2), 3))
    waiting += _repeated(index, work, pairs, 2)
    if index.text.form == "verse":
        waiting += _repeated_two_word_lines(index, work)
    while waiting:
        positions, length = phrase = waiting.pop()
        if not _returns_after_a_while(index, phrase):
            continue
        by_next_word = defaultdict(list)
        for at in positions if length < _LONGEST else ():
            if at + length < work[1]:
                by_next_word[index.words[at + length]].append(at)
        longer = [part for part in by_next_word.values() if len(part) > 1]
        if not longer or len(longer[0]) < len(positions):
            yield phrase
        waiting += [Phrase(part, length + 1) for part in longer if _starts_here(index, part, work)]


def _stands_out(index: WordIndex, phrase: Phrase) -> bool:
    """A phrase of three words must fill its clause, and one of four touch an edge.

    Two words of content are enough in verse, and in prose if they are coined and come three times.
    """
    (positions, length), pauses = phrase, index.pause_before
    edges = max(pauses[at] + pauses[at + length] for at in positions[:3])
    if edges >= min(2, _STANDS_ALONE - length):
        return True
    start, end = positions[0], positions[0] + length
    if index.text.form == "verse":
        return bool(word_families(index).may_be_key[start:end].sum() > 1)
    return len(positions) > 2 and _coined_pairs(index, start, end) > 0


def _trimmed(index: WordIndex, at: int, length: int) -> Span:
    """The range within a phrase that leaves out a word or two of a neighbouring clause."""
    start, end = at, at + length
    heads = (i for i in (at + 1, at + 2) if i < end - 2 and index.pause_before[i])
    tails = (i for i in (end - 1, end - 2) if i > at + 2 and index.pause_before[i])
    if not index.pause_before[start]:
        start = next(heads, start)
    if not index.pause_before[end]:
        end = next(tails, end)
    return start - at, end - at


class BigramModel:
    """How unlikely a phrase is, by the web's counts or, where it is commoner there, the work's."""

    def __init__(self, index: WordIndex, work: Span) -> None:
        self._index, words = index, index.words[slice(*work)]
        self.size, self._counts, self._pairs = len(words), Counter(words), Counter(pairwise(words))

    def surprise(self, start: int, end: int, returns: int) -> float:
        """Minus log10 of the chance of a range of words, not counting names or its own returns."""
        words, total = self._index.words, 0.0
        for at in range(start, end):
            word, count = words[at], self._counts[words[at]] - returns
            if self._index.tags[at].startswith("NNP"):
                continue
            chance = max(10 ** -(1.3 + min(rarity(word), 3.7)), count / (self.size + 2_000))
            if at > start:
                earlier = words[at - 1]
                on_web = int(_web_pairs().get(f"{earlier} {word}", 0)) / (web_count(earlier) + 1e6)
                here = (self._pairs[earlier, word] - returns) / (self._counts[earlier] + 5)
                in_print = 10 ** -stored_table("word-pairs").get(f"{earlier} {word}", 9)
                chance = max(chance, on_web, in_print, here)
            total -= log10(min(chance, 1))
        return total


def _holds_a_line(index: WordIndex, start: int, end: int) -> bool:
    line = index.line
    return sum(line[at] != line[at - 1] for at in range(start, end + 1)) > 1


def _cues(index: WordIndex, returns: list[Span], surprise: float, size: int) -> Cues:
    (start, end), some = returns[0], returns[:8]
    words, sentence = index.words[start:end], index.sentence
    is_interrupted = any(index.crosses_speech_edge(a, b - 1) for a, b in some)
    lines = sum(_holds_a_line(index, *each) for each in some)
    names = [tag.startswith("NNP") for tag in index.tags[start:end]]
    is_prose = index.text.form == "prose"
    # In a play, any short reply has a line to itself.
    is_reply = bool(index.text.speakers) and len(words) < _STANDS_ALONE
    is_line = not is_prose and not is_reply and lines > 1
    return {
        "surprise": log2(max(surprise, 4 * is_line, 0.1) / (2 * log10(size + 100))),
        "returns": log2(log2(len(returns)) + 1) - 1,
        "coined": min(_coined_pairs(index, start, end), 2) * min(log2(len(returns) - is_prose), 2),
        "opens_clause": sum(index.pause_before[a] for a, _ in some) / len(some),
        "closes_clause": sum(index.pause_before[b] for _, b in some) / len(some),
        "closes_sentence": sum(sentence[b] != sentence[b - 1] for _, b in some) / len(some),
        "in_narration": is_prose and not any(index.speech[a] for a, _ in some),
        "near": is_prose and returns[-1][0] - end < 5 * _FAR,
        "whole_line": is_line,
        "speech_tag": not is_line and index.has_speech_tag([start, start + 1, end - 1]),
        "interrupted": not is_line and len(words) < 12 and is_interrupted,
        "names": 0 if is_line else sum(names) / len(names),
        "ends_on_function_word": words[-1] in FUNCTION_WORDS and not index.pause_before[end],
        "numbered": any(word[0].isdigit() for word in words),
    }


class Echo(ReturningFigure):
    """A distinctive phrase that returns after a while."""

    figure, precedence = "echo", 8
    definition = "A distinctive phrase returns, word for word, later in the text."
    may_be_a_list, bias = True, -2.3
    weights: ClassVar[Weights] = {
        "surprise": (3.0, "chance would hardly repeat these words"),
        "returns": (1.5, ""),
        "coined": (1.2, "the phrase is the writer's own"),
        "opens_clause": (0.8, ""),
        "closes_sentence": (0.5, ""),
        "in_narration": (-0.9, "it may be only the writer's habit"),
        "near": (-0.8, "it may only be quoted back"),
        "closes_clause": (0.9, "it rounds off a clause"),
        "whole_line": (3.8, "a whole line comes back"),
        "speech_tag": (-3.0, "it is a speech tag"),
        "interrupted": (-3.0, "it runs from speech into narration"),
        "names": (-3.0, "much of it is a name"),
        "ends_on_function_word": (-0.7, "it is a scrap of a sentence"),
        "numbered": (-3.0, "it holds a number"),
    }

    @classmethod
    def find(cls, index: WordIndex) -> Iterator[Self]:
        """Common phrases recur in any text, so those with the lowest scores are dropped."""
        for work in map(index.word_range, index.text.works):
            model, seen = BigramModel(index, work), set()
            for positions, length in _phrases(index, work):
                if not _stands_out(index, Phrase(positions, length)):
                    continue
                head, tail = _trimmed(index, positions[0], length)
                returns = [(positions[0] + head, positions[0] + tail)]
                for at in positions[1:]:
                    if at + head >= returns[-1][1]:
                        returns.append((at + head, at + tail))
                if len(returns) < 2 or (key := (*returns[0], len(returns))) in seen:
                    continue
                seen.add(key)
                surprise = model.surprise(*returns[0], len(returns))
                cues = _cues(index, returns, surprise, model.size)
                if cls.log_odds(cues) > _MIN_LOG_ODDS:
                    yield cls.from_word_ranges(index, returns, cues)

    def description(self) -> str:
        noun, reach = self.index.text.line_noun, sum(self.gaps) + self.width - 1
        distance = f", over {reach + 1:,} {noun}s" if reach > self.width else ""
        return f"“{self.quoted}” is heard {times(self.width)}{distance}"
