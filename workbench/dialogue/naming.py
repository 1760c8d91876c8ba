"""The names under which voices are compared. A narrator's telling and talk are two voices."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from workbench.errors import WorkbenchError, did_you_mean
from workbench.text.marked_voices import is_called_narrator, kind_for_narrator
from workbench.text.model import Text
from workbench.text.segments import JOINT_SPEAKERS, UNNAMED, Segment

Rename = Mapping[str, str] | Callable[[str], str]


def _row_name(segment: Segment) -> str:
    """A segment's voice, but "Narrator (speaking)" for talk, and "Ned (narrating)" for a tale."""
    voice = segment.voice or UNNAMED
    if segment.kind == "speech" and is_called_narrator(voice):
        return f"{voice.removesuffix(' (speaking)')} (speaking)"
    if segment.kind == "narration" and not is_called_narrator(voice) and voice != UNNAMED:
        return f"{voice.removesuffix(' (narrating)')} (narrating)"
    return voice


def _new_names(segments: Sequence[Segment], rename: Rename) -> Mapping[str, str]:
    voices = {name for each in segments for name in each.speakers or [each.voice or UNNAMED]}
    if callable(rename):
        return {voice: rename(voice) for voice in voices}
    if not isinstance(rename, Mapping):
        raise WorkbenchError('Give rename as a dictionary, such as {"Lizzy": "Elizabeth"}.')
    known = voices | set(map(_row_name, segments))
    if unknown := [name for name in rename if name not in known]:
        hint = did_you_mean(unknown[0], known)
        raise WorkbenchError(f"No voice here is called {unknown[0]!r}{hint}.")
    return rename


def named_for_comparing(text: Text, segments: Sequence[Segment], rename: Rename) -> list[Segment]:
    """Segments with some voices renamed, and with each narrator's telling and talk named apart."""
    new, named = _new_names(segments, rename), []
    for segment in segments:
        old = segment.speakers or [segment.voice or UNNAMED]
        each = tuple(dict.fromkeys(str(new.get(name) or name) for name in old))
        if whole := new.get(_row_name(segment)):
            each = (str(whole),)
        voice, kind = JOINT_SPEAKERS.join(each), segment.kind
        if is_called_narrator(voice) and kind != "narration" and voice != segment.voice:
            kind = kind_for_narrator(text, segment)
        joint = each if len(each) > 1 else ()
        if (voice, kind, joint) != (segment.voice, segment.kind, segment.joint_speakers):
            segment = replace(segment, voice=voice, kind=kind, joint_speakers=joint)
        if teller := new.get(segment.teller or ""):
            segment = replace(segment, teller=str(teller))
        row = _row_name(segment)
        named.append(segment if row == voice else replace(segment, voice=row))
    return named
