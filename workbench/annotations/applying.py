"""Between a reading and the voices that are found: each as the other, and both together."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from workbench.annotations.reading import WORKBENCH, Boundary, Reading, place_of, reading_of
from workbench.speakers.cast import Character
from workbench.speakers.mentions import name_key
from workbench.speakers.relabelling import Namesake, Relabelling, distinct_names
from workbench.text.segments import UNNAMED, GivenTeller
from workbench.voices.corrections import Corrections, OwnStart, snapped
from workbench.voices.segmentation import Segmentation


def proposal_of(voices: Segmentation) -> Reading:
    """The segments that were found, as a reading."""
    confidences = {switch.offset: switch.confidence for switch in voices.switches}
    boundaries = []
    for segment in voices.segments:
        start, voice = segment.start, segment.voice or ""
        # A peak of the curve may fall on the mark that closes the old voice.
        place = start if voice else place_of(voices.text, start)
        boundaries.append(Boundary(place, voice, confidence=confidences.get(start) or ""))
    return replace(reading_of(voices.text, WORKBENCH, boundaries), cast=voices.cast)


def names_by_cast(
    cast: Sequence[Character], namesakes: Sequence[Namesake]
) -> Callable[[Boundary], tuple[str, ...]]:
    """What gives a boundary's ``known_as``: that which it holds, or its character's names now.

    The models know a namesake by the earlier person's names.
    """
    shown = Relabelling(cast, ()).name
    names = {each.name: (each.name, *each.aliases) for each in cast}

    def known_as(boundary: Boundary) -> tuple[str, ...]:
        own = [boundary.voice, *names.get(shown(boundary.voice), ())]
        for namesake in reversed(namesakes):
            own += namesake.earlier if namesake.name in own else ()
        return boundary.known_as or distinct_names(own)

    return known_as


def corrections_of(reading: Reading) -> Corrections:
    """A reading's cast and tellers always count, and its other marks only if it is fitted."""
    known_as, starts = names_by_cast(reading.cast, reading.namesakes), []
    for boundary in reading.boundaries if reading.is_fitted else ():
        if name_key(boundary.voice) == UNNAMED:
            starts.append(OwnStart(boundary.offset, UNNAMED, (UNNAMED,)))
        elif boundary.offset or boundary.voice:
            starts.append(OwnStart(boundary.offset, boundary.voice, known_as(boundary)))
    return Corrections(
        reading.cast,
        tuple(starts),
        reading.no_switch if reading.is_fitted else (),
        reading.reader,
        tuple(GivenTeller(each.offset, None, known_as(each)[0]) for each in reading.tellers),
        tuple((each.offset, each.voice) for each in reading.tellers),
        reading.namesakes,
        reading.apart,
        reading.free_indirect,
    )


def laid_over(voices: Segmentation, own: Reading) -> Reading:
    """The voices as a reading, with a scholar's boundaries, names and notes in it.

    Speakers stay within a passage that they have named. A mere change of manner does not, unless
    the voices were fitted to their reading.
    """
    found = proposal_of(voices)
    offsets = [boundary.offset for boundary in own.boundaries]
    theirs = dict(
        zip(snapped(voices.tokens, offsets, voices.segments), own.boundaries, strict=True)
    )
    barred = {*snapped(voices.tokens, own.no_switch, voices.segments)}
    ours = {boundary.offset: boundary for boundary in found.boundaries}
    both: list[Boundary] = []
    named = ""
    for start in sorted(theirs.keys() | (ours.keys() - barred)):
        segment = voices.segment_at(start)
        if start in theirs:
            named = voices.relabelling.name(theirs[start].voice)
            both.append(theirs[start]._replace(voice=named or segment.voice or ""))
        elif voices.is_fitted or not named or segment.speaker or segment.kind == "speech":
            both.append(ours[start])
        elif both[-1].voice != named:
            both.append(Boundary(start, named))
    no_switch = tuple(sorted({*own.no_switch} - {boundary.offset for boundary in both}))
    return replace(reading_of(voices.text, WORKBENCH, both), no_switch=no_switch, cast=found.cast)
