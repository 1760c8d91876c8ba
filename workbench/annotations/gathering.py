"""Collect the work of a class from its files, and say which were counted."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

from workbench.annotations.file_format import Items, load, placed
from workbench.annotations.importing import reading_in
from workbench.annotations.labels import checked, labels_in
from workbench.annotations.reading import WORKBENCH, Reading
from workbench.annotations.store import DEFAULT_READER
from workbench.datasets.texts import files_in
from workbench.errors import WorkbenchError
from workbench.files.writing import PathLike, as_path
from workbench.text.model import Text

# For each file: its name, its reader, and whether it was counted or why not.
FileReport = list[tuple[str, str, str]]
_COPY = re.compile(r"(?i)(?: ?\(\d+\)|[ -]+copy(?: \d+)?)+$")
_PUBLISHED = ("-table.csv", "-marked.tei.xml")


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


def _why_duplicate(earlier: str, is_same: bool) -> str:
    differs = "; if it is another person's, they need a name of their own"
    return f"left out: the same reader as {earlier}{'' if is_same else differs}"


def collect_readings(
    sources: Iterable[Reading | PathLike], text: Text | None
) -> tuple[list[Reading], FileReport]:
    """One reading for each reader, on one text; and each file with its reader and its fate."""
    sources = list(sources)
    readings = [source for source in sources if isinstance(source, Reading)]
    files = _files(source for source in sources if not isinstance(source, Reading))
    text = text or (readings[0].text if readings else _commonest_text(files))
    if text and any(reading.text.string != text.string for reading in readings):
        raise WorkbenchError("These readings are of different texts; name the one that they share.")
    report, counted_in = [("", reading.reader, "counted") for reading in readings], dict[str, str]()
    for name, path in files:
        try:
            reading = reading_in(path, text)
        except WorkbenchError as error:
            report.append((name, "", f"left out: {str(error).replace(str(path), 'the file')}"))
            continue
        reading = replace(reading, reader=_reader_name(reading.reader, name, path))
        twins = [other.reader for other in readings if other.boundaries == reading.boundaries]
        if path.name.endswith("-switches-table.csv") or reading.reader == WORKBENCH:
            fate = "left out: these are the workbench's own switches"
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
        if (earlier := counted_in.setdefault((who, digest), name)) != name:
            report.append((name, who, _why_duplicate(earlier, labels[who] | own == labels[who])))
        else:
            labels[who] = labels.get(who, {}) | own
            report.append((name, who, ": ".join(["counted", *notices])))
    return dict(sorted(labels.items())), sorted(report)
