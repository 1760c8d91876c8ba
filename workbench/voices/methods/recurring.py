"""The default method: switches with their probabilities, speakers, and voices that come back."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from workbench.arrays import Floats, Integers
from workbench.errors import WorkbenchError
from workbench.features.measure import Measure
from workbench.features.selection import measures_of
from workbench.speakers.cast_lists import read_cast
from workbench.text.marked_voices import edition_segments
from workbench.text.segments import Segment, tiled
from workbench.text.tokens import Tokens
from workbench.voices.constraints import FREE, REQUIRED
from workbench.voices.detail import at_detail, passed_over
from workbench.voices.methods.method import Findings, Method, Task
from workbench.voices.model.cues import FIXED_BY_SCHOLAR, signs_at
from workbench.voices.strengths import NO_SPEECH, SwitchScores
from workbench.voices.switches import Opening, switches_between
from workbench.voices.works import Work, analyse_by_manner, analyse_works

ONLY_THE_CURVE = (
    "The window, distance and features shape the reasons, and the paper's curve. They move "
    "the switches only if the method is 'curve'."
)
# It is certain, but tells the reader nothing, so it is ranked last.
_NEW_WORK = Opening(1, (0,), ("a new work",))
_IN_EDITION = Opening(1, (1,), ("marked in the edition",))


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


def _questions(works: Sequence[Work], count: int) -> list[Segment]:
    asked = [question for work in works for question in work.questions(count)]
    return [speech for _, speech in sorted(asked, key=lambda question: -question[0])[:count]]


def _by_the_models(task: Task, measures: list[Measure]) -> Findings:
    tokens, asked, cast = task.tokens, task.settings, read_cast(task.settings.cast)
    if cast and asked.voices:
        raise WorkbenchError("Give a cast or a number of voices, and not both.")
    if asked.voices:
        works = [analyse_by_manner(tokens, task.constraints, asked.voices, asked.detail)]
    else:
        works = analyse_works(tokens, task.constraints, cast)
    segments: list[Segment] = []
    openings: list[Opening] = []
    for work in works:
        own = work.segments if asked.voices else at_detail(work.scores, work.segments, asked.detail)
        openings += _openings(work.scores, own)
        first = replace(own[0], start=int(work.scores.units.offsets[0]))
        segments += [segment.shifted(work.offset) for segment in (first, *own[1:])]
    segments = tiled(segments, len(tokens.text.string))

    settings = {"detail": float(asked.detail), "voices": asked.voices and int(asked.voices)}
    listed = {"cast": ", ".join(each.name for each in cast)} if cast else {}
    return Findings(
        segments,
        switches_between(tokens, segments, openings[1:], measures),
        measures,
        settings={**settings, **task.constraints.as_settings(tokens.text), **listed},
        speeches=[each.shifted(work.offset) for work in works for each in work.speeches.values()],
        cast=[*cast, *(character for work in works for character in work.cast())],
        chances=_chances(tokens, works),
        questions=partial(_questions, works),
    )


def _by_the_edition(task: Task, measures: list[Measure]) -> Findings:
    text, asked = task.tokens.text, task.settings
    if asked.cast or asked.voices or task.constraints:
        raise WorkbenchError("The edition's speakers are taken whole; fix nothing else.")
    if not (segments := list(edition_segments(text))):
        raise WorkbenchError(f"This edition of {text.title!r} marks no speakers.")
    switches = switches_between(task.tokens, segments, [_IN_EDITION] * len(segments[1:]), measures)
    speeches = [
        replace(each, end=each.start + len(text.string[each.start : each.end].rstrip()))
        for each in segments
        if each.kind == "speech"
    ]
    return Findings(segments, switches, measures, {"speakers": asked.speakers}, speeches=speeches)


class RecurringVoices(Method):
    """Networks find the switches and the speakers, and the rest is grouped into voices."""

    label, names_voices = "Recurring voices", True
    account = (
        "Switches were found by its own model, fitted to spliced texts, and speakers by another, "
        "fitted to the Project Dialogism Novel Corpus (Vishnubhotla, Hammond and Hirst 2022)"
    )

    def find(self, task: Task) -> Findings:
        find = _by_the_edition if task.settings.speakers else _by_the_models
        found = find(task, _explaining_measures(task))
        # ``top`` shortens the list of switches. It drops none of the scholar's, and moves no voice.
        top = task.settings.top or len(found.switches)
        return found._replace(
            switches=[s for s in found.switches if s.rank <= top or FIXED_BY_SCHOLAR in s.signs],
            notices=(ONLY_THE_CURVE,) if task.settings.changes_the_curve else (),
        )
