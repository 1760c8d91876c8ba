"""Who says most, and which switches are worth a reader's notice."""

import re
from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from workbench.text.model import Span
from workbench.text.parts import Part
from workbench.text.segments import UNNAMED, Segment
from workbench.voices.segmentation import Segmentation
from workbench.voices.switches import Switch

_QUOTATION_OPENS = re.compile(r"""\s*["“‘«]""")
_QUOTATION_CLOSED = re.compile(r"""(?:["”»]|\W['’])[\s—–-]*\Z""")
_LOOK_BACK = 40


class VoiceShare(NamedTuple):
    """A voice's passages, other than narration, and their share of the text's tokens."""

    name: str
    segments: list[Segment]
    share: float

    @property
    def is_person(self) -> bool:
        """Whether it names somebody, as a letter does not."""
        return any(each.speaker for each in self.segments)

    @property
    def span(self) -> Span:
        """Its first passage."""
        return self.segments[0].span


def voices_by_share(voices: Segmentation) -> list[VoiceShare]:
    """The speakers and manners, from the one that says most. "Unnamed" is among them."""
    tokens, heard, said = voices.tokens, defaultdict(list), defaultdict[str, int](int)
    cuts = tokens.starts.searchsorted([each.start for each in voices.segments])
    sizes = np.diff(cuts, append=len(tokens)).tolist()
    for segment, size in zip(voices.segments, sizes, strict=True):
        if segment.kind != "narration" and size:
            heard[segment.voice or UNNAMED].append(segment)
            said[segment.voice or UNNAMED] += size
    shares = (VoiceShare(name, own, said[name] / len(tokens)) for name, own in heard.items())
    return sorted(shares, key=lambda each: -each.share)


def _within_works(voices: Segmentation) -> list[Switch]:
    """The switches, without those at which a work of a volume begins."""
    starts = {start for start, _ in voices.text.works}
    starts |= set(
        voices.tokens.starts.take(
            voices.tokens.starts.searchsorted([*starts]), mode="clip"
        ).tolist()
    )
    return [switch for switch in voices.switches if switch.offset not in starts]


def switches_by_work(voices: Segmentation) -> list[tuple[Part, list[Switch]]]:
    """Each work of a volume within which the voice changes, from the one with most switches."""
    works, own = voices.text.divisions(), defaultdict(list)
    for switch in _within_works(voices):
        own[bisect_right(works, switch.offset, key=lambda work: work.start) - 1].append(switch)
    return [(works[at], own[at]) for at in sorted(own, key=lambda at: -len(own[at]))]


def unmarked_switches(voices: Segmentation) -> list[Switch]:
    """The switches that no quotation mark, speaker's label or change of teller accounts for.

    The sure ones come first, and of those the ones that part long passages, since a cry that
    comes back would otherwise fill the head of the list.
    """
    string, found = voices.text.string, []
    for switch in _within_works(voices):
        at, after = switch.offset, switch.segment
        if after.marked and (after.kind == "speech" or after.source == "edition"):
            continue
        before = voices.segment_at(at - 1)
        is_accounted_for = (
            before.kind == "speech"
            or before.teller != after.teller
            or _QUOTATION_OPENS.match(string, at)
            or _QUOTATION_CLOSED.search(string, max(0, at - _LOOK_BACK), at)
        )
        if not (after.marked and is_accounted_for):
            shorter = min(each.end - each.start for each in (before, after))
            found.append((switch.confidence == "high", shorter, switch))
    return [switch for *_, switch in sorted(found, key=lambda row: row[:2], reverse=True)]
