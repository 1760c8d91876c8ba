"""Group voices: cut one work at its switches, and say whose each segment is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from workbench.arrays import Flags, Integers
from workbench.errors import WorkbenchError
from workbench.text.marked_voices import named_by_scholar
from workbench.text.model import Form, counted
from workbench.text.segments import UNNAMED, Segment, tiled
from workbench.voices.constraints import BARRED, REQUIRED
from workbench.voices.linking.linkage import NO_GROUP, exact_voices, shared_voices, voice_names
from workbench.voices.linking.pairing import Pairing
from workbench.voices.strengths import (
    NO_SPEECH,
    SPEECHES_TO_A_CHANGE,
    SUREST,
    TOKENS_TO_A_SPEECH,
    SwitchScores,
    speech_weights,
)

# The model of speakers learned from novels, so in verse it must be surer.
_ENOUGH_FOR_A_NAME = {"prose": 0.25, "verse": 0.5}


def _changes_of_style(scores: SwitchScores) -> Integers:
    """The first units of the segments that no speech accounts for."""
    firsts, speeches = scores.first_units(), scores.speeches
    is_outside_speech: Flags = ~speeches.is_edge & (speeches.number_at == NO_SPEECH)
    return firsts[is_outside_speech[firsts]]


def _is_story(scores: SwitchScores) -> bool:
    """Whether a work has so many speeches, and so few other switches, as to have a narrator."""
    speeches = speech_weights(scores.speeches.is_tagged)[scores.speeches.is_segment].sum()
    for_its_length = len(scores.units.tokens) / TOKENS_TO_A_SPEECH
    return bool(
        speeches > max(SPEECHES_TO_A_CHANGE * len(_changes_of_style(scores)), for_its_length)
    )


def _is_reported(scores: SwitchScores) -> Flags:
    """For each speech, whether the voice around it quotes it, and goes on afterwards.

    Any other breaks in, as the voices of a collage do, and nothing around it says who speaks.
    """
    always = scores.units.tokens.text.form == "prose" or _is_story(scores)
    return scores.speeches.is_segment & (scores.speeches.is_tagged | always)


def _unless_doubtful(speech: Segment, is_reported: bool, form: Form) -> Segment:
    """A speech as it is shown. A speaker who is too doubtful to name becomes its first rival."""
    if speech.speaker is None or speech.confidence is None or speech.source == "scholar":
        return speech
    if is_reported and speech.confidence >= _ENOUGH_FOR_A_NAME[form]:
        return speech
    rivals = ((speech.speaker, speech.confidence), *speech.rivals)
    # The last clue of an unmarked speech shows that it is one, whoever speaks it.
    clues = () if speech.marked else speech.clues[-1:]
    return replace(speech, voice=UNNAMED, speaker_confidence=None, clues=clues, rivals=rivals)


def shown_speeches(scores: SwitchScores, speeches: Sequence[Segment]) -> list[Segment]:
    """Speeches without the names that the evidence does not bear."""
    form, reported = scores.units.tokens.text.form, _is_reported(scores).tolist()
    return [_unless_doubtful(*pair, form) for pair in zip(speeches, reported, strict=True)]


def _between_speeches(
    scores: SwitchScores, narrator: str, letters: Iterator[str]
) -> tuple[Integers, list[Segment]]:
    """The work as if it had no reported speech: the first unit of each stretch, and its voice.

    In a story, a stretch that reports a speech is the narrator's. The rest are linked by likeness.
    """
    units, speeches = scores.units, scores.speeches
    reported = speeches.spans[_is_reported(scores)]
    unspoken = tuple(
        passage
        for passage in scores.constraints.passages
        if speeches.number_at[units.at([passage.start])[0]] == NO_SPEECH
    )
    constraints = replace(scores.constraints, passages=unspoken)
    switches = scores.first_units()
    interruptions = np.setdiff1d(switches[speeches.is_edge[switches]], reported)
    firsts = np.union1d(interruptions, [0, *_changes_of_style(scores)])
    preference = scores.probabilities + speeches.is_edge
    firsts = constraints.add_required_switches(units, preference, firsts)

    told: list[int] = []
    if _is_story(scores):
        told = (np.searchsorted(firsts, reported[:, 0], side="right") - 1).tolist()
    known = dict.fromkeys(told, narrator) | constraints.voices_of(units, firsts)
    narrators = {known[stretch] for stretch in told}
    groups = list(range(len(firsts)))
    if len(firsts) > max(len(known), 1):
        is_in_doubt = np.isin(firsts, switches) & ~speeches.is_edge[firsts]
        strengths = np.where(is_in_doubt, scores.strengths[firsts], 1)
        groups = shared_voices(Pairing(units.tokens, units.starts[firsts]), strengths, known)
    # A stretch that is all reported speech shows its speaker, and needs no letter.
    is_reported = np.append(_is_reported(scores), False)[speeches.number_at]
    is_all_reported = np.logical_and.reduceat(is_reported, firsts)
    for stretch in set(np.flatnonzero(is_all_reported).tolist()) - known.keys():
        groups[stretch] = NO_GROUP
    return firsts, [
        Segment(0, 0, voice, "narration", SUREST) if voice in narrators else Segment(0, 0, voice)
        for voice in voice_names(groups, known, letters)
    ]


def _goes_on(last: Segment, following: Segment, form: Form) -> bool:
    """Whether two neighbours are one passage: one speaker's speech or, in prose, narration."""
    is_speech = following.kind == "speech"
    is_same = following.speaker == last.voice and is_speech == (last.kind == "speech")
    return is_same and (is_speech or form == "prose")


