"""A switch of voice, and the segments between switches."""

from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.arrays import Floats
from workbench.text.model import Span
from workbench.text.tokens import Tokens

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


class Segment(NamedTuple):
    """The characters between two switches, and their voice if the method names one."""

    start: int
    end: int
    voice: str | None = None


def place_of_token(tokens: Tokens, token: int) -> tuple[int, int, int, int]:
    """The first four fields of a switch."""
    offset = int(tokens.starts[token])
    return offset, token, tokens.text.line_at(offset), tokens.text.printed_line_at(offset)
