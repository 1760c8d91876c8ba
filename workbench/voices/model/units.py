"""The places where a voice may change: line or sentence starts, and the edges of quotations."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.arrays import Floats, Integers
from workbench.features.poetry import Prosody
from workbench.text.quotations import quotations
from workbench.text.segments import Segment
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

    A unit begins at each line, at each edge of a quotation or a speech, and at any ``extra``
    offsets. ``starts`` holds each unit's first token, and ``offsets`` its first character.
    """

    def __init__(
        self, tokens: Tokens, speeches: Sequence[Segment], extra: Sequence[int] = ()
    ) -> None:
        self.tokens, text = tokens, tokens.text
        self.quotations = quotations(tokens)
        self.starts_line = tokens.starts_line.copy()
        if text.form == "prose":
            offsets = [start for paragraph in sentences(text) for start, _ in paragraph]
            self.starts_line[np.searchsorted(tokens.starts, offsets)] = True
        self.line_of_token = np.cumsum(self.starts_line) - 1

        edges = [edge for quoted in self.quotations for edge in (quoted.start, quoted.end)]
        edges += np.searchsorted(tokens.starts, [speech.end for speech in speeches]).tolist()
        starts = np.union1d(np.flatnonzero(self.starts_line), self._before_a_word(edges))
        starts = np.union1d(starts, np.searchsorted(tokens.starts, [s.start for s in speeches]))
        ends = np.append(starts[1:], len(tokens))
        is_long = ends - starts > _LONGEST
        cuts = np.searchsorted(tokens.starts, extra).tolist()
        for start, end in zip(starts[is_long].tolist(), ends[is_long].tolist(), strict=True):
            cuts += _cuts_within(tokens, start, end)
        starts = np.union1d(starts, np.array(cuts, dtype=np.int64))
        self.starts: Integers = starts[starts < len(tokens)]
        self.offsets: Integers = tokens.starts[self.starts]
        self.sizes: Integers = np.diff(self.starts, append=len(tokens))
        self.of_token: Integers = np.repeat(np.arange(len(self.starts)), self.sizes)
        self.lines: Integers = self.line_of_token[self.starts]

    def at(self, offsets: Sequence[int]) -> Integers:
        """For each of some offsets, the first unit that starts there or later."""
        return np.searchsorted(self.offsets, offsets)

    def _before_a_word(self, edges: list[int]) -> Integers:
        """Each edge moved past closing marks, such as the comma after a quoted word."""
        tokens = self.tokens
        opens = tokens.is_word | self.starts_line
        opens[[q.start for q in self.quotations if q.paired]] = True
        is_mark = np.array([form in "\"'(" for form in tokens.types])[tokens.ids]
        touches_word = tokens.is_word[1:] & (tokens.ends[:-1] == tokens.starts[1:])
        opens[:-1] |= is_mark[:-1] & touches_word
        places = np.flatnonzero(opens)
        following = np.searchsorted(places, edges)
        return places[following[following < len(places)]]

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
