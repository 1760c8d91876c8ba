"""The explorer, put together."""

import gc
import os
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as ui
from IPython.display import display

from workbench.annotations.file_format import placed
from workbench.annotations.labels import label_frame
from workbench.annotations.reading import Reading, from_items
from workbench.api.repetition_results import Repetitions
from workbench.api.voice_results import Voices
from workbench.datasets.texts import OPENING_TEXT, SAMPLE, Source, as_text
from workbench.display.rendering import render
from workbench.explorer import navigation
from workbench.explorer.cast_panel import CastPanel
from workbench.explorer.controls import Controls
from workbench.explorer.evidence import differences, sides_of
from workbench.explorer.evidence_panel import EvidencePanel
from workbench.explorer.find_panel import FindPanel
from workbench.explorer.kept_texts import KeptTexts, read_as
from workbench.explorer.label_panel import LabelPanel
from workbench.explorer.linked import Linked
from workbench.explorer.publish_panel import PublishPanel
from workbench.explorer.reading_panel import ReadingPanel
from workbench.explorer.session import Session
from workbench.explorer.text_chooser import TextChooser, last_reader, reader_name
from workbench.explorer.widgets import Html, button, column, row, wired
from workbench.files.writing import PathLike, as_path
from workbench.text.citations import Lines
from workbench.text.model import Text
from workbench.voices.constraints import given_tellers
from workbench.voices.reasons import Reason

if TYPE_CHECKING:
    import pandas as pd

    from workbench.api.character_results import Characters

_TEXTS, _SETTINGS = "Another text, or your name", "More settings"


