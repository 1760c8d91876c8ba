"""Test cases: texts whose voices are known, and ways to hide the cues to them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from workbench import Text, features

_REMOVALS = {
    "blank-lines": (re.compile(r"\n\s*\n"), "\n"),
    "quotation-marks": (re.compile(r"""["“”«»]|(?<!\w)['‘](?=[A-Z])|(?<=[^\w\s])['’](?!\w)"""), ""),
    "punctuation": (re.compile(r"[.,;:!?()—]|--"), " "),
}
CUES = ("blank-lines", "quotation-marks", "capitals")


@lru_cache(maxsize=4)
def token_starts(text: Text) -> np.ndarray:
    """The offset of each token."""
    return features.tokens(text, tagged=False)["start"].to_numpy()


class Case(NamedTuple):
    """A text, its length and true breaks in tokens, and the voice of each passage."""

    text: Text
    length: int
    breaks: list[int]
    voices: list[str]

    def pieces(self) -> list[str]:
        """The string, cut at each break."""
        cuts = [0, *token_starts(self.text)[self.breaks].tolist(), len(self.text.string)]
        return [self.text.string[start:end] for start, end in pairwise(cuts)]


def case_of(text: Text, turns: Iterable[tuple[int, str]]) -> Case:
    """A text with a voice from each offset on. A voice that follows itself makes no break."""
    starts = token_starts(text)
    voice_from = {int(np.searchsorted(starts, offset)): voice for offset, voice in turns}
    breaks, voices = [], [voice_from.pop(0, "")]
    for token, voice in sorted(voice_from.items()):
        if token < len(starts) and voice != voices[-1]:
            breaks.append(token)
            voices.append(voice)
    return Case(text, len(starts), breaks, voices)


def turns_of(reading) -> list[tuple[int, str]]:
    """The offset and the voice of each passage of what ``workbench.read_reading`` gave."""
    table = reading.to_frame()
    return list(zip(table["offset"], table["voice"], strict=True))


def case_of_reading(reading) -> Case:
    """A reading as the truth. An unnamed passage is a voice of its own."""
    voices = [voice or f"unnamed {offset}" for offset, voice in turns_of(reading)]
    return Case(reading.text, len(token_starts(reading.text)), reading.breaks, voices)


def joined(pieces: Sequence[str], voices: Sequence[str], form: str, title: str = "") -> Case:
    """The text that some passages make, each in its voice. ``form`` is "verse" or "prose"."""
    offsets = accumulate(map(len, pieces[:-1]), initial=0)
    return case_of(Text("".join(pieces).rstrip(), form, title), zip(offsets, voices, strict=False))


def without_cues(case: Case, *cues: str) -> Case:
    """The same voices without "blank-lines", "quotation-marks", "capitals" or "punctuation".

    >>> case = joined(["Rain.\\n\\n", "“GO HOME.”"], ["A", "B"], "verse")
    >>> without_cues(case, *CUES).pieces()
    ['rain.\\n', 'go home.']
    """
    pieces = case.pieces()
    for cue in cues:
        if cue == "capitals":
            pieces = [piece.lower() for piece in pieces]
        else:
            pattern, instead = _REMOVALS[cue]
            pieces = [pattern.sub(instead, piece) for piece in pieces]
    return joined(pieces, case.voices, case.text.form, case.text.title)
