"""The linked curve and text. ``linked.js`` draws them; every position is an offset."""

from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets

from workbench.arrays import Floats
from workbench.display.axis import thinned
from workbench.display.hues import hues_of
from workbench.display.typesetting import typeset, word_owners
from workbench.explorer.session import Selection, Session
from workbench.features.selection import measures_of
from workbench.repetition.search import Repetition
from workbench.text.model import Text
from workbench.voices.switches import Segment

WINDOWS_LANE = "windows"
_MOST_POINTS = 20_000


def _document(text: Text) -> dict[str, Any]:
    rows = [
        [start, text.string[start:end], row.printed_line, row.opens_stanza, row.indent, row.heading]
        for (start, end), row in zip(text.lines, typeset(text, (), ()), strict=True)
    ]
    return {"rows": rows, "form": text.form, "noun": text.line_noun, "length": len(text.string)}


def _marks(text: Text, ranked: list[Repetition]) -> list[list[object]]:
    """Runs of repeated words, each with its rank and shade. The stronger has a shared word."""
    owners = word_owners(text, ranked)
    cuts = np.flatnonzero(np.diff(owners, prepend=0)).tolist()
    shades = [
        "sure" if r.score >= 0.9 else "likely" if r.intentional else "possible" for r in ranked
    ]
    runs = zip(cuts, cuts[1:], owners[cuts].tolist(), strict=False)
    return [[start, end, rank - 1, shades[rank - 1]] for start, end, rank in runs if rank]


def _bands(segments: list[Segment]) -> list[list[object]]:
    hues = hues_of(part.voice for part in segments if part.voice)
    return [[start, end, voice or "", hues.get(voice or "", "")] for start, end, voice in segments]


class Linked(anywidget.AnyWidget):
    """It sends the scholar's clicks and keys as messages, and shows what the session holds."""

    _esm = Path(__file__).with_name("linked.js").read_text("utf-8")
    _css = Path(__file__).with_name("explorer.css").read_text("utf-8")

    document = traitlets.Dict().tag(sync=True)
    voices = traitlets.Dict().tag(sync=True)
    repetitions = traitlets.Dict().tag(sync=True)
    reading: Any = traitlets.List().tag(sync=True)
    barred: Any = traitlets.List().tag(sync=True)
    extra = traitlets.Dict().tag(sync=True)
    chosen = traitlets.Dict().tag(sync=True)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._journeys = session, 0
        self._shown: dict[str, object] = {}

    def _is_new(self, name: str, thing: object) -> bool:
        is_new, self._shown[name] = self._shown.get(name) is not thing, thing
        return is_new

    def _points(self, curve: Floats) -> bytes:
        positions, heights = thinned(curve, _MOST_POINTS)
        at = positions.astype(int)
        points = np.column_stack([self._session.tokens.starts[at], heights / (heights.max() or 1)])
        return bytes(points[~np.isnan(curve[at])].astype("<f4").tobytes())

    def _extra(self) -> dict[str, Any]:
        session, name = self._session, self._session.also_shown
        if name == WINDOWS_LANE:
            peaks = session.peaks_by_window().items()
            return {"peaks": [[window, session.tokens.starts[at].tolist()] for window, at in peaks]}
        if not name:
            return {}
        [measure], window = measures_of(session.text, name), session.voices.settings["window"]
        values, curve = measure.over_windows(window), np.full(len(session.tokens), np.nan)
        curve[window // 2 : window // 2 + len(values)] = values - values.min()
        return {"name": name.replace("-", " "), "more": measure.more, "curve": self._points(curve)}

    def _chosen(self, selection: Selection) -> dict[str, Any]:
        session, spans = self._session, list(selection.passages)
        if selection.switch:
            spans = [session.tokens.characters(side) for side in selection.switch.sides]
        shaded = [[*span, kind] for span, kind in zip(spans, ("first", "second"), strict=False)]
        if selection.repetition:
            shaded = [[*span, "second"] for span in selection.repetition.spans]
        self._journeys += selection.is_far
        return {"cursor": selection.cursor, "spans": sorted(shaded), "journey": self._journeys}

    def show(self) -> None:
        """Send whatever has changed, in one message."""
        session, voices = self._session, self._session.voices
        with self.hold_sync():
            if self._is_new("text", session.text):
                self.document = _document(session.text)
            if has_new_voices := self._is_new("voices", voices):
                self.voices = {
                    "curve": self._points(voices.curve),
                    "window": voices.settings["window"],
                    "bands": _bands(voices.segments) if voices.names else [],
                    "switches": [
                        [s.offset, s.strength, s.confidence or "", s.voice or ""]
                        for s in voices.switches
                    ],
                }
            if self._is_new("extra", session.also_shown) or has_new_voices:
                self.extra = self._extra()
            if self._is_new("repetitions", found := session.repetitions):
                marks = _marks(session.text, found.strongest())
                self.repetitions = {"curve": self._points(found.curve), "marks": marks}
            reading = session.reading()
            notes = (turn.note for turn in reading.turns)
            self.reading = [
                [*b, note] for b, note in zip(_bands(reading.segments), notes, strict=True)
            ]
            self.barred = [[offset] for offset in reading.no_switch]
            if self._is_new("selection", session.selection):
                self.chosen = self._chosen(session.selection)
