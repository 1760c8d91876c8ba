"""What every result can do: give a table, draw itself, and be saved."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.display.headlines import Headline
from workbench.display.terminal import headlines_text, paragraph, table
from workbench.errors import WorkbenchError, printable
from workbench.files.writing import PathLike, as_path, csv_bytes, write_file
from workbench.text.model import Text
from workbench.version import __version__

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

_JSON_VERSION = 1
_ROWS_SHOWN = 10


def text_as_json(text: Text, notices: Iterable[str], **more: object) -> dict[str, Any]:
    """The keys that every command's JSON has, and any ``more``."""
    return {
        "format_version": _JSON_VERSION,
        "workbench_version": __version__,
        "title": text.title,
        "form": text.form,
        "text": text.string,
        "parts": [asdict(part) for part in text.parts],
        **more,
        "set_aside": list(text.set_aside),
        "notices": list(notices),
    }


class Result(ABC):
    """An analysis of one text, with the settings that made it."""

    text: Text
    settings: dict[str, Any]
    notices: tuple[str, ...]

    @abstractmethod
    def summary(self) -> str:
        """What was found, in a sentence."""

    @abstractmethod
    def to_frame(self) -> "pd.DataFrame":
        """The findings as a pandas table."""

    @abstractmethod
    def plot(self) -> "Figure":
        """The curve as a matplotlib figure."""

    @abstractmethod
    def _findings(self) -> dict[str, Any]:
        """The keys of the JSON that are particular to this result."""

    @abstractmethod
    def _reading_table(self, most: int | None = None) -> list[list[str]]:
        """Headings, then rows for a person to read: all, or the ``most`` chief."""

    def _headlines(self) -> list[Headline]:
        """The sentences on which it opens, if it has any."""
        return []

    def _first_figure(self) -> "Figure | None":
        """The picture that follows them in a notebook."""
        return self.plot()

    def _printed(self) -> list[str]:
        """What follows them in a terminal, in blocks."""
        return [paragraph(self.summary()), table(self._reading_table())]

    def to_dict(self) -> dict[str, Any]:
        """What ``--json`` prints."""
        return text_as_json(self.text, self.notices, settings=self.settings) | self._findings()

    def save(self, path: PathLike) -> Path:
        """Write the table (.csv), the figure (.svg, .pdf, .png) or everything (.json)."""
        from workbench.display.plots import FIGURE_FORMATS, figure_bytes

        kind = as_path(path).suffix.lower().lstrip(".")
        if kind == "csv":
            return write_file(path, csv_bytes(self.to_frame()))
        if kind == "json":
            return write_file(path, json.dumps(self.to_dict()) + "\n")
        if kind in FIGURE_FORMATS:
            return write_file(path, figure_bytes(self.plot(), kind))
        raise WorkbenchError(f"End the name {path} in .csv, .json, .svg, .pdf or .png.")

    def __str__(self) -> str:
        heading = printable(f"{self.text.title}: {self.text.summary()}")
        return "\n\n".join(
            filter(None, [heading, headlines_text(self._headlines()), *self._printed()])
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.text.title!r}: {self.summary()}>"

    def _repr_html_(self) -> str:
        from workbench.display.plots import picture_of
        from workbench.display.rendering import render

        rows, figure = self._reading_table(_ROWS_SHOWN), self._first_figure()
        shown = {"headlines": self._headlines(), "picture": figure and picture_of(figure)}
        return render("result.html", result=self, rows=rows, **shown)
