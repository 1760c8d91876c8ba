"""The report's page: the text, its margin, and the curves beside it."""

from bisect import bisect_left
from collections import defaultdict
from functools import partial

from workbench.annotations.reading import Reading
from workbench.display import free_indirect
from workbench.display.axis import ticks_of
from workbench.display.entries import SHORT_LIST, chief_entries, is_far, with_variants
from workbench.display.first_picture import first_picture
from workbench.display.headlines import headlines
from workbench.display.hues import hue_of, hues_of, legend_of, teller_hue
from workbench.display.methods import scored
from workbench.display.notes import with_notes
from workbench.display.overview import overview_of
from workbench.display.rendering import render
from workbench.display.returns import returns_html
from workbench.display.speakers import unmarked_switches
from workbench.display.tellers import handovers, shown_tellings
from workbench.display.typesetting import typeset
from workbench.memory import collector_paused
from workbench.repetition.concordance import repeated_stretches
from workbench.repetition.findings import RepetitionFindings
from workbench.repetition.search import Repetition
from workbench.text.citations import excerpt
from workbench.version import __version__
from workbench.voices.segmentation import Segmentation

_MOST_WITH_WORDS, _MOST_LINKS = 300, 8


@collector_paused()
def _places(repetition: Repetition) -> list[tuple[int, int, int]]:
    """The line, column and length of each member, from which the page makes its concordance."""
    text = repetition.text
    lines = ((text.line_at(start), start, end) for start, end in repeated_stretches(repetition))
    return [(line, start - text.lines[line - 1][0], end - start) for line, start, end in lines]


def page_html(
    voices: Segmentation, repetitions: RepetitionFindings, reading: Reading | None, methods: str
) -> str:
    """One HTML file that needs nothing else."""
    text, segments = voices.text, voices.segments
    switches, ranked, hues = voices.strongest(), repetitions.most_prominent(), hues_of(segments)
    is_edition = voices.is_from_edition
    is_play = is_edition and all(segment.kind != "narration" for segment in segments)
    boundaries = reading.boundaries if reading else ()
    rows = typeset(text, switches, ranked, boundaries, segments, voices.free_indirect)
    tellings, handovers_by_line = shown_tellings(voices), defaultdict(list)
    for handover in handovers(voices, tellings):
        handovers_by_line[text.line_at(handover.offset)].append(handover)
    numbered = with_variants(ranked)
    places = {r: _places(r) for r in numbered if is_far(r) or r.width > _MOST_LINKS}
    cited = sorted({line for own in places.values() for line, _, _ in own})
    return render(
        "report.html",
        text=text,
        voices=voices,
        repetitions=repetitions,
        switches=switches,
        ranked=ranked,
        headlines=headlines(voices, repetitions),
        picture=first_picture(voices, repetitions),
        axis=ticks_of(voices.tokens, 70),
        unmarked=sorted(unmarked_switches(voices), key=lambda s: s.offset) if voices.names else [],
        short_list=SHORT_LIST,
        chief=set(chief_entries(repetitions, SHORT_LIST)),
        numbers={each: number for number, each in enumerate(numbered, start=1)},
        places=places,
        citations={line: text.place(text.lines[line - 1][0]) for line in cited},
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
        handovers=handovers_by_line,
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
