"""The part of the panel of evidence in which a scholar corrects free indirect discourse."""

import ipywidgets as ui

from workbench.annotations.reading import own_passage
from workbench.display.rendering import render
from workbench.errors import WorkbenchError
from workbench.explorer.cast_panel import with_guess
from workbench.explorer.evidence import free_indirect_html
from workbench.explorer.session import Selection, Session
from workbench.explorer.widgets import Html, button, column, row, wired
from workbench.speakers.relabelling import Relabelling
from workbench.text.model import Span, counted
from workbench.text.segments import JOINT_SPEAKERS, UNNAMED, segment_at
from workbench.text.sentences import split_sentences


def _chosen_words(session: Session) -> Span:
    """The words just selected, or else the shaded passage or the sentence at the cursor."""
    text, chosen = session.text, session.selection
    if chosen.passages and chosen.passages[-1][0] == chosen.cursor:
        return chosen.passages[-1]
    if passage := session.free_indirect_here:
        return passage.span
    line = text.lines[text.line_at(chosen.cursor) - 1]
    return next((s for s in split_sentences(text.string, line) if s[1] > chosen.cursor), line)


class FreeIndirectBox:
    """It acts on the chosen words. In verse it is shown only at a passage that is marked."""

    def __init__(self, session: Session) -> None:
        self._session, self._about = session, Html()
        self._whose = ui.Combobox(description="Whose", continuous_update=False)
        self._whose.placeholder = "A character, then Enter"
        wired(session, self._whose.add_class("wb-grows"), self.mark)
        self._mark = button(session, "Mark", self.mark, "Make it a passage of yours (f)")
        self._remove = button(session, "Unmark", self._unmark, "This is the narrator's own voice")
        history = (
            button(session, "Undo", lambda: session.reading_file.undo(), "The last change (u)"),
            button(
                session, "Redo", lambda: session.reading_file.redo(), "What you have just undone"
            ),
        )
        keep = button(session, "Keep all", self._keep_all, "Make this part's passages your own")
        buttons = row(self._mark, self._remove, keep, *history)
        self.widget = column(self._about, row(self._whose), buttons).add_class("wb-indirect-box")

    def _store(self, name: str | None, said: str) -> None:
        session = self._session
        if not session.can_fit:
            raise WorkbenchError("The paper's curve names no voices. Choose another method.")
        mark = own_passage(session.text, _chosen_words(session), name)
        session.reading_file.mark_free_indirect([mark])
        session.selection = Selection(mark.start)
        session.message = f"The passage at {session.text.place(mark.start)} is {said}."

    def mark(self, typed: str = "") -> None:
        """Mark the chosen words as a character's: by default, whoever has them now."""
        voices, (start, end) = self._session.voices, _chosen_words(self._session)
        now = (p.voice for p in voices.free_indirect if p.start < end and p.end > start)
        name = Relabelling(voices.silent, ()).name(voices.relabelling.name(" ".join(typed.split())))
        name, known = name or next(filter(None, now), ""), self._names()
        said = "marked" + f" as {name}’s" * (name not in ("", UNNAMED))
        if {*name.split(JOINT_SPEAKERS)} - {*known, "", UNNAMED}:
            said += f". {with_guess(name, known)} is a new character, whom you can merge in Cast"
        self._store(name, said)

    def _names(self) -> set[str]:
        return {each.name for each in (*self._session.voices.cast, *self._session.voices.silent)}

    def _unmark(self) -> None:
        self._store(None, "the narrator's own. Undo brings it back")

    def _keep_all(self) -> None:
        session, cursor = self._session, self._session.selection.cursor
        part = [part for part in session.text.divisions() if part.start <= cursor][-1]
        found = [p for p in session.voices.free_indirect if part.start <= p.start < part.end]
        marks = [own_passage(session.text, p, p.voice or "") for p in found if p.source == "model"]
        session.reading_file.mark_free_indirect(marks)
        session.message = f"You have kept {counted(len(marks), 'more passage')} in {part.name}."

    def show(self) -> None:
        """Explain the passage at the cursor, or offer to mark the chosen words."""
        session, chosen, voices = self._session, self._session.selection, self._session.voices
        (start, end), passage = _chosen_words(session), session.free_indirect_here
        is_narration = chosen.cursor and not segment_at(voices.speeches, chosen.cursor)
        is_due = passage or (session.text.form == "prose" and (is_narration or chosen.passages))
        is_other = chosen.switch or chosen.repetition or chosen.voice or not session.can_fit
        self.widget.layout.display = None if is_due and not is_other else "none"
        if is_other or not is_due:
            self._about.value = self._whose.value = ""
            return
        is_whole = bool(passage and passage.span == (start, end))
        self._mark.description = "Keep" if is_whole else "Mark"
        self._mark.disabled = bool(passage and is_whole and passage.source == "scholar")
        self._remove.disabled = not any(
            p.start < end and p.end > start for p in voices.free_indirect
        )
        self._about.value = (
            free_indirect_html(session)
            if is_whole
            else render("explorer/chosen_words.html", words=session.text.string[start:end])
        )
        self._whose.options, self._whose.value = [*sorted(self._names()), UNNAMED], ""
