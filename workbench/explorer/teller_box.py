"""The part of the cast's panel in which a scholar says who tells."""

from bisect import bisect_right

import ipywidgets as ui

from workbench.annotations.reading import Boundary
from workbench.display.rendering import render
from workbench.errors import WorkbenchError
from workbench.explorer.evidence import telling_html
from workbench.explorer.session import Session
from workbench.explorer.widgets import Html, button, column, row, wired
from workbench.speakers.mentions import name_key
from workbench.speakers.names import FIRST_PERSON
from workbench.text.segments import ANOTHER_TELLER, innermost, segment_at
from workbench.text.sentences import split_sentences


def _opening(session: Session) -> int:
    """Where "here" is: at a change of teller just before the cursor, or else at its sentence."""
    text, cursor = session.text, session.selection.cursor
    paragraphs = text.paragraphs
    paragraph = paragraphs[max(0, bisect_right(paragraphs, cursor, key=lambda span: span[0]) - 1)]
    starts = [start for start, _ in split_sentences(text.string, paragraph) if start <= cursor]
    if text.form == "verse":
        starts.append(text.lines[text.line_at(cursor) - 1][0])
    sentence = max(starts, default=paragraph[0])
    stretch = segment_at(innermost(session.voices.tellings), cursor)
    if stretch is None or stretch.start == 0:
        return sentence
    is_just_found = stretch.source != "scholar" and stretch.start >= paragraph[0]
    return stretch.start if is_just_found else max(sentence, stretch.start)


class TellerBox:
    """A name in the box tells from the cursor, until the telling next changes hands."""

    def __init__(self, session: Session) -> None:
        self._session, self._about, self._said = session, Html(), Html()
        self._mark: Boundary | None = None
        self.field = ui.Combobox(description="Tells from here", continuous_update=False)
        self.field.placeholder = "A name, then Enter (t)"
        wired(session, self.field.add_class("wb-grows"), self._name)
        remove = button(session, "Remove teller", self._remove, "Take back what you said there")
        self._own = row(self._said.add_class("wb-grows"), remove)
        self.widget = column(self._about, row(self.field), self._own)

    def _name(self, typed: str) -> None:
        session, start = self._session, _opening(self._session)
        relabelling, typed = session.voices.relabelling, " ".join(typed.split())
        name = relabelling.name(typed)
        # Under the name that was found, the teller is the person whom the models already know.
        found = [person.name for person in relabelling.members(name)]
        known = found[0] if found and name not in found else name
        is_alias = name_key(typed) not in map(name_key, [name, *found, FIRST_PERSON])
        if is_alias and name == session.voices.segment_at(session.selection.cursor).teller:
            # Two tellers who were taken for one have each other's names as aliases.
            name = known = typed
        session.reading_file.name_teller(start, name, known)
        session.follow()
        stretches = innermost(session.voices.tellings)
        end = next((s.start for s in stretches if s.start > session.selection.cursor), None)
        name = session.voices.relabelling.name(name)
        until = "to the end" if end is None else f"until {session.text.place(end)}"
        session.message = f"{name} tells from {session.text.place(start)} {until}."

    def _remove(self) -> None:
        if self._mark is None:
            raise WorkbenchError("You have named no teller before the cursor.")
        self._session.reading_file.remove_teller(self._mark.offset)
        place = self._session.text.place(self._mark.offset)
        self._session.message = f"Removed your teller at {place}. Undo brings that back."

    def show(self) -> None:
        """List the tellers, and show who tells at the cursor and the scholar's last word on it."""
        session, voices = self._session, self._session.voices
        marks = [m for m in session.reading().tellers if m.offset <= session.selection.cursor]
        self._mark = marks[-1] if marks else None
        self._about.value = render(
            "explorer/tellers.html",
            text=session.text,
            tellers=session.tellers,
            telling=telling_html(session),
        )
        self._said.value = render("explorer/own_teller.html", text=session.text, mark=self._mark)
        self._own.layout.display = None if self._mark else "none"
        names = [*voices.tellers, *sorted(each.name for each in voices.cast), ANOTHER_TELLER]
        self.field.options, self.field.value = list(dict.fromkeys(names)), ""
