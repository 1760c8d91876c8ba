"""The linked curve and text. The scripts in ``view`` draw them; every position is an offset."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets

from workbench.arrays import Floats
from workbench.display.axis import thinned
from workbench.display.entries import chief_entries, shade_of, with_variants, wording
from workbench.display.free_indirect import LIKELY, grounds_of, signs_of
from workbench.display.hues import hue_of, hues_of, legend_of, teller_hue
from workbench.display.returns import returns_of
from workbench.display.speakers import voices_by_share
from workbench.display.tellers import by_level, handovers, level_name, shown_tellings
from workbench.display.typesetting import typeset, word_owners
from workbench.explorer.session import WINDOWS_LANE, Selection, Session
from workbench.features.selection import measures_of
from workbench.repetition.findings import RepetitionFindings
from workbench.repetition.search import Repetition
from workbench.text.model import Text
from workbench.text.parts import Part
from workbench.text.segments import UNNAMED, Segment
from workbench.voices.segmentation import Segmentation
from workbench.voices.switches import Switch

CURVE_LANE, RETURNS_LANE = "curve", "returns"
_MOST_POINTS, _MOST_LANES = 20_000, 6
_VIEW = Path(__file__).with_name("view")
_SCRIPTS = ("common", "text", "lanes", "chart", "access", "focus", "linked")


def _part_label(text: Text, part: Part) -> str:
    """Its heading, after the name of the act, volume or poem that holds it."""
    outer = [each.name for each in text.parts_at(part.start) if each.level < part.level]
    return ", ".join([*outer[-1:], part.title])


def _document(text: Text) -> dict[str, Any]:
    rows = [
        [
            *(start, text.string[start:end], row.printed_line, row.opens_stanza, row.indent),
            *(row.heading, text.place(start)),
        ]
        for (start, end), row in zip(text.lines, typeset(text, (), ()), strict=True)
    ]
    return {
        "rows": rows,
        "parts": [
            [p.start, p.end, p.level, p.name, p.number, _part_label(text, p)] for p in text.parts
        ],
        "form": text.form,
        "noun": text.line_noun,
        "length": len(text.string),
    }


def _marks(text: Text, ranked: list[Repetition]) -> list[list[object]]:
    """Runs of repeated words, each with its rank and shade. The stronger has a shared word."""
    owners = word_owners(text, ranked)
    cuts = np.flatnonzero(np.diff(owners, prepend=0)).tolist()
    shades = [*map(shade_of, with_variants(ranked))]
    runs = zip(cuts, cuts[1:], owners[cuts].tolist(), strict=False)
    return [[start, end, rank - 1, shades[rank - 1]] for start, end, rank in runs if rank]


def _chief_returns(found: RepetitionFindings, ranked: list[Repetition]) -> list[dict[str, Any]]:
    chief = chief_entries(found, _MOST_LANES)
    starts = ([start for start, _ in r.spans] for r in chief)
    return [{"rank": ranked.index(r), "words": wording(r), "starts": next(starts)} for r in chief]


def _chief_voices(voices: Segmentation, hues: dict[str, str]) -> list[dict[str, str]]:
    """A volume's works share no voice. By its colour, a teller's speech is told from narration."""
    shares = voices_by_share(voices) if voices.names and len(voices.text.works) == 1 else []
    known = [each for each in shares if each.name != UNNAMED][:_MOST_LANES]
    return [{"words": each.name, "hue": hues[each.name]} for each in known]


def _bands(segments: Sequence[Segment], hues: dict[str, str]) -> list[list[object]]:
    return [[*each.span, each.voice or "", hue_of(each, hues)] for each in segments]


def _tellers(voices: Segmentation, hues: dict[str, str]) -> dict[str, list[Any]]:
    """The named band of each level, and each place where the telling changes hands."""
    tellings = shown_tellings(voices)
    levels = [
        [
            [
                *each.segment.span,
                each.teller,
                teller_hue(each.teller, hues),
                each.first,
                each.account,
            ]
            for each in level
        ]
        for level in by_level(tellings)
    ]
    return {
        "levels": [[level_name(level), bands] for level, bands in enumerate(levels)],
        "handovers": [
            [
                at,
                each.teller + " tells" + " again" * is_return,
                teller_hue(each.teller, hues),
                each.account,
            ]
            for at, each, is_return in handovers(voices, tellings)
        ],
    }


def _free_indirect(voices: Segmentation, hues: dict[str, str]) -> list[list[object]]:
    signs, shaded = signs_of(voices), list[list[object]]()
    for each in voices.free_indirect:
        hue, is_doubtful = teller_hue(each.voice or "", hues), (each.chance or 0) < LIKELY
        shaded.append([*each.span, signs[each.start], hue, grounds_of(each), is_doubtful])
    return shaded


def _switch(switch: Switch) -> list[object]:
    own = switch.segment
    sure, voice = own.speaker_confidence, own.voice or ""
    return [own.start, switch.strength, voice and switch.confidence, voice, sure, own.kind]


class Linked(anywidget.AnyWidget):
    """It sends the scholar's clicks and keys as messages, and shows what the session holds."""

    _esm = "\n".join((_VIEW / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    _css = (_VIEW / "explorer.css").read_text("utf-8")

    document = traitlets.Dict().tag(sync=True)
    voices = traitlets.Dict().tag(sync=True)
    repetitions = traitlets.Dict().tag(sync=True)
    reading: Any = traitlets.List().tag(sync=True)
    barred: Any = traitlets.List().tag(sync=True)
    found: Any = traitlets.List().tag(sync=True)
    extra = traitlets.Dict().tag(sync=True)
    chosen = traitlets.Dict().tag(sync=True)
    part = traitlets.Int(None, allow_none=True).tag(sync=True)
    busy = traitlets.Unicode().tag(sync=True)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._journeys = session, 0
        self._shown: dict[str, object] = {}

    def _is_new(self, name: str, thing: object) -> bool:
        is_new, self._shown[name] = self._shown.get(name, self) is not thing, thing
        return is_new

    def _points(self, curve: Floats, top: float | None = None) -> bytes:
        positions, heights = thinned(curve, _MOST_POINTS)
        at = positions.astype(int)
        heights = heights / (top or heights.max() or 1)
        points = np.column_stack([self._session.tokens.starts[at], heights])
        return bytes(points[~np.isnan(curve[at])].astype("<f4").tobytes())

    def _extra(self) -> dict[str, Any]:
        session, name = self._session, self._session.also_shown
        if name == WINDOWS_LANE:
            peaks = session.peaks_by_window().items()
            return {"peaks": [[window, session.tokens.starts[at].tolist()] for window, at in peaks]}
        if name == RETURNS_LANE:
            drawn = [each for each in returns_of(session.repetitions) if each.arcs]
            return {"returns": [[r.rank - 1, [a for a, _ in r.repetition.spans]] for r in drawn]}
        if not name:
            return {}
        window = session.voices.settings["window"]
        if name == CURVE_LANE:
            words, curve = "The paper's curve of change", session.voices.curve
        else:
            [measure], curve = measures_of(session.text, name), np.full(len(session.tokens), np.nan)
            values = measure.over_windows(window)
            curve[window // 2 : window // 2 + len(values)] = values - values.min()
            words = f"{name.replace('-', ' ')}: higher is {measure.more}"
        return {"name": f"{words}, window {window}", "curve": self._points(curve)}

    def _voices(self) -> dict[str, Any]:
        voices, hues = self._session.voices, self._session.hues
        chances, window = voices.chances, voices.settings["window"]
        if voices.names:
            shape: dict[str, Any] = {"curve": None if chances is None else self._points(chances, 1)}
        else:
            shape = {"curve": self._points(voices.curve), "window": window}
        return shape | {
            **_tellers(voices, hues),
            "bands": _bands(voices.segments, hues) if hues else [],
            "key": legend_of(hues) if len(hues) > 1 else [],
            "chief": _chief_voices(voices, hues),
            "indirect": _free_indirect(voices, hues),
            "switches": list(map(_switch, voices.switches)),
        }

    def _chosen(self, selection: Selection) -> dict[str, Any]:
        session, spans = self._session, list(selection.passages)
        if selection.switch:
            spans = [session.tokens.characters(side) for side in selection.switch.sides]
        shaded = [[*span, kind] for span, kind in zip(spans, ("first", "second"), strict=False)]
        if selection.repetition:
            shaded = [[*span, "second"] for span in selection.repetition.spans]
        elif session.has("voices") and (selection.switch or selection.cursor):
            passage = None if selection.switch else session.free_indirect_here
            clues = (passage or session.voices.segment_at(selection.cursor)).clues
            shaded = [*([*clue.span, "clue"] for clue in clues if clue.span), *shaded]
        shaded += [[*selection.clue, "clue"]] if selection.clue else []
        members = selection.repetition.spans if selection.repetition else []
        return {
            "cursor": selection.cursor,
            "clue": selection.clue and selection.clue[0],
            "spans": shaded,
            "members": [start for start, _ in members],
            "voice": selection.voice,
            "journey": self._journeys,
        }

    def show(self) -> None:
        """Send whatever has changed, in one message. What is not found yet is shown as empty."""
        session = self._session
        voices = session.voices if session.has("voices") else None
        found = session.repetitions if session.has("repetitions") else None
        with self.hold_sync():
            if self._is_new("text", session.text):
                self.document = _document(session.text)
            if has_new_voices := self._is_new("voices", voices):
                self.voices = self._voices() if voices else {"bands": [], "switches": []}
            if has_new_repetitions := self._is_new("repetitions", found):
                self.repetitions = (
                    {"marks": []}
                    if found is None
                    else {
                        "curve": self._points(found.curve),
                        "marks": _marks(session.text, session.ranked),
                        "chief": _chief_returns(found, session.ranked),
                    }
                )
            if self._is_new("extra", session.also_shown) or has_new_voices or has_new_repetitions:
                self.extra = self._extra()
            reading = session.reading()
            hues = hues_of(reading.segments) | (session.hues if voices else {})
            bands = _bands(reading.segments, hues)
            self.reading = [
                [*b, boundary.note] for b, boundary in zip(bands, reading.boundaries, strict=True)
            ]
            self.found = session.marked
            self.part = session.text.parts.index(session.part) if session.part else None
            self.barred = [[offset] for offset in reading.no_switch]
            if has_moved := self._is_new("selection", session.selection):
                self._journeys += session.selection.is_far
            if has_moved or has_new_voices:
                self.chosen = self._chosen(session.selection)
