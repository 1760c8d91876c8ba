"""Lay the tellings over a text's segments."""

from collections.abc import Iterable, Sequence

from workbench.text.segments import UNNAMED, Segment, innermost, segment_at, tiled


def joined_tellings(tellings: Iterable[Segment], length: int) -> list[Segment]:
    """The tellings of several works as those of their volume, where a teller may go on."""
    joined: list[Segment] = []
    outermost: list[int] = []
    for telling in tellings:
        if telling.level or not outermost or joined[outermost[-1]].voice != telling.voice:
            outermost += [] if telling.level else [len(joined)]
            joined.append(telling)
    for at, telling in zip(outermost, tiled([joined[at] for at in outermost], length), strict=True):
        joined[at] = telling
    return joined


def narrated_by_tellers(
    segments: Sequence[Segment], tellings: Sequence[Segment], usual: Sequence[Segment]
) -> list[Segment]:
    """Segments that are cut where the telling changes hands, with narration in the teller's voice.

    A passage that the scholar or an edition names keeps its voice. So does one that is not among
    the ``usual``, since only a finer detail shows it.
    """
    stretches, told = innermost(tellings), list[Segment]()
    openings = {telling.start for telling in tellings}
    usual_starts = {segment.start for segment in usual}
    for start in sorted({each.start for each in (*segments, *stretches)}):
        segment = segment_at(segments, start) or segments[0]
        stretch = segment_at(stretches, start) or stretches[0]
        is_finer = segment.voice == UNNAMED and segment.start not in usual_starts
        if segment.kind == "speech" or segment.source != "model" or is_finer:
            told.append(segment if segment.start == start else segment.with_fields(start=start))
            continue
        goes_on = told and (told[-1].voice, told[-1].kind) == (stretch.voice, "narration")
        if not goes_on or told[-1].source != "model" or start == stretch.start:
            here = (c for c in stretch.clues if c.span and stretch.start <= c.span[0] < stretch.end)
            clues = stretch.clues if stretch.start in openings else tuple(here)
            confidence = stretch.confidence
            told.append(Segment(start, segment.end, stretch.voice, "narration", confidence, clues))
    return tiled(told, segments[-1].end)


def with_tellers(segments: Iterable[Segment], tellings: Sequence[Segment]) -> list[Segment]:
    """Segments with their ``teller`` and ``level``. A speech lies one level within its telling."""
    stretches = innermost(tellings)
    return [
        each.with_fields(teller=stretch.voice, level=stretch.level + (each.kind == "speech"))
        for each in segments
        for stretch in [segment_at(stretches, each.start) or stretches[0]]
    ]
