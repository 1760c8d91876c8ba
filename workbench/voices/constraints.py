"""What a scholar has settled: some boundaries, and the voices of some passages."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from numbers import Integral

import numpy as np

from workbench.arrays import Floats, Integers
from workbench.errors import WorkbenchError
from workbench.text.citations import Lines, citations, first_tokens, span_of_lines, spans_of_parts
from workbench.text.model import Span, Text
from workbench.text.segments import GivenTeller, Segment
from workbench.text.speeches import find_speeches
from workbench.text.tokens import Tokens
from workbench.voices.model.units import Units

REQUIRED, FREE, BARRED = 1, 0, -1


@dataclass(frozen=True)
class UserConstraints:
    """Where a voice must begin, and which passages are in a known voice.

    Both are in order, and by the offsets of tokens.
    """

    boundaries: tuple[int, ...] = ()
    passages: tuple[Segment, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.boundaries or self.passages)

    def __or__(self, other: "UserConstraints") -> "UserConstraints":
        passages = sorted([*self.passages, *other.passages], key=lambda passage: passage.span)
        return UserConstraints(tuple(sorted({*self.boundaries, *other.boundaries})), (*passages,))

    def check(self, text: Text) -> None:
        """Refuse constraints that contradict each other."""
        for one, other in pairwise(self.passages):
            if other.start < one.end:
                raise WorkbenchError(f"Two named passages overlap at {text.place(other.start)}.")
        for passage in self.passages:
            later = bisect_right(self.boundaries, passage.start)
            if later < len(self.boundaries) and (inside := self.boundaries[later]) < passage.end:
                raise WorkbenchError(
                    f"The boundary at {text.place(inside)} falls inside a passage of "
                    f"{passage.voice!r}."
                )

    def within(self, offset: int, work: Tokens) -> "UserConstraints":
        """Those that bear on the work at some offset, with offsets that count from there."""
        start, end = work.characters((0, len(work)))

        boundaries = tuple(at - offset for at in self.boundaries if start < at - offset < end)
        passages = tuple(
            replace(each, start=max(each.start - offset, start), end=min(each.end - offset, end))
            for each in self.passages
            if each.start - offset < end and each.end - offset > start
        )
        return UserConstraints(boundaries, passages)

    def as_settings(self, text: Text) -> dict[str, str | None]:
        """The constraints by line, for the record of a run."""
        passages = (
            f"{each.voice} {text.cite(each.start)}-{text.cite(each.end - 1)}"
            for each in self.passages
        )
        return {
            "boundaries": ", ".join(map(text.cite, self.boundaries)) or None,
            "passages": ", ".join(passages) or None,
        }

    def of_units(self, units: Units) -> Floats:
        """For each unit, whether a switch there is ``REQUIRED``, ``BARRED`` or ``FREE``."""
        fixed = np.full(len(units), float(FREE))
        spans = self._unit_spans(units)
        for first, end in spans:
            fixed[first + 1 : end] = BARRED
        for (one, other), ((_, end), (first, _)) in zip(
            pairwise(self.passages), pairwise(spans), strict=True
        ):
            if end == first:
                fixed[first] = BARRED if one.voice == other.voice else REQUIRED
        fixed[units.at(self.boundaries)] = REQUIRED
        return fixed

    def _unit_spans(self, units: Units) -> list[Span]:
        return [(first, end) for first, end in (units.at(p.span).tolist() for p in self.passages)]

    def add_required_switches(self, units: Units, chances: Floats, firsts: Integers) -> Integers:
        """The first units of some segments, with the likeliest others that the passages call for.

        Two voices need a switch between them. A voice that is left at one of the scholar's
        boundaries, and is heard again later, needs a second switch to come back by.
        """
        added, boundaries = [], set(units.at(self.boundaries).tolist())
        for (one, other), ((_, low), (high, _)) in zip(
            pairwise(self.passages), pairwise(self._unit_spans(units)), strict=True
        ):
            between = firsts[np.searchsorted(firsts, low) : np.searchsorted(firsts, high, "right")]
            if one.voice == other.voice:
                is_needed = len(between) == 1 and between[0] in boundaries and between[0] < high
            else:
                is_needed = len(between) == 0
            if is_needed and len(room := np.setdiff1d(np.arange(low, high + 1), between)):
                added.append(room[chances[room].argmax()])
        return np.union1d(firsts, np.array(added, dtype=np.int64))

    def voices_of(self, units: Units, firsts: Integers) -> dict[int, str]:
        """For the segments that begin at some units, the voice of each that holds a passage."""
        openings = units.at([passage.start for passage in self.passages])
        holders = (np.searchsorted(firsts, openings, side="right") - 1).tolist()
        return {at: str(each.voice) for at, each in zip(holders, self.passages, strict=True)}


def named_passage(tokens: Tokens, span: Span, voice: str) -> Segment:
    """Some tokens that the scholar gives to a voice."""
    return Segment(*tokens.characters(span)).given_to(voice)


def _spans_meant(text: Text, cited: str) -> list[Span]:
    """The lines cited or, for one paragraph with speech in it, that speech without its tag."""
    start, end = span_of_lines(text, cited)
    if text.form == "verse" or text.line_at(start) != text.line_at(end - 1):
        return [(start, end)]
    speeches = (each for each in find_speeches(text) if each.start < end and each.end > start)
    return [(max(each.start, start), min(each.end, end)) for each in speeches] or [(start, end)]


def constraints_of(
    tokens: Tokens, boundaries: Lines, passages: Mapping[str, Lines]
) -> UserConstraints:
    """The constraints that those two arguments of ``find_voices`` stand for."""
    if not isinstance(passages, Mapping):
        raise WorkbenchError('Give passages as names with their lines: {"Marie": "8-18"}.')
    text, named = tokens.text, []
    for name, lines in passages.items():
        if not isinstance(name, str) or not name.strip():
            raise WorkbenchError('Each passage needs the name of its voice, as in "Marie:8-18".')
        if isinstance(lines, tuple) and all(isinstance(line, Integral) for line in lines):
            raise WorkbenchError(f'Write the lines of {name!r} as "8-18", or "8, 18" for two.')
        spans = (span for cited in citations(lines) for span in _spans_meant(text, cited))
        named += [named_passage(tokens, tokens.within(span), name.strip()) for span in spans]
    offsets = tokens.starts[first_tokens(tokens, boundaries)].tolist()
    constraints = UserConstraints(tuple(offsets), tuple(sorted(named, key=lambda p: p.span)))
    constraints.check(text)
    return constraints


def given_tellers(tokens: Tokens, tellers: Mapping[str, Lines]) -> tuple[GivenTeller, ...]:
    """The stretches that the argument ``tellers`` of ``find_voices`` stands for."""
    if not isinstance(tellers, Mapping):
        raise WorkbenchError('Give tellers as names with their parts: {"Nelly": "4-9"}.')
    starts, given = [*tokens.starts.tolist(), len(tokens.text.string)] if tellers else [], []
    for name, parts in tellers.items():
        if not isinstance(name, str) or not name.strip():
            raise WorkbenchError('Each teller needs a name, as in "Nelly:4-9".')
        if isinstance(parts, tuple) and all(isinstance(part, Integral) for part in parts):
            raise WorkbenchError(f'Write the parts of {name!r} as "4-9", or "4, 9" for two.')
        for first, end in map(tokens.within, spans_of_parts(tokens.text, parts)):
            given.append(GivenTeller(starts[first] if first else 0, starts[end], name.strip()))
    return tuple(given)
