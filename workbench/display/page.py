"""The report's page: the text, its margin, the curves beside it, and the methods paragraph."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

import numpy as np

from workbench.annotations.reading import Reading
from workbench.arrays import Floats
from workbench.display.axis import line_ticks, thinned
from workbench.display.hues import hues_of
from workbench.display.phrases import errors
from workbench.display.rendering import render
from workbench.display.typesetting import typeset
from workbench.repetition.findings import RepetitionFindings
from workbench.text.citations import excerpt
from workbench.text.tokens import Tokens, tokenize
from workbench.version import __version__
from workbench.voices.methods import METHODS
from workbench.voices.segmentation import Segmentation
from workbench.voices.switches import Segment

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


def _listed(settings: dict[str, Any]) -> str:
    shown = {name: value for name, value in settings.items() if value not in (None, "")}
    return "; ".join(f"{name.replace('_', ' ')}: {value}" for name, value in shown.items())


def methods_paragraph(
    voices: Segmentation, repetitions: RepetitionFindings, reading: Reading | None
) -> str:
    """What was done, for the notes of an article."""
    text, is_default = voices.text, repetitions.settings["judge"] == "model"
    sentences = [
        f"“{text.title}” ({text.summary()}) was analysed with Style Workbench {__version__}.",
        f"{METHODS[voices.settings['method']].account} ({_listed(voices.settings)}).",
        f"Repetitions were detected after Strommer (2011) ({_listed(repetitions.settings)}).",
        *(["Their intent was judged by a model fitted to model-labelled examples."] * is_default),
    ]
    if reading and len(reading.turns) > 1:
        scores = reading.score(voices)
        sentences.append(
            f"Against the reading by {reading.reader}, with k = {scores.k} tokens, "
            f"the switches have {errors(scores)}."
        )
    return " ".join(sentences)


def page_html(
    voices: Segmentation, repetitions: RepetitionFindings, reading: Reading | None, methods: str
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
        evidence={s.rank: voices.evidence(s) for s in switches[:_MOST_WITH_WORDS]},
        excerpt=lambda offset: excerpt(text, offset),
        outlines=[_outline(voices.curve), _outline(repetitions.curve)],
        peaks=[
            (switch, heights[switch.token], 100 * switch.token / len(tokens))
            for switch in switches[:_MOST_PEAKS]
        ],
        ticks=[(100 * token / len(tokens), number) for token, number in line_ticks(tokens)],
        places=(100 * np.flatnonzero(tokens.starts_line) / len(tokens)).round(3).tolist(),
        notices=dict.fromkeys(
            [*voices.notices, *repetitions.notices, *(reading.notices if reading else ())]
        ),
        version=__version__,
    )
