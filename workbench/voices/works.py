"""The turns of a whole text: each of its works heard apart, or its edition's own speakers."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from workbench.arrays import Floats
from workbench.errors import WorkbenchError
from workbench.speakers.cast import Character
from workbench.text.tokens import Tokens
from workbench.voices.guidance import Guidance
from workbench.voices.linkage import letters
from workbench.voices.switches import UNNAMED, Clue, Speech
from workbench.voices.turns import Hearing, Turn, Who


def _moved(clues: tuple[Clue, ...], by: int) -> tuple[Clue, ...]:
    return tuple(Clue(phrase, span and (span[0] + by, span[1] + by)) for phrase, span in clues)


def _shifted(speech: Speech, by: int) -> Speech:
    start, end, clues = speech.start + by, speech.end + by, _moved(speech.clues, by)
    return speech._replace(start=start, end=end, clues=clues)


class Works:
    """A hearing of each work, with its first offset and token. A volume may be heard ``as_one``."""

    def __init__(
        self, tokens: Tokens, guidance: Guidance, cast: tuple[Character, ...], as_one: bool
    ) -> None:
        self._heard: list[tuple[int, int, Hearing]] = []
        text = tokens.text
        for span in [(0, len(text.string))] if as_one else text.works:
            first, last = tokens.within(span)
            if first < last:
                own = tokens if span == (0, len(text.string)) else Tokens(text.cut(span))
                hearing = Hearing(own, guidance.within(first, last), cast)
                self._heard.append((span[0], first, hearing))

    def turns(self, detail: float, wanted: int | None, top: int | None) -> list[Turn]:
        """Every turn. Letters go in order of entry, and none serves in two works."""
        found: list[Turn] = []
        each = [
            (
                offset,
                first,
                hearing.turns_of_voices(wanted, detail, top)
                if wanted
                else hearing.turns(detail, top),
            )
            for offset, first, hearing in self._heard
        ]
        taken = {turn.who.voice for _, _, turns in each for turn in turns}
        unused = (letter for letter in letters() if letter not in taken)
        for offset, first, turns in each:
            voices = dict.fromkeys(turn.who.voice for turn in turns)
            names = {voice: next(unused) if isinstance(voice, int) else voice for voice in voices}
            turns[0] = Turn(0, turns[0].who, 1, -1, ("a new work",))
            for turn in turns:
                who = Who(
                    names[turn.who.voice], turn.who.confidence, _moved(turn.who.clues, offset)
                )
                found.append(turn._replace(token=first + turn.token, who=who))
        return found

    @cached_property
    def chances(self) -> Floats:
        """The probability of a switch at each unit's first token, joined up over the others."""
        starts = [first + hearing.units.starts for _, first, hearing in self._heard]
        values = np.concatenate([hearing.plotted() for _, _, hearing in self._heard])
        length = self._heard[-1][1] + len(self._heard[-1][2].tokens)
        values[np.cumsum([0, *map(len, starts[:-1])])[1:]] = 1
        return np.asarray(np.interp(np.arange(length), np.concatenate(starts), values))

    def speeches(self) -> Iterator[Speech]:
        """Every speech, in order."""
        for offset, _, hearing in self._heard:
            if hearing.attribution:
                yield from (_shifted(speech, offset) for speech in hearing.attribution.speeches)

    def cast(self) -> Iterator[Character]:
        """Those who speak in each work, and those who were listed."""
        for _, _, hearing in self._heard:
            yield from hearing.attribution.cast() if hearing.attribution else hearing.cast

    def questions(self, count: int) -> list[Speech]:
        """The speeches whose answers should settle most, the best first."""
        asked = [
            (gain, _shifted(speech, offset))
            for offset, _, hearing in self._heard
            if hearing.attribution
            for gain, speech in hearing.attribution.questions(count)
        ]
        return [speech for _, speech in sorted(asked, key=lambda pair: -pair[0])[:count]]


def edition_turns(tokens: Tokens) -> list[Turn]:
    """A turn wherever the edition marks another speaker."""
    if not (marks := tokens.text.speakers):
        raise WorkbenchError(f"This edition of {tokens.text.title!r} marks no speakers.")
    firsts = np.searchsorted(tokens.starts, [mark.offset for mark in marks]).tolist()
    names, turns = (
        {0: ""} | dict(zip(firsts, (mark.name for mark in marks), strict=True)),
        list[Turn](),
    )
    for token, name in names.items():
        who = Who(name, 1.0) if name else Who(UNNAMED)
        if token < len(tokens) and (not turns or who != turns[-1].who):
            turns.append(Turn(token, who, signs=("marked in the edition",)))
    return turns
