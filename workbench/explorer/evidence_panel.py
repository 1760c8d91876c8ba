"""The panel that explains what is selected, and compares two passages by their numbers."""

import re

import ipywidgets as ui

from workbench.errors import WorkbenchError
from workbench.explorer.evidence import evidence_html
from workbench.explorer.free_indirect_box import FreeIndirectBox
from workbench.explorer.session import Selection, Session
from workbench.explorer.widgets import Html, button, column, row, wired
from workbench.text.citations import span_of_lines
from workbench.text.model import Span


class EvidencePanel:
    """The two boxes are emptied for each new text."""

    def __init__(self, session: Session) -> None:
        self._session, self._html, self._text = session, Html(), session.text
        self._lines = [
            ui.Text(placeholder=example, description=words, continuous_update=False)
            for words, example in (("Lines", "1-7"), ("against", "8-18"))
        ]
        for field in self._lines:
            wired(session, field.add_class("wb-grows"), lambda _: self._compare_if_given())
            field.on_msg(session.guarded(lambda *_: self._compare_if_given()))
        self.free_indirect = FreeIndirectBox(session)
        self.widget = column(
            self.free_indirect.widget,
            self._html,
            row(*self._lines, button(session, "Compare", self._compare)),
        ).add_class("wb-from-top")

    def _compare_if_given(self) -> None:
        if all(field.value.strip() for field in self._lines):
            self._compare()

    def _span(self, typed: str) -> Span:
        """Where the numbers start again, bare ones are of the part that is chosen or in view."""
        session, text = self._session, self._session.text
        at, (top, bottom) = session.selection.cursor, session.in_view
        at = at if top <= at <= bottom else (top + bottom) // 2
        at = at if session.span[0] <= at < session.span[1] else session.span[0]
        parts = [part for part in text.parts_at(at) if part.restarts]
        if parts and re.fullmatch(r"[\d\s–-]+", typed):
            typed = f"{parts[-1].name}, {text.line_noun} {typed.strip()}"
        return span_of_lines(text, typed)

    def _compare(self) -> None:
        session, noun = self._session, self._session.text.line_noun
        if not all(field.value.strip() for field in self._lines):
            raise WorkbenchError(f"Give some {noun}s in each of the two boxes, such as 1-7.")
        spans = tuple(self._span(field.value) for field in self._lines)
        session.selection = Selection(spans[0][0], passages=spans, is_far=True)

    def show(self) -> None:
        """Explain the selection."""
        if self._text is not self._session.text:
            self._text, self._lines[0].value, self._lines[1].value = self._session.text, "", ""
        self._lines[0].description = f"{self._text.line_noun.title()}s"
        self.free_indirect.show()
        self._html.value = evidence_html(self._session)
