"""The default method: switches with their probabilities, speakers, and voices that come back."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from workbench.arrays import Floats, Integers
from workbench.errors import WorkbenchError
from workbench.features.measure import Measure
from workbench.features.selection import measures_of
from workbench.speakers.cast import Character
from workbench.speakers.cast_lists import read_cast
from workbench.speakers.relabelling import Relabelling, distinct_names
from workbench.text.marked_voices import edition_segments, is_play
from workbench.text.model import Text
from workbench.text.segments import UNNAMED, Segment, tiled
from workbench.text.tokens import Tokens
from workbench.voices.constraints import FREE, REQUIRED, UserConstraints
from workbench.voices.corrections import overlaid
from workbench.voices.detail import at_detail, passed_over
from workbench.voices.methods.method import Findings, Method, Task
from workbench.voices.model.cues import FIXED_BY_SCHOLAR, signs_at
from workbench.voices.settings import EDITION, FOUND
from workbench.voices.strengths import DEFAULT_DETAIL, NO_SPEECH, SwitchScores
from workbench.voices.switches import Opening, switches_between
from workbench.voices.works import (
    Work,
    agreeing_with,
    analyse_by_manner,
    analyse_works,
    keys_of_people,
)

ONLY_THE_CURVE = (
    "The window, distance and features shape the reasons, and the paper's curve. They move "
    "the switches only if the method is 'curve'."
)
_NO_DETAIL = (
    "The detail does not change an edition's speakers. To hide them, set speakers to 'found'."
)
# It is certain, but tells the reader nothing, so it is ranked last.
_NEW_WORK = Opening(1, (0,), ("a new work",))
_IN_EDITION = Opening(1, (1,), ("marked in the edition",))
_BY_SCHOLAR = Opening(1, (1, 1), (FIXED_BY_SCHOLAR,))


def _explaining_measures(task: Task) -> list[Measure]:
    """The features that give a switch its reasons. Quotation marks are among its signs already."""
    text, asked = task.tokens.text, task.settings
    features = [*asked.features, *(["poetry"] if text.form == "verse" else [])]
    measures = measures_of(text, features, asked.without, asked.resources)
    return [measure for measure in measures if measure.name != "quotation-marks"] or measures


def _openings(scores: SwitchScores, segments: Sequence[Segment]) -> list[Opening]:
    """How each segment of a work opens."""
    firsts = scores.units.at([segment.start for segment in segments[1:]])
    form, is_edge = scores.units.tokens.text.form, scores.speeches.is_edge
    all_signs = signs_at(scores.evidence.cues, scores.fixed == REQUIRED, firsts, form)
    strengths, openings = scores.heights[firsts].round(3).tolist(), [_NEW_WORK]
    for unit, strength, signs in zip(firsts.tolist(), strengths, all_signs, strict=True):
        has_mark = any("quotation" in sign for sign in signs)
        if is_edge[unit] and scores.fixed[unit] == FREE and not has_mark:
            is_over = scores.speeches.number_at[unit] == NO_SPEECH
            signs = ("a speech ends" if is_over else "a speech begins",)
        openings.append(Opening(strength, (1, strength, scores.probabilities[unit]), signs))
    return openings


def _chances(tokens: Tokens, works: Sequence[Work]) -> Floats:
    """The chance of a switch at each unit's first token, joined up over the other tokens."""
    places: list[Integers] = []
    heights: list[Floats] = []
    for work in works:
        own = work.scores.heights.copy()
        if work.attribution:
            own[passed_over(work.scores, work.segments)] = 0
        if places:
            own[0] = 1
        places.append(np.searchsorted(tokens.starts, work.offset) + work.scores.units.starts)
        heights.append(own)
    every_token = np.arange(len(tokens))
    return np.asarray(np.interp(every_token, np.concatenate(places), np.concatenate(heights)))


def _questions(works: Sequence[Work], speeches: Sequence[Segment], count: int) -> list[Segment]:
    """Those of some speeches that are most worth an answer."""
    by_start = {speech.start: speech for speech in speeches}
    asked = [question for work in works for question in work.questions(count, by_start)]
    return [by_start[start] for _, start in sorted(asked, key=lambda pair: -pair[0])[:count]]


class _Uncorrected(NamedTuple):
    """What the models or the edition give: segments, how each opens, speeches and speakers."""

    segments: Sequence[Segment]
    openings: Sequence[Opening]
    speeches: Sequence[Segment]
    cast: Sequence[Character] = ()
    works: Sequence[Work] = ()


