"""Refrain. Its period is counted in lines, so it is found with or without the blank ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby, pairwise
from math import log2
from typing import ClassVar, Self

from workbench.repetition.line_families import Poem, families_of
from workbench.repetition.phrasing import times
from workbench.repetition.rule_scored import Cues, ReturningFigure, Weights
from workbench.repetition.word_index import FUNCTION_WORDS, WordIndex, rarity, starting_within
from workbench.text.model import Span


def _constant_words(poem: Poem, returns: Sequence[range]) -> list[list[Span]]:
    """For each return, the ranges of its words that most of the returns have."""
    counts = Counter(w for lines in returns for w in {w for i in lines for w in poem.words[i]})
    kept = {word for word, count in counts.items() if count > len(returns) / 2}
    found: list[list[Span]] = []
    for lines in returns:
        found.append([])
        for line in lines:
            at, end = poem.ranges[line]
            for is_kept, run in groupby(poem.words[line], kept.__contains__):
                start, at = at, at + len(list(run))
                if is_kept and (at - start > 1 or at == end):
                    found[-1].append((start, at))
        found[-1] = found[-1] or [poem.ranges[lines[-1]]]
    return found


def _cues(poem: Poem, returns: Sequence[range], marked: list[list[Span]]) -> Cues:
    regular, stanzas = poem.best_pattern([lines[-1] for lines in returns])
    size = sum(b - a for marks in marked for a, b in marks) / len(returns)
    whole = sum(len(poem.words[i]) for lines in returns for i in lines) / len(returns)
    words = [word for a, b in marked[0] for word in poem.index.words[a:b]]
    steps = sorted(b[-1] - a[-1] for a, b in pairwise(returns))
    ends = zip(returns, marked, strict=True)
    unfinished = [marks[-1][1] < poem.ranges[lines[-1]][1] for lines, marks in ends]
    # With no blank lines to show the stanzas, the end of the poem shows where they close.
    closing = sum(not poem.continues_stanza(lines.stop) for lines in returns)
    closes = closing > len(returns) / 2 or returns[-1].stop == len(poem.words)
    return {
        "closes_stanza": closes,
        "returns": min(log2(len(returns) - 1), 3),
        "regular": len(regular) / len(returns),
        "throughout": min(len(returns) / stanzas, 1),
        "seldom": len(returns) < min(4, 0.6 * stanzas),
        "size": log2(min(size, 16)),
        "share_constant": size / whole,
        "rarity": min(max(map(rarity, words)), 4),
        "function_words": FUNCTION_WORDS.issuperset(words) and size < 3,
        "only_opening": sum(unfinished) / len(returns) > 0.5 and size < 6 and not closes,
        "crowded": steps[len(steps) // 2] < 3,
    }


class Refrain(ReturningFigure):
    """Words that return at the same place in the stanzas."""

    figure, precedence, units, aliases = "refrain", 0, ("line",), ("burden",)
    definition = (
        "A line, part of a line or group of lines returns at the same place in the stanzas."
    )
    bias = -9.1
    weights: ClassVar[Weights] = {
        "closes_stanza": (1.8, "it rounds off the stanza"),
        "returns": (1.6, ""),
        "regular": (2.0, "it keeps its place in the stanza"),
        "throughout": (4.0, "it runs through the poem"),
        "seldom": (-1.8, "most stanzas lack it"),
        "size": (0.7, ""),
        "share_constant": (1.0, ""),
        "rarity": (0.3, ""),
        "function_words": (-3.0, "it may be only a rhyme"),
        "only_opening": (-3.0, "the lines only open alike"),
        "crowded": (-2.0, "the returns come too close for a stanza"),
    }

    @classmethod
    def find(cls, index: WordIndex) -> Iterator[Self]:
        """Lines that return together are one refrain."""
        for work in index.text.works if index.text.form == "verse" else ():
            poem = Poem(index, work)
            for family in families_of(poem):
                if len(returns := poem.runs_of(family)) > 1:
                    marked = _constant_words(poem, returns)
                    spans = [(poem.spans[run[0]][0], poem.spans[run[-1]][1]) for run in returns]
                    repeated = [words for marks in marked for words in marks]
                    found = cls.from_word_ranges(
                        index, repeated, _cues(poem, returns, marked), spans
                    )
                    yield replace(found, ngram=len(found.words.split()))

    @cached_property
    def words(self) -> str:
        """The commonest wording of what stays the same or, if none comes twice, of a piece."""
        wholes, pieces, words = Counter[str](), Counter[str](), self.index.words
        for span in self.spans:
            constant = starting_within(self.repeated, self.index.word_range(span))
            wholes[" ".join(words[constant[0][0] : constant[-1][1]])] += 1
            pieces.update({" ".join(words[start:end]): 1 for start, end in constant})
        [(whole, count)] = wholes.most_common(1)
        piece = max(pieces, key=lambda each: (pieces[each] - 1) * len(each))
        return whole if count > 1 or pieces[piece] == 1 else piece

    def description(self) -> str:
        forms = len(set(map(tuple, self.group.words)))
        manner = "word for word" if forms == 1 else "with variations"
        return f"“{self.quoted}” comes round {times(self.width)}, {manner}"
