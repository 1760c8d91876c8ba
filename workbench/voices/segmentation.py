"""A text's switches and segments, by either method."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from workbench.errors import WorkbenchError
from workbench.features.measure import Floats, Measure
from workbench.text.model import Span, counted
from workbench.text.tokens import Tokens
from workbench.voices.comparison import changes_between
from workbench.voices.peaks import find_peaks
from workbench.voices.reasons import Reason, changes_at, largest_changes, reasons_between

if TYPE_CHECKING:
    from workbench.voices.recurring import Turns

CONFIDENCE = {"high": 0.8, "medium": 0.5, "low": 0.0}
_FARTHEST = 150
_OPENS_NOTHING = frozenset([*",.;:!?)]", "..."])


@dataclass(frozen=True)
class Switch:
    """Where a new voice begins, as a character, a token and a line.

    ``line`` is the plain count and ``printed_line`` the edition's number. ``strength`` is the
    probability of a switch within 20 tokens or, for the curve, the peak's height over the highest
    peak's. ``rank`` is 1 for the strongest. The curve gives no ``voice`` and no ``confidence``.
    """

    offset: int
    token: int
    line: int
    printed_line: int
    strength: float
    rank: int
    reasons: tuple[str, ...]
    voice: str | None
    confidence: str | None
    _peak: int = field(repr=False)
    _signs: tuple[str, ...] = field(repr=False)
    _sides: tuple[Span, Span] = field(repr=False)
    _changes: Floats = field(repr=False, compare=False)


class Segment(NamedTuple):
    """The characters between two switches, and their voice if the method names one."""

    start: int
    end: int
    voice: str | None = None


@dataclass(frozen=True, eq=False)
class Segmentation:
    """The switches of one text, and the features by which they are explained."""

    tokens: Tokens
    measures: list[Measure]
    switches: tuple[Switch, ...]
    first_voice: str | None = None

    @property
    def segments(self) -> list[Segment]:
        """The whole text, cut at each switch."""
        cuts = [0, *(switch.offset for switch in self.switches), len(self.tokens.text.string)]
        voices = [self.first_voice, *(switch.voice for switch in self.switches)]
        return [Segment(*span, voice) for span, voice in zip(pairwise(cuts), voices, strict=True)]

    def evidence(self, switch: Switch, most: int = 3) -> list[Reason]:
        """The changes at a switch, with their sizes and the words that carry them."""
        return reasons_between(self.tokens, self.measures, switch._changes, switch._sides, most)


def _place(tokens: Tokens, token: int) -> tuple[int, int, int, int]:
    offset = int(tokens.starts[token])
    return offset, token, tokens.text.line_at(offset), tokens.text.printed_line_at(offset)


def require_room(tokens: Tokens, window: int) -> None:
    """Refuse a text that cannot hold a window on each side of a point."""
    if len(tokens) < 2 * window:
        most = len(tokens) // 2
        remedy = f"a window of {most} or less would do" if most else "give a longer text"
        raise WorkbenchError(
            f"{tokens.text.title!r} is too short for a window of {window}: it needs "
            f"{2 * window} tokens, found {counted(len(tokens), 'token')}; {remedy}."
        )


def _first_of_new_voice(tokens: Tokens, peak: int, limit: int) -> int:
    """The peak's token, or the next that can open a voice: a closing mark belongs to the old."""
    string = tokens.text.string
    for token in range(peak, limit):
        type_id, start, end = tokens.ids[token], tokens.starts[token], tokens.ends[token]
        closes = not string[start - 1].isspace() and not string[end : end + 1].isalnum()
        if tokens.type_is_word[type_id] or not (closes or tokens.types[type_id] in _OPENS_NOTHING):
            return token
    return peak


def by_curve(
    tokens: Tokens,
    measures: list[Measure],
    curve: Floats,
    window: int,
    spacing: int,
    top: int | None,
) -> Segmentation:
    """A switch at each of the curve's ``top`` peaks, or at all of them."""
    found = find_peaks(curve, spacing)
    ranked = found[np.argsort(-curve[found], kind="stable")][:top]
    peaks = zip(ranked.tolist(), changes_at(measures, ranked, window), strict=True)
    switches = [
        Switch(
            *_place(
                tokens, _first_of_new_voice(tokens, peak, min(peak + spacing + 1, len(tokens)))
            ),
            strength=round(float(curve[peak] / curve[ranked[0]]), 4),
            rank=rank,
            reasons=tuple(largest_changes(measures, changes)),
            voice=None,
            confidence=None,
            _peak=peak,
            _signs=(),
            _sides=((peak - window, peak), (peak, peak + window)),
            _changes=changes,
        )
        for rank, (peak, changes) in enumerate(peaks, start=1)
    ]
    return Segmentation(tokens, measures, tuple(sorted(switches, key=lambda s: s.offset)))


def by_turns(tokens: Tokens, measures: list[Measure], turns: "Turns") -> Segmentation:
    """A switch at each turn, explained by its signs and by the passages on its two sides."""
    cuts = np.array([*turns.starts, len(tokens)])
    at = cuts[1:-1]
    before = np.column_stack([np.maximum(cuts[:-2], at - _FARTHEST), at])
    after = np.column_stack([at, np.minimum(cuts[2:], at + _FARTHEST)])
    heard, switches = {turns.voices[0]}, []
    for index, changes in enumerate(changes_between(measures, before, after)):
        token, voice, strength = int(at[index]), turns.voices[index + 1], turns.strengths[index]
        signs = (*turns.signs[index], *([f"voice {voice} returns"] if voice in heard else []))
        heard.add(voice)
        switches.append(
            Switch(
                *_place(tokens, token),
                strength=strength,
                rank=turns.ranks[index],
                reasons=(*signs, *largest_changes(measures, changes, 2 if signs else 3)),
                voice=voice,
                confidence=next(name for name, least in CONFIDENCE.items() if strength >= least),
                _peak=token,
                _signs=signs,
                _sides=((int(before[index, 0]), token), (token, int(after[index, 1]))),
                _changes=changes,
            )
        )
    return Segmentation(tokens, measures, tuple(switches), turns.voices[0])