class Explorer:
    """The widget. ``explore`` makes it, and its properties give what it now shows."""

    def __init__(self, session: Session, source: str | None) -> None:
        self._session, self._heading, self._status = session, Html(), Html()
        self._linked, self._controls = Linked(session), Controls(session)
        self._chooser, self._notices = TextChooser(session, source), Html()
        self._reading, self._labelling = ReadingPanel(session), LabelPanel(session)
        self._cast = CastPanel(session)
        self._panels: dict[str, Any] = {
            "Evidence": EvidencePanel(session),
            "Find": FindPanel(session),
            "Cast": self._cast,
            "Reading": self._reading,
            "Labels": self._labelling,
            "Publish": PublishPanel(session),
        }
        pages = [panel.widget.add_class("wb-panel") for panel in self._panels.values()]
        self._tabs = ui.Tab(pages, titles=list(self._panels))
        self._tabs.add_class("wb-side").observe(session.guarded(lambda _: None), "selected_index")
        # A drawer takes the place of the tabs, so that the text and the picture stay in view.
        self._drawers = {_TEXTS: self._chooser.widget, _SETTINGS: self._controls.more}
        self._handles = {name: self._handle(name) for name in self._drawers}
        self._opened = ""
        self._shown: Text | None = None
        drawers = [drawer.add_class("wb-drawer") for drawer in self._drawers.values()]
        self._offer = row(Html(), button(session, "Take them along", session.take_offered))
        body = [*drawers, self._linked, self._tabs, self._status.add_class("wb-status")]
        self._widget = column(
            row(self._heading.add_class("wb-grows"), *self._handles.values()),
            self._notices,
            self._offer,
            self._controls.main,
            ui.Box(body).add_class("wb-body"),
        ).add_class("wb-explorer")
        self._receiving = session.guarded(self._receive)
        self._linked.on_msg(self._answer)
        session.redraw, session.announce = self._redraw, partial(setattr, self._linked, "busy")
        session.show_status = self._show_status
        if not session.is_long:
            session.guarded(lambda: None)()

    def _handle(self, name: str) -> Any:
        handle = ui.ToggleButton(description=name, layout={"width": "auto"})
        wired(self._session, handle, lambda is_open: setattr(self, "_opened", name * is_open))
        return handle.add_class("wb-drawer-button")

    @property
    def _tab(self) -> str:
        return list(self._panels)[self._tabs.selected_index or 0]

    def _turn_to(self, tab: str) -> None:
        self._tabs.selected_index, self._opened = list(self._panels).index(tab), ""

    def _answer(self, linked: Linked, message: dict[str, Any], _: object) -> None:
        if "ping" in message:
            self._session.in_view = tuple(message["ping"])
            linked.send(message)
        else:
            self._receiving(message)
            if message.get("key") == "t":
                self._cast.tellers.field.focus()

    def _receive(self, message: dict[str, Any]) -> None:
        key, tab = message.get("key"), "" if self._opened else self._tab
        if "tab" in message:
            self._turn_to(message["tab"])
        elif "list" in message:
            self._turn_to("Find")
            self._panels["Find"].turn_to(message["list"], message.get("only", ""))
        elif "brief" in message:
            self._turn_to("Evidence")
            navigation.on_click(self._session, message)
        elif "speakers" in message:
            self._session.set_voices(speakers=message["speakers"])
        elif key == "t":
            self._turn_to("Cast")
        elif key == "f":
            self._turn_to("Evidence")
            self._panels["Evidence"].free_indirect.mark()
        elif key == "u" and tab in ("Cast", "Evidence"):
            self._cast.undo()
        elif tab == "Labels" and key in self._labelling.keys:
            self._labelling.keys[key]()
        elif key in ("b", "x") or (tab == "Reading" and key in self._reading.keys):
            self._turn_to("Reading")
            self._reading.keys[key]()
        else:
            before = self._session.selection
            if key:
                navigation.on_key(self._session, key)
            else:
                navigation.on_click(self._session, message)
            chosen = self._session.selection
            is_shaded = "place" in message and self._session.free_indirect_here
            is_explained = chosen.switch or chosen.repetition or chosen.passages or is_shaded
            is_at_work = tab in ("Cast", "Reading") or (tab == "Labels" and chosen.repetition)
            if chosen is not before and is_explained and not (is_at_work or "listed" in message):
                self._turn_to("Evidence")

    def _redraw(self) -> None:
        session, is_ready = self._session, all(map(self._session.has, ("voices", "repetitions")))
        session.marked = []
        if is_ready:
            for part in (self._panels[self._tab], self._controls):
                part.show()
            changed = self._controls.changed
            self._handles[_SETTINGS].description = _SETTINGS + f" ({changed} set)" * bool(changed)
        self._linked.show()
        if self._opened == _TEXTS or self._shown is not session.text:
            self._chooser.show()
        self._shown = session.text
        for name, drawer in self._drawers.items():
            self._handles[name].value = name == self._opened
            drawer.layout.display = None if name == self._opened else "none"
        self._tabs.layout.display = "none" if self._opened else None
        # They would still speak of the text before.
        for part in (self._tabs, self._controls.main):
            part.layout.visibility = None if is_ready else "hidden"
        self._heading.value = render("explorer/heading.html", text=session.text)
        self._notices.value = render("explorer/notices.html", notices=session.notices())
        self._offer.children[0].value = render("explorer/offer.html", session=session)
        self._offer.layout.display = None if session.offered else "none"
        self._show_status()

    def _show_status(self) -> None:
        self._status.value = render("explorer/status.html", session=self._session)

    @property
    def voices(self) -> Voices:
        """The switches and voices, with the present settings."""
        return self._session.voices

    @property
    def repetitions(self) -> Repetitions:
        """The repetitions, with the present settings."""
        return self._session.repetitions

    @property
    def characters(self) -> "Characters":
        """Those voices compared, as ``workbench.characters`` gives them."""
        return self._session.characters

    @property
    def reading(self) -> Reading:
        """The scholar's reading."""
        file = self._session.reading_file
        return from_items(file.text, file.reader, file.current())

    @property
    def labels(self) -> "pd.DataFrame":
        """The scholar's labels of repetitions, which ``train_classifier`` takes."""
        return label_frame(placed(self._session.label_file.current()).values())

    @property
    def selection(self) -> "pd.DataFrame":
        """The selected passages: the two sides of a switch, a repetition's members, or your own."""
        import pandas as pd

        text, chosen = self._session.text, self._session.selection
        spans = chosen.repetition.spans if chosen.repetition else sides_of(self._session)
        kind = "repetition" if chosen.repetition else "switch" if chosen.switch else "passage"
        rows = [[kind, text.printed_line_at(a), a, b, text.string[a:b]] for a, b in spans]
        return pd.DataFrame(rows, columns=["kind", "printed_line", "start", "end", "words"])

    @property
    def differences(self) -> "pd.DataFrame":
        """How the two selected passages differ most."""
        import pandas as pd

        return pd.DataFrame(differences(self._session), columns=list(Reason._fields))

    @property
    def error(self) -> str:
        """The error that the widget shows, or ""."""
        return self._session.error

    def __repr__(self) -> str:
        return f"<Explorer of {self._session.text.title!r}>"

    def _ipython_display_(self) -> None:
        self._session.guarded(self._display)()
        if self._session.is_long:
            # The collector was paused. It catches up now, and not at the first move of a slider.
            gc.collect()

    def _display(self) -> None:
        """Show the widget before a long text is analysed, and a still picture after."""
        self._redraw()
        shown = self._widget._repr_mimebundle_() | {"text/plain": repr(self)}
        display(shown, raw=True)  # type: ignore[no-untyped-call]
        self._session.fill()
        self._redraw()
        from workbench.display.plots import picture_of

        voices, found = self.voices, self.repetitions
        figure = voices.plot() if voices.switches or not len(found) else found.plot_returns()
        still = render("still.html", headlines=self._session.headlines, picture=picture_of(figure))
        display({"text/html": still}, raw=True)  # type: ignore[no-untyped-call]


def explore(
    text: Source | None = None,
    *,
    reader: str | None = None,
    folder: PathLike = "my-work",
    tellers: Mapping[str, Lines] | None = None,
) -> Explorer:
    """Open the explorer.

    Parameters
    ----------
    text : Text, file or catalogue name, optional
        By default the one given to ``workbench lab``, or the sample.
    reader, folder : str
        Your reading and labels are saved at each change, under that name and in that folder.
    tellers : dict, optional
        Who tells which parts of this text, as in ``find_voices``: ``{"Nelly": "4-9"}``.

    Examples
    --------
    >>> explore("sample")
    <Explorer of 'The Night Ferry'>
    """
    text = os.environ.get(OPENING_TEXT, SAMPLE) if text is None else text
    name = last_reader(as_path(folder)) if reader is None else reader_name(reader)
    source = None
    if isinstance(text, str | os.PathLike):
        source = os.fspath(text)
        text = read_as(source, KeptTexts(as_path(folder)).choices(source))
    session = Session(as_text(text), name, as_path(folder))
    if tellers:
        # The session would drop a setting that does not suit its text, and say nothing.
        given_tellers(session.tokens, tellers)
        session.voice_settings["tellers"] = tellers
    return Explorer(session, source)
