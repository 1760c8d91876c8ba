"""Bring in a reading."""

import os
from pathlib import Path

from workbench.annotations.line_tables import turns_in_table
from workbench.annotations.marked import (
    MARKER,
    require_same_words,
    turns_at_markers,
    without_markers,
)
from workbench.annotations.reading import Reading, Turn, from_items, place_of, reading_of
from workbench.annotations.store import load
from workbench.bundled import bundled
from workbench.datasets.entries import entries
from workbench.datasets.texts import paste, read
from workbench.errors import WorkbenchError
from workbench.files import PathLike, as_path
from workbench.readers.file_kinds import file_string
from workbench.text.model import Text
from workbench.text.sources import Source, as_text

_PACKED = (".docx", ".epub", ".pdf")


def _of_speakers(text: Text, reader: str) -> Reading:
    turns: list[Turn] = []
    for offset, name in text.speakers:
        if not turns or turns[-1].voice != name:
            turns.append(Turn(place_of(text, offset), name))
    return reading_of(text, reader, turns)


def _of_marked(string: str, path: Path, text: Text | None) -> Reading:
    clean, markers = without_markers("\n".join(string.splitlines()))
    copy = paste(clean, form=text.form if text else None, title=path.stem)
    require_same_words(copy, text or copy, str(path))
    return reading_of(text or copy, path.stem, turns_at_markers(clean, markers, text or copy))


def _of_text(source: Text, name: str, text: Text | None) -> Reading:
    if not source.speakers:
        raise WorkbenchError(f"{name} marks no voices, with <VS> or with TEI's @who.")
    if text is not None and text.string != source.string:
        raise WorkbenchError(f"The voices of {name} belong to another text than {text.title!r}.")
    return _of_speakers(source, source.credit or name)


def read_reading(source: PathLike, text: Source | None = None) -> Reading:
    """Bring in a reading: where one reader hears each voice begin.

    Parameters
    ----------
    source : file or catalogue name
        A saved reading, a CSV of line numbers, a text marked with <VS>, or TEI with @who. "waste-
        land" (model-labelled), "tempest" and "persuasion" name the readings of those texts.
    text : Text, file or catalogue name, optional
        What it is a reading of. The first two kinds of file need it.

    Examples
    --------
    >>> from pathlib import Path
    >>> from tempfile import mkdtemp
    >>> table = Path(mkdtemp(), "ann.csv")
    >>> _ = table.write_text("line,voice\\n13,Passenger\\n23,Tannoy")
    >>> read_reading(table, "sample")
    <Reading of 'The Night Ferry' by ann: 2 boundaries>
    """
    path, known = as_path(source), None if text is None else as_text(text)
    if str(source) in entries() and not os.path.exists(path):
        path = bundled("corpora") / "voices" / f"{source}.json"
        if not path.exists():
            return _of_text(read(source), str(source), known)
        known = known or read(source)
    kind = path.suffix.lower()
    string = read(path).string if kind in _PACKED else file_string(path)
    if kind != ".json" and MARKER.search(string):
        return _of_marked(string, path, known)
    if kind in _PACKED or string.lstrip().startswith("<"):
        return _of_text(read(path), str(path), known)
    if known is None:
        raise WorkbenchError(f"Say which text {path} is a reading of: read_reading(file, text).")
    if kind == ".json" or string.lstrip().startswith("{"):
        stored = load(path, "reading", known)
        return from_items(known, stored["reader"], stored["items"])
    return reading_of(known, path.stem, turns_in_table(path, known))
