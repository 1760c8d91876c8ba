"""The report: one page that works offline, and the files that go to print with it."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from workbench.annotations.applying import laid_over, proposal_of
from workbench.annotations.reading import Reading, as_json
from workbench.api.repetition_results import Repetitions, find_repetitions
from workbench.api.voice_results import Voices, find_voices
from workbench.datasets.texts import SAMPLE, Source, as_text
from workbench.display.methods import methods_paragraph, published_name
from workbench.display.outputs import Written, write_set
from workbench.display.page import page_html
from workbench.display.rendering import render
from workbench.display.tellers import shown_tellings
from workbench.errors import WorkbenchError, printable
from workbench.files.writing import PathLike, as_path, csv_bytes, file_stem, write_file
from workbench.text.citations import Lines
from workbench.text.model import Text

_RESULTS = (Voices, Repetitions, Reading)
_NOT_PAGES = (".pdf", ".svg", ".png", ".csv", ".json", ".txt", ".docx")


@dataclass(frozen=True, repr=False)
class Report:
    """A page of a text with its switches and repetitions. ``report`` makes it."""

    _voices: Voices
    _repetitions: Repetitions
    _reading: Reading | None

    @property
    def methods(self) -> str:
        """A paragraph that says what was done, with the exact settings."""
        return methods_paragraph(self._voices, self._repetitions, self._reading)

    @cached_property
    def html(self) -> str:
        """The page."""
        return page_html(self._voices, self._repetitions, self._reading, self.methods)

    def _tei(self) -> bytes:
        from workbench.display.xml_export import tei_bytes

        voices, own = self._voices, self._reading
        marked = laid_over(voices, own) if own else proposal_of(voices)
        ranked = self._repetitions.most_prominent()
        return tei_bytes(
            marked, ranked, self.methods, own, shown_tellings(voices), voices.free_indirect
        )

    def save(self, path: PathLike = "report", *, results: bool = False) -> Path:
        """Write the page (.html) or TEI (.xml). Any other name is a folder for the page.

        With ``results``, a folder also gets each result's table and figure.
        """
        target = as_path(path)
        if target.suffix.lower() in (".xml", ".tei"):
            return write_file(target, self._tei())
        if target.suffix.lower() in _NOT_PAGES:
            raise WorkbenchError(
                "A report is saved as .html or .xml; .publish() writes its figures and tables."
            )
        if target.suffix.lower() not in (".html", ".htm"):
            return print_notices(write_report(self, target, "results" if results else "page"))[0]
        return write_file(target, self.html)

    def _figures(self) -> dict[str, bytes]:
        from workbench.display.plots import FIGURE_FORMATS, figure_bytes

        figures = {"voices": self._voices.plot(self._reading), "intent": self._repetitions.plot()}
        figures["returns"] = self._repetitions.plot_returns()
        if sum(not segment.speaker for segment in self._voices.segments) > 2:
            figures["likeness"] = self._voices.plot_likeness()
        if self._voices.free_indirect:
            figures["free-indirect"] = self._voices.plot_free_indirect()
        return {f"{n}.{k}": figure_bytes(f, k) for n, f in figures.items() for k in FIGURE_FORMATS}

    def _for_print(self) -> dict[str, str | bytes]:
        voices, repetitions, reading = self._voices, self._repetitions, self._reading
        tables = {
            "switches": voices.to_frame(),
            "repetitions": repetitions.to_frame(),
            **({"portraits": voices.portraits()} if voices.names else {}),
            **({"tellings": voices.who_tells()} if len(voices.tellers) > 1 else {}),
            **({"reading": reading.to_frame()} if reading else {}),
        }
        if voices.free_indirect:
            tables["free-indirect"] = voices.free_indirect_passages()
            tables["free-indirect-by-part"] = voices.free_indirect_by_part().reset_index()
        return {
            **self._figures(),
            **{f"{name}-table.csv": csv_bytes(table) for name, table in tables.items()},
            "marked.tei.xml": self._tei(),
            "methods.txt": self.methods + "\n",
            "papers.bib": render("papers.bib"),
        }

    def publish(self, folder: PathLike = "report") -> list[Path]:
        """Write the page, the figures, the tables, TEI, any reading, the methods and BibTeX.

        Only our own files for the same text and reader are replaced.
        """
        return print_notices(write_report(self, folder, "print"))

    def __repr__(self) -> str:
        return f"<Report on {self._voices.text.title!r}>"

    def _repr_html_(self) -> str:
        # In a frame, neither the page nor the notebook can restyle the other.
        return render("frame.html", page=self.html, title=f"Report on {self._voices.text.title}")


def write_report(
    page: Report,
    folder: PathLike,
    extent: Literal["page", "results", "print"],
    *,
    reader: str = "",
    source: str = "",
    stem: str = "",
) -> Written:
    """Write the page into a folder: alone, with each result's table and figure, or for print.

    ``source`` is the text's file, by which a corrected text is known for the same.
    """
    text = page._voices.text
    reader = reader or (page._reading.reader if page._reading else "")
    start = file_stem(stem or text.title) + "{}-"
    files: dict[str, str | bytes] = {f"{start}report.html": page.html}
    if extent == "print":
        files |= {start + name: data for name, data in page._for_print().items()}
        if reading := page._reading:
            files[published_name(reading)] = as_json(reading)
    elif extent == "results":
        from workbench.display.plots import figure_bytes

        for name, result in {"switches": page._voices, "repetitions": page._repetitions}.items():
            files[name + "{}.csv"] = csv_bytes(result.to_frame())
            files[name + "{}.svg"] = figure_bytes(result.plot(), "svg")
    owner = owner_of(text, reader, source)
    return write_set(as_path(folder), files, owner, reader and file_stem(reader))


def owner_of(text: Text, reader: str, source: str = "") -> list[tuple[str, str, str]]:
    """The marks of one reader's files on one text: its words, its source's bytes and its path."""
    file = source and os.path.realpath(as_path(source))
    marks = filter(None, [text.string, text.origin and text.origin.digest, file])
    return [(text.title, reader, mark) for mark in marks]


def print_notices(files: Written) -> list[Path]:
    """Say what was kept or removed, and give the paths."""
    for notice in files.notices:
        print(printable(notice), file=sys.stderr)
    return files.paths


def report(
    *given: Source | Voices | Repetitions | Reading, tellers: Mapping[str, Lines] | None = None
) -> Report:
    """Make the page of a text, with its switches and repetitions.

    Parameters
    ----------
    *given : text, results or reading
        What is not given is found with the usual settings, and the reading's corrections.
    tellers : dict, optional
        Who tells which parts, as in ``find_voices``: ``{"Nelly": "4-9"}``.

    Examples
    --------
    >>> report("sample")
    <Report on 'The Night Ferry'>
    """
    voices = [item for item in given if isinstance(item, Voices)]
    repetitions = [item for item in given if isinstance(item, Repetitions)]
    readings = [item for item in given if isinstance(item, Reading)]
    texts = [
        item.text if isinstance(item, _RESULTS) else as_text(item) for item in given or [SAMPLE]
    ]
    is_one_text = len({(text.string, text.form) for text in texts}) == 1
    if not is_one_text or max(len(voices), len(repetitions), len(readings)) > 1:
        raise WorkbenchError("A report shows one text, with at most one result of each kind.")
    if tellers and voices:
        raise WorkbenchError("Those voices are found already; give tellers to find_voices.")
    reading = readings[0] if readings else None
    return Report(
        voices[0] if voices else find_voices(texts[0], reading=reading, tellers=tellers),
        repetitions[0] if repetitions else find_repetitions(texts[0]),
        reading,
    )
