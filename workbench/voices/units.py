"""The places where a voice may change: line or sentence starts, and the edges of quotations."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.arrays import Floats, Integers
from workbench.features.poetry import Prosody
from workbench.text.model import Span
from workbench.text.quotations import quotations
from workbench.text.sentences import sentences
from workbench.text.tokens import Tokens

_LONGEST = 48
_PIECE = 24


def _cuts_within(tokens: Tokens, start: int, end: int) -> list[int]:
    """Cuts for a run too long to be one unit, after punctuation if there is any near."""
    cuts = []
    while end - start > _LONGEST:
        is_word = tokens.is_word[start : start + _LONGEST]
        after_mark = np.flatnonzero(~is_word[_PIECE // 2 : -2] & is_word[_PIECE // 2 + 1 : -1])
        nearest = min(after_mark + _PIECE // 2 + 1, key=lambda at: abs(at - _PIECE), default=_PIECE)
        cuts.append(start := start + int(nearest))
    return cuts


class Units:
    """A text in short runs of tokens. A *line* here is a line of verse or a sentence of prose.

    ``starts`` holds each unit's first token. ``extra`` adds tokens at which a unit must start.
    """

    def __init__(
        self, tokens: Tokens, extra: tuple[int, ...] = (), speeches: Sequence[Span] = ()
    ) -> None:
        self.tokens, text = tokens, tokens.text
        self.quotations = quotations(tokens)
        self.starts_line = tokens.starts_line.copy()
        if text.form == "prose":
            offsets = [start for paragraph in sentences(text) for start, _ in paragraph]
            self.starts_line[np.searchsorted(tokens.starts, offsets)] = True
        self.line_of_token = np.cumsum(self.starts_line) - 1

        edges = [edge for quoted in self.quotations for edge in (quoted.start, quoted.end)]
        edges += [end for _, end in speeches]
        starts = np.union1d(np.flatnonzero(self.starts_line), self._before_a_word(edges))
        starts = np.union1d(starts, np.array([start for start, _ in speeches], dtype=np.int64))
        ends = np.append(starts[1:], len(tokens))
        long = ends - starts > _LONGEST
        cuts = [
            cut
            for start, end in zip(starts[long].tolist(), ends[long].tolist(), strict=True)
            for cut in _cuts_within(tokens, start, end)
        ]
        self.starts: Integers = np.union1d(starts, np.array([*cuts, *extra], dtype=np.int64))
        self.sizes: Integers = np.diff(self.starts, append=len(tokens))
        self.of_token: Integers = np.repeat(np.arange(len(self.starts)), self.sizes)
        self.lines: Integers = self.line_of_token[self.starts]

    def _before_a_word(self, edges: list[int]) -> Integers:
        """Each edge moved past closing marks, such as the comma after a quoted word."""
        tokens = self.tokens
        opens = tokens.is_word | self.starts_line
        opens[[q.start for q in self.quotations if q.paired]] = True
        opens[:-1] |= (
            np.isin(tokens.ids[:-1], self._marks)
            & tokens.is_word[1:]
            & (tokens.ends[:-1] == tokens.starts[1:])
        )
        places = np.flatnonzero(opens)
        following = np.searchsorted(places, edges)
        return places[following[following < len(places)]]

    @property
    def _marks(self) -> list[int]:
        return [number for number, form in enumerate(self.tokens.types) if form in "\"'("]

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def prosody(self) -> Prosody:
        """The sound of the tokens and lines."""
        return Prosody(self.tokens, self.line_of_token)

    def sums(self, of_tokens: NDArray[np.generic]) -> Floats:
        """The sum over each unit of a value for each token."""
        return np.bincount(self.of_token, of_tokens, len(self)).astype(float, copy=False)

    def holding(self, positions: list[int]) -> Floats:
        """1 for each unit that is the first to start at or after one of some tokens."""
        marked = np.zeros(len(self) + 1)
        marked[np.searchsorted(self.starts, positions)] = 1
        return marked[:-1]
