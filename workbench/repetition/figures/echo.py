"""Echo."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from math import log2, log10
from typing import ClassVar, Self

import numpy as np

from workbench.bundled import dependency_data
from workbench.features.familiarity import web_count
from workbench.repetition.rule_scored import Cues, ReturningFigure, Weights, times
from workbench.repetition.word_index import GRAMMAR_WORDS, SAYING, WordIndex, rarity
from workbench.text.model import Span

_LONGEST, _STANDS_ALONE, _FAR, _FAINTEST = 100, 5, 40, -3.0
_QUOTES = frozenset('"“”')


@cache
def _web_pairs() -> dict[str, str]:
    cells = (
        dependency_data("wordsegment", "wordsegment/bigrams.txt").replace("\n", "\t").split("\t")
    )
    return dict(zip(cells[::2], cells[1::2], strict=False))


def _seeds(index: WordIndex, work: Span) -> Iterator[tuple[list[int], int]]:
    """The places of each run of three words that recurs, and of each whole line of two."""
    first, last = work
    ids = index.ids[first:last]
    keys = (ids[:-2] * len(index.tokens.types) + ids[1:-1]) * len(index.tokens.types) + ids[2:]
    order = np.argsort(keys, kind="stable")
    same = np.diff(keys[order]) == 0
    for a, b in np.flatnonzero(np.diff(same, prepend=False, append=False)).reshape(-1, 2).tolist():
        # Where the same word comes before each, the phrase starts earlier and has its own seed.
        places = (order[a : b + 1] + first).tolist()
        if places[0] == first or len({index.words[at - 1] for at in places}) > 1:
            yield places, 3
    short = defaultdict(list)
    edges = first + np.flatnonzero(np.diff(index.line[first:last], prepend=-3, append=-3))
    for at in edges[:-1][np.diff(edges) == 2].tolist() if index.text.form == "verse" else ():
        short[index.words[at], index.words[at + 1]].append(at)
    yield from ((places, 2) for places in short.values() if len(places) > 1)


def _phrases(index: WordIndex, work: Span) -> Iterator[tuple[list[int], int]]:
    """Each phrase that returns after a while and cannot be made longer, with its places."""
    words, waiting, is_verse = index.words, list(_seeds(index, work)), index.text.form == "verse"
    while waiting:
        places, length = waiting.pop()
        if is_verse:
            ends = [(index.line[a + length - 1], index.line[b]) for a, b in pairwise(places)]
            is_far = any(b - a > 1 for a, b in ends)
        else:
            is_far = any(b - a - length > _FAR for a, b in pairwise(places))
        if not is_far:
            continue
        following = defaultdict(list)
        for at in places if length < _LONGEST else ():
            if at + length < work[1]:
                following[words[at + length]].append(at)
        longer = [part for part in following.values() if len(part) > 1]
        if not longer or len(longer[0]) < len(places):
            yield places, length
        for part in longer:
            if part[0] == work[0] or len({words[at - 1] for at in part}) > 1:
                waiting.append((part, length + 1))


def _trimmed(index: WordIndex, at: int, length: int) -> Span:
    """A phrase without the scrap of a neighbouring clause at either end."""
    start, end = at, at + length
    heads = (i for i in (at + 1, at + 2) if i < end - 2 and index.pauses[i])
    tails = (i for i in (end - 1, end - 2) if i > at + 2 and index.pauses[i])
    if not index.pauses[start]:
        start = next(heads, start)
    if not index.pauses[end]:
        end = next(tails, end)
    return start - at, end - at


class _Chance:
    """How unlikely a phrase is, by the web's counts or, where it is commoner there, the work's."""

    def __init__(self, index: WordIndex, work: Span) -> None:
        self._stream, words = index, index.words[slice(*work)]
        self.size, self._counts, self._pairs = len(words), Counter(words), Counter(pairwise(words))

    def surprise(self, start: int, end: int, returns: int) -> float:
        """Powers of ten against the phrase. A name counts for nothing."""
        words, total = self._stream.words, 0.0
        for at in range(start, end):
            word, count = words[at], self._counts[words[at]] - returns
            if self._stream.tags[at].startswith("NNP"):
                continue
            chance = max(10 ** -(1.3 + min(rarity(word), 3.7)), count / (self.size + 2_000))
            if at > start:
                earlier = words[at - 1]
                on_web = int(_web_pairs().get(f"{earlier} {word}", 0)) / (web_count(earlier) + 1e6)
                here = (self._pairs[earlier, word] - returns) / (self._counts[earlier] + 5)
                chance = max(chance, on_web, here)
            total -= log10(min(chance, 1))
        return total


def _holds_a_line(index: WordIndex, start: int, end: int) -> bool:
    line = index.line
    return sum(line[at] != line[at - 1] for at in range(start, end + 1)) > 1


def _cues(index: WordIndex, returns: list[Span], surprise: float, size: int) -> Cues:
    (start, end), some = returns[0], returns[:8]
    words, sentence = index.words[start:end], index.sentence
    inner = {mark for a, b in some for at in range(a + 1, b) for mark in index.before(at)}
    lines = sum(_holds_a_line(index, *each) for each in some)
    names = [tag.startswith("NNP") for tag in index.tags[start:end]]
    is_prose = index.text.form == "prose"
    # In a play, any short reply has a line to itself.
    is_reply = bool(index.text.speakers) and len(words) < _STANDS_ALONE
    is_line = not is_prose and not is_reply and lines > 1
    return {
        "surprise": log2(max(surprise, 4 * is_line, 0.1) / (2 * log10(size + 100))),
        "returns": log2(log2(len(returns)) + 1) - 1,
        "opens": sum(index.pauses[a] for a, _ in some) / len(some),
        "closes": sum(index.pauses[b] for _, b in some) / len(some),
        "sentence": sum(sentence[b] != sentence[b - 1] for _, b in some) / len(some),
        "told": is_prose and not any(index.is_spoken[a] for a, _ in some),
        "near": is_prose and returns[-1][0] - end < 5 * _FAR,
        "line": is_line,
        "tag": not is_line and not SAYING.isdisjoint([words[0], words[1], words[-1]]),
        "interrupted": not is_line and len(words) < 12 and not _QUOTES.isdisjoint(inner),
        "names": 0 if is_line else sum(names) / len(names),
        "dangles": words[-1] in GRAMMAR_WORDS and not index.pauses[end],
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
        "opens": (0.8, ""),
        "sentence": (0.5, ""),
        "told": (-0.9, "it may be only the writer's habit"),
        "near": (-0.8, "it may only be quoted back"),
        "closes": (0.9, "it rounds off a clause"),
        "line": (3.8, "a whole line comes back"),
        "tag": (-3.0, "it is a speech tag"),
        "interrupted": (-3.0, "it runs from speech into narration"),
        "names": (-3.0, "much of it is a name"),
        "dangles": (-0.7, "it is a scrap of a sentence"),
        "numbered": (-3.0, "it holds a number"),
    }

    @classmethod
    def find(cls, index: WordIndex) -> Iterator[Self]:
        """Common phrases recur in any text, so the faintest are not even candidates."""
        for work in map(index.within, index.text.works):
            chance, seen = _Chance(index, work), set()
            for places, length in _phrases(index, work):
                # A phrase of three words must fill its clause, and one of four touch an edge.
                edges = (index.pauses[at] + index.pauses[at + length] for at in places[:3])
                if max(edges) < min(2, _STANDS_ALONE - length):
                    continue
                head, tail = _trimmed(index, places[0], length)
                returns = [(places[0] + head, places[0] + tail)]
                for at in places[1:]:
                    returns += [(at + head, at + tail)] * (at + head >= returns[-1][1])
                if len(returns) < 2 or (key := (*returns[0], len(returns))) in seen:
                    continue
                seen.add(key)
                surprise = chance.surprise(*returns[0], len(returns))
                cues = _cues(index, returns, surprise, chance.size)
                if cls.log_odds(cues) > _FAINTEST:
                    yield cls.at(index, returns, cues)

    def description(self) -> str:
        noun, reach = self.index.text.line_noun, sum(self.gaps) + self.width - 1
        distance = f", over {reach + 1:,} {noun}s" if reach > self.width else ""
        return f"“{self.quoted}” is heard {times(self.width)}{distance}"
