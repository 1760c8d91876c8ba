"""The report's page: the text, its margin, and the curves beside it."""

from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.display.axis import line_ticks, thinned
from workbench.display.phrases import excerpt
from workbench.display.rendering import render
from workbench.display.typesetting import typeset
from workbench.features.measure import Floats
from workbench.text.tokens import tokenize
from workbench.version import __version__

if TYPE_CHECKING:
    from workbench.api.repetitions import Repetitions
    from workbench.api.voice_result import Voices

_MOST_POINTS, _MOST_PEAKS, _MOST_WITH_WORDS = 1_200, 120, 300


def _outline(curve: Floats) -> str:
    """A curve that runs down a box of 100 by 100, as the points of an SVG polygon."""
    positions, heights = thinned(curve, _MOST_POINTS)
    across, down = 100 * heights / (heights.max() or 1), 100 * positions / len(curve)
    points = (f"{x:.1f},{y:.2f}" for x, y in zip(across, down, strict=True))
    return " ".join(["0,0", *points, "0,100"])


def _settings(settings: dict[str, Any]) -> str:
    shown = {name: value for name, value in settings.items() if value not in (None, "")}
    return "; ".join(f"{name.replace('_', ' ')}: {value}" for name, value in shown.items())


def page_html(voices: "Voices", repetitions: "Repetitions") -> str:
    """One HTML file that needs nothing else."""
    text, tokens = voices.text, tokenize(voices.text)
    switches, ranked = voices.strongest(), repetitions.strongest()
    highest = float(np.nanmax(voices.curve, initial=0)) or 1
    return render(
        "report.html",
        text=text,
        voices=voices,
        repetitions=repetitions,
        switches=switches,
        ranked=ranked,
        rows=typeset(text, switches, ranked),
        evidence={s.rank: voices.evidence(s) for s in switches[:_MOST_WITH_WORDS]},
        excerpt=lambda offset: excerpt(text, offset),
        outlines=[_outline(voices.curve), _outline(repetitions.curve)],
        peaks=[
            (switch, 100 * voices.curve[switch.peak] / highest, 100 * switch.peak / len(tokens))
            for switch in switches[:_MOST_PEAKS]
        ],
        ticks=[(100 * token / len(tokens), number) for token, number in line_ticks(tokens)],
        places=(100 * np.flatnonzero(tokens.starts_line) / len(tokens)).round(3).tolist(),
        notices=dict.fromkeys([*voices.notices, *repetitions.notices]),
        settings=[_settings(voices.settings), _settings(repetitions.settings)],
        version=__version__,
    )
