"""The rows of the ranked lists."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from workbench.display.entries import wording
from workbench.display.speakers import unmarked_switches
from workbench.display.tellers import handovers
from workbench.explorer.session import Session
from workbench.repetition.concordance import concordance_lines
from workbench.text.citations import excerpt, shortened
from workbench.text.model import Span, counted
from workbench.text.segments import UNNAMED
from workbench.voices.segmentation import Segmentation
from workbench.voices.switches import Switch


class Entry(NamedTuple):
    """A row. ``message`` is what a click on it sends, and ``starts`` where it is in the text.

    ``variants`` holds words that are not shown, but by which the filter finds it.
    """

    message: dict[str, object]
    starts: list[int]
    figure: str
    group: str
    place: str
    words: str
    before: str = ""
    after: str = ""
    variants: str = ""


def _switches(session: Session, chosen: Callable[[Segmentation], list[Switch]]) -> Iterator[Entry]:
    for switch in chosen(session.voices):
        at, text = switch.offset, session.text
        strength, words = f"{switch.strength:.2f}", excerpt(text, at, 60)
        yield Entry({"switch": at}, [at], strength, switch.voice or "", text.place(at), words)


def _speakers(session: Session) -> Iterator[Entry]:
    """Within a part, they are ranked by what they say there."""
    low, high = session.span
    heard: dict[str, list[tuple[int, int]]] = {}
    for each in session.voices.segments:
        if each.voice and each.start < high and each.end > low:
            heard.setdefault(each.voice, []).append((max(each.start, low), min(each.end, high)))
    said = {
        voice: np.diff(np.searchsorted(session.tokens.starts, spans)).sum()
        for voice, spans in heard.items()
    }
    for voice in sorted(said, key=lambda name: -said[name]):
        first, share = heard[voice][0][0], 100 * said[voice] / max(1, sum(said.values()))
        place = f"{counted(len(heard[voice]), 'passage')}, from {session.text.place(first)}"
        figure = f"{share:.0f}%" if share >= 1 else "<1%"
        words = excerpt(session.text, first, 60)
        yield Entry({"voice": voice, "place": first}, [first], figure, voice, place, words)


def _tellers(session: Session) -> Iterator[Entry]:
    """Each place where the telling changes hands, in order."""
    for at, telling, is_return in handovers(session.voices, session.tellings):
        sure = telling.segment.confidence
        figure = "again" if is_return else "" if sure is None else f"{sure:.2f}"
        within = f"within {telling.within}, " if telling.within else ""
        place, words = within + session.text.place(at), excerpt(session.text, at, 60)
        yield Entry({"place": at}, [at], figure, telling.teller, place, words)


def _free_indirect(session: Session, is_ranked: bool) -> Iterator[Entry]:
    text, passages = session.text, session.voices.free_indirect
    for each in sorted(passages, key=lambda passage: -(passage.chance or 0) * is_ranked):
        figure = "yours" if each.source == "scholar" else f"{each.chance:.2f}"
        at, words = each.start, text.string[each.start : each.end]
        yield Entry({"place": at}, [at], figure, each.voice or UNNAMED, text.place(at), words)


def _repetitions(session: Session) -> Iterator[Entry]:
    for rank, found in enumerate(session.ranked):
        starts = [start for each in (found, *found.variants) for start, _ in each.spans]
        words = f"“{shortened(wording(found), 60)}” × {found.width}"
        variants = " ".join([*found.variations, *(each.words for each in found.variants)])
        shown = f"{found.prominence:.1f}", found.figure, found.place, words
        yield Entry({"repetition": rank}, starts, *shown, variants=variants)


def concordance_rows(session: Session, spans: list[Span]) -> Iterator[Entry]:
    """The places of some words."""
    for place, before, words, after, start, _ in concordance_lines(session.text, spans, reach=24):
        yield Entry({"place": start}, [start], "", "", place, words, before, after)


LISTS: dict[str, Callable[[Session], Iterator[Entry]]] = {
    "Switches": partial(_switches, chosen=Segmentation.strongest),
    "Unmarked switches": partial(_switches, chosen=unmarked_switches),
    "Speakers": _speakers,
    "Tellers": _tellers,
    "Free indirect": partial(_free_indirect, is_ranked=True),
    "Free indirect, in order": partial(_free_indirect, is_ranked=False),
    "Repetitions": _repetitions,
}
