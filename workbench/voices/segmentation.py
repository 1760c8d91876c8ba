"""A text's switches and segments, by the change curve."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from workbench.errors import WorkbenchError
from workbench.features.measure import Floats, Measure
from workbench.text.model import Text, counted
from workbench.text.tokens import Tokens
from workbench.voices.curve import change_curve
from workbench.voices.peaks import find_peaks
from workbench.voices.reasons import Reason, changes_at, largest_changes, reasons_at

_OPENS_NOTHING = frozenset([*",.;:!?)]", "..."])


@dataclass(frozen=True)
class Switch:
    """Where a new voice begins, as a character, a token and a line.

    ``line`` is the plain count and ``printed_line`` the edition's number. ``strength`` is the
    peak's height over the highest peak's, and ``rank`` is 1 for that one.
    """

    offset: int
    token: int
    line: int
    printed_line: int
    strength: float
    rank: int
    reasons: tuple[str, ...]
    peak: int = field(repr=False)


class Segment(NamedTuple):
    """The characters between two switches. The curve names no voice."""

    start: int
    end: int
    voice: str | None = None


@dataclass(frozen=True, eq=False)
class Segmentation:
    """The curve of one text, with a value for each token, and the switches at its peaks."""

    tokens: Tokens
    window: int
    measures: list[Measure]
    curve: Floats
    switches: tuple[Switch, ...]
    changes: dict[int, Floats]

    @property
    def text(self) -> Text:
        """The text that was analysed."""
        return self.tokens.text

    @property
    def segments(self) -> list[Segment]:
        """The whole text, cut at each switch."""
        cuts = [0, *(switch.offset for switch in self.switches), len(self.text.string)]
        return [Segment(start, end) for start, end in pairwise(cuts)]

    def evidence(self, switch: Switch) -> list[Reason]:
        """A switch's reasons, with their sizes and the words that carry them."""
        changes = self.changes[switch.peak]
        return reasons_at(self.tokens, self.measures, changes, switch.peak, self.window)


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


def segment(
    tokens: Tokens,
    measures: list[Measure],
    window: int,
    spacing: int,
    distance: str,
    top: int | None,
) -> Segmentation:
    """Draw the curve and keep its ``top`` peaks, or all of them."""
    text = tokens.text
    windows = (measure.over_windows(window) for measure in measures)
    curve = change_curve(windows, len(tokens), window, distance)
    found = find_peaks(curve, spacing)
    ranked = found[np.argsort(-curve[found], kind="stable")][:top]
    changes = dict(zip(ranked.tolist(), changes_at(measures, ranked, window), strict=True))
    switches = []
    for rank, peak in enumerate(changes, start=1):
        token = _first_of_new_voice(tokens, peak, min(peak + spacing + 1, len(tokens)))
        offset = int(tokens.starts[token])
        switches.append(
            Switch(
                offset=offset,
                token=token,
                line=text.line_at(offset),
                printed_line=text.printed_line_at(offset),
                strength=round(float(curve[peak] / curve[ranked[0]]), 4),
                rank=rank,
                reasons=tuple(largest_changes(measures, changes[peak])),
                peak=peak,
            )
        )
    in_order = tuple(sorted(switches, key=lambda switch: switch.offset))
    return Segmentation(tokens, window, measures, curve, in_order, changes)
