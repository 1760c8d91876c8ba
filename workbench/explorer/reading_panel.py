"""The panel in which a scholar makes a reading."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import ipywidgets as ui

from workbench.annotations.importing import read_reading
from workbench.annotations.reading import CONFIDENCES, Turn, proposal_of
from workbench.display.rendering import render
from workbench.errors import WorkbenchError
from workbench.explorer.session import Session
from workbench.explorer.widgets import Html, button, column, row, upload, wired
from workbench.files import write_file
from workbench.text.citations import excerpt


class ReadingPanel:
    """Buttons that act at the cursor, and fields for the passage that holds it."""

    def __init__(self, session: Session) -> None:
        self._session, self._turn = session, Turn(0)
        self._throughout = ui.Checkbox(description="Rename the voice in all its passages")
        self._place, self._scores, wide = Html(), Html(), {"width": "98%"}
        self._fields = {
            "voice": ui.Combobox(description="Voice", continuous_update=False, layout=wide),
            "note": ui.Text(description="Note", continuous_update=False, layout=wide),
            "confidence": ui.Dropdown(description="Confidence", options=CONFIDENCES),
        }
        for name, control in self._fields.items():
            wired(session, control, partial(self._describe, name))
        self._guided = ui.Checkbox(description="Fit the other switches to mine", indent=False)
        wired(session, self._guided, self._guide)
        self.keys: dict[str, Callable[[], None]] = {
            "b": lambda: self._edit(session.reading_file.add, session.selection.cursor),
            "m": self._move,
            "Delete": lambda: self._edit(session.reading_file.delete, self._passage_at_cursor()),
            "u": lambda: self._edit(session.reading_file.undo),
        }
        self.keys["Backspace"] = self.keys["Delete"]
        self.widget = column(
            row(
                button(session, "Add boundary", self.keys["b"], "At the cursor (b)"),
                button(
                    session, "Move here", self.keys["m"], "The nearest boundary, to the cursor (m)"
                ),
                button(session, "Delete", self.keys["Delete"], "This passage's boundary (Delete)"),
                button(session, "Undo", self.keys["u"], "Take back the last change (u)"),
            ),
            self._place,
            self._fields["voice"],
            self._throughout,
            self._fields["note"],
            self._fields["confidence"],
            self._scores,
            self._guided,
            row(
                button(
                    session, "Take the proposal", self._propose, "Add the switches that were found"
                ),
                upload(session, "Import", self._import),
                button(session, "Clear", lambda: self._edit(session.reading_file.clear)),
            ),
        )

    def _edit(self, change: Callable[..., None], *arguments: object) -> None:
        change(*arguments)
        if self._session.is_guided:
            self._session.set_voices()

    def _passage_at_cursor(self) -> int:
        return self._session.reading().turn_at(self._session.selection.cursor).offset

    def _describe(self, name: str, value: str) -> None:
        file, voice = self._session.reading_file, self._turn.voice
        if name == "voice" and voice and self._throughout.value:
            self._edit(file.rename, voice, value)
        else:
            self._edit(file.describe, self._turn.offset, name, value)

    def _move(self) -> None:
        cursor = self._session.selection.cursor
        offsets = [turn.offset for turn in self._session.reading().turns[1:]]
        if not offsets:
            raise WorkbenchError("There is no boundary to move; add one first.")
        nearest = min(offsets, key=lambda offset: abs(offset - cursor))
        self._edit(self._session.reading_file.move, nearest, cursor)

    def _propose(self) -> None:
        self._edit(self._session.reading_file.take, proposal_of(self._session.voices).turns)

    def _import(self, name: str, content: bytes) -> None:
        with TemporaryDirectory() as folder:
            path = write_file(Path(folder, Path(name).name), content)
            try:
                turns = read_reading(path, self._session.text).turns
            except WorkbenchError as error:
                raise WorkbenchError(str(error).replace(str(path), name)) from None
        self._edit(self._session.reading_file.take, turns)
        self._session.message = f"The boundaries of {name} are now in your reading."

    def _guide(self, is_on: bool) -> None:
        self._session.is_guided = is_on
        self._session.set_voices()

    def show(self) -> None:
        """Show the passage at the cursor, and how the switches score against the reading."""
        session, reading = self._session, self._session.reading()
        turn, text = reading.turn_at(session.selection.cursor), session.text
        self._turn = turn
        self._fields["voice"].options = sorted({other.voice for other in reading.turns} - {""})
        self._fields["voice"].value, self._fields["note"].value = turn.voice, turn.note
        self._fields["confidence"].value = turn.confidence if turn.confidence in CONFIDENCES else ""
        self._guided.value, self._guided.disabled = session.is_guided, not session.voices.names
        values = {"text": text, "turn": turn, "opening": excerpt(text, turn.offset, 44)}
        self._place.value = render("explorer/passage.html", **values)
        self._scores.value = render(
            "explorer/scores.html",
            boundaries=len(reading.turns) - 1,
            scores=reading.score(session.voices) if len(reading.turns) > 1 else None,
            is_guided=session.is_guided,
            path=session.reading_file.path if session.reading_file.path.exists() else None,
        )
