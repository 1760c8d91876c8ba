"""The picture beside the page's text. Places and heights are percentages."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from workbench.arrays import Floats
from workbench.display.axis import part_starts, spread, thinned, ticks_of
from workbench.display.hues import hue_of, legend_of
from workbench.display.tellers import Telling, by_level
from workbench.repetition.findings import RepetitionFindings
from workbench.text.segments import Segment
from workbench.text.tokens import Tokens
from workbench.voices.segmentation import Segmentation

_MOST_POINTS, _BINS, _MOST_BANDS, _DOT_ROOM = 1_200, 120, 200, 0.0095


def _outline(curve: Floats, top: float | None = None) -> str:
    """A curve that runs down a box of 100 by 100, as the points of an SVG polygon."""
    positions, heights = thinned(curve, _MOST_POINTS)
    across, down = 100 * heights / (top or heights.max() or 1), 100 * positions / len(curve)
    points = (f"{x:.1f},{y:.2f}" for x, y in zip(across, down, strict=True))
    return " ".join(["0,0", *points, "0,100"])


def _bars(starts: Floats, sizes: Floats) -> str:
    """A bar in each bin, as an SVG path."""
    step = 100 / _BINS
    return "".join(
        f"M{100 * start:.1f},{row * step:.2f}h{100 * size:.1f}v{step:.2f}h{-100 * size:.1f}z"
        for row, (start, size) in enumerate(zip(starts, sizes, strict=True))
        if size
    )


def _shares(
    tokens: Tokens, segments: Sequence[Segment], hues: dict[str, str]
) -> Iterator[tuple[str, str]]:
    """For each colour, its share of each bin."""
    colours = [hue for _, hue in legend_of(hues)]
    spoken = np.array([colours.index(hue_of(part, hues)) for part in segments])
    heard = spoken[np.searchsorted([part.start for part in segments], tokens.starts, "right") - 1]
    bins = np.arange(len(tokens)) * _BINS // len(tokens)
    sizes, filled = np.bincount(bins, minlength=_BINS).clip(1), np.zeros(_BINS)
    for number, hue in enumerate(colours):
        share = np.bincount(bins[heard == number], minlength=_BINS) / sizes
        yield hue, _bars(filled, share)
        filled = filled + share


def _edges(tokens: Tokens, segment: Segment) -> list[float]:
    return [
        100 * token / len(tokens) for token in tokens.starts.searchsorted(segment.span).tolist()
    ]


def overview_of(
    voices: Segmentation,
    repetitions: RepetitionFindings,
    hues: dict[str, str],
    tellings: Sequence[Telling],
) -> dict[str, Any]:
    """A dot for every switch if each has room, and otherwise bars that count them all."""
    tokens, segments = voices.tokens, voices.segments if hues else []
    places = [switch.token / len(tokens) for switch in voices.switches]
    apart, counts = spread(places, _DOT_ROOM), np.histogram(places, _BINS, (0, 1))[0]
    is_crowded, (axis, ticks) = len(segments) > _MOST_BANDS, ticks_of(tokens, 64)
    if (chances := voices.chances) is not None:
        curve = _outline(chances, 1)
    else:
        curve = "" if hues else _outline(voices.curve)
    return {
        "axis": axis,
        "ticks": [(100 * token / len(tokens), name) for token, name in ticks],
        "parts": [100 * token / len(tokens) for token, _ in part_starts(tokens) if token],
        "curve": curve,
        "is_chance": chances is not None,
        "dots": [] if apart is None else list(zip(voices.switches, 100 * apart, strict=True)),
        "bars": _bars(np.zeros(_BINS), counts / counts.max()) if apart is None else "",
        "most": counts.max(),
        "bands": [] if is_crowded else [(part, _edges(tokens, part)) for part in segments],
        "levels": [
            [(each, _edges(tokens, each.segment)) for each in level] for level in by_level(tellings)
        ],
        "shares": list(_shares(tokens, segments, hues)) if is_crowded else [],
        "intent": _outline(repetitions.curve),
        "places": (100 * np.flatnonzero(tokens.starts_line) / len(tokens)).round(3).tolist(),
    }
