"""Choose a text from the catalogue, an upload or a paste, and say who is reading."""

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

import ipywidgets as ui

from workbench.annotations.store import DEFAULT_READER
from workbench.datasets.entries import entries
from workbench.datasets.texts import SAMPLE, files_in, paste
from workbench.display.rendering import render
from workbench.errors import WorkbenchError
from workbench.explorer.kept_texts import Choices, KeptTexts, read_as
from workbench.explorer.session import Session
from workbench.explorer.widgets import Html, button, column, row, upload, wired
from workbench.files.writing import file_stem, write_file
from workbench.text.citations import shortened

_NOT_TEXTS, _UNTITLED = ("word-list", "json", "labels"), "Pasted text"
_FORMS = {"inferred": "", "verse": "verse", "prose": "prose"}


def last_reader(folder: Path) -> str:
    """The name that was last given in a folder, so that a restart finds that reader's work."""
    with suppress(OSError, ValueError, TypeError, KeyError):
        return str(json.loads((folder / ".reader.json").read_text("utf-8"))["reader"])
    return DEFAULT_READER


def reader_name(typed: object) -> str:
    """A reader's name without stray spaces."""
    if not isinstance(typed, str) or not typed.strip():
        raise WorkbenchError("A reader needs a name, such as your own.")
    return " ".join(typed.split())


class TextChooser:
    """An upload or a paste is kept in the working folder, to be opened again another day."""

    def __init__(self, session: Session, source: str | None) -> None:
        self._session, self._source, self._kept = session, source, KeptTexts(session.folder)
        self._choices = self._kept.choices(source) if source else Choices()
        self._texts = wired(session, ui.Dropdown(description="Open"), self._open)
        self._texts.add_class("wb-texts")
        self._form = ui.Dropdown(description="Form", options=_FORMS, layout={"width": "150px"})
        wired(session, self._form, lambda form: self._read_again(form=form or None))
        self._headings = ui.Checkbox(description="Find headings", indent=False)
        self._headings.tooltip = "Untick this if a line of a plain text was taken for a heading"
        wired(session, self._headings, lambda is_on: self._read_again(headings=is_on))
        self._reader = ui.Text(description="Your name", continuous_update=False)
        wired(session, self._reader, self._set_reader)
        self._title = ui.Text(description="Title", placeholder="If it has none of its own")
        self._pasted = ui.Textarea(description="Or paste", rows=3)
        for field in (self._texts, self._reader, self._title, self._pasted):
            field.add_class("wb-grows")
        self._aside = Html()
        self.widget = column(
            row(self._reader),
            row(self._texts, upload(session, "Upload", self._keep)),
            row(self._pasted),
            row(self._title, button(session, "Open the pasted text", self._paste)),
            row(self._form, self._headings),
            self._aside,
        )

    def _open(self, source: str | None, choices: Choices | None = None) -> None:
        if source:
            session, choices = self._session, choices or self._kept.choices(source)
            session.announce("Reading the text…")
            session.open(read_as(source, choices), session.reader)
            self._source, self._choices = source, choices
            self._kept.remember(source, choices)

    def _read_again(self, **changed: Any) -> None:
        self._open(self._source, self._choices._replace(**changed))

    def _set_reader(self, typed: str) -> None:
        session, before = self._session, self._session.reader
        session.open(session.text, reader_name(typed))
        write_file(
            session.folder / ".reader.json", json.dumps({"version": 1, "reader": session.reader})
        )
        apart = f" That of {before} is kept apart." * (
            before not in (DEFAULT_READER, session.reader)
        )
        session.message = f"This is the work of {session.reader}.{apart}"

    def _keep(self, name: str, content: bytes, choices: Choices | None = None) -> None:
        """Save under a name that no other text has, and open it."""
        path = self._kept.place_for(name, content)
        is_new = not path.exists()
        try:
            self._open(str(write_file(path, content)), choices)
        except WorkbenchError as error:
            if is_new:
                path.unlink(missing_ok=True)
            raise WorkbenchError(str(error).replace(str(path), name)) from None

    def _paste(self) -> None:
        if not self._pasted.value.strip():
            raise WorkbenchError("Paste a text into the box first.")
        pasted, given = self._pasted.value, " ".join(self._title.value.split())
        title = paste(pasted, title=given).title
        name = "pasted" if title == _UNTITLED else file_stem(title)
        self._keep(f"{name}.txt", pasted.encode(errors="replace"), Choices(title))
        self._pasted.value = self._title.value = ""
        if heading := self._session.text.headings.get(1):
            self._session.message = (
                f"“{heading}” was taken for a heading. If it is not one, untick “Find headings”."
            )

    def show(self) -> None:
        """List the scholar's own texts, and then the catalogue's."""
        session, text, kept = self._session, self._session.text, self._kept
        own = {
            str(path): kept.choices(str(path)).title or path.name for path in files_in(kept.folder)
        }
        times = Counter(own.values())
        for path, title in own.items():
            own[path] += f" ({Path(path).relative_to(kept.folder)})" * (times[title] > 1)
        public = {
            e.name: f"{shortened(e.title, 44)} ({shortened(e.credit, 30)})"
            for e in entries().values()
            if e.format not in _NOT_TEXTS
        }
        names = {**own, SAMPLE: "The Night Ferry (the sample)", **public}
        # A listed text keeps its place, so that the arrows go on from it.
        if self._source not in names:
            names = {self._source or "": text.title, **names}
        if self._texts.options != (
            options := tuple((words, name) for name, words in names.items())
        ):
            self._texts.options = options
        self._texts.value, self._reader.value = self._source or "", session.reader
        self._form.value = "" if text.form_inferred else text.form
        self._headings.value = self._choices.headings
        self._form.disabled = self._headings.disabled = self._source is None
        self._aside.value = render("explorer/aside.html", text=text)
