"""Work that waits for the scholar: what could not be carried over, and what two tabs dispute."""

from collections.abc import Callable, Iterable

import ipywidgets as ui

from workbench.annotations.file_format import FREE_INDIRECT, NAMESAKE, TELLER, WAITING, Item, Items
from workbench.annotations.reading import MARKS
from workbench.annotations.store import Store
from workbench.display.rendering import render
from workbench.explorer.session import Session
from workbench.explorer.widgets import Html, button, column, row, wired
from workbench.text.citations import one_line


def _described(item: Item, fields: Iterable[str], noun: str) -> str:
    said = [one_line(str(item[name])) for name in fields if item.get(name)]
    if item.get("mark") == MARKS[TELLER]:
        said = [f"{item.get('voice')} tells from there"]
    elif item.get("mark") == MARKS[NAMESAKE]:
        said = [f"{item['known_as'][0]} is {item.get('voice')} from there on"]
    elif item.get("mark") == MARKS[FREE_INDIRECT]:
        said.insert(0, "not " * item["removed"] + "free indirect discourse")
    words = one_line(item.get("anchor", {}).get("exact", "")) or item.get("words", "")
    place = (
        f"{'Another version at' if item.get('rival_of') else 'Was at'} {noun} {item.get('line')}"
    )
    return " · ".join([place + f" “{words}”" * bool(words), *said])


class WaitingList:
    """It is out of sight while nothing waits."""

    def __init__(
        self, session: Session, settle: Callable[[str], object], file: Callable[[], Store]
    ) -> None:
        self._session, self._file, self._words = session, file, Html()
        self._list = ui.Select(description="Waiting", rows=2, layout={"width": "98%"})
        wired(session, self._list.add_class("wb-unlabelled"), lambda _: None)
        self._settle = button(session, "Place it", lambda: settle(self._list.value))
        discard = button(session, "Discard", lambda: file().discard(self._list.value))
        self.widget = column(self._words, self._list, row(self._settle, discard))
        self.widget.add_class("wb-waiting")

    def show(self, items: Items) -> None:
        """List the items that wait, and describe the chosen one in full."""
        fields, chosen = self._file().fields, self._list.value
        noun = self._session.text.line_noun
        held = {key: item for key, item in items.items() if key[0] == WAITING}
        self._list.options = [(_described(item, fields, noun), key) for key, item in held.items()]
        self._list.value = chosen if chosen in held else next(iter(held), None)
        self._list.layout.display = None if len(held) > 1 else "none"
        self.widget.layout.display = None if held else "none"
        item = held.get(self._list.value, {})
        self._settle.description = "Use this version" if item.get("rival_of") else "Place it here"
        described = held and _described(item, fields, noun)
        self._words.value = render("explorer/waiting.html", count=len(held), described=described)
