"""Uploads and pastes, kept in the working folder with what the scholar said of each."""

import json
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from workbench.datasets.texts import read
from workbench.files.writing import write_file
from workbench.text.model import Form, Text


class Choices(NamedTuple):
    """How to read a text. A blank title or form is found from the text itself."""

    title: str = ""
    form: Form | None = None
    headings: bool = True


def read_as(source: str, choices: Choices) -> Text:
    """The text of a file or a catalogue name."""
    text = read(source, form=choices.form, headings=choices.headings)
    return replace(text, title=choices.title) if choices.title else text


class KeptTexts:
    """The folder ``texts``. Each file's choices lie in a hidden file beside it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder / "texts"

    def place_for(self, name: str, content: bytes) -> Path:
        """A path that no other text has."""
        places = (self.folder / (str(n) if n > 1 else "") / Path(name).name for n in count(1))
        return next(path for path in places if not path.exists() or path.read_bytes() == content)

    def _beside(self, source: str) -> Path | None:
        path = Path(source).absolute()
        is_kept = path.is_relative_to(self.folder.absolute())
        return path.with_name(f".{path.name}.json") if is_kept else None

    def choices(self, source: str) -> Choices:
        """What was last said of a text."""
        with suppress(OSError, ValueError, TypeError, KeyError):
            if path := self._beside(source):
                stored = json.loads(path.read_text("utf-8"))
                return Choices(str(stored["title"]), stored["form"], bool(stored["headings"]))
        return Choices()

    def remember(self, source: str, choices: Choices) -> None:
        """Keep the choices for a text, if it is one of these."""
        if (path := self._beside(source)) and choices != self.choices(source):
            write_file(path, json.dumps({"version": 1, **choices._asdict()}))
