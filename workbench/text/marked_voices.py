"""Segments from the names that an edition or a scholar puts at places in a text.

Neither says which passages are narration and which speech, so that is settled here, once.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from workbench.text.model import Text
from workbench.text.saying import SAYING
from workbench.text.segments import UNNAMED, Authority, Kind, Segment
from workbench.text.speeches import find_speeches
from workbench.text.tokens import tokenize
from workbench.text.words import words_in

_NARRATOR = re.compile(r"(?:the )?narrat(?:or|ion)\b", re.IGNORECASE)
_TAG_REACH = 40


def is_called_narrator(voice: str | None) -> bool:
    """Whether a name is "Narrator", "the narrator", "Narrator as Anne" or the like."""
    return bool(voice and _NARRATOR.match(voice))


def _is_marked_as_speech(text: Text, segment: Segment) -> bool:
    """Whether most of a passage is in quotation marks or after a dash."""
    speeches = find_speeches(text)
    first = bisect_right(speeches, segment.start, key=lambda speech: speech.end)
    last = bisect_left(speeches, segment.end, key=lambda speech: speech.start)
    spoken = sum(
        min(s.end, segment.end) - max(s.start, segment.start) for s in speeches[first:last]
    )
    return 2 * spoken > segment.end - segment.start


def _voices_with_tags(text: Text, segments: Sequence[Segment]) -> set[str | None]:
    """The voices that narrate a prose text, known by a "said Mary" after another's speech."""
    if text.form != "prose":
        return set()
    found = set()
    for speech, tag in pairwise(segments):
        is_same_paragraph = "\n" not in text.string[speech.end - 2 : tag.start]
        opening = words_in(text.string[tag.start : min(tag.end, tag.start + _TAG_REACH)])[:4]
        may_be_tag = (
            is_same_paragraph and tag.voice != speech.voice and SAYING.intersection(opening)
        )
        if may_be_tag and _is_marked_as_speech(text, speech) > _is_marked_as_speech(text, tag):
            found.add(tag.voice)
    return found


def marked_segments(text: Text, names: Mapping[int, str], source: Authority) -> list[Segment]:
    """The whole text, cut at some offsets, each of which has the name of the voice from there on.

    >>> story = Text('"Go," said Ann. "Why?" I asked.', "prose")
    >>> found = marked_segments(story, {0: "Ann", 6: "Ned", 16: "Ned", 23: "Ned"}, "scholar")
    >>> [segment.kind for segment in found]
    ['speech', 'narration', 'speech', 'narration']
    """
    segments = []
    for start, end in pairwise([*sorted({0, *names}), len(text.string)]):
        voice = names.get(start) or None
        confidence = None if voice in (None, UNNAMED) else 1.0
        segments.append(Segment(start, end, voice, speaker_confidence=confidence, source=source))
    narrators = _voices_with_tags(text, segments)

    def kind_of(segment: Segment) -> Kind:
        if segment.speaker is None:
            return "unknown"
        if segment.speaker in narrators or _NARRATOR.fullmatch(segment.speaker):
            return "speech" if _is_marked_as_speech(text, segment) else "narration"
        return "narration" if is_called_narrator(segment.speaker) else "speech"

    return [replace(segment, kind=kind_of(segment)) for segment in segments]


@lru_cache(maxsize=2)
def edition_segments(text: Text) -> tuple[Segment, ...]:
    """The passages to which ``text.speakers`` gives a name, or none if the edition marks none."""
    if not text.speakers:
        return ()
    tokens = tokenize(text)
    first_tokens = tokens.starts.searchsorted([offset for offset, _ in text.speakers]).tolist()
    by_token = {0: ""} | dict(zip(first_tokens, (name for _, name in text.speakers), strict=True))
    names = {
        int(tokens.starts[token]) if token else 0: name or UNNAMED
        for token, name in by_token.items()
        if token < len(tokens)
    }
    segments: list[Segment] = []
    for segment in marked_segments(text, names, "edition"):
        if segments and (segments[-1].voice, segments[-1].kind) == (segment.voice, segment.kind):
            segment = replace(segment, start=segments.pop().start)
        segments.append(segment)
    return tuple(segments)
