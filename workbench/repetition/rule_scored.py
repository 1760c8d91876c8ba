"""The base of the figures that are sought in the whole text and scored by fixed weights."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from math import exp
from typing import ClassVar, Literal, Self

from workbench.epanaphora.candidate import Candidate
from workbench.epanaphora.units import UnitGroup
from workbench.repetition.phrasing import quoted
from workbench.repetition.word_index import WordIndex
from workbench.text.citations import one_line, shortened
from workbench.text.model import Span

Cues = Mapping[str, float]
# For each cue, its weight, and the reason to give when it moves the score ("" for none).
Weights = dict[str, tuple[float, str]]
_LEAST_CONTRIBUTION_TO_MENTION = 0.4
_COMMON_WEIGHTS: Weights = {"numerals": (-0.7, "the passage has the numbers of a record")}


@dataclass(frozen=True)
class RuleScoredFigure(Candidate):
    """A figure that the model of intent does not judge.

    Its log-odds of being intentional are ``bias`` plus each cue times its weight. ``repeated`` has
    the word ranges of the repeated words, and ``group`` holds the members alone. ``units`` is what
    the members are called: in verse and then, if that differs, in prose.
    """

    edge: ClassVar[Literal["start", "end", "across"]] = "across"
    units: ClassVar[tuple[str, ...]] = ("phrase",)
    may_be_a_list: ClassVar[bool] = False
    shows_intent: ClassVar[bool] = True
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
        """A sentence that says what is repeated, and how."""

    @classmethod
    def search(cls, group: UnitGroup, max_gap: int | None) -> Iterator[Self]:
        """Nothing: these figures are found by ``find``, in the whole text."""
        return iter(())

    @classmethod
    def from_word_ranges(
        cls, index: WordIndex, repeated: Sequence[Span], cues: Cues, spans: Sequence[Span] = ()
    ) -> Self:
        """An instance. ``spans`` are its members' offsets: by default, those of ``repeated``."""
        spans = list(spans or map(index.offsets, repeated))
        is_prose, (first, last) = index.text.form == "prose", repeated[0]
        unit = cls.units[-1 if is_prose else 0]
        group = UnitGroup(index.text, unit, spans, [index.words_within(span) for span in spans])
        if is_prose:
            cues = {**cues, "numerals": min(index.numerals_near(first), 6)}
        members = tuple(range(len(spans)))
        return cls(group, members, last - first, index=index, repeated=repeated, cues=cues)

    @classmethod
    def log_odds(cls, cues: Cues) -> float:
        """The log-odds that an instance with some cues is intentional."""
        return cls.bias + sum([cls._weight(name)[0] * value for name, value in cues.items()])

    @classmethod
    def _weight(cls, cue: str) -> tuple[float, str]:
        return cls.weights.get(cue) or _COMMON_WEIGHTS[cue]

    @property
    def chance(self) -> float:
        """The probability that it is intentional, before it is calibrated."""
        return 1 / (1 + exp(-max(self.log_odds(self.cues), -50)))

    def reasons(self, side: Literal[1, -1]) -> tuple[str, ...]:
        """The two strongest reasons for the figure (1) or against it (-1)."""
        contributions = {
            cue: side * self._weight(cue)[0] * max(value, 0) for cue, value in self.cues.items()
        }
        phrases = (
            self._weight(cue)[1]
            for cue in sorted(contributions, key=lambda cue: -contributions[cue])
            if contributions[cue] > _LEAST_CONTRIBUTION_TO_MENTION
        )
        return tuple(dict.fromkeys(filter(None, phrases)))[:2]

    def marked_words(self, position: int) -> str:
        """The words of one of the ``repeated`` ranges."""
        return " ".join(self.index.words[slice(*self.repeated[position])])

    @property
    def words(self) -> str:
        return self.marked_words(0)

    @property
    def quoted(self) -> str:
        """The repeated words, short enough to quote."""
        return quoted(self)

    @cached_property
    def marks(self) -> list[Span]:
        return [self.index.offsets(words) for words in self.repeated]


class ReturningFigure(RuleScoredFigure):
    """A figure whose members lie far apart."""

    @property
    def quoted(self) -> str:
        """The words as they are first printed, with their punctuation."""
        words, sought = self.index.words, self.words.split()
        start = next(a for a, _ in self.repeated if words[a : a + len(sought)] == sought)
        first, last = self.index.offsets((start, start + len(sought)))
        return shortened(one_line(self.index.text.string[first:last]), 70)

    @property
    def gaps(self) -> list[int]:
        """How many lines, or paragraphs of prose, lie between each return and the next."""
        line_at = self.index.text.line_at
        return [max(0, line_at(b[0]) - line_at(a[1] - 1) - 1) for a, b in pairwise(self.spans)]


def split_into_members(index: WordIndex, whole: Span, cuts: Sequence[int]) -> list[Span]:
    """The offsets of the pieces of a range of words, with a new piece at each word in ``cuts``."""
    return [index.offsets(words) for words in pairwise([whole[0], *cuts, whole[1]])]
