"""Small controls, each wired to a session."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets as ui

from workbench.display.rendering import render
from workbench.errors import WorkbenchError
from workbench.explorer.session import Session
from workbench.files.writing import write_file

_MOST_CHANGES = 500


def button(session: Session, words: str, action: Callable[[], object], tip: str = "") -> Any:
    """A button as wide as its words."""
    made = ui.Button(description=words, tooltip=tip or words, layout={"width": "auto"})
    made.on_click(session.guarded(lambda _: action()))
    return made


def wired(session: Session, control: Any, action: Callable[[Any], object]) -> Any:
    """A control that passes each new value to an action."""
    control.observe(session.guarded(lambda change: action(change["new"])), "value")
    return control


def row(*children: Any) -> Any:
    """Controls side by side, which wrap."""
    return ui.Box(children).add_class("wb-row")


def column(*children: Any) -> Any:
    """Controls one above another."""
    return ui.VBox(children).add_class("wb-column")


def upload(session: Session, words: str, action: Callable[[str, bytes], object]) -> Any:
    """A button that passes a file's name and bytes to an action."""
    control = ui.FileUpload(description=words, layout={"width": "auto"})

    def receive(files: Any) -> None:
        if files:
            # Emptied, so that the same file can be chosen again once it has been mended.
            control.value = ()
            action(files[0]["name"], bytes(files[0]["content"]))

    return wired(session, control, receive)


class Html(ui.HTML):  # type: ignore[misc]
    """HTML from an escaping template, in which MathJax leaves a text's $x$ alone."""

    def __init__(self, value: str = "") -> None:
        super().__init__(value)
        for name in ("wb-html", "tex2jax_ignore", "mathjax_ignore"):
            self.add_class(name)


class ChangeList(Html):
    """A link to each place that the last correction changed."""

    def show(self, session: Session) -> None:
        """List the session's changes."""
        self.value = render("explorer/changes.html", session=session, most=_MOST_CHANGES)


def file_taker(session: Session, words: str, take: Callable[[Path], str]) -> Any:
    """A button that passes an uploaded file to an action, and shows what that says."""

    def receive(name: str, content: bytes) -> None:
        with TemporaryDirectory() as folder:
            path = write_file(Path(folder, Path(name).name), content)
            try:
                session.message = take(path)
            except WorkbenchError as error:
                raise WorkbenchError(str(error).replace(str(path), name)) from None

    return upload(session, words, receive)


def offer(control: Any, options: Sequence[tuple[str, Any]]) -> None:
    """Give a list its options. It keeps its value if it can, and otherwise takes the first."""
    values, kept = [value for _, value in options], control.value
    if control.options != tuple(options):
        control.options = tuple(options)
    control.index = values.index(kept) if kept in values else 0 if values else None
