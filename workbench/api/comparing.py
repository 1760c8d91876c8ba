"""From any reading of a text to its characters."""

from collections.abc import Mapping, Sequence

from workbench.annotations.reading import Reading
from workbench.api.character_results import Characters
from workbench.api.repetition_results import Repetitions
from workbench.api.voice_results import Voices, find_voices
from workbench.datasets.texts import SAMPLE, Source, as_text
from workbench.dialogue.naming import Rename, named_for_comparing
from workbench.errors import WorkbenchError
from workbench.text.citations import Lines
from workbench.text.marked_voices import edition_segments
from workbench.text.model import Text
from workbench.text.segments import UNNAMED, Segment
from workbench.voices.settings import EDITION

_OURS, _EDITIONS = "as the workbench finds them", "as the edition marks them"
_INFERRED = (
    "The speakers were inferred, and some will be wrong. Since manner helped to tell them apart, "
    "they may seem to differ more than they do."
)


def _segments_of(reading: Text | Voices | Reading) -> tuple[Sequence[Segment], str]:
    """The segments of a reading, and a phrase that says whose reading it is."""
    if isinstance(reading, Text):
        return edition_segments(reading), _EDITIONS
    if isinstance(reading, Reading):
        return reading.segments, f"as read by {reading.reader}"
    corrector = reading.settings.get("reading")
    corrected = f", corrected by {corrector}" if corrector else ""
    return reading.segments, (_EDITIONS if reading.is_from_edition else _OURS) + corrected


def characters(
    reading: Source | Voices | Reading = SAMPLE,
    *,
    rename: Rename | None = None,
    repetitions: Repetitions | None = None,
    tellers: Mapping[str, Lines] | None = None,
) -> Characters:
    """Compare the characters of a text: how much each speaks, where, to whom and how.

    Parameters
    ----------
    reading : result of ``find_voices``, reading, Text, file or catalogue name
        Who speaks. For a text, that is the edition's speakers if it marks any, or else ours.
    rename : dict or function, optional
        New names for some voices. Those that get the same name become one.
    repetitions : result of ``find_repetitions``, optional
        What the rate of intent counts, if not what the usual settings find.
    tellers : dict, optional
        Who tells which parts of a text, as in ``find_voices``: ``{"Nelly": "4-9"}``.

    Examples
    --------
    >>> from workbench import Text
    >>> marks = (0, "Ann"), (10, "Bo"), (19, "Ann")
    >>> cast = characters(Text("Who comes\\nI do, Ann\\nThen come in", "verse", speakers=marks))
    >>> cast.exchanges().to_numpy().tolist()
    [['Ann', 'Bo', 2, 5, 1], ['Bo', 'Ann', 1, 3, 1]]
    """
    if isinstance(reading, Voices | Reading):
        if tellers:
            raise WorkbenchError("Give tellers with a text, or give them to find_voices.")
        text = reading.text
    elif (text := as_text(reading)).speakers and not tellers:
        reading = text
    else:
        reading = find_voices(text, tellers=tellers, speakers=EDITION if text.speakers else None)
    segments, whose = _segments_of(reading)
    if all(segment.voice in (None, UNNAMED) for segment in segments):
        raise WorkbenchError("No voice has a name there; name some, or use the default method.")
    if repetitions is not None and getattr(repetitions, "text", None) != text:
        raise WorkbenchError("repetitions must be what find_repetitions found in the same text.")
    found = Characters(text, named_for_comparing(text, segments, rename or {}), whose, repetitions)
    found.notices += (_INFERRED,) * whose.startswith(_OURS)
    return found
