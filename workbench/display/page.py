"""The report's page: the text, its margin, and the curves beside it."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from workbench.display.axis import line_ticks, thinned
from workbench.display.hues import hues_of
from workbench.display.methods import BIBTEX
from workbench.display.phrases import excerpt
from workbench.display.rendering import render
from workbench.display.typesetting import typeset
from workbench.features.measure import Floats
from workbench.text.tokens import Tokens, tokenize
from workbench.version import __version__
from workbench.voices.segmentation import Segment

if TYPE_CHECKING:
    from workbench.annotations.reading import Reading
    from workbench.api.repetitions import Repetitions
    from workbench.api.voice_result import Voices

_MOST_POINTS, _MOST_PEAKS, _MOST_WITH_WORDS = 1_200, 120, 300


def _outline(curve: Floats) -> str:
    """A curve that runs down a box of 100 by 100, as the points of an SVG polygon."""
    positions, heights = thinned(curve, _MOST_POINTS)
    across, down = 100 * heights / (heights.max() or 1), 100 * positions / len(curve)
    points = (f"{x:.1f},{y:.2f}" for x, y in zip(across, down, strict=True))
    return " ".join(["0,0", *points, "0,100"])


def _ribbon(tokens: Tokens, segments: Sequence[Segment]) -> list[tuple[float, float, str]]:
    """Where each named passage begins and how far it runs, as percentages of the text."""
    places = (
        100 * np.searchsorted(tokens.starts, [s[:2] for s in segments]) / len(tokens)
    ).tolist()
    pairs = zip(places, segments, strict=True)
    return [(top, end - top, part.voice) for (top, end), part in pairs if part.voice]


def page_html(
    voices: "Voices", repetitions: "Repetitions", reading: "Reading | None", methods: str
) -> str:
    """One HTML file that needs nothing else."""
    text, tokens = voices.text, tokenize(voices.text)
    switches, ranked = voices.strongest(), repetitions.strongest()
    heights = 100 * np.nan_to_num(voices.curve) / (np.nanmax(voices.curve, initial=0) or 1)
    segments = voices.segments
    starts = [part.start for part in segments]
    return render(
        "report.html",
        text=text,
        voices=voices,
        repetitions=repetitions,
        switches=switches,
        ranked=ranked,
        rows=typeset(text, switches, ranked, reading.turns if reading else ()),
        reading=reading,
        scores=reading.score(voices) if reading and len(tokens) > 2 else None,
        hues=hues_of(voices.names),
        voice_at=lambda offset: segments[bisect_right(starts, offset) - 1].voice,
        ribbon=_ribbon(tokens, segments),
        methods=methods,
        bibtex=BIBTEX,
        evidence={s.rank: voices.evidence(s) for s in switches[:_MOST_WITH_WORDS]},
        excerpt=lambda offset: excerpt(text, offset),
        outlines=[_outline(voices.curve), _outline(repetitions.curve)],
        peaks=[
            (switch, heights[switch._peak], 100 * switch._peak / len(tokens))
            for switch in switches[:_MOST_PEAKS]
        ],
        ticks=[(100 * token / len(tokens), number) for token, number in line_ticks(tokens)],
        places=(100 * np.flatnonzero(tokens.starts_line) / len(tokens)).round(3).tolist(),
        notices=dict.fromkeys([*voices.notices, *repetitions.notices]),
        version=__version__,
    )
