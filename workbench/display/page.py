"""The report's page: the text, its margin, and the curves beside it."""

from bisect import bisect_left
from collections import defaultdict
from functools import partial

from workbench.annotations.reading import Reading
from workbench.display import free_indirect
from workbench.display.hues import hue_of, hues_of, legend_of, teller_hue
from workbench.display.methods import scored
from workbench.display.notes import with_notes
from workbench.display.overview import overview_of
from workbench.display.rendering import render
from workbench.display.returns import returns_html
from workbench.display.tellers import handovers, level_name, shown_tellings, tellers_of
from workbench.display.typesetting import typeset
from workbench.memory import collector_paused
from workbench.repetition.findings import RepetitionFindings
from workbench.text.citations import excerpt
from workbench.version import __version__
from workbench.voices.segmentation import Segmentation

_MOST_WITH_WORDS = 300


@collector_paused()
def page_html(
    voices: Segmentation, repetitions: RepetitionFindings, reading: Reading | None, methods: str
) -> str:
    """One HTML file that needs nothing else."""
    text, segments = voices.text, voices.segments
    switches, ranked, hues = voices.strongest(), repetitions.strongest(), hues_of(segments)
    is_edition = voices.is_from_edition
    is_play = is_edition and all(segment.kind != "narration" for segment in segments)
    boundaries = reading.boundaries if reading else ()
    rows = typeset(text, switches, ranked, boundaries, segments, voices.free_indirect)
    tellings, handovers_by_line = shown_tellings(voices), defaultdict(list)
    for handover in handovers(voices, tellings):
        handovers_by_line[text.line_at(handover.offset)].append(handover)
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
        scored=scored(voices, reading),
        hues=hues | {each.teller: teller_hue(each.teller, hues) for each in tellings},
        hue_of=partial(hue_of, hues=hues),
        hue_of_name=partial(teller_hue, hues=hues),
        free_indirect=free_indirect,
        indirect_signs=free_indirect.signs_of(voices),
        shares=free_indirect.shares_of(voices),
        narration_words=free_indirect.narration_of(voices).sum(),
        tellings=tellings,
        tellers=tellers_of(voices),
        handovers=handovers_by_line,
        level_name=level_name,
        aliases={each.name: each.aliases for each in voices.cast},
        key=legend_of(hues),
        overview=overview_of(voices, repetitions, hues, tellings),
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
