"""Collect the work of a class from its files, and say which were counted."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import product
from pathlib import Path, PurePosixPath

from workbench.annotations.file_format import Items, load, placed
from workbench.annotations.importing import reading_in
from workbench.annotations.labels import checked, labels_in
from workbench.annotations.reading import MAJORITY, WORKBENCH, Reading
from workbench.annotations.store import DEFAULT_READER
from workbench.datasets.texts import files_in
from workbench.errors import WorkbenchError, printable
from workbench.files.spreadsheets import column_name, read_rows
from workbench.files.writing import PathLike, as_path
from workbench.text.model import Text

# For each file: its name, its reader, and whether it was counted or why not.
FileReport = list[tuple[str, str, str]]
_COPY = re.compile(r"(?i)(?: ?\(\d+\)|[ -]+copy(?: \d+)?)+$")
_PUBLISHED = ("-table.csv", "-marked.tei.xml")
_OUR_SWITCHES = "these are the workbench's own switches"
# Our tables that have a column of lines, and so would pass for a reading, by their other columns.
_OUR_TABLES = {
    ("marked_by", "of"): "it is a table of disagreements",
    ("figure", "words", "labels"): "it is a table of disagreements",
    ("figure", "words", "verdict"): "it is a table of labels, such as a majority's",
    ("figure", "words"): "it is a table of repetitions",
    ("what_changed", "opens_with"): _OUR_SWITCHES,
    ("answers", "opens_with"): "it is a table of speeches",
    ("character_confidence", "chance"): "it is a table of free indirect discourse",
}


def summary_of(report: FileReport) -> str:
    """Who was counted, and a line for each file of which there is more to say."""
    names = ", ".join(dict.fromkeys(who for _, who, fate in report if fate.startswith("counted")))
    others = (f"{name or who}: {fate}" for name, who, fate in report if fate != "counted")
    return "\n".join(map(printable, [f"Counted: {names or 'nobody'}.", *others]))


def _files(sources: Iterable[PathLike]) -> list[tuple[str, Path]]:
    """Each file under the name to show for it. Saved ones come first, from the newest."""
    found: dict[Path, tuple[str, Path]] = {}
    for source in map(as_path, sources):
        for path in files_in(source) if os.path.isdir(source) else [source]:
            shown = path.relative_to(source) if path != source else path
            found.setdefault(path.resolve(), (shown.as_posix(), path))

    def order(named: tuple[str, Path]) -> tuple[bool, bool, float, int]:
        name, path = named
        age = -path.stat().st_mtime if os.path.exists(path) else 0
        return name.endswith(_PUBLISHED), path.suffix != ".json", age, len(name)

    return sorted(found.values(), key=order)


def _reader_name(reader: str, name: str, path: Path) -> str:
    """A reader's name. Where a file does not give one, its folder helps to tell readers apart."""
    if reader not in (DEFAULT_READER, path.stem):
        return reader
    own, folder = _COPY.sub("", reader), PurePosixPath(name).parent.as_posix()
    return own if folder == "." else f"{own} ({folder})"


def _commonest_text(files: list[tuple[str, Path]]) -> Text | None:
    texts: Counter[Text] = Counter()
    for _, path in files:
        with suppress(WorkbenchError):
            texts[reading_in(path, None).text] += 1
    return next((text for text, _ in texts.most_common(1)), None)


def _marks(reading: Reading) -> object:
    return reading.boundaries, [passage[:4] for passage in reading.free_indirect]


def _why_duplicate(earlier: str, is_same: bool) -> str:
    differs = "; if it is another person's, they need a name of their own"
    return f"left out: the same reader as {earlier}{'' if is_same else differs}"


def _refuse_our_table(path: Path) -> None:
    """Raise if a file is one of the workbench's tables, under whatever name."""
    rows = []
    with suppress(WorkbenchError):
        rows = [] if path.suffix.lower() == ".json" else read_rows(path)[:10]
    for row, (columns, reason) in product(rows, _OUR_TABLES.items()):
        if {*columns} <= {*map(column_name, row.cells)}:
            raise WorkbenchError(reason)