@lru_cache(maxsize=2)
def _by_the_models(
    tokens: Tokens,
    constraints: UserConstraints,
    cast: tuple[Character, ...],
    voices: int | None,
    detail: float,
) -> _Uncorrected:
    if cast and voices:
        raise WorkbenchError("Give a cast or a number of voices, and not both.")
    if voices:
        works = [analyse_by_manner(tokens, constraints, voices, detail)]
    else:
        works = analyse_works(tokens, constraints, cast)
    segments: list[Segment] = []
    openings: list[Opening] = []
    for work in works:
        own = work.segments if voices else at_detail(work.scores, work.segments, detail)
        openings += _openings(work.scores, own)
        first = replace(own[0], start=int(work.scores.units.offsets[0]))
        segments += [segment.shifted(work.offset) for segment in (first, *own[1:])]
    return _Uncorrected(
        tiled(segments, len(tokens.text.string)),
        openings,
        [each.shifted(work.offset) for work in works for each in work.speeches],
        [*cast, *(character for work in works for character in work.cast())],
        works,
    )


def _speeches_of_edition(text: Text, segments: Sequence[Segment]) -> list[Segment]:
    return [
        replace(each, end=each.start + len(text.string[each.start : each.end].rstrip()))
        for each in segments
        if each.kind == "speech"
    ]


def _found(task: Task, cast: tuple[Character, ...]) -> _Uncorrected:
    tokens, asked, constraints = task.tokens, task.settings, task.constraints
    if asked.corrections.starts:
        known = () if asked.voices else keys_of_people(tokens, cast)
        constraints |= asked.corrections.for_the_models(tokens, known)
        constraints.check(tokens.text)
    return _by_the_models(tokens, constraints, cast, asked.voices, asked.detail)


def _in_edition(task: Task) -> _Uncorrected:
    if task.settings.voices:
        raise WorkbenchError("Take the edition's speakers or a number of voices, and not both.")
    if not (segments := edition_segments(task.tokens.text)):
        raise WorkbenchError(f"This edition of {task.tokens.text.title!r} marks no speakers.")
    marked = [name for segment in segments for name in segment.speakers]
    added = [start.known_as[0] for start in task.settings.corrections.starts if start.voice]
    people = {*distinct_names([*marked, *added])} - {UNNAMED}
    cast = [Character(name) for name in dict.fromkeys(added) if name in people]
    return _Uncorrected(segments, [_IN_EDITION] * len(segments), (), cast)


def _corrected(task: Task, is_edition: bool) -> Findings:
    """The voices with the scholar's corrections laid over them.

    The models take the arguments ``cast``, ``boundaries`` and ``passages`` themselves. With an
    edition's speakers, those are laid over too.
    """
    tokens, asked, listed = task.tokens, task.settings, read_cast(task.settings.cast)
    found, corrections = (
        _in_edition(task) if is_edition else _found(task, listed),
        asked.corrections,
    )
    speakers = {name: Character(name) for part in found.segments for name in part.speakers}
    people = list((speakers | {each.name: each for each in found.cast}).values())
    relabelling = Relabelling([*(listed if is_edition else ()), *corrections.cast], people)
    given = {name for start in corrections.starts for name in start.known_as}
    segments = relabelling.relabelled(found.segments, given)
    marks = corrections.as_shown(tokens, relabelling.name)
    marks |= task.constraints if is_edition else UserConstraints()
    segments = overlaid(tokens, segments, marks, corrections.no_switch)
    if is_edition:
        speeches = _speeches_of_edition(tokens.text, segments)
    else:
        speeches = list(agreeing_with(segments, relabelling.relabelled(found.speeches)))

    opening_at = {s.start: each for s, each in zip(found.segments, found.openings, strict=True)}
    openings = [opening_at.get(segment.start, _BY_SCHOLAR) for segment in segments[1:]]
    measures = _explaining_measures(task)
    return Findings(
        segments,
        switches_between(tokens, segments, openings, measures),
        measures,
        settings={"cast": ", ".join(each.name for each in listed)} if listed else {},
        speeches=speeches,
        relabelling=relabelling,
        chances=None if is_edition else _chances(tokens, found.works),
        questions=partial(_questions, found.works, speeches),
    )


def _settings_used(task: Task, is_edition: bool) -> dict[str, Any]:
    asked, fixed = task.settings, task.constraints.as_settings(task.tokens.text)
    if is_edition:
        return {"speakers": EDITION} | (fixed if task.constraints else {})
    used = {"detail": float(asked.detail), "voices": asked.voices and int(asked.voices), **fixed}
    return used | ({"speakers": FOUND} if asked.speakers else {})


class RecurringVoices(Method):
    """Networks find the switches and the speakers, and the rest is grouped into voices."""

    label, names_voices = "Recurring voices", True
    account = (
        "Switches were found by its own model, fitted to spliced texts, and speakers by another, "
        "fitted to the Project Dialogism Novel Corpus (Vishnubhotla, Hammond and Hirst 2022)"
    )

    def find(self, task: Task) -> Findings:
        asked = task.settings
        by_default = not (asked.speakers or asked.voices) and is_play(task.tokens.text)
        is_edition = by_default or asked.speakers == EDITION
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
