"""The explorer, put together."""

import os
from typing import Any

import ipywidgets as ui
import pandas as pd
from IPython.display import display

from workbench.annotations.file_format import placed
from workbench.annotations.labels import label_frame
from workbench.annotations.reading import Reading, from_items
from workbench.api.repetition_results import Repetitions
from workbench.api.voice_results import Voices
from workbench.datasets.texts import OPENING_TEXT
from workbench.display.plots import picture_of
from workbench.display.rendering import render
from workbench.explorer import navigation
from workbench.explorer.controls import Controls
from workbench.explorer.evidence_panel import EvidencePanel, PortraitPanel, differences, sides_of
from workbench.explorer.label_panel import LabelPanel
from workbench.explorer.linked import Linked
from workbench.explorer.publish_panel import PublishPanel
from workbench.explorer.reading_panel import ReadingPanel
from workbench.explorer.session import Session
from workbench.explorer.text_chooser import TextChooser, last_reader, reader_name
from workbench.explorer.widgets import Html, button, column, row
from workbench.files import PathLike, as_path
from workbench.text.model import Text
from workbench.text.sources import SAMPLE, Source, as_text
from workbench.voices.reasons import Reason

_EVIDENCE, _READING, _LABELS = 0, 2, 3


class Explorer:
    """The widget. ``explore`` makes it, and its properties give what it now shows."""

    def __init__(self, session: Session, source: str | None) -> None:
        self._session, self._heading, self._status = session, Html(), Html()
        self._linked, self._controls = Linked(session), Controls(session)
        self._chooser = TextChooser(session, source)
        self._reading, self._labelling = ReadingPanel(session), LabelPanel(session)
        self._panels: dict[str, Any] = {
            "Evidence": EvidencePanel(session),
            "Voices": PortraitPanel(session),
            "Reading": self._reading,
            "Labels": self._labelling,
            "Publish": PublishPanel(session),
        }
        self._tabs = ui.Tab([p.widget for p in self._panels.values()], titles=list(self._panels))
        self._tabs.add_class("wb-side").observe(session.guarded(lambda _: None), "selected_index")
        drawers = {
            "Another text, or your name": self._chooser.widget,
            "More settings": self._controls.more,
        }
        self._offer = row(Html(), button(session, "Take them along", session.take_offered))
        self._widget = column(
            self._heading,
            self._offer,
            ui.Accordion(list(drawers.values()), titles=list(drawers)),
            self._controls.main,
            self._status.add_class("wb-status"),
            ui.Box([self._linked, self._tabs]).add_class("wb-body"),
        ).add_class("wb-explorer")
        self._receiving = session.guarded(self._receive)
        self._linked.on_msg(self._answer)
        session.redraw = self._redraw
        session.guarded(lambda: None)()

    def _answer(self, linked: Linked, message: dict[str, Any], _: object) -> None:
        if "ping" in message:
            linked.send(message)
        else:
            self._receiving(message)

    def _receive(self, message: dict[str, Any]) -> None:
        key, tab = message.get("key"), self._tabs.selected_index
        if tab == _LABELS and key in self._labelling.keys:
            self._labelling.keys[key]()
        elif key in ("b", "x") or (tab == _READING and key in self._reading.keys):
            self._tabs.selected_index = _READING
            self._reading.keys[key]()
        else:
            if key:
                navigation.on_key(self._session, key)
            else:
                navigation.on_click(self._session, message)
            chosen = self._session.selection
            is_explained = chosen.switch or chosen.repetition or chosen.passages
            is_at_work = tab == _READING or (tab == _LABELS and chosen.repetition)
            if is_explained and not is_at_work:
                self._tabs.selected_index = _EVIDENCE

    def _redraw(self) -> None:
        session = self._session
        panel = list(self._panels.values())[self._tabs.selected_index or 0]
        for part in (self._linked, panel, self._controls, self._chooser):
            part.show()
        self._heading.value = render("explorer/heading.html", session=session)
        self._offer.children[0].value = render("explorer/offer.html", session=session)
        self._offer.layout.display = None if session.offered else "none"
        self._status.value = render("explorer/status.html", session=session)

    @property
    def voices(self) -> Voices:
        """The switches and voices, with the present settings."""
        return self._session.voices

    @property
    def repetitions(self) -> Repetitions:
        """The repetitions, with the present settings."""
        return self._session.repetitions

    @property
    def reading(self) -> Reading:
        """The scholar's reading."""
        file = self._session.reading_file
        return from_items(file.text, file.reader, file.current())

    @property
    def labels(self) -> pd.DataFrame:
        """The scholar's labels of repetitions, which ``train_classifier`` takes."""
        return label_frame(placed(self._session.label_file.current()).values())

    @property
    def selection(self) -> pd.DataFrame:
        """The selected passages: the two sides of a switch, a repetition's members, or your own."""
        text, chosen = self._session.text, self._session.selection
        spans = chosen.repetition.spans if chosen.repetition else sides_of(self._session)
        kind = "repetition" if chosen.repetition else "switch" if chosen.switch else "passage"
        rows = [[kind, text.printed_line_at(a), a, b, text.string[a:b]] for a, b in spans]
        return pd.DataFrame(rows, columns=["kind", "printed_line", "start", "end", "words"])

    @property
    def differences(self) -> pd.DataFrame:
        """How the two selected passages differ most."""
        return pd.DataFrame(differences(self._session), columns=list(Reason._fields))

    @property
    def error(self) -> str:
        """The error that the widget shows, or ""."""
        return self._session.error

    def __repr__(self) -> str:
        return f"<Explorer of {self._session.text.title!r}>"

    def _ipython_display_(self) -> None:
        shown = self._widget._repr_mimebundle_() | {"text/plain": repr(self)}
        display(shown, raw=True)  # type: ignore[no-untyped-call]
        pictures = [picture_of(result.plot()) for result in (self.voices, self.repetitions)]
        still = render("still.html", summary=self.voices.summary(), pictures=pictures)
        display({"text/html": still}, raw=True)  # type: ignore[no-untyped-call]


def explore(
    text: Source | None = None, *, reader: str | None = None, folder: PathLike = "my-work"
) -> Explorer:
    """Open the explorer.

    Parameters
    ----------
    text : Text, file or catalogue name, optional
        By default the one given to ``workbench lab``, or the sample.
    reader, folder : str
        Your reading and labels are saved at each change, under that name and in that folder.

    Examples
    --------
    >>> explore("sample")
    <Explorer of 'The Night Ferry'>
    """
    text = os.environ.get(OPENING_TEXT, SAMPLE) if text is None else text
    name = last_reader(as_path(folder)) if reader is None else reader_name(reader)
    session = Session(as_text(text), name, as_path(folder))
    return Explorer(session, None if isinstance(text, Text) else os.fspath(text))
