"""The thesis's annotation tool (section 5.1). It shows no score, which would sway the reader."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import ipywidgets as ui

from workbench.annotations.file_format import Items, placed
from workbench.annotations.labels import VERDICTS, key_of
from workbench.api.repetition_results import find_repetitions
from workbench.display.entries import is_keyword
from workbench.display.rendering import render
from workbench.display.typesetting import in_context
from workbench.display.xml_export import labels_bytes
from workbench.errors import WorkbenchError
from workbench.explorer.navigation import select_repetition
from workbench.explorer.session import Selection, Session
from workbench.explorer.waiting import WaitingList
from workbench.explorer.widgets import Html, button, column, file_taker, row, wired
from workbench.files.writing import write_file
from workbench.repetition.search import Repetition

_BUTTONS = {
    "1": ("designed", "1 Matches: designed", "The repetition is the point"),
    "2": ("secondary", "2 Matches: secondary", "It is meant, but serves another purpose"),
    "3": ("accidental", "3 Does not match", "It is accidental"),
    "0": ("garbage", "0 Garbage", "The text is broken here"),
}
_REACH, _ON_A_PAGE = {"verse": 110, "prose": 250}, 5


def _by_key(found: Iterable[Repetition]) -> dict[str, Repetition]:
    """What can be labelled. A key word is no instance of a figure, and its intent is not judged."""
    return {key_of(each): each for each in found if not is_keyword(each)}


class _ReviewRow:
    """One label, to confirm or to change."""

    def __init__(self, session: Session) -> None:
        self._session, self._key, self._html = session, "", Html()
        self._label = ui.Dropdown(description="Label", options=list(VERDICTS))
        wired(session, self._label, lambda _: self._review())
        self._confirm = button(session, "Confirm", self._review)
        self.widget = column(self._html, row(self._label, self._confirm))

    def _review(self) -> None:
        self._session.label_file.review(self._key, self._label.value)

    def show(self, key: str, item: dict[str, Any]) -> None:
        context = in_context(self._session.text, item["spans"], item["marks"], 0)
        self._key, self._label.value = key, item["label"]
        self._html.value = render("explorer/context.html", context=context)
        self._confirm.description = "Confirmed ✓" if item["confirmed"] else "Confirm"


class LabelPanel:
    """One instance in its paragraph, above the labels given so far."""

    def __init__(self, session: Session) -> None:
        self._session, self._page = session, 0
        self._instance, self._statistics, self._review = Html(), Html(), column()
        self._rows = [_ReviewRow(session) for _ in range(_ON_A_PAGE)]
        self._every = ui.Checkbox(description="Weak candidates too", indent=False)
        wired(session, self._every, lambda _: None)
        self._shown: Repetition | None = None
        self._queued: tuple[object, dict[str, Repetition]] = (None, {})
        self.keys: dict[str, Callable[[], None]] = {
            **{key: partial(self._label, label) for key, (label, _, _) in _BUTTONS.items()},
            "s": self._advance,
            "u": self._undo,
        }
        self._waiting = WaitingList(session, self._settle, lambda: session.label_file)
        self.widget = column(
            row(
                *(
                    button(session, words, self.keys[k], tip)
                    for k, (_, words, tip) in _BUTTONS.items()
                )
            ),
            row(
                button(session, "Skip", self.keys["s"], "Go on to the next (s)"),
                button(session, "Undo", self.keys["u"], "Take back the last label (u)"),
                self._every,
            ),
            self._waiting.widget,
            self._instance,
            self._statistics,
            self._review,
            row(
                button(session, "Newer", partial(self._turn, -1)),
                button(session, "Older", partial(self._turn, 1)),
                button(session, "Export XML", self._export),
                file_taker(session, "Import", lambda path: session.label_file.take(path)),
            ),
        ).add_class("wb-labels")

    def _candidates(self) -> dict[str, Repetition]:
        every: dict[str, Any] = self._session.repetition_settings | {"all": True, "min_score": 0}
        return _by_key(find_repetitions(self._session.text, **every))

    def _queue(self) -> dict[str, Repetition]:
        if self._queued[0] != (wanted := (self._session.to_label, self._every.value)):
            self._queued = wanted, self._candidates() if wanted[1] else _by_key(wanted[0])
        return self._queued[1]

    @property
    def _chosen(self) -> Repetition | None:
        chosen = self._session.selection.repetition
        return None if chosen and is_keyword(chosen) else chosen

    def _current(self, labels: Items) -> Repetition | None:
        waiting = (repetition for key, repetition in self._queue().items() if key not in labels)
        return self._chosen or next(waiting, None)

    def _label(self, label: str) -> None:
        if self._shown is None:
            raise WorkbenchError("Every instance has a label; click one in the text to change it.")
        self._session.label_file.label(self._shown, label)
        self._page = 0
        self._advance()

    def _advance(self) -> None:
        queue, labels = self._queue(), self._session.labels()
        keys = list(queue)
        here = keys.index(key) + 1 if self._shown and (key := key_of(self._shown)) in queue else 0
        if following := next((k for k in keys[here:] + keys[:here] if k not in labels), None):
            select_repetition(self._session, queue[following])
        else:
            self._session.selection = Selection(self._session.selection.cursor)

    def _undo(self) -> None:
        """Go back to the instance too, so that the next key corrects it."""
        for key in self._session.label_file.undo()[:1]:
            every = self._queue() if key in self._queue() else self._candidates()
            if key in every:
                select_repetition(self._session, every[key])

    def _settle(self, key: str) -> None:
        self._session.label_file.settle(key, self._chosen)

    def _turn(self, step: int) -> None:
        self._page = max(0, self._page + step)

    def _export(self) -> None:
        session = self._session
        if not (labels := placed(session.labels())):
            raise WorkbenchError("There is no label to export yet.")
        content = labels_bytes(session.text, session.reader, labels)
        path = session.folder / "published" / session.label_file.path.with_suffix(".xml").name
        session.message = f"Saved {write_file(path, content)}."

    def show(self) -> None:
        """Show the selected instance, or else the first without a label."""
        self._waiting.show(items := self._session.labels())
        text, labels, queue = self._session.text, placed(items), self._queue()
        self._shown = current = self._current(labels)
        self._instance.value = render(
            "explorer/instance.html",
            text=text,
            repetition=current,
            context=current and in_context(text, current.spans, current.marks, _REACH[text.form]),
            given=current and labels.get(key_of(current)),
            done=len(queue.keys() & labels.keys()),
            queued=len(queue),
        )
        self._statistics.value = render(
            "explorer/statistics.html",
            counts=Counter(item["label"] for item in labels.values()),
            verdicts=VERDICTS,
        )
        self._page = min(self._page, max(0, len(labels) - 1) // _ON_A_PAGE)
        newest = list(labels.items())[::-1][self._page * _ON_A_PAGE :][:_ON_A_PAGE]
        for shown, (key, item) in zip(self._rows, newest, strict=False):
            shown.show(key, item)
        self._review.children = [shown.widget for shown in self._rows[: len(newest)]]