def _why_no_voices(reading: Reading) -> str:
    if any(map(any, reading.boundaries)):
        return ""
    if reading.unplaced:
        return "none of its boundaries has a place in this text"
    return "it marks no boundary; to say that the text has one voice, name that voice"


def why_no_passages(reading: Reading) -> str:
    """Why a reading says nothing of free indirect discourse, or "" if it does."""
    return "" if reading.free_indirect else "it has no mark of free indirect discourse"


def _why_not_a_readers(reading: Reading) -> str:
    """Why the reading in a file is no reader's work, or "" if it is."""
    if reading.reader.startswith(MAJORITY):
        return f"it is {reading.reader.partition(',')[0]} readers"
    return _OUR_SWITCHES if reading.reader.endswith(WORKBENCH) else ""


def collect_readings(
    sources: Iterable[Reading | PathLike],
    text: Text | None,
    why_empty: Callable[[Reading], str] = _why_no_voices,
) -> tuple[list[Reading], FileReport]:
    """One reading for each reader, on one text; and each file with its reader and its fate."""
    sources = list(sources)
    readings = [source for source in sources if isinstance(source, Reading)]
    files = _files(source for source in sources if not isinstance(source, Reading))
    text = text or (readings[0].text if readings else _commonest_text(files))
    if text and any(reading.text.string != text.string for reading in readings):
        raise WorkbenchError("These readings are of different texts; name the one that they share.")
    report = [
        ("", each.reader, f"left out: {reason}" if (reason := why_empty(each)) else "counted")
        for each in readings
    ]
    readings, counted_in = [each for each in readings if not why_empty(each)], dict[str, str]()
    for name, path in files:
        try:
            _refuse_our_table(path)
            reading = reading_in(path, text)
        except WorkbenchError as error:
            report.append((name, "", f"left out: {str(error).replace(str(path), 'the file')}"))
            continue
        reading = replace(reading, reader=_reader_name(reading.reader, name, path))
        twins = [other.reader for other in readings if _marks(other) == _marks(reading)]
        if reason := _why_not_a_readers(reading) or why_empty(reading):
            fate = f"left out: {reason}"
        elif reading.reader in counted_in:
            fate = _why_duplicate(counted_in[reading.reader], reading.reader in twins)
        elif twins and name.endswith(_PUBLISHED):
            fate = f"left out: it was published from the reading by {twins[0]}"
        else:
            fate, counted_in[reading.reader] = " ".join(["counted", *reading.notices]), name
            readings.append(reading)
        report.append((name, reading.reader, fate.replace("counted ", "counted: ", 1)))
    given = len(readings) - len(counted_in)
    return readings[:given] + sorted(readings[given:], key=lambda r: r.reader), sorted(report)


def collect_labels(
    sources: Iterable[PathLike], text: Text | None = None
) -> tuple[dict[str, Items], FileReport]:
    """Each reader's labels, of one text or of all; and each file with its reader and its fate."""
    labels: dict[str, Items] = {}
    report, counted_in = [], dict[tuple[str, str], str]()
    for name, path in _files(sources):
        try:
            _refuse_our_table(path)
            stored = load(path, "labels")
            items, notices = labels_in(path, text) if text else (checked(stored["items"], path), [])
        except WorkbenchError as error:
            report.append((name, "", f"left out: {str(error).replace(str(path), 'the file')}"))
            continue
        who, digest = (
            _reader_name(stored["reader"], name, path),
            "" if text else stored["text"]["sha256"],
        )
        own = {f"{digest} {key}": item for key, item in placed(items).items()}
        if not own:
            report.append((name, who, "left out: it holds no label"))
        elif (earlier := counted_in.setdefault((who, digest), name)) != name:
            report.append((name, who, _why_duplicate(earlier, labels[who] | own == labels[who])))
        else:
            labels[who] = labels.get(who, {}) | own
            report.append((name, who, ": ".join(["counted", *notices])))
    return dict(sorted(labels.items())), sorted(report)
