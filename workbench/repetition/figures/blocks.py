"""Epanaphora and epistrophe of whole stanzas and paragraphs."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from math import log2
from typing import ClassVar, Literal, Self

from workbench.epanaphora.openings import Members, gaps_between, shared_openings
from workbench.repetition.rule_scored import Cues, RuleScoredFigure, Weights, in_words
from workbench.repetition.word_index import SAYING, WordIndex, rarity
from workbench.text.model import Span

_MOST_SHARED, _WIDEST_GAP = 24, 3


class OpeningBlocks(RuleScoredFigure):
    """Stanzas or paragraphs that open alike."""

    edge: ClassVar[Literal["start", "end"]] = "start"
    figure, precedence, units = "epanaphora", 2, ("stanza", "paragraph")
    may_be_a_list, bias = True, -3.4
    weights: ClassVar[Weights] = {
        "members": (1.5, ""),
        "shared": (1.3, ""),
        "rarity": (0.35, "chance would hardly repeat these words"),
        "gap": (-1.1, "other matter comes between"),
        "verse": (1.3, ""),
        "names": (-3.5, "the words are a name"),
        "tag": (-4.0, "the words are a speech tag"),
        "dialogue": (-1.7, "speakers repeat themselves in any talk"),
        "answered": (-2.2, "one speaker picks up another's words"),
        "one_word": (-1.2, "they share only one word"),
        "numbered": (-3.0, "they may be the entries of a record"),
    }

    @classmethod
    def _cues(cls, index: WordIndex, repeated: list[Span], members: Members) -> Cues:
        (start, end), gaps = repeated[0], gaps_between(members)
        words, is_prose = index.words[start:end], index.text.form == "prose"
        names = [tag.startswith("NNP") for tag in index.tags[start:end]]
        turns = [index.turn[b] - index.turn[a] for (a, _), (b, _) in pairwise(repeated)]
        common = [rarity(word) for word, is_name in zip(words, names, strict=True) if not is_name]
        return {
            "members": min(log2(len(members) - 1), 1 + len(words)),
            "shared": log2(max(len(common), 1)),
            "rarity": min(sum(common), 8),
            "gap": sum(gaps) / len(gaps),
            "verse": not is_prose,
            "names": sum(names) / len(names),
            "tag": is_prose and not SAYING.isdisjoint(words),
            "dialogue": sum(map(bool, turns)) / len(turns),
            "answered": sum(count % 2 for count in turns) / len(turns),
            "one_word": len(words) == 1,
            "numbered": any(
                w[0].isdigit() for a, b in repeated[:8] for w in index.words[a : b + 1]
            ),
        }

    @classmethod
    def find(cls, index: WordIndex) -> Iterator[Self]:
        """The thesis's search, with a work in the place of a paragraph."""
        for work in index.text.works:
            first, last = (bisect_left(index.text.paragraphs, (edge, 0)) for edge in work)
            spans = index.text.paragraphs[first:last]
            ranges, step = [*map(index.within, spans)], 1 if cls.edge == "start" else -1
            units = {i: index.words[a:b][::step][:_MOST_SHARED] for i, (a, b) in enumerate(ranges)}
            for members, n in shared_openings(units, _WIDEST_GAP):
                chosen = (ranges[member] for member in members)
                repeated = [(a, a + n) if step > 0 else (b - n, b) for a, b in chosen]
                cues = cls._cues(index, repeated, members)
                yield cls.at(index, repeated, cues, [spans[member] for member in members])

    @property
    def gaps(self) -> list[int]:
        return gaps_between(tuple(self.index.paragraph[start] for start, _ in self.repeated))

    def description(self) -> str:
        order, verb = (
            "" if any(self.gaps) else " in a row",
            "open" if self.edge == "start" else "end",
        )
        return (
            f"{in_words(self.width).capitalize()} {self.unit}s{order} {verb} with “{self.quoted}”"
        )


class ClosingBlocks(OpeningBlocks):
    """Stanzas or paragraphs that end alike."""

    figure, edge, precedence = "epistrophe", "end", 3
