"""The one record of whose words a span of a text holds.

A method, an edition and a scholar each give a list of these, and every table, figure and page is
derived from such a list.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from workbench.text.model import Span

Kind = Literal["narration", "speech", "free indirect", "unknown"]
Authority = Literal["model", "edition", "scholar"]
NARRATOR, UNNAMED, ANOTHER_TELLER = "Narrator", "unnamed", "another teller"
# What parts the names of those who speak together: "Ann & Bob".
JOINT_SPEAKERS = " & "
# No model is surer than this. Only an edition or a scholar is certain.
SUREST_NAME = 0.99
_START = attrgetter("start")


class Clue(NamedTuple):
    """One reason for a speaker, and the offsets of the words that show it, if any do."""

    phrase: str
    span: Span | None

    def shifted(self, by: int) -> "Clue":
        """The same in a text that has so many more characters before it."""
        return Clue(self.phrase, self.span and (self.span[0] + by, self.span[1] + by))


class GivenTeller(NamedTuple):
    """Who the scholar says tells from an offset: to ``end``, or until the next change of teller."""

    start: int
    end: int | None
    name: str


@dataclass(frozen=True)
class Segment:
    """A passage in one voice.

    Attributes
    ----------
    start, end : int
        Offsets in ``Text.string``. The end is exclusive.
    voice : str or None
        What is shown: a name, a letter or "unnamed". None if nothing is said of the voice.
    kind : {"narration", "speech", "free indirect", "unknown"}
        Whether the voice tells there, talks, or is taken on by the narration.
    speaker_confidence : float or None
        The chance that ``voice`` names the right person. None if it names nobody.
    clues : tuple of Clue
        Why it is taken to be that person, and to be unmarked speech or free indirect discourse.
    rivals : tuple of (str, float)
        Who else may speak it, with their chances.
    source : {"model", "edition", "scholar"}
        On whose word it has that voice.
    joint_speakers : tuple of str
        Each of those who speak it together, if several do. ``voice`` is then "Ann & Bob".
    teller : str or None
        Who tells the stretch in which it lies: "Narrator" in a text with one teller.
    level : int
        0 in the outermost telling, and one more inside each tale, letter or speech.
    marked : bool
        False for a speech that was found without quotation marks or a dash.
    chance : float or None
        For free indirect discourse, the chance that a reader would take it for that.
    """

    start: int
    end: int
    voice: str | None = None
    kind: Kind = "unknown"
    speaker_confidence: float | None = None
    clues: tuple[Clue, ...] = ()
    rivals: tuple[tuple[str, float], ...] = ()
    source: Authority = "model"
    joint_speakers: tuple[str, ...] = ()
    teller: str | None = None
    level: int = 0
    marked: bool = True
    chance: float | None = None

    @property
    def span(self) -> Span:
        """The two offsets."""
        return self.start, self.end

    @property
    def speaker(self) -> str | None:
        """The person's name, or None for a letter or an unnamed voice."""
        return None if self.speaker_confidence is None else self.voice

    @property
    def speakers(self) -> list[str]:
        """Each person who speaks: none, one, or several together."""
        return list(self.joint_speakers) or ([self.speaker] if self.speaker else [])

    @property
    def confidence(self) -> float | None:
        """Short for ``speaker_confidence``."""
        return self.speaker_confidence

    def with_fields(self, **changed: Any) -> "Segment":
        """What ``dataclasses.replace`` gives, in a fifth of the time: a novel has thousands."""
        copy = object.__new__(Segment)
        vars(copy).update(vars(self), **changed)
        return copy

    def given_to(self, voice: str) -> "Segment":
        """The same passage, in the voice that the scholar names."""
        each = tuple(voice.split(JOINT_SPEAKERS))
        confidence, joint = None if voice == UNNAMED else 1.0, each if len(each) > 1 else ()
        given = Segment(*self.span, voice, self.kind, confidence, (), (), "scholar", joint)
        return given if self.marked else replace(given, marked=False)

    def shifted(self, by: int) -> "Segment":
        """The same passage in a text that has so many more characters before it."""
        if not by:
            return self
        clues = (clue.shifted(by) for clue in self.clues)
        return self.with_fields(start=self.start + by, end=self.end + by, clues=tuple(clues))


def segment_at(segments: Sequence[Segment], offset: int) -> Segment | None:
    """The one of some segments, which are in order, that holds an offset.

    >>> segment_at([Segment(0, 4, "Ann"), Segment(9, 12, "Bo")], 10).voice
    'Bo'
    """
    index = bisect_right(segments, offset, key=_START) - 1
    return segments[index] if index >= 0 and offset < segments[index].end else None


def tiled(segments: Sequence[Segment], length: int) -> list[Segment]:
    """Segments stretched to cover a text: the first starts at 0, and each ends at the next.

    >>> [segment.span for segment in tiled([Segment(2, 4), Segment(9, 12)], 20)]
    [(0, 9), (9, 20)]
    """
    cuts = [0, *(segment.start for segment in segments[1:]), length]
    spans = zip(segments, pairwise(cuts), strict=True)
    return [
        segment if segment.span == (start, end) else segment.with_fields(start=start, end=end)
        for segment, (start, end) in spans
    ]


def innermost(tellings: Sequence[Segment]) -> list[Segment]:
    """Nested tellings, by start and level, as stretches that do not overlap: who tells each place.

    >>> frame, tale = Segment(0, 9, "Ann"), Segment(3, 6, "Bo", level=1)
    >>> [(stretch.voice, stretch.span) for stretch in innermost([frame, tale])]
    [('Ann', (0, 3)), ('Bo', (3, 6)), ('Ann', (6, 9))]
    """
    from_offset: dict[int, Segment] = {}
    holders: list[Segment] = []
    for telling in tellings:
        holders = [*holders[: telling.level], telling]
        from_offset[telling.start] = telling
        if telling.level and telling.end < holders[-2].end:
            from_offset[telling.end] = holders[-2]
    ends = [*sorted(from_offset)[1:], max(telling.end for telling in tellings)]
    opened = zip(sorted(from_offset.items()), ends, strict=True)
    return [replace(telling, start=start, end=end) for (start, telling), end in opened]
