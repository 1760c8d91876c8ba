"""The one picture that goes with the headlines: a few named lanes, chosen for the kind of text."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from workbench.arrays import Floats
from workbench.display.entries import chief_entries, ranks_of
from workbench.display.headlines import (
    Link,
    mind_link,
    minds_of,
    return_link,
    teller_link,
    voice_link,
)
from workbench.display.speakers import unmarked_switches, voices_by_share
from workbench.display.strips import counts, coverage, dispersion
from workbench.display.tellers import tellers_of
from workbench.repetition.findings import RepetitionFindings
from workbench.text.model import Text
from workbench.text.segments import UNNAMED, Segment, innermost
from workbench.voices.segmentation import Segmentation

_MOST_LANES, _COARSE, _FINE, _FEW_SEGMENTS = 7, 150, 600, 100
# Below this share of the tokens, the voices after the first would leave their lanes all but empty.
_WORTH_LANES = 0.05


class Lane(NamedTuple):
    """A label, the ``voice`` whose colour it takes if any, and its heights in so many bins."""

    link: Link
    voice: str | None
    heights: Callable[[int], Floats]


class Picture(NamedTuple):
    """Lanes, what they show, and the number of ``bins`` that suits them on a page.

    With ``is_by_work``, each runs along its own work of a volume.
    """

    caption: str
    lanes: list[Lane]
    bins: int = _COARSE
    is_by_work: bool = False


def _lane(text: Text, link: Link, segments: Sequence[Segment]) -> Lane:
    spans = [each.span for each in segments]
    return Lane(link, segments[0].voice, partial(coverage, spans, len(text.string)))


def _of_tellers(voices: Segmentation) -> Picture | None:
    text, told = voices.text, innermost(voices.tellings)
    tellers = sorted(tellers_of(voices), key=lambda teller: -teller.share)
    if sum(each.share for each in tellers[1:]) < _WORTH_LANES:
        return None
    lanes = [
        _lane(text, teller_link(text, teller), own)
        for teller in tellers[:_MOST_LANES]
        if (own := [each for each in told if each.voice == teller.first.teller])
    ]
    return Picture("Who tells, from the first word to the last", lanes, _FINE)


def _unmarked_lanes(voices: Segmentation) -> list[Lane]:
    if not (offsets := [switch.offset for switch in unmarked_switches(voices)]):
        return []
    link = Link("Unmarked changes", "unmarked", {}, f"{len(offsets):,}")
    return [Lane(link, None, partial(counts, offsets, (0, len(voices.text.string))))]


def _of_speakers(voices: Segmentation) -> Picture | None:
    text, known = voices.text, [each for each in voices_by_share(voices) if each.name != UNNAMED]
    if sum(each.share for each in known[1:]) < _WORTH_LANES:
        return None
    links = ((mind_link(text, own), own) for own in minds_of(voices)[:1])
    minds = [_lane(text, link._replace(words=f"≈ {link.words}"), own) for link, own in links]
    others = minds or _unmarked_lanes(voices)
    shown = known[: _MOST_LANES - len(others)]
    lanes = [_lane(text, voice_link(voices, each), each.segments) for each in shown]
    subject = "Who speaks" if shown[0].is_person else "Where each manner is heard"
    also = "; ≈ is narration in a character’s voice" * len(minds)
    bins = _FINE if len(voices.segments) <= _FEW_SEGMENTS else _COARSE
    return Picture(f"{subject}, from the first word to the last{also}", lanes + others, bins)


def _of_returns(found: RepetitionFindings) -> Picture | None:
    ranks = ranks_of(found)
    lanes = [
        Lane(return_link(each, ranks[each]), None, partial(dispersion, each))
        for each in chief_entries(found, _MOST_LANES)
    ]
    is_volume = len(found.text.works) > 1
    along = "each along its own work" if is_volume else "from the first word to the last"
    return (
        Picture(f"Where the chief returns fall, {along}", lanes, is_by_work=is_volume)
        if lanes
        else None
    )


def first_picture(voices: Segmentation | None, found: RepetitionFindings | None) -> Picture | None:
    """The tellers if there are several; else the chief voices; else what returns, if anything.

    A volume's works share no voice, so it shows what returns.
    """
    picture = None
    if voices and voices.names and len(voices.text.works) == 1:
        picture = _of_tellers(voices) or _of_speakers(voices)
    return picture or (None if found is None else _of_returns(found))
