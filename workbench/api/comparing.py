"""From any reading of a text to its characters."""

from collections.abc import Callable, Mapping

from workbench.annotations.reading import Reading, place_of
from workbench.api.character_results import Characters
from workbench.api.repetition_results import Repetitions
from workbench.api.voice_results import Voices, find_voices
from workbench.datasets.texts import SAMPLE, Source, as_text
from workbench.dialogue.speeches import SPEAKING
from workbench.errors import WorkbenchError, did_you_mean
from workbench.text.model import Mark, Text
from workbench.voices.switches import NARRATOR, UNNAMED

Rename = Mapping[str, str] | Callable[[str], str]
_OURS, _EDITIONS = "as the workbench finds them", "as the edition marks them"
_INFERRED = (
    "The speakers were inferred, and some will be wrong. Since manner helped to tell them apart, "
    "they may seem to differ more than they do."
)


def _voices_of(reading: Text | Voices | Reading) -> tuple[dict[int, str], str]:
    """The voice that begins at each of some offsets, and on whose word."""
    if isinstance(reading, Text):
        voices = {place_of(reading, offset): name for offset, name in reading.speakers}
        return {0: UNNAMED} | voices, _EDITIONS
    voices = {segment.start: segment.voice or UNNAMED for segment in reading.segments}
    if isinstance(reading, Reading):
        return voices, f"as read by {reading.reader}"
    for speech in reading.speeches:
        if (segment := reading.segment_at((speech.start + speech.end) // 2)).voice == NARRATOR:
            voices[segment.start] = NARRATOR + SPEAKING
    return voices, _EDITIONS if reading.task.settings.speakers else _OURS


def _renamed(voices: dict[int, str], rename: Rename) -> list[Mark]:
    names = dict.fromkeys(voices.values())
    new = {name: rename(name) for name in names} if callable(rename) else rename
    if not isinstance(new, Mapping):
        raise WorkbenchError('Give rename as a dictionary, such as {"Lizzy": "Elizabeth"}.')
    if unknown := [name for name in new if name not in names]:
        raise WorkbenchError(
            f"No voice here is called {unknown[0]!r}{did_you_mean(unknown[0], names)}."
        )
    return [Mark(offset, str(new.get(name) or name)) for offset, name in voices.items()]


def characters(
    reading: Source | Voices | Reading = SAMPLE,
    *,
    rename: Rename | None = None,
    repetitions: Repetitions | None = None,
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

    Examples
    --------
    >>> from workbench import Text
    >>> marks = (0, "Ann"), (10, "Bo"), (19, "Ann")
    >>> cast = characters(Text("Who comes\\nI do, Ann\\nThen come in", "verse", speakers=marks))
    >>> cast.exchanges().to_numpy().tolist()
    [['Ann', 'Bo', 2, 5, 1], ['Bo', 'Ann', 1, 3, 1]]
    """
    if isinstance(reading, Voices | Reading):
        text = reading.text
    else:
        reading = text if (text := as_text(reading)).speakers else find_voices(text)
    voices, whose = _voices_of(reading)
    if {*voices.values()} == {UNNAMED}:
        raise WorkbenchError("No voice has a name there; name some, or use the default method.")
    if repetitions is not None and getattr(repetitions, "text", None) != text:
        raise WorkbenchError("repetitions must be what find_repetitions found in the same text.")
    found = Characters(text, _renamed(voices, rename or {}), whose, repetitions)
    found.notices += (_INFERRED,) * (whose == _OURS)
    return found
