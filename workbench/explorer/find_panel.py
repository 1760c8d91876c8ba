"""The panel of ranked lists, in which the chosen row opens to show its evidence."""

from contextlib import suppress

import ipywidgets as ui

from workbench.annotations.reading import place_of
from workbench.display.rendering import render
from workbench.errors import WorkbenchError
from workbench.explorer.evidence import evidence_html, free_indirect_html, telling_html
from workbench.explorer.lists import LISTS, Entry, concordance_rows
from workbench.explorer.session import Session
from workbench.explorer.widgets import Html, button, column, offer, row, wired
from workbench.repetition.concordance import find_phrase

_AT_ONCE, _WORDS = 20, "Words"


class FindPanel:
    """A list keeps to the part that is chosen above the picture."""

    def __init__(self, session: Session) -> None:
        self._session, self._html, self._text, self._most = session, Html(), session.text, _AT_ONCE
        self._kind = ui.Dropdown(description="List", options=[*LISTS, _WORDS])
        self._only = ui.Dropdown(description="Only")
        self._filter = ui.Text(description="Filter")
        for control in (self._kind, self._only, self._filter):
            control.add_class("wb-grows").add_class("wb-unlabelled")
            wired(session, control, lambda _: setattr(self, "_most", _AT_ONCE))
        self._more = button(
            session, "Show more", lambda: setattr(self, "_most", self._most + _AT_ONCE)
        )
        self._listed: tuple[object, list[Entry]] = (None, [])
        self.widget = column(row(self._kind, self._only, self._filter), self._html, self._more)

    def turn_to(self, kind: str, only: str) -> None:
        """Show one of the lists from its head, perhaps for one voice alone."""
        self._text, self._most = self._session.text, _AT_ONCE
        self._kind.value, self._filter.value = kind, ""
        self._ranked()
        self._only.value = only if only in dict(self._only.options).values() else ""

    def _entries(self) -> list[Entry]:
        session, (low, high) = self._session, self._session.span
        if self._listed[0] != (
            key := (self._kind.value, session.voices, session.repetitions, session.span)
        ):
            every = LISTS[self._kind.value](session)
            self._listed = key, [e for e in every if any(low <= at < high for at in e.starts)]
        return self._listed[1]

    def _is_chosen(self, entry: Entry) -> bool:
        session, chosen, message = self._session, self._session.selection, entry.message
        if isinstance(rank := message.get("repetition"), int):
            return chosen.repetition in (session.ranked[rank], *session.ranked[rank].variants)
        if "switch" in message:
            return chosen.switch is not None and message["switch"] == chosen.switch.offset
        if "voice" in message:
            return message["voice"] == chosen.voice
        return place_of(session.text, entry.starts[0]) == chosen.cursor

    def _ranked(self) -> tuple[list[Entry], int, int]:
        """The rows to show, how many pass the filters, and how many there are."""
        entries, noun = self._entries(), "figure" if self._kind.value == "Repetitions" else "voice"
        groups = sorted({entry.group for entry in entries} - {""})
        offer(self._only, [(f"Any {noun}", ""), *((group, group) for group in groups)])
        passed = [entry for entry in entries if self._only.value in ("", entry.group)]
        for word in self._filter.value.casefold().split():
            passed = [entry for entry in passed if word in " ".join(entry[3:]).casefold()]
        return passed[: self._most], len(passed), len(entries)

    def _looked_up(self) -> tuple[list[Entry], int, int]:
        """The same for the words in the box, which the text and the picture mark too."""
        session, (low, high) = self._session, self._session.span
        with suppress(WorkbenchError):
            session.marked = find_phrase(session.text, self._filter.value)
        spans = [span for span in session.marked if low <= span[0] < high]
        return list(concordance_rows(session, spans[: self._most])), len(spans), len(spans)

    def _evidence(self) -> str:
        if self._kind.value == "Tellers":
            return telling_html(self._session, can_correct=True)
        if self._kind.value.startswith("Free indirect"):
            return free_indirect_html(self._session, can_correct=True)
        return evidence_html(self._session)

    def show(self) -> None:
        """List what passes the filters, from the head of its order."""
        session, is_lookup = self._session, self._kind.value == _WORDS
        if self._text is not session.text:
            self._text, self._filter.value, self._only.options = session.text, "", ()
        shown, passed, total = self._looked_up() if is_lookup else self._ranked()
        self._only.layout.display = "none" if is_lookup else None
        self._filter.placeholder = "A word or a phrase" if is_lookup else "Filter"
        self._more.layout.display = None if passed > len(shown) else "none"
        chosen = next(filter(self._is_chosen, shown), None)
        self._html.value = render(
            "explorer/list.html",
            session=session,
            kind=self._kind.value,
            entries=shown,
            passed=passed,
            total=total,
            is_filtered=bool(self._filter.value.strip()),
            chosen=chosen,
            evidence=self._evidence() if chosen and not is_lookup else "",
        )
