"""From the names of two works, parts or speakers to their comparison."""

import os
import re
from collections.abc import Sequence
from functools import cached_property

from workbench.annotations.reading import Reading
from workbench.api.character_results import Characters
from workbench.api.comparing import characters
from workbench.api.comparison_results import Comparison
from workbench.api.voice_results import Voices
from workbench.comparison.sides import Side, refuse_overlap
from workbench.datasets.texts import Source, as_text
from workbench.errors import WorkbenchError, described, did_you_mean
from workbench.text.citations import spans_of_parts
from workbench.text.model import LINE_WORD, Span, Text

Within = Source | Voices | Reading | Characters
Named = Source | Side | int | Sequence[str]
_NUMBERED = re.compile(rf"(?:{LINE_WORD})?[\d\s.,\u2013-]+")


class _Whole:
    """A text whose parts and speakers are asked for by name."""

    def __init__(self, within: Within) -> None:
        self._within = (
            within if isinstance(within, Voices | Reading | Characters) else as_text(within)
        )
        self.text = self._within if isinstance(self._within, Text) else self._within.text

    @cached_property
    def _cast(self) -> Characters:
        return self._within if isinstance(self._within, Characters) else characters(self._within)

    def _speakers(self, name: str) -> list[str]:
        """The voices that a name, or several parted by ";", stands for in any case. Or none."""
        voices = self._cast.names + self._cast.tellers
        known = {voice.casefold(): voice for voice in voices}
        asked = [name] if name.casefold() in known else [each.strip() for each in name.split(";")]
        found = [each if each in voices else known.get(each.casefold(), "") for each in asked]
        if len(asked) > 1 and any(found):
            return [voice or each for voice, each in zip(found, asked, strict=True)]
        return found if all(found) else []

    def _part(self, name: str) -> tuple[Side, Span]:
        span, *more = spans_of_parts(self.text, name)
        if more:
            raise WorkbenchError(f'Give one part or one run of parts, such as "4-9", not {name!r}.')
        names = [part.name for part in self.text.parts if (part.start, part.end) == span]
        return Side(names[-1] if names else name, self.text.cut(span)), span

    def side(self, given: Named) -> tuple[Side, Span | None]:
        """The side that a name stands for, and its span if it is a part."""
        if isinstance(given, list | tuple):
            given = "speaker:" + "; ".join(map(str, given))
        if not isinstance(given, str | int):
            raise WorkbenchError(f"With within, name a part or a speaker, not {described(given)}.")
        kind, _, name = (each.strip() for each in str(given).partition(":"))
        if (kind := kind.lower()) not in ("part", "speaker"):
            kind, name = "", str(given).strip()
        if kind == "part" or (not kind and _NUMBERED.fullmatch(name)):
            return self._part(name)
        part, fault = None, ""
        try:
            part = None if kind else self._part(name)
        except WorkbenchError as error:
            fault = f"{error} " if self.text.parts else ""
        # To find the speakers of a novel takes long, and one who is never named is not among them.
        is_known = isinstance(self._within, Voices | Reading | Characters) or self.text.speakers
        may_speak = not part or is_known or name.title() in self.text.string
        voices = self._speakers(name) if may_speak else []
        if part and not voices:
            return part
        if not voices:
            known = self._cast.names + self._cast.tellers
            hint = did_you_mean(name, known) or f" (some are {'; '.join(known[:6])})"
            raise WorkbenchError(f"{fault}No speaker is called {name!r}{hint}.")
        if part and any(name.casefold() == p.title.casefold() for p in self.text.parts):
            raise WorkbenchError(
                f'{name!r} is both a part and a speaker; write "part:{name}" or "speaker:{name}".'
            )
        return self._cast.speaker(voices), None


def compare(first: Named, second: Named, *, within: Within | None = None) -> Comparison:
    """Compare two works, parts or speakers: key words, shared phrases and rates of repetition.

    Parameters
    ----------
    first, second : Text, file or catalogue name; or, with ``within``, a part or a speaker
        A part is a title, a number, or a run such as "4-9" or "lines 1-76". A list of speakers
        counts as one. ``text.part(3)`` and ``characters(text).speaker("Ann")`` need no ``within``.
    within : text, result of ``find_voices`` or ``characters``, or reading, optional
        Whose parts or speakers they are.

    Examples
    --------
    >>> from workbench import paste
    >>> one = paste("The grey magistrates of the water rose.", title="Dusk")
    >>> other = paste("We saw grey magistrates of the water.", title="Dawn")
    >>> compare(one, other).shared_phrases()["phrase"].tolist()
    ['grey magistrates of the water']
    """
    if within is None:
        return Comparison(_side_of(first), _side_of(second))
    whole = _Whole(within)
    (one, span), (other, other_span) = whole.side(first), whole.side(second)
    if span and other_span and span[0] < other_span[1] and other_span[0] < span[1]:
        refuse_overlap(one, other)
    return Comparison(one, other)


def _side_of(given: Named) -> Side:
    if isinstance(given, Side):
        return given
    hint = "To compare two parts or speakers, say which text they are within."
    if not isinstance(given, Text | str | os.PathLike):
        raise WorkbenchError(
            f"Give a text, a file or a catalogue name, not {described(given)}. {hint}"
        )
    try:
        text = as_text(given)
    except WorkbenchError as error:
        if not str(error).startswith("There is no file"):
            raise
        raise WorkbenchError(f"{error} {hint}") from None
    return Side(text.title, text)
