"""The passages like the selected one, and those that may be the voice which was just named."""

from bisect import bisect_left
from collections.abc import Sequence

import ipywidgets as ui

from workbench.annotations.reading import Reading, place_of
from workbench.display.rendering import render
from workbench.errors import WorkbenchError
from workbench.explorer.session import Session
from workbench.explorer.widgets import Html, button, column, row
from workbench.speakers.mentions import name_key
from workbench.text.model import Span, counted
from workbench.text.segments import UNNAMED
from workbench.voices.corrections import snapped
from workbench.voices.linking.likeness import Match, Passages, passages_like

_MOST_LISTED, _MOST_OFFERED = 5, 8


def _rows(session: Session, matches: Sequence[Match]) -> list[tuple[Match, int]]:
    """Each match, with the place of its first word."""
    return [(match, place_of(session.text, match.segment.start)) for match in matches]


def likeness_html(session: Session) -> str:
    """Those most like the words that were selected, or else the passage at the cursor."""
    chosen, found = session.selection, session.voices
    is_passage = len(chosen.passages) == 1 or (chosen.cursor and not chosen.passages)
    if chosen.repetition or not is_passage or len(found.segments) < 2:
        return ""
    place = chosen.passages[0] if chosen.passages else int(chosen.cursor)
    start = chosen.cursor if chosen.passages else found.segment_at(chosen.cursor).start
    matches = passages_like(session.tokens, found.segments, place, _MOST_LISTED)
    return render("explorer/alike.html", session=session, start=start, rows=_rows(session, matches))


def _offers(session: Session, reading: Reading, name: str) -> list[Match]:
    """The passages that may be a voice, of those that neither the scholar nor a model has named."""
    found, boundaries = session.voices, reading.boundaries
    passages = Passages(session.tokens, found.segments)
    starts = snapped(session.tokens, [each.offset for each in boundaries], found.segments)
    named = [start for start, each in zip(starts, boundaries, strict=True) if each.voice]
    barred = {*snapped(session.tokens, reading.no_switch, found.segments)}
    among = []
    for segment in passages.segments:
        holder = reading.boundary_at(segment.start)
        # A name runs on to the next boundary, but the last has none yet, and Fit finds its own.
        is_covered = holder.voice and not reading.is_fitted and holder is not boundaries[-1]
        is_begun = bisect_left(named, segment.start) < bisect_left(named, segment.end)
        is_known = segment.speaker and (segment.voice != name or segment.kind != "unknown")
        among.append(not (is_covered or is_begun or is_known or segment.start in barred))
    own = [start for start, each in zip(starts, boundaries, strict=True) if each.voice == name]
    return passages.same_voice(own, among, _MOST_OFFERED)


class NamingOffer:
    """A tick for each passage that may be the voice at the cursor. It is hidden if none may be."""

    def __init__(self, session: Session) -> None:
        self._session, self._heading, self._name = session, Html(), ""
        self._offered: list[Span] = []
        self._ticks = [ui.Checkbox(indent=False).add_class("wb-tick") for _ in range(_MOST_OFFERED)]
        self._rows = [row(tick, Html()).add_class("wb-offered") for tick in self._ticks]
        accept = button(session, "Name those ticked", self._accept, "One Undo takes them all back")
        self.widget = column(self._heading, row(accept), column(*self._rows).add_class("wb-offers"))

    def _accept(self) -> None:
        session, ticks = self._session, self._ticks
        spans = [span for span, tick in zip(self._offered, ticks, strict=False) if tick.value]
        if not spans:
            raise WorkbenchError("Tick a passage first.")
        last = session.reading().boundaries[-1]
        # The scholar's last name would otherwise run on, over all that lies before these.
        is_open = last.voice == self._name and last.offset < max(spans)[0]
        own = [(last.offset, session.voices.segment_at(last.offset).end)] * is_open
        session.reading_file.name_passages([*own, *spans], self._name)
        session.message = f"Named {counted(len(spans), 'more passage')} “{self._name}”."

    def show(self, reading: Reading) -> None:
        """Offer the others. The likely are ticked, and the scholar's own ticks are kept."""
        session = self._session
        name = reading.boundary_at(session.selection.cursor).voice
        can_offer = name and name_key(name) != UNNAMED and len(session.voices.segments) > 1
        matches = _offers(session, reading, name) if can_offer else []
        offered = [match.segment.span for match in matches]
        shown = zip(self._offered if name == self._name else (), self._ticks, strict=False)
        was_ticked = {span: tick.value for span, tick in shown}
        self._name, self._offered = name, offered
        self.widget.layout.display = None if matches else "none"
        self._heading.value = render("explorer/naming.html", name=name if matches else "")
        rows = _rows(session, matches)
        for at, (tick, line) in enumerate(zip(self._ticks, self._rows, strict=True)):
            line.layout.display = None if at < len(rows) else "none"
            line.children[1].value = render(
                "explorer/matches.html", session=session, rows=rows[at : at + 1]
            )
            if at < len(rows):
                tick.value = was_ticked.get(offered[at], matches[at].score >= 0.5)
                tick.description = f"Name {session.text.place(rows[at][1])}"
