"""Choose a text from the catalogue, an upload or a paste, and say who is reading."""

import json
from contextlib import suppress
from itertools import count
from pathlib import Path

import ipywidgets as ui

from workbench.annotations.store import UNNAMED
from workbench.datasets.entries import entries
from workbench.datasets.texts import files_in, read
from workbench.display.rendering import render
from workbench.errors import WorkbenchError
from workbench.explorer.session import Session
from workbench.explorer.widgets import Html, button, column, row, upload, wired
from workbench.files import file_stem, write_file
from workbench.text.citations import shortened
from workbench.text.sources import SAMPLE

_NOT_TEXTS = ("word-list", "json")
_FORMS = {"inferred": "", "verse": "verse", "prose": "prose"}


def last_reader(folder: Path) -> str:
    """The name that was last given in a folder, so that a restart finds that reader's work."""
    with suppress(OSError, ValueError, TypeError, KeyError):
        return str(json.loads((folder / ".reader.json").read_text("utf-8"))["reader"])
    return UNNAMED


def reader_name(typed: object) -> str:
    """A reader's name without stray spaces."""
    if not isinstance(typed, str) or not typed.strip():
        raise WorkbenchError("A reader needs a name, such as your own.")
    return " ".join(typed.split())


class TextChooser:
    """An upload or a paste is kept in the working folder, to be opened again another day."""

    def __init__(self, session: Session, source: str | None) -> None:
        self._session, self._source, self._kept = session, source, session.folder / "texts"
        self._texts = wired(
            session, ui.Dropdown(description="Open", layout={"width": "380px"}), self._open
        )
        self._form = wired(session, ui.Dropdown(description="Form", options=_FORMS), self._set_form)
        self._reader = ui.Text(description="Your name", continuous_update=False)
        wired(session, self._reader, self._set_reader)
        self._title = ui.Text(description="Title", placeholder="A name for it")
        self._pasted = ui.Textarea(
            description="Or paste", rows=3, layout={"width": "min(98%, 46em)"}
        )
        self._aside = Html()
        self.widget = column(
            row(self._texts, upload(session, "Upload", self._keep), self._form, self._reader),
            self._pasted,
            row(self._title, button(session, "Open the pasted text", self._paste)),
            self._aside,
        )

    def _open(self, source: str | None, form: str = "") -> None:
        if source:
            text = read(source, form=form or None)  # type: ignore[arg-type]
            self._session.open(text, self._session.reader)
            self._source = source

    def _set_form(self, form: str) -> None:
        if self._source is None:
            raise WorkbenchError("This text came from Python; give its form to read() or paste().")
        self._open(self._source, form)

    def _set_reader(self, typed: str) -> None:
        session, before = self._session, self._session.reader
        session.open(session.text, reader_name(typed))
        write_file(
            session.folder / ".reader.json", json.dumps({"version": 1, "reader": session.reader})
        )
        apart = f" That of {before} is kept apart." * (before != UNNAMED)
        session.message = f"This is the work of {session.reader}.{apart}"

    def _keep(self, name: str, content: bytes) -> None:
        """Save under a name that no other text has, and open it."""
        places = (self._kept / (str(n) if n > 1 else "") / Path(name).name for n in count(1))
        path = next(p for p in places if not p.exists() or p.read_bytes() == content)
        is_new = not path.exists()
        try:
            self._open(str(write_file(path, content)))
        except WorkbenchError as error:
            if is_new:
                path.unlink(missing_ok=True)
            raise WorkbenchError(str(error).replace(str(path), name)) from None

    def _paste(self) -> None:
        if not self._pasted.value.strip():
            raise WorkbenchError("Paste a text into the box first.")
        name = f"{file_stem(self._title.value or 'pasted')}.txt"
        self._keep(name, self._pasted.value.encode(errors="replace"))
        self._pasted.value = ""

    def show(self) -> None:
        """List the scholar's own texts, and then the catalogue's."""
        session, text = self._session, self._session.text
        own = {str(path): str(path.relative_to(self._kept)) for path in files_in(self._kept)}
        public = {
            e.name: f"{shortened(e.title, 44)} ({shortened(e.credit, 30)})"
            for e in entries().values()
            if e.format not in _NOT_TEXTS
        }
        names = {
            self._source or "": text.title,
            **own,
            SAMPLE: "The Night Ferry (the sample)",
            **public,
        }
        if self._texts.options != (
            options := tuple((words, name) for name, words in names.items())
        ):
            self._texts.options = options
        self._texts.value, self._reader.value = self._source or "", session.reader
        self._form.value = "" if text.form_inferred else text.form
        self._aside.value = render("explorer/aside.html", text=text)
