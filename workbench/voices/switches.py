"""A switch of voice, and the segments between switches."""

from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.arrays import Floats
from workbench.text.model import Span
from workbench.text.tokens import Tokens

NARRATOR, UNNAMED = "Narrator", "unnamed"
CONFIDENCE = {"high": 0.8, "medium": 0.5, "low": 0.0}


@dataclass(frozen=True)
class Switch:
    """Where a new voice begins, as a character, a token and a line.

    ``line`` is the plain count and ``printed_line`` the edition's number. ``strength`` is the
    probability of a switch within 20 tokens or, for the curve, the peak's height over the highest
    peak's. ``rank`` is 1 for the strongest. The curve gives no ``voice`` and no ``confidence``.
    ``sides`` are the tokens compared, and ``changes`` how far each feature differs between them.
    """

    offset: int
    token: int
    line: int
    printed_line: int
    strength: float
    rank: int
    reasons: tuple[str, ...]
    sides: tuple[Span, Span] = field(repr=False)
    changes: Floats = field(repr=False, compare=False)
    voice: str | None = None
    confidence: str | None = None
    signs: tuple[str, ...] = field(default=(), repr=False)


class Clue(NamedTuple):
    """One reason for a speaker, and the characters that show it, if any do."""

    phrase: str
    span: Span | None


class Speech(NamedTuple):
    """The characters of a quotation, its speaker, the chance that this is right, and why.

    ``rivals`` are the next likeliest speakers, with their chances.
    """

    start: int
    end: int
    speaker: str | None
    confidence: float | None
    clues: tuple[Clue, ...] = ()
    rivals: tuple[tuple[str, float], ...] = ()


class _Passage(NamedTuple):
    start: int
    end: int
    voice: str | None = None


class Segment(_Passage):
    """The characters between two switches, and their voice if the method names one.

    Where the voice is a person's, it is also the ``speaker``. It unpacks as three values.
    """

    speaker_confidence: float | None = None
    clues: tuple[Clue, ...] = ()

    @property
    def speaker(self) -> str | None:
        """The speaker's name, or None for a letter or an unnamed voice."""
        return None if self.speaker_confidence is None else self.voice

    def spoken(self, confidence: float | None, clues: tuple[Clue, ...] = ()) -> "Segment":
        """The same, with the chance that its voice names the right speaker."""
        segment = Segment(*self)
        segment.speaker_confidence, segment.clues = confidence, clues
        return segment


def place_of_token(tokens: Tokens, token: int) -> tuple[int, int, int, int]:
    """The first four fields of a switch."""
    offset = int(tokens.starts[token])
    return offset, token, tokens.text.line_at(offset), tokens.text.printed_line_at(offset)
