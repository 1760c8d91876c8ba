"""What a scholar has settled: some boundaries, and the voices of some passages."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from numbers import Integral
from typing import NamedTuple

import numpy as np

from workbench.arrays import Floats, Integers
from workbench.errors import WorkbenchError
from workbench.text.citations import Lines, citations, first_tokens, span_of_lines
from workbench.text.tokens import Tokens
from workbench.voices.units import Units


class Named(NamedTuple):
    """The tokens from ``start`` to ``end`` are all in one voice."""

    start: int
    end: int
    voice: str


@dataclass(frozen=True)
class Guidance:
    """Boundaries, passages and places of no switch, in tokens and in order."""

    boundaries: tuple[int, ...] = ()
    passages: tuple[Named, ...] = ()
    barred: tuple[int, ...] = ()

    def check(self, tokens: Tokens) -> None:
        """Refuse guidance that no segmentation could follow."""
        text = tokens.text

        def place(token: int) -> str:
            return text.place(int(tokens.starts[token]))

        for one, other in pairwise(self.passages):
            if other.start < one.end:
                raise WorkbenchError(f"Two named passages overlap at {place(other.start)}.")
        for start, end, voice in self.passages:
            for at in self.boundaries[bisect_right(self.boundaries, start) :][:1]:
                if at < end:
                    raise WorkbenchError(
                        f"The boundary at {place(at)} falls inside a passage of {voice!r}."
                    )

    def within(self, first: int, last: int) -> "Guidance":
        """What bears on some tokens, counted from the first."""
        passages = (
            Named(max(start, first) - first, min(end, last) - first, voice)
            for start, end, voice in self.passages
            if start < last and end > first
        )
        boundaries, barred = (
            tuple(at - first for at in places if first < at < last)
            for places in (self.boundaries, self.barred)
        )
        return Guidance(boundaries, tuple(passages), barred)

    def described(self, tokens: Tokens) -> dict[str, str | None]:
        """The boundaries and passages by line, for the record of a run's settings."""

        def line(token: int) -> str:
            return tokens.text.cite(int(tokens.starts[token]))

        passages = (f"{voice} {line(start)}-{line(end - 1)}" for start, end, voice in self.passages)
        return {
            "boundaries": ", ".join(map(line, self.boundaries)) or None,
            "passages": ", ".join(passages) or None,
        } | ({"no_switch": ", ".join(map(line, self.barred))} if self.barred else {})

    def edges(self, length: int) -> tuple[int, ...]:
        """The tokens at which a unit must start."""
        ends = (edge for passage in self.passages for edge in passage[:2])
        return tuple(token for token in (*self.boundaries, *ends) if token < length)

    def known(self, units: Units) -> Floats:
        """For each unit, 1 if a voice must start there, -1 if none may, and otherwise 0."""
        known = np.zeros(len(units))
        # A barred switch would otherwise come back on the next line.
        for unit in units.of_token[list(self.barred)].tolist():
            known[max(0, unit - 1) : unit + 2] = -1
        for passage in self.passages:
            known[units.of_token[passage.start] + 1 : units.of_token[passage.end - 1] + 1] = -1
        for one, other in pairwise(self.passages):
            if one.end == other.start:
                known[units.of_token[other.start]] = -1 if one.voice == other.voice else 1
        known[units.of_token[list(self.boundaries)]] = 1
        return known

    def parting(self, units: Units, chances: Floats, firsts: Integers) -> Integers:
        """Some segments' first units, and the likeliest others that the passages call for.

        Two voices need a switch between them, and one voice that is left needs a way back.
        """
        added = []
        for one, other in pairwise(self.passages):
            low, high = units.of_token[one.end - 1] + 1, units.of_token[other.start] + 1
            between = firsts[(low <= firsts) & (firsts < high)]
            is_left = len(between) == 1 and units.starts[between[0]] in self.boundaries
            if is_left if one.voice == other.voice else not len(between):
                free = np.setdiff1d(np.arange(low, high), between)
                added.append(free[chances[free].argmax()])
        return np.union1d(firsts, np.array(added, dtype=np.int64))

    def names(self, starts: Integers) -> dict[int, str]:
        """The given voice of each segment, of those that start at some tokens, that has one."""
        return {
            int(np.searchsorted(starts, passage.start, side="right")) - 1: passage.voice
            for passage in self.passages
        }


def guidance_of(
    tokens: Tokens, boundaries: Lines | Guidance, passages: Mapping[str, Lines]
) -> Guidance:
    """What the arguments of ``find_voices`` settle."""
    if not isinstance(passages, Mapping):
        raise WorkbenchError('Give passages as names with their lines: {"Marie": "8-18"}.')
    text, named = tokens.text, []
    for name, lines in passages.items():
        if not isinstance(name, str) or not name.strip():
            raise WorkbenchError('Each passage needs the name of its voice, as in "Marie:8-18".')
        if isinstance(lines, tuple) and all(isinstance(line, Integral) for line in lines):
            raise WorkbenchError(f'Write the lines of {name!r} as "8-18", or "8, 18" for two.')
        spans = (tokens.within(span_of_lines(text, cited)) for cited in citations(lines))
        named += [Named(start, end, name.strip()) for start, end in spans]
    if not isinstance(boundaries, Guidance):
        boundaries = Guidance(tuple(first_tokens(tokens, boundaries)), tuple(sorted(named)))
    boundaries.check(tokens)
    return boundaries