def group_voices(
    scores: SwitchScores, speeches: Sequence[Segment], narrator: str, letters: Iterator[str]
) -> list[Segment]:
    """The segments of one work at the usual detail, from its switches and its named speeches.

    A voice that is neither a speaker nor the narrator takes the next of some ``letters``.
    """
    units, text = scores.units, scores.units.tokens.text
    stretch_firsts, stretches = _between_speeches(scores, narrator, letters)
    firsts = np.union1d(scores.first_units(), stretch_firsts)
    stretch_of = np.searchsorted(stretch_firsts, firsts, side="right") - 1
    given = scores.constraints.voices_of(units, firsts)
    is_reported, segments = _is_reported(scores), list[Segment]()
    for at, unit in enumerate(firsts.tolist()):
        number, stretch = scores.speeches.number_at[unit], stretches[stretch_of[at]]
        segment = stretch if number == NO_SPEECH else speeches[number]
        if number != NO_SPEECH and not is_reported[number] and segment.source == "model":
            segment = replace(segment, voice=stretch.voice)
        # Only starts matter here, since ``tiled`` sets every end.
        segment = replace(segment, start=int(units.offsets[unit]))
        # An answer has its name already, but not the rest of a speech that the scholar has cut.
        if at in given and (segment.source, segment.voice) != ("scholar", given[at]):
            segment = named_by_scholar(segment, given[at])
        if (
            segments
            and scores.fixed[unit] != REQUIRED
            and _goes_on(segments[-1], segment, text.form)
        ):
            last = segments.pop()
            less_sure = min(last, segment, key=lambda each: each.confidence or 0)
            segment = replace(less_sure, start=last.start)
        segments.append(segment)
    return tiled(segments, len(text.string))


def sort_into_voices(
    scores: SwitchScores, wanted: int, detail: float, letters: Iterator[str]
) -> list[Segment]:
    """The segments of a text, sorted by their manner alone into so many voices."""
    constraints, units, text = scores.constraints, scores.units, scores.units.tokens.text
    named = {passage.voice for passage in constraints.passages}
    if wanted < (least := max(len(named), 2 if constraints.boundaries else 1)):
        raise WorkbenchError(f"What you have fixed needs {least} voices or more, not {wanted}.")
    possible = np.flatnonzero(scores.fixed[1:] != BARRED) + 1
    if wanted > len(possible) + 1:
        room = counted(len(possible) + 1, "voice")
        raise WorkbenchError(f"This text has room for {room} at most.")

    # If there are fewer switches than so many voices need, the next strongest places are taken.
    by_strength = np.lexsort((-scores.probabilities[possible], -scores.strengths[possible]))
    count = max(len(scores.first_units(detail)) - 1, wanted - 1)
    firsts: Integers = np.union1d([0], possible[by_strength[:count]])
    firsts = constraints.add_required_switches(units, scores.probabilities, firsts)

    given, pairing = (
        constraints.voices_of(units, firsts),
        Pairing(units.tokens, units.starts[firsts]),
    )
    groups = exact_voices(pairing, scores.heights[firsts], given, wanted)
    voices, segments = voice_names(groups.tolist(), given, letters), []
    for at in np.flatnonzero(np.diff(groups, prepend=-1)).tolist():
        segment = Segment(int(units.offsets[firsts[at]]), 0, voices[at])
        segments.append(named_by_scholar(segment, voices[at]) if voices[at] in named else segment)
    return tiled(segments, len(text.string))
