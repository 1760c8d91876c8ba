"""The voices as the models find them or an edition marks them, before any correction."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from workbench.errors import WorkbenchError
from workbench.speakers.cast import Character
from workbench.speakers.relabelling import distinct_names
from workbench.speakers.scenes import Scenes
from workbench.speakers.tellers.handovers import Handover, nested_tellings, with_given
from workbench.text.marked_voices import edition_segments, plays_in
from workbench.text.model import Text
from workbench.text.segments import UNNAMED, GivenTeller, Segment, innermost, segment_at, tiled
from workbench.text.tokens import Tokens
from workbench.voices.constraints import FREE, REQUIRED, UserConstraints
from workbench.voices.detail import at_detail
from workbench.voices.methods.method import Task
from workbench.voices.model.cues import signs_at
from workbench.voices.strengths import NO_SPEECH, SwitchScores
from workbench.voices.switches import Opening
from workbench.voices.tellings import joined_tellings, narrated_by_tellers
from workbench.voices.works import (
    Work,
    analyse_by_manner,
    analyse_works,
    keys_of_people,
)

# It is certain, but tells the reader nothing, so it is ranked last.
_NEW_WORK = Opening(1, (0,), ("a new work",))
NEW_TELLER = "the telling changes hands"
IN_EDITION = Opening(1, (1,), ("marked in the edition",))


class Uncorrected(NamedTuple):
    """What the models or the edition give: segments, how each opens, speeches and tellers."""

    segments: Sequence[Segment]
    openings: Sequence[Opening]
    speeches: Sequence[Segment]
    tellings: Sequence[Segment]
    cast: Sequence[Character] = ()
    works: Sequence[Work] = ()


def _openings(scores: SwitchScores, segments: Sequence[Segment]) -> list[Opening]:
    """How each segment of a work opens."""
    firsts = scores.units.at([segment.start for segment in segments[1:]])
    form, speeches = scores.units.tokens.text.form, scores.speeches
    all_signs = signs_at(scores.evidence.cues, scores.fixed == REQUIRED, firsts, form)
    has_no_mark = {signs: "quotation" not in " ".join(signs) for signs in set(all_signs)}
    columns = (
        scores.heights[firsts].round(3),
        scores.probabilities[firsts],
        speeches.is_edge[firsts] & (scores.fixed[firsts] == FREE),
        speeches.number_at[firsts] == NO_SPEECH,
    )
    rows, openings = zip(all_signs, *(each.tolist() for each in columns), strict=True), [_NEW_WORK]
    for signs, strength, probability, is_edge, is_over in rows:
        if is_edge and has_no_mark[signs]:
            signs = ("a speech ends" if is_over else "a speech begins",)
        openings.append(Opening(strength, (1, strength, probability), signs))
    return openings


def _told(work: Work, segments: Sequence[Segment]) -> tuple[Sequence[Segment], list[Opening]]:
    """A work's segments with any changes of teller, and how each segment opens."""
    if not work.tellers.tellings:
        return segments, _openings(work.scores, segments)
    segments = narrated_by_tellers(segments, work.tellers.tellings, work.segments)
    openings = dict(zip((s.start for s in segments), _openings(work.scores, segments), strict=True))
    for stretch in innermost(work.tellers.tellings)[1:]:
        strength = stretch.confidence or 0
        openings[stretch.start] = Opening(strength, (2, strength), (NEW_TELLER,))
    return segments, list(openings.values())


