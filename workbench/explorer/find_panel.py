"""The panel of ranked lists, in which the chosen row opens to show its evidence."""

import ipywidgets as ui

from workbench.display.rendering import render
from workbench.explorer.evidence import evidence_html
from workbench.explorer.lists import LISTS, Entry
from workbench.explorer.session import Session
from workbench.explorer.widgets import Html, button, column, row, wired

_AT_ONCE = 40


class FindPanel:
    """A list keeps to the part that is chosen above the picture."""

    def __init__(self, session: Session) -> None:
        self._session, self._html, self._text, self._most = session, Html(), session.text, _AT_ONCE
        self._kind = ui.Dropdown(description="List", options=list(LISTS))
        self._only = ui.Dropdown(description="Only")
        self._filter = ui.Text(description="Filter", placeholder="Filter by any words")
        for control in (self._kind, self._only, self._filter):
            control.add_class("wb-grows").add_class("wb-unlabelled")
            wired(session, control, lambda _: setattr(self, "_most", _AT_ONCE))
        self._more = button(
            session, "Show more", lambda: setattr(self, "_most", self._most + _AT_ONCE)
        )
        self._listed: tuple[object, list[Entry]] = (None, [])
        self.widget = column(row(self._kind, self._only, self._filter), self._html, self._more)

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
            return session.ranked[rank] is chosen.repetition
        if "switch" in message:
            return chosen.switch is not None and message["switch"] == chosen.switch.offset
        return message.get("voice") == chosen.voice

    def show(self) -> None:
        """List what passes the filters, from the strongest down."""
        session, entries, only = self._session, self._entries(), self._only.value
        if self._text is not session.text:
            self._text, self._filter.value, only = session.text, "", ""
        groups = sorted({entry.group for entry in entries} - {""})
        noun = "figure" if self._kind.value == "Repetitions" else "voice"
        if self._only.options != (options := ((f"Any {noun}", ""), *((g, g) for g in groups))):
            self._only.options = options
        self._only.value = only if only in groups else ""
        wanted = self._filter.value.casefold().split()
        passed = [
            entry
            for entry in entries
            if self._only.value in ("", entry.group)
            and all(word in " ".join(entry[3:]).casefold() for word in wanted)
        ]
        shown = passed[: self._most]
        self._more.layout.display = None if len(passed) > len(shown) else "none"
        chosen = next(filter(self._is_chosen, shown), None)
        self._html.value = render(
            "explorer/list.html",
            session=session,
            kind=self._kind.value,
            entries=shown,
            passed=len(passed),
            total=len(entries),
            chosen=chosen,
            evidence=evidence_html(session) if chosen else "",
        )
