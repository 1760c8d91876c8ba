"""Bring in a reading, from its own text or from another version of it."""

import json
import os
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbench.annotations.file_format import NAMESAKE, TELLER, alignment_to, load
from workbench.annotations.line_tables import reading_in_table
from workbench.annotations.marked import (
    MARKER,
    OUR_TEI,
    boundaries_at_markers,
    published_boundaries,
    published_cast,
    published_marks,
    published_passages,
    without_markers,
)
from workbench.annotations.reading import (
    MARKS,
    Boundary,
    Reading,
    anchored,
    as_items,
    as_json,
    boundary_in,
    from_items,
    migrate_reading,
    place_of,
    reading_of,
)
from workbench.annotations.store import DEFAULT_READER
from workbench.annotations.stored_text import text_in
from workbench.bundled import bundled
from workbench.datasets.entries import entries
from workbench.datasets.texts import Source, as_text, paste, read
from workbench.errors import WorkbenchError, printable
from workbench.files.kinds import file_string
from workbench.files.writing import PathLike, as_path
from workbench.speakers.relabelling import Namesake
from workbench.text.marked_voices import edition_segments
from workbench.text.model import Text
from workbench.text.words import words_in

_PACKED = (".docx", ".epub", ".pdf")


def _of_speakers(text: Text, name: str) -> Reading:
    """The reading that an edition's speakers make."""
    if not (segments := edition_segments(text)):
        raise WorkbenchError(f"{name} marks no voices, with <VS> or with TEI's @who.")
    boundaries = [Boundary(place_of(text, each.start), each.speaker or "") for each in segments]
    return reading_of(text, text.credit or name, boundaries)


def _stored_reading(stored: Mapping[str, Any], text: Text, name: str) -> Reading:
    """The reading in a stored file, on its own text or carried over to another version."""
    if (alignment := alignment_to(stored, text, name)) is None:
        return from_items(text, stored["reader"], stored["items"])
    items = stored["items"] | {
        key: {"anchor": alignment.anchor(boundary_in(key, item).offset)._asdict()} | item
        for key, item in anchored(stored["items"]).items()
    }
    reading = migrate_reading(
        items,
        text,
        stored["reader"],
        name,
        lambda t, i: alignment.offset_of(t.offset, i.get("line")),
    )
    if not alignment.old and len(reading.unplaced) >= len(reading.boundaries):
        raise WorkbenchError(f"{name} was made on another text, or on one much changed since.")
    return reading


def _carried_to(reading: Reading, text: Text | None, name: str) -> Reading:
    """A reading of the copy that a file holds, on the text that was asked for."""
    if text is None:
        return reading
    moved = _stored_reading(json.loads(as_json(reading)) | {"items": as_items(reading)}, text, name)
    is_same_wording = words_in(reading.text.string) == words_in(text.string)
    return replace(moved, notices=()) if is_same_wording and not moved.unplaced else moved


def _in_copy(path: Path, string: str, text: Text | None) -> Reading:
    """The reading that is marked in a copy of the text."""
    if OUR_TEI in string:
        from workbench.files.xml import parse_xml

        root = parse_xml(string, str(path))[0]
        (words, boundaries, no_switch), copy = published_boundaries(root), read(path)
        at = boundaries_at_markers(words, [(boundary.offset, "") for boundary in boundaries], copy)
        boundaries = [
            boundary._replace(offset=place.offset)
            for boundary, place in zip(boundaries, at, strict=False)
        ]
        reading = reading_of(copy, root.findtext(".//respStmt/name", path.stem), boundaries)
        refused = boundaries_at_markers(words, [(at, "") for at in no_switch], copy)
        later = published_marks(root, MARKS[NAMESAKE], words, copy)
        return replace(
            reading,
            no_switch=tuple(each.offset for each in refused),
            cast=published_cast(root, [each.voice for each in later]),
            tellers=tuple(published_marks(root, MARKS[TELLER], words, copy)),
            namesakes=tuple(Namesake(b.offset, b.voice, b.known_as) for b in later if b.known_as),
            free_indirect=published_passages(root, words, copy),
        )
    if MARKER.search(string):
        clean, markers = without_markers("\n".join(string.splitlines()))
        copy = paste(clean, form=text.form if text else None, title=path.stem)
        return reading_of(copy, path.stem, boundaries_at_markers(clean, markers, copy))
    return _of_speakers(read(path), str(path))


def reading_in(source: PathLike, text: Text | None) -> Reading:
    """What ``read_reading`` gives, with nothing printed."""
    path = as_path(source)
    if str(source) in entries() and not os.path.exists(path):
        path = bundled("corpora") / "voices" / f"{source}.json"
        if not path.exists():
            return _carried_to(_of_speakers(read(source), str(source)), text, str(source))
        own = read(source)
        return _carried_to(
            _stored_reading(load(path, "reading"), own, str(source)), text, str(source)
        )
    kind = path.suffix.lower()
    string = read(path).string if kind in _PACKED else file_string(path)
    if kind == ".json" or string.lstrip().startswith("{"):
        stored = load(path, "reading")
        if text := text or text_in(stored):
            return _stored_reading(stored, text, path.name)
    elif kind in _PACKED or string.lstrip().startswith("<") or MARKER.search(string):
        return _carried_to(_in_copy(path, string, text), text, path.name)
    if text is None:
        raise WorkbenchError(f"Say which text {path} is a reading of: read_reading(file, text).")
    return reading_in_table(path, text)


def read_reading(source: PathLike, text: Source | None = None) -> Reading:
    """Bring in a reading: where one reader hears each voice begin.

    Parameters
    ----------
    source : file or catalogue name
        A saved reading, a CSV of line numbers, a text marked with <VS>, or TEI with @who. "waste-
        land" (model-labelled), "tempest" and "persuasion" name the readings of those texts.
    text : Text, file or catalogue name, optional
        What it is a reading of, which a CSV needs. If that text has changed, the reading is carried
        over, and ``.unplaced`` holds what could not be.

    Examples
    --------
    >>> from pathlib import Path
    >>> from tempfile import mkdtemp
    >>> table = Path(mkdtemp(), "ann.csv")
    >>> _ = table.write_text("line,voice\\n13,Passenger\\n23,Tannoy")
    >>> read_reading(table, "sample")
    <Reading of 'The Night Ferry' by ann: 2 boundaries>
    """
    reading = reading_in(source, None if text is None else as_text(text))
    for notice in reading.notices:
        print(printable(notice), file=sys.stderr)
    return reading


def new_reading(text: Source, reader: str = DEFAULT_READER) -> Reading:
    """Begin a blank reading, in which to mark free indirect discourse.

    Parameters
    ----------
    text, reader : Text, file or catalogue name; str
        What it is a reading of, and your name.

    Returns
    -------
    Reading
        ``with_free_indirect(where, character)`` and ``without_free_indirect(where)`` each give a
        changed copy. ``where`` is some words, a citation of lines, a segment or two offsets.

    Examples
    --------
    >>> from workbench import find_voices, paste
    >>> story = paste("Ann shut the gate. It was really too bad of him.", form="prose")
    >>> mine = new_reading(story).with_free_indirect("It was really too bad of him", "Ann")
    >>> [(each.span, each.voice) for each in find_voices(story, reading=mine).free_indirect]
    [((19, 48), 'Ann')]
    """
    if not isinstance(reader, str) or not reader.strip():
        raise WorkbenchError(f"Give the reader's name, not {reader!r}.")
    return reading_of(as_text(text), " ".join(reader.split()), ())
