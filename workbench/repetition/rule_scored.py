"""Figures that are found in the index of words, and carry their own score."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from math import exp
from typing import ClassVar, Literal, Self

from workbench.epanaphora.candidate import Candidate
from workbench.epanaphora.units import UnitGroup
from workbench.repetition.word_index import WordIndex
from workbench.text.citations import one_line, shortened
from workbench.text.model import Span
from workbench.text.tags import tag_lexicon
from workbench.text.words import WORD_PATTERN, normal_word

Cues = Mapping[str, float]
Weights = dict[str, tuple[float, str]]
_WORTH_SAYING = 0.4
_FOR_ALL: Weights = {"numbers": (-0.7, "the passage has the numbers of a record")}


@dataclass(frozen=True)
class RuleScoredFigure(Candidate):
    """A figure whose log-odds are ``bias`` and the sum of its cues, each times its weight.

    Beside each weight stands what to say when that cue tells. Its ``paragraph`` holds its members
    alone.
    """

    edge: ClassVar[Literal["start", "end", "across"]] = "across"
    units: ClassVar[tuple[str, ...]] = ("phrase",)
    may_be_a_list: ClassVar[bool] = False
    bias: ClassVar[float]
    weights: ClassVar[Weights]

    index: WordIndex = field(kw_only=True)
    repeated: Sequence[Span] = field(kw_only=True)
    cues: Cues = field(kw_only=True)

    @classmethod
    @abstractmethod
    def find(cls, index: WordIndex) -> Iterator[Self]:
        """Every instance in a text."""

    @abstractmethod
    def description(self) -> str:
        """What a teacher would say of this instance."""

    @classmethod
    def search(cls, group: UnitGroup, max_gap: int | None) -> Iterator[Self]:
        """None is found paragraph by paragraph."""
        return iter(())

    @classmethod
    def at(
        cls, index: WordIndex, repeated: Sequence[Span], cues: Cues, spans: Sequence[Span] = ()
    ) -> Self:
        """An instance, from the ranges of its repeated words. By default these are its members."""
        spans = list(spans or map(index.characters, repeated))
        words = [index.words[slice(*index.within(span))] for span in spans]
        unit = cls.units[-1 if index.text.form == "prose" else 0]
        members, ngram = tuple(range(len(spans))), repeated[0][1] - repeated[0][0]
        group = UnitGroup(index.text, unit, spans, words)
        if index.text.form == "prose":
            cues = {**cues, "numbers": min(index.numbers_near(repeated[0][0]), 6)}
        return cls(group, members, ngram, index=index, repeated=repeated, cues=cues)

    @classmethod
    def log_odds(cls, cues: Cues) -> float:
        """How likely some cues make it that the figure is meant."""
        return cls.bias + sum([cls._weight(name)[0] * value for name, value in cues.items()])

    @classmethod
    def _weight(cls, cue: str) -> tuple[float, str]:
        return cls.weights.get(cue) or _FOR_ALL[cue]

    @property
    def chance(self) -> float:
        """The score."""
        return 1 / (1 + exp(-max(self.log_odds(self.cues), -50)))

    def reasons(self, side: int) -> tuple[str, ...]:
        """The two weightiest things to be said for it (1) or against it (-1)."""
        contributions = {
            n: side * self._weight(n)[0] * max(value, 0) for n, value in self.cues.items()
        }
        telling = sorted(
            (n for n in contributions if contributions[n] > _WORTH_SAYING),
            key=lambda n: -contributions[n],
        )
        return tuple(dict.fromkeys(filter(None, (self._weight(name)[1] for name in telling))))[:2]

    def wording(self, position: int) -> str:
        """The words of one mark."""
        return " ".join(self.index.words[slice(*self.repeated[position])])

    @property
    def words(self) -> str:
        return self.wording(0)

    @property
    def quoted(self) -> str:
        """The repeated words, short enough to quote."""
        return quoted(self)

    @cached_property
    def marks(self) -> list[Span]:
        return [self.index.characters(words) for words in self.repeated]


class ReturningFigure(RuleScoredFigure):
    """A figure whose members lie far apart."""

    @property
    def quoted(self) -> str:
        """A return is quoted as it is first printed, since it needs its punctuation."""
        words, sought = self.index.words, self.words.split()
        start = next(a for a, _ in self.repeated if words[a : a + len(sought)] == sought)
        first, last = self.index.characters((start, start + len(sought)))
        return shortened(one_line(self.index.text.string[first:last]), 70)

    @property
    def gaps(self) -> list[int]:
        """How many lines, or paragraphs of prose, lie between each return and the next."""
        line_at = self.index.text.line_at
        return [max(0, line_at(b[0]) - line_at(a[1] - 1) - 1) for a, b in pairwise(self.spans)]


def split_into_members(index: WordIndex, whole: Span, cuts: Sequence[int]) -> list[Span]:
    """Some words as members, in characters, with a new one at each cut."""
    return [index.characters(words) for words in pairwise([whole[0], *cuts, whole[1]])]


def quoted(candidate: Candidate) -> str:
    """A candidate's repeated words, with the capitals of names, and short enough to quote."""
    string = candidate.group.string
    marked = [WORD_PATTERN.findall(string, *mark) for mark in candidate.marks[:8]]
    typed = {normal_word(word) for words in marked for word in words}
    names = {
        word.lower(): word
        for word in sorted(typed)
        if word.lower() not in typed and word.istitle() and word.lower() not in tag_lexicon()
    }
    names |= {word: word.capitalize() for word in ("i", "i'm", "i'll", "i've", "i'd", "o")}
    return shortened(" ".join(names.get(word, word) for word in candidate.words.split()), 60)


def in_words(number: int) -> str:
    """A small number in words."""
    names = "no one two three four five six seven eight nine ten eleven twelve"
    return names.split()[number] if number <= 12 else f"{number:,}"


def times(number: int) -> str:
    """How often, in words."""
    return "twice" if number == 2 else f"{in_words(number)} times"
