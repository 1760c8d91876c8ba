"""Fewer or more segments than at the usual detail, with no new look at the text."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from workbench.arrays import Integers
from workbench.text.segments import UNNAMED, Segment, tiled
from workbench.voices.strengths import SwitchScores


def passed_over(scores: SwitchScores, usual: Sequence[Segment]) -> Integers:
    """The units that are strong enough for a switch, but where one speaker goes on."""
    return np.setdiff1d(scores.first_units(), scores.units.at([each.start for each in usual]))


def _joined(segments: Sequence[Segment], sizes: Sequence[int]) -> Segment:
    """Neighbours as one, in the voice that the scholar gave to any of them, or the longest's."""
    weights = [(each.source == "scholar", size) for each, size in zip(segments, sizes, strict=True)]
    chief = segments[weights.index(max(weights))]
    if any(each.voice != chief.voice for each in segments):
        return Segment(*chief.span, chief.voice, chief.kind)
    return chief


def at_detail(scores: SwitchScores, usual: Sequence[Segment], detail: float) -> list[Segment]:
    """Join the usual segments across weak switches, or cut unnamed ones from them at weaker."""
    units = scores.units
    usual_firsts = units.at([segment.start for segment in usual])
    # These are too weak in themselves, and are there to keep the scholar's passages apart.
    required = np.setdiff1d(usual_firsts, scores.first_units())
    firsts = np.setdiff1d(scores.first_units(detail), passed_over(scores, usual))
    firsts = np.union1d(firsts, required)

    sizes = np.diff(units.starts[usual_firsts], append=len(units.tokens)).tolist()
    members = defaultdict(list)
    for at, holder in enumerate((np.searchsorted(firsts, usual_firsts, "right") - 1).tolist()):
        members[holder].append(at)
    segments: list[Segment] = []
    for holder, start in enumerate(units.offsets[firsts].tolist()):
        if len(own := members[holder]) == 1:
            segment = usual[own[0]]
        elif own:
            segment = _joined([usual[at] for at in own], [sizes[at] for at in own])
        else:
            segment = Segment(0, 0, UNNAMED, segments[-1].kind)
        segments.append(segment if segment.start == start else segment.with_fields(start=start))
    return tiled(segments, len(units.tokens.text.string))
