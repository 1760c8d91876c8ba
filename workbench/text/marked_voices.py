"""Segments from the names that an edition or a scholar puts at places in a text.

Neither says which passages are narration and which speech, so that is settled here, once.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from workbench.text.model import Span, Text
from workbench.text.saying import SAYING
from workbench.text.segments import JOINT_SPEAKERS, UNNAMED, Authority, Kind, Segment, segment_at
from workbench.text.speeches import find_speeches
from workbench.text.tokens import tokenize
from workbench.text.words import words_in

_NARRATOR = re.compile(r"(?:the )?narrat(?:or|ion)\b(?!['’])", re.IGNORECASE)
_TAG_REACH = 40
# A character who repeats another's words has a few tags too.
_NARRATORS_SHARE = 0.1
_ALL_BUT_PREFACES = 0.9


def is_called_narrator(voice: str | None) -> bool:
    """Whether a name is "Narrator", "the narrator", "Narrator as Anne" or the like.

    "The narrator's aunt" is somebody else.
    """
    return bool(voice and _NARRATOR.match(voice))


def _is_marked_as_speech(text: Text, segment: Segment) -> bool:
    """Whether most of a passage is speech that it opens, by a mark or by its words."""
    speeches, (start, end) = find_speeches(text), segment.span
    # An edition may put its label just inside the opening mark.
    first, last = (
        bisect_left(speeches, at, key=lambda each: each.start) for at in (start - 1, end - 1)
    )
    spoken = sum(min(speech.end, end) - speech.start for speech in speeches[first:last])
    return 2 * spoken > len(text.string[start:end].rstrip())


def kind_for_narrator(text: Text, segment: Segment) -> Kind:
    """What a narrator's passage is: speech if it is marked as such, and otherwise narration."""
    return "speech" if _is_marked_as_speech(text, segment) else "narration"


def _tag_words(text: Text, start: int, end: int) -> list[str]:
    """The first words of a passage in its first paragraph, if a verb of saying makes them a tag."""
    opening = text.string[start : min(end, start + _TAG_REACH)].partition("\n")[0]
    words = words_in(opening)[:4]
    return [] if SAYING.isdisjoint(words) else words


def _voices_with_tags(text: Text, segments: Sequence[Segment]) -> set[str | None]:
    """The voices that narrate a prose text, known by a "said Mary" after another's speech."""
    if text.form != "prose":
        return set()
    tags: Counter[str | None] = Counter()
    for speech, tag in pairwise(segments):
        is_same_paragraph = "\n" not in text.string[speech.end - 2 : tag.start]
        if not is_same_paragraph or tag.voice == speech.voice or not _tag_words(text, *tag.span):
            continue
        if _is_marked_as_speech(text, speech) and not _is_marked_as_speech(text, tag):
            tags[tag.voice] += 1
    narrators = {voice for voice, count in tags.items() if count >= _NARRATORS_SHARE * tags.total()}
    # The teller of an inner tale has few tags too, but says little in quotation marks.
    told_over_said: Counter[str | None] = Counter()
    for each in (each for each in segments if each.voice in tags and each.voice not in narrators):
        sign = -1 if _is_marked_as_speech(text, each) else 1
        told_over_said[each.voice] += sign * (each.end - each.start)
    return narrators | {*+told_over_said}


def named_by_scholar(segment: Segment, voice: str) -> Segment:
    """A passage in the voice that the scholar gives it, which may show it to be narration."""
    is_narration = segment.kind == "unknown" and is_called_narrator(voice)
    return (replace(segment, kind="narration") if is_narration else segment).given_to(voice)


def _with_marking(text: Text, segment: Segment) -> Segment:
    """A passage that is not ``marked`` if it opens in a speech that was found without marks."""
    if not segment.voice or segment.kind == "narration":
        return segment
    speech = segment_at(find_speeches(text), segment.start)
    return replace(segment, marked=False) if speech and not speech.marked else segment


def marked_segments(text: Text, names: Mapping[int, str], source: Authority) -> list[Segment]:
    """The whole text, cut at some offsets, each of which has the name of the voice from there on.

    >>> story = Text('"Go," said Ann. "Why?" I asked.', "prose")
    >>> found = marked_segments(story, {0: "Ann", 6: "Ned", 16: "Ned", 23: "Ned"}, "scholar")
    >>> [segment.kind for segment in found]
    ['speech', 'narration', 'speech', 'narration']
    """
    segments = []
    for start, end in pairwise([*sorted({0, *names}), len(text.string)]):
        segment = Segment(start, end, names.get(start) or None, source=source)
        if segment.voice not in (None, UNNAMED):
            each = tuple(names[start].split(JOINT_SPEAKERS))
            joint = each if len(each) > 1 else ()
            segment = replace(segment, speaker_confidence=1.0, joint_speakers=joint)
        segments.append(segment)
    narrators = _voices_with_tags(text, segments)

    def kind_of(segment: Segment) -> Kind:
        if segment.speaker is None:
            return "unknown"
        if segment.speaker in narrators or _NARRATOR.fullmatch(segment.speaker):
            return kind_for_narrator(text, segment)
        return "narration" if is_called_narrator(segment.speaker) else "speech"

    segments = [replace(segment, kind=kind_of(segment)) for segment in segments]
    return [_with_marking(text, each) for each in segments] if source == "scholar" else segments


@lru_cache(maxsize=2)
def edition_segments(text: Text) -> tuple[Segment, ...]:
    """The passages to which ``text.speakers`` gives a name, or none if the edition marks none."""
    if not text.speakers:
        return ()
    starts = tokenize(text).starts

    def at_tokens(names: Iterable[tuple[int, str]]) -> dict[int, str]:
        first_tokens = ((int(starts.searchsorted(offset)), name) for offset, name in names)
        return {int(starts[at]) if at else 0: name for at, name in first_tokens if at < len(starts)}

    names = at_tokens((offset, name or UNNAMED) for offset, name in [(0, ""), *text.speakers])
    segments = marked_segments(text, names, "edition")
    # No label need part the speeches of an "I" who tells the story from the telling around them.
    held = [
        (speech, holder)
        for speech in (find_speeches(text) if text.form == "prose" else ())
        if (holder := segment_at(segments, speech.start))
    ]
    narrators = {segment.voice for segment in segments if segment.kind == "narration"}
    first_persons = narrators & {h.voice for s, h in held if "i" in _tag_words(text, s.end, h.end)}
    edges = [
        (edge, str(holder.voice))
        for speech, holder in held
        if holder.voice in first_persons
        for edge in speech.span
        if edge < holder.end
    ]
    return tuple(marked_segments(text, at_tokens(edges) | names, "edition") if edges else segments)


@lru_cache(maxsize=2)
def plays_in(text: Text) -> dict[Span, Sequence[Segment]]:
    """The works in which most words come under speakers' labels, each with its segments."""
    labelled = edition_segments(text) if text.has_speaker_labels else ()
    plays: dict[Span, Sequence[Segment]] = {}
    starts = [segment.start for segment in labelled]
    for start, end in text.works:
        own = labelled[bisect_left(starts, start) : bisect_left(starts, end)]
        spoken = [each for each in own if not is_called_narrator(each.voice)]
        if len(spoken) > 1 and 2 * sum(each.end - each.start for each in spoken) > end - start:
            plays[start, end] = own
    return plays


def is_play(text: Text) -> bool:
    """Whether a text is a play or some plays, with little else."""
    return sum(end - start for start, end in plays_in(text)) > _ALL_BUT_PREFACES * len(text.string)
