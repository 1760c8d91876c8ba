"""The default method: switches with their probabilities, speakers, and voices that come back."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import numpy as np

from workbench.arrays import Floats, Integers
from workbench.features.measure import Measure
from workbench.features.selection import LaterMeasures, measures_of
from workbench.speakers.cast import Character
from workbench.speakers.cast_lists import read_cast
from workbench.speakers.merges import DoubtfulMerge, doubtful_merges
from workbench.speakers.relabelling import Relabelling
from workbench.text.marked_voices import is_play
from workbench.text.segments import Segment, innermost
from workbench.text.tokens import Tokens
from workbench.voices.constraints import UserConstraints
from workbench.voices.corrections import overlaid
from workbench.voices.detail import passed_over
from workbench.voices.methods.method import Findings, Method, Task
from workbench.voices.methods.uncorrected import (
    IN_EDITION,
    found_by_models,
    marked_in_edition,
    speeches_of_edition,
)
from workbench.voices.model.cues import FIXED_BY_SCHOLAR
from workbench.voices.own_passages import corrected_passages
from workbench.voices.settings import EDITION
from workbench.voices.strengths import DEFAULT_DETAIL
from workbench.voices.switches import Opening, switches_between
from workbench.voices.tellings import with_tellers
from workbench.voices.works import Work, agreeing_with, free_indirect_by_work

ONLY_THE_CURVE = (
    "The window, distance and features shape the reasons, and the paper's curve. They move "
    "the switches only if the method is 'curve'."
)
_NO_DETAIL = (
    "The detail does not change an edition's speakers. To hide them, set speakers to 'found'."
)
_BY_SCHOLAR = Opening(1, (1, 1), (FIXED_BY_SCHOLAR,))


def _explaining_measures(task: Task) -> list[Measure]:
    """The features that give a switch its reasons. Quotation marks are among its signs already."""
    text, asked = task.tokens.text, task.settings
    features = [*asked.features, *(["poetry"] if text.form == "verse" else [])]
    measures = measures_of(text, features, asked.without, asked.resources)
    return [measure for measure in measures if measure.name != "quotation-marks"] or measures


def _chances(tokens: Tokens, works: Sequence[Work]) -> Floats:
    """The chance of a switch at each unit's first token, joined up over the other tokens."""
    places: list[Integers] = []
    heights: list[Floats] = []
    for work in works:
        own = work.scores.heights.copy()
        if work.attribution:
            own[passed_over(work.scores, work.segments)] = 0
        if work.tellers.tellings:
            changes = innermost(work.tellers.tellings)[1:]
            own[work.scores.units.at([s.start for s in changes])] = [s.confidence for s in changes]
        if places:
            own[0] = 1
        places.append(np.searchsorted(tokens.starts, work.offset) + work.scores.units.starts)
        heights.append(own)
    every_token = np.arange(len(tokens))
    return np.asarray(np.interp(every_token, np.concatenate(places), np.concatenate(heights)))


def _questions(works: Sequence[Work], speeches: Sequence[Segment], count: int) -> list[Segment]:
    """Those of some speeches that are most worth an answer."""
    by_start = {speech.start: speech for speech in speeches if speech.source == "model"}
    asked = [question for work in works for question in work.questions(count, by_start)]
    return [by_start[start] for _, start in sorted(asked, key=lambda pair: -pair[0])[:count]]


def _doubtful_merges(
    works: Sequence[Work],
    speeches: Sequence[Segment],
    relabelling: Relabelling,
    apart: Sequence[tuple[str, str]],
) -> list[DoubtfulMerge]:
    """The pairs who may be one person, but not those whom the scholar has listed or kept apart."""
    listed, doubts = {each.name for each in relabelling.own}, []
    for work in works:
        people = work.attribution.people if work.attribution else []
        listed |= {relabelling.name(each.character.name) for each in people if each.is_listed}
        doubts += doubtful_merges(people, speeches, relabelling.name, work.offset)
    ranked = (merge for _, merge in sorted(doubts, key=lambda doubt: -doubt[0]))
    settled = [listed, *({*map(relabelling.name, pair)} for pair in apart)]
    return [each for each in ranked if not any({each.one, each.other} <= s for s in settled)]


def _free_indirect(task: Task, relabelling: Relabelling) -> list[Segment]:
    """The free indirect discourse by the scholar's names and marks. A play has no narration."""
    text, asked, found = task.tokens.text, task.settings, list[Segment]()
    if not is_play(text):
        found = free_indirect_by_work(task.tokens, read_cast(asked.cast), task.tellers)
        found = relabelling.relabelled(found, filter(None, (passage.voice for passage in found)))
    return corrected_passages(text.string, found, asked.corrections.free_indirect, relabelling.name)


