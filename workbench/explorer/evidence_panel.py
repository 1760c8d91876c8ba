"""The panels that explain: the evidence for what is selected, and the portraits of the voices."""

from typing import Any

import ipywidgets as ui
import numpy as np

from workbench.display.hues import hues_of
from workbench.display.rendering import render
from workbench.display.typesetting import in_context
from workbench.explorer.linked import WINDOWS_LANE
from workbench.explorer.session import Selection, Session
from workbench.explorer.widgets import Html, button, column, row
from workbench.text.citations import span_of_lines
from workbench.text.model import Span
from workbench.voices.choosing import NEAR
from workbench.voices.reasons import Reason, changes_between, reasons_between

_MOST_REASONS, _QUICK_TOKENS = 6, 30_000


def sides_of(session: Session) -> list[Span]:
    """The passages beside the selected switch, or those that the scholar chose."""
    switch = session.selection.switch
    return (
        [session.tokens.characters(s) for s in switch.sides]
        if switch
        else [*session.selection.passages]
    )


def differences(session: Session) -> list[Reason]:
    """How those two passages differ most."""
    found, selection = session.voices, session.selection
    if selection.switch:
        return found.evidence(selection.switch, _MOST_REASONS)
    if len(selection.passages) < 2:
        return []
    first, second = (session.tokens.within(span) for span in selection.passages)
    [changes] = changes_between(found.measures, np.array([first]), np.array([second]))
    return reasons_between(session.tokens, found.measures, changes, (first, second), _MOST_REASONS)


class EvidencePanel:
    """Why a switch or a repetition was proposed, or how two passages differ."""

    def __init__(self, session: Session) -> None:
        self._session, self._html = session, Html()
        self._lines = [
            ui.Text(placeholder=example, description=words, layout={"width": "150px"})
            for words, example in (("Lines", "1-7"), ("against", "8-18"))
        ]
        for field in self._lines:
            field.style.description_width = "initial"
        self.widget = column(
            self._html, row(*self._lines, button(session, "Compare", self._compare))
        )

    def _compare(self) -> None:
        session = self._session
        spans = tuple(span_of_lines(session.text, field.value) for field in self._lines)
        session.selection = Selection(spans[0][0], passages=spans, is_far=True)

    def _windows(self) -> dict[int, bool]:
        session, switch = self._session, self._session.selection.switch
        is_ready = len(session.tokens) <= _QUICK_TOKENS or session.also_shown == WINDOWS_LANE
        if switch is None or not is_ready:
            return {}
        peaks = session.peaks_by_window().items()
        return {size: bool(np.any(np.abs(at - switch.token) <= NEAR)) for size, at in peaks}

    def show(self) -> None:
        """Explain the selection."""
        session, repetition = self._session, self._session.selection.repetition
        values: dict[str, Any] = {
            "text": session.text,
            "switch": session.selection.switch,
            "repetition": repetition,
            "context": repetition
            and in_context(session.text, repetition.spans, repetition.marks, 0),
            "sides": sides_of(session),
            "reasons": differences(session),
            "windows": self._windows(),
        }
        self._html.value = render("explorer/evidence.html", **values)


class PortraitPanel:
    """What is typical of each voice."""

    def __init__(self, session: Session) -> None:
        self._session, self.widget = session, Html()

    def show(self) -> None:
        """Draw the portraits, of the voices that say most first."""
        voices = self._session.voices
        self.widget.value = render(
            "explorer/portraits.html",
            text=voices.text,
            portraits=sorted(voices.typical, key=lambda portrait: -portrait.share),
            hues=hues_of(voices.names),
        )