@lru_cache(maxsize=2)
def _by_the_models(
    tokens: Tokens,
    constraints: UserConstraints,
    cast: tuple[Character, ...],
    voices: int | None,
    detail: float,
    tellers: tuple[GivenTeller, ...],
) -> Uncorrected:
    if cast and voices:
        raise WorkbenchError("Give a cast or a number of voices, and not both.")
    if voices:
        works = [analyse_by_manner(tokens, constraints, voices, detail)]
    else:
        works = analyse_works(tokens, constraints, cast, tellers)
    segments: list[Segment] = []
    openings: list[Opening] = []
    for work in works:
        own = work.segments if voices else at_detail(work.scores, work.segments, detail)
        own, own_openings = _told(work, own)
        openings += own_openings
        first = replace(own[0], start=int(work.scores.units.offsets[0]))
        segments += [segment.shifted(work.offset) for segment in (first, *own[1:])]
    length = len(tokens.text.string)
    speeches = [each.shifted(work.offset) for work in works for each in work.speeches]
    people = (each for work in works if work.attribution for each in work.attribution.people)
    scenes = Scenes(tokens.text, speeches, people)
    return Uncorrected(
        tiled(list(map(scenes.told_apart, segments)), length),
        openings,
        scenes.speeches,
        joined_tellings((t.shifted(w.offset) for w in works for t in w.tellings()), length),
        [*cast, *scenes.cast(character for work in works for character in work.cast())],
        works,
    )


def speeches_of_edition(text: Text, segments: Sequence[Segment]) -> list[Segment]:
    """The speeches among an edition's segments, without the space after each."""
    return [
        replace(each, end=each.start + len(text.string[each.start : each.end].rstrip()))
        for each in segments
        if each.kind == "speech"
    ]


def _with_plays(found: Uncorrected, text: Text) -> Uncorrected:
    """What was found in a volume, but with their own speakers for any plays in it."""
    plays = [Segment(*span) for span in plays_in(text)]
    marked = [segment for segments in plays_in(text).values() for segment in segments]
    opened = [(segment, IN_EDITION) for segment in marked]
    for segment, opening in zip(found.segments, found.openings, strict=True):
        if not segment_at(plays, segment.start):
            opened.append((segment, opening))
    opened.sort(key=lambda pair: pair[0].start)
    speeches = [speech for speech in found.speeches if not segment_at(plays, speech.start)]
    speeches += speeches_of_edition(text, marked)
    segments = tiled([segment for segment, _ in opened], len(text.string))
    heard = {name for segment in segments for name in segment.speakers}
    return found._replace(
        segments=segments,
        openings=[opening for _, opening in opened],
        speeches=sorted(speeches, key=lambda speech: speech.start),
        cast=[each for each in found.cast if each.name in heard],
    )


def found_by_models(task: Task, cast: tuple[Character, ...]) -> Uncorrected:
    """What the models find, fitted to the scholar's marks. A play in a volume keeps its labels."""
    tokens, asked, constraints = task.tokens, task.settings, task.constraints
    if asked.corrections.starts:
        known = () if asked.voices else keys_of_people(tokens, cast, task.tellers)
        constraints |= asked.corrections.for_the_models(tokens, known)
        constraints.check(tokens.text)
    found = _by_the_models(tokens, constraints, cast, asked.voices, asked.detail, task.tellers)
    return _with_plays(found, tokens.text) if asked.takes_plays(tokens.text) else found


def marked_in_edition(task: Task) -> Uncorrected:
    """The edition's speakers. The cast has anybody else whom the scholar names."""
    if task.settings.voices:
        raise WorkbenchError("Take the edition's speakers or a number of voices, and not both.")
    if not (segments := edition_segments(task.tokens.text)):
        raise WorkbenchError(f"This edition of {task.tokens.text.title!r} marks no speakers.")
    marked = [name for segment in segments for name in segment.speakers]
    added = [start.known_as[0] for start in task.settings.corrections.starts if start.voice]
    people = {*distinct_names([*marked, *added])} - {UNNAMED}
    cast = [Character(name) for name in dict.fromkeys(added) if name in people]
    length = len(task.tokens.text.string)
    tellings = nested_tellings(with_given([Handover(0)], task.tellers, length), length)
    return Uncorrected(segments, [IN_EDITION] * len(segments), (), tellings, cast)
