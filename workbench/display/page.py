"""The report's page: the text, its margin, the curves beside it, and the methods paragraph."""

from bisect import bisect_left
from functools import partial
from typing import Any

from workbench.annotations.reading import Reading
from workbench.display.hues import hues_of, is_from_edition, legend_of
from workbench.display.notes import with_notes
from workbench.display.overview import overview_of
from workbench.display.phrases import errors
from workbench.display.rendering import render
from workbench.display.returns import returns_html
from workbench.display.typesetting import typeset
from workbench.repetition.findings import RepetitionFindings
from workbench.text.citations import excerpt, shortened
from workbench.version import __version__
from workbench.voices.methods import METHODS
from workbench.voices.segmentation import Segmentation

_MOST_WITH_WORDS, _LONGEST = 300, 500


def _scored(voices: Segmentation, reading: Reading | None) -> str:
    if not reading or len(reading.boundaries) < 2 or len(voices.tokens) < 3:
        return ""
    scores, is_fitted = reading.score(voices), voices.is_fitted
    return (
        f"Against the reading by {reading.reader}, with k = {scores.k} tokens, "
        f"the switches have {errors(scores)}."
    ) + " They were fitted to marks given beforehand, so these scores flatter them." * is_fitted


def _listed(settings: dict[str, Any]) -> str:
    shown = {n: shortened(str(v), _LONGEST) for n, v in settings.items() if v not in (None, "")}
    return "; ".join(f"{name.replace('_', ' ')}: {value}" for name, value in shown.items())


def methods_paragraph(
    voices: Segmentation, repetitions: RepetitionFindings, reading: Reading | None
) -> str:
    """What was done, for the notes of an article."""
    text, is_default = voices.text, repetitions.settings["judge"] == "model"
    sentences = [
        f"“{text.title}” ({text.summary()}) was analysed with Style Workbench {__version__}.",
        "The speakers are those that the edition marks."
        if voices.settings.get("speakers")
        else f"{METHODS[voices.settings['method']].account} ({_listed(voices.settings)}).",
        f"Repetitions were detected after Strommer (2011) ({_listed(repetitions.settings)}).",
        *(["Their intent was judged by a model fitted to model-labelled examples."] * is_default),
        _scored(voices, reading),
    ]
    return " ".join(filter(None, sentences))


def page_html(
    voices: Segmentation, repetitions: RepetitionFindings, reading: Reading | None, methods: str
) -> str:
    """One HTML file that needs nothing else."""
    text, segments = voices.text, voices.segments
    switches, ranked, hues = voices.strongest(), repetitions.strongest(), hues_of(segments)
    is_edition = is_from_edition(segments)
    is_play = is_edition and all(segment.kind != "narration" for segment in segments)
    rows = typeset(text, switches, ranked, reading.boundaries if reading else (), segments)
    return render(
        "report.html",
        text=text,
        voices=voices,
        repetitions=repetitions,
        switches=switches,
        ranked=ranked,
        rows=with_notes(text, rows, is_play),
        is_edition=is_edition,
        is_play=is_play,
        reading=reading,
        scored=_scored(voices, reading),
        hues=hues,
        aliases={each.name: each.aliases for each in voices.cast},
        key=legend_of(hues),
        overview=overview_of(voices, repetitions, hues),
        first_line=lambda part: min(len(text.lines), bisect_left(text.lines, (part.start,)) + 1),
        returns=returns_html(repetitions, links=True),
        methods=methods,
        evidence={s.rank: voices.evidence(s) for s in switches[:_MOST_WITH_WORDS]},
        excerpt=partial(excerpt, text),
        notices=dict.fromkeys(
            [*voices.notices, *repetitions.notices, *(reading.notices if reading else ())]
        ),
        version=__version__,
    )
