"""Texts whose voices are known, and ways to hide their cues."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from workbench.text.model import Form, Mark, Text
from workbench.text.tokens import Tokens

_REMOVALS = {
    "blank-lines": (re.compile(r"\n\s*\n"), "\n"),
    "quotation-marks": (re.compile(r"""["“”«»]|(?<!\w)['‘](?=[A-Z])|(?<=[^\w\s])['’](?!\w)"""), ""),
    "punctuation": (re.compile(r"[.,;:!?()—]|--"), " "),
}
CUES = ("blank-lines", "quotation-marks", "capitals")


class Case(NamedTuple):
    """A text, its length and true breaks in tokens, and the voice of each segment."""

    text: Text
    length: int
    breaks: list[int]
    voices: list[str]

    def pieces(self) -> list[str]:
        """The string, cut at each break."""
        cuts = [0, *Tokens(self.text).starts[self.breaks].tolist(), len(self.text.string)]
        return [self.text.string[cuts[i] : cuts[i + 1]] for i in range(len(self.voices))]


def case_of(text: Text, marks: Iterable[Mark]) -> Case:
    """A text with a voice from each mark on. A voice that follows itself makes no break."""
    starts = Tokens(text).starts
    voice_from = {int(np.searchsorted(starts, mark.offset)): mark.name for mark in marks}
    breaks, voices = [0], [voice_from.pop(0, "")]
    for token, voice in sorted(voice_from.items()):
        if token < len(starts) and voice != voices[-1]:
            breaks.append(token)
            voices.append(voice)
    return Case(text, len(starts), breaks[1:], voices)


def joined(pieces: Sequence[str], voices: Sequence[str], form: Form, title: str = "") -> Case:
    """The text that some passages make, each in its voice."""
    offsets = accumulate(map(len, pieces[:-1]), initial=0)
    return case_of(Text("".join(pieces).rstrip(), form, title), map(Mark, offsets, voices))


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