def _corrected(task: Task, is_edition: bool) -> Findings:
    """The voices with the scholar's corrections laid over them.

    The models take the arguments ``cast``, ``boundaries`` and ``passages`` themselves. With an
    edition's speakers, those are laid over too.
    """
    tokens, asked, listed = task.tokens, task.settings, read_cast(task.settings.cast)
    found = marked_in_edition(task) if is_edition else found_by_models(task, listed)
    corrections = asked.corrections
    voiced = (*found.segments, *(found.tellings if len(found.tellings) > 1 else ()))
    heard = dict.fromkeys(name for part in voiced for name in part.speakers)
    speakers = {name: Character(name) for name in heard}
    people = list((speakers | {each.name: each for each in found.cast}).values())
    own = [*(listed if is_edition else ()), *corrections.cast]
    relabelling = Relabelling(own, people, corrections.namesakes_among(tokens, found.segments))
    given = {name for start in corrections.starts for name in start.known_as}
    given |= {teller.name for teller in corrections.tellers}
    named = dict(corrections.tellers_as_shown)
    marks, segments = corrections.as_shown(tokens, relabelling.name), found.segments
    if corrections.namesakes:
        # A namesake may take over at a boundary that the scholar has put inside a speech.
        segments = overlaid(tokens, segments, UserConstraints(marks.boundaries), ())
    segments = relabelling.relabelled(segments, given, found.tellings, named)
    if any(segment.source == "edition" for segment in segments):
        marks |= task.constraints
    segments = overlaid(tokens, segments, marks, corrections.no_switch)
    tellings = relabelling.retold(found.tellings, given, named)
    segments = with_tellers(segments, tellings)

    @cache
    def speeches() -> list[Segment]:
        if is_edition:
            return with_tellers(speeches_of_edition(tokens.text, segments), tellings)
        renamed = relabelling.relabelled(found.speeches, (), found.tellings, named)
        return with_tellers(agreeing_with(segments, renamed), tellings)

    opening_at = {s.start: each for s, each in zip(found.segments, found.openings, strict=True)}
    for segment in segments:
        if segment.source == "scholar" and opening_at.get(segment.start) == IN_EDITION:
            del opening_at[segment.start]
    openings = [opening_at.get(segment.start, _BY_SCHOLAR) for segment in segments[1:]]
    measures = LaterMeasures(partial(_explaining_measures, task))
    return Findings(
        segments,
        switches_between(tokens, segments, openings, measures),
        measures,
        settings={"cast": ", ".join(each.name for each in listed)} if listed else {},
        speeches=speeches,
        tellings=tellings,
        relabelling=relabelling,
        chances=None if is_edition else _chances(tokens, found.works),
        questions=lambda count: _questions(found.works, speeches(), count),
        doubtful_merges=lambda: _doubtful_merges(
            found.works, speeches(), relabelling, corrections.apart
        ),
        free_indirect=partial(_free_indirect, task, relabelling),
    )


def _settings_used(task: Task, is_edition: bool) -> dict[str, Any]:
    asked, fixed = task.settings, task.constraints.as_settings(task.tokens.text)
    if is_edition:
        return {"speakers": EDITION} | (fixed if task.constraints else {})
    used = {"detail": float(asked.detail), "voices": asked.voices and int(asked.voices), **fixed}
    has_plays = asked.takes_plays(task.tokens.text)
    speakers = asked.speakers or (has_plays and "the edition's in plays, and found elsewhere")
    return used | ({"speakers": speakers} if speakers else {})


class RecurringVoices(Method):
    """Networks find the switches and the speakers, and the rest is grouped into voices."""

    label, names_voices = "Recurring voices", True
    account = (
        "Switches were found by its own model, fitted to spliced texts, and speakers by another, "
        "fitted to the Project Dialogism Novel Corpus (Vishnubhotla, Hammond and Hirst 2022)"
    )

    def find(self, task: Task) -> Findings:
        asked = task.settings
        is_edition = asked.takes_edition(task.tokens.text)
        found = _corrected(task, is_edition)
        # ``top`` shortens the list of switches. It drops none of the scholar's, and moves no voice.
        top = asked.top or len(found.switches)
        notices = {
            ONLY_THE_CURVE: asked.changes_the_curve,
            _NO_DETAIL: is_edition and asked.detail != DEFAULT_DETAIL,
        }
        return found._replace(
            switches=[s for s in found.switches if s.rank <= top or FIXED_BY_SCHOLAR in s.signs],
            settings={**_settings_used(task, is_edition), **found.settings},
            notices=tuple(notice for notice, is_due in notices.items() if is_due),
        )
