"""The panel in which a scholar makes a reading."""

from collections.abc import Callable
from functools import partial

import ipywidgets as ui

from workbench.annotations.applying import proposal_of
from workbench.annotations.casting import rename_character
from workbench.annotations.editing import ReadingFile
from workbench.annotations.reading import CONFIDENCES, Boundary, Reading, as_items
from workbench.display.rendering import render
from workbench.errors import WorkbenchError
from workbench.explorer.changes import removed_between
from workbench.explorer.likeness import NamingOffer
from workbench.explorer.session import Selection, Session
from workbench.explorer.waiting import WaitingList
from workbench.explorer.widgets import ChangeList, Html, button, column, file_taker, row, wired
from workbench.text.citations import excerpt, one_line
from workbench.text.model import counted

_SURE_ENOUGH = 0.5


class ReadingPanel:
    """Buttons that act at the cursor, and fields for the passage that holds it.

    Each acts on the reading as it was last shown, whatever another tab has done since.
    """

    def __init__(self, session: Session) -> None:
        self._session, self._shown, self._boundary = session, session.reading(), Boundary(0)
        self._throughout = ui.Checkbox(
            description="Rename the voice in all its passages", indent=False
        )
        self._place, self._scores, wide = Html(), Html(), {"width": "98%"}
        self._fields = {
            "voice": ui.Combobox(description="Voice", continuous_update=False, layout=wide),
            "note": ui.Textarea(description="Note", rows=3, continuous_update=False, layout=wide),
            "confidence": ui.Dropdown(description="Confidence", options=CONFIDENCES),
        }
        for name, control in self._fields.items():
            wired(session, control, partial(self._describe, name))
        self._guided = ui.Checkbox(description="Fit the other switches to mine", indent=False)
        wired(session, self._guided, lambda is_on: session.reading_file.fit(is_on))
        self._changes, self._offer = ChangeList(), NamingOffer(session)
        self._notes = wired(session, ui.Select(description="All notes", layout=wide), self._go_to)
        self._waiting = WaitingList(session, self._settle, lambda: session.reading_file)
        self.keys: dict[str, Callable[[], object]] = {
            "b": lambda: session.reading_file.add(session.selection.cursor),
            "m": self._move,
            "x": self._saying_losses(lambda file: file.deny(session.selection.cursor)),
            "Delete": self._saying_losses(lambda file: file.delete(self._boundary.offset)),
            "u": lambda: session.reading_file.undo(),
        }
        self.keys["Backspace"] = self.keys["Delete"]
        at_cursor = {
            "b": ("Add boundary", "At the cursor"),
            "m": ("Move here", "The nearest boundary, to the cursor"),
            "Delete": ("Delete", "This passage's boundary"),
            "x": ("No switch", "Say that there is none at the cursor, or take that back"),
            "u": ("Undo", "Take back the last change"),
        }
        self.widget = column(
            row(
                *(
                    button(session, w, self.keys[k], f"{tip} ({k})")
                    for k, (w, tip) in at_cursor.items()
                )
            ),
            self._waiting.widget,
            self._place,
            self._fields["voice"],
            self._throughout,
            self._offer.widget,
            self._fields["note"],
            self._fields["confidence"],
            self._scores,
            self._guided,
            self._changes,
            row(
                button(session, "Take the proposal", self._propose, "Add the switches found"),
                file_taker(session, "Import", lambda path: session.reading_file.take(path)),
                button(session, "Clear", self._saying_losses(ReadingFile.clear)),
            ),
            self._notes,
        )

    def _saying_losses(self, edit: Callable[[ReadingFile], None]) -> Callable[[], None]:
        def act() -> None:
            edit(self._session.reading_file)
            self._session.message = removed_between(self._shown, self._session.reading())

        return act

    def _describe(self, name: str, value: str) -> None:
        file, voices, old = self._session.reading_file, self._session.voices, self._boundary.voice
        if not (name == "voice" and old and self._throughout.value):
            return file.describe(self._boundary.offset, name, value)
        new, shown = " ".join(value.split()), voices.relabelling.name(old)
        is_free = new and voices.relabelling.name(new) not in {*voices.names} - {shown}
        # The voices on show then have this name too, and to relabel them moves none.
        if voices.is_fitted and is_free and any(each.name == shown for each in voices.cast):
            renaming = partial(rename_character, name=shown, new=new, voices=voices.names)
            return file.recast(voices.relabelling.found, renaming)
        return file.rename(old, new)

    def _move(self) -> None:
        cursor = self._session.selection.cursor
        offsets = [boundary.offset for boundary in self._shown.boundaries[1:]]
        if not offsets:
            raise WorkbenchError("There is no boundary to move; add one first.")
        self._session.reading_file.move(min(offsets, key=lambda at: abs(at - cursor)), cursor)

    def _settle(self, key: str) -> None:
        self._session.reading_file.settle(key, self._session.selection.cursor)

    def _go_to(self, offset: int) -> None:
        self._session.selection = Selection(offset, is_far=True)

    def _propose(self) -> None:
        voices = self._session.voices
        boundaries = proposal_of(voices).boundaries
        if len(voices.switches) + 1 < len(voices.segments):
            # A name would run on over the switches that are not listed.
            boundaries = tuple(each._replace(voice="") for each in boundaries if each.confidence)
        doubtful = {s.start for s in voices.speeches if (s.confidence or 0) < _SURE_ENOUGH}
        self._session.reading_file.propose(
            each._replace(voice="") if each.offset in doubtful else each for each in boundaries
        )
        left = counted(len(doubtful), "doubtful speech", "doubtful speeches")
        self._session.message = "The boundaries and names that were found are now yours."
        self._session.message += f" Left without a name: {left}." * bool(doubtful)

    def show(self) -> None:
        """Show the passage at the cursor, and how the switches score against the reading."""
        session, text = self._session, self._session.text
        self._shown = reading = session.reading()
        self._boundary = boundary = reading.boundary_at(session.selection.cursor)
        self._waiting.show(as_items(Reading(text, reading.reader, (), unplaced=reading.unplaced)))
        self._fields["voice"].options = sorted({other.voice for other in reading.boundaries} - {""})
        self._fields["voice"].value, self._fields["note"].value = boundary.voice, boundary.note
        self._fields["confidence"].value = (
            boundary.confidence if boundary.confidence in CONFIDENCES else ""
        )
        self._guided.value, self._guided.disabled = reading.is_fitted, not session.can_fit
        self._changes.show(session)
        self._offer.show(reading)
        notes = [
            (f"{text.cite(t.offset)}: {one_line(t.note)}", t.offset)
            for t in reading.boundaries
            if t.note
        ]
        self._notes.options, self._notes.layout.display = notes, None if notes else "none"
        self._notes.value = boundary.offset if boundary.note else None
        values = {"text": text, "boundary": boundary, "opening": excerpt(text, boundary.offset, 44)}
        self._place.value = render("explorer/passage.html", **values)
        can_score = reading.can_score(session.voices)
        self._scores.value = render(
            "explorer/scores.html",
            boundaries=len(reading.boundaries) - 1,
            scores=reading.score(session.voices) if can_score else None,
            session=session,
            scored=reading.scored_part(session.voices) if can_score else None,
            path=session.reading_file.path if session.reading_file.path.exists() else None,
        )
