"""Several readers, such as a class: how far they agree, where they do not, and their majority."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from statistics import fmean
from typing import Any

import pandas as pd

from workbench.annotations.importing import read_reading
from workbench.annotations.labels import checked, label_frame
from workbench.annotations.reading import Reading, Turn, place_of, reading_of
from workbench.annotations.store import Items, load
from workbench.datasets.texts import files_in
from workbench.errors import WorkbenchError, require_choice
from workbench.files import PathLike, as_path
from workbench.metrics.labellings import Agreement, agreement
from workbench.text.citations import excerpt
from workbench.text.model import Text
from workbench.text.sentences import sentences
from workbench.text.sources import Source, as_text


def _commonest(values: Iterable[str]) -> str:
    return next((value for value, _ in Counter(values).most_common() if value), "")


@dataclass(frozen=True, repr=False)
class ReadersOfVoices:
    """Some readings of one text. ``compare_readers`` makes it."""

    readings: Sequence[Reading]

    def _marks(self) -> dict[int, list[tuple[str, Turn]]]:
        marks: dict[int, list[tuple[str, Turn]]] = {}
        for reading in self.readings:
            for turn in reading.turns:
                marks.setdefault(turn.offset, []).append((reading.reader, turn))
        return dict(sorted(marks.items()))

    @property
    def agreement(self) -> Agreement:
        """On "switch or none" at each line (in prose, sentence) and wherever else one is marked."""
        text = self.readings[0].text
        spans = text.lines if text.form == "verse" else [s for p in sentences(text) for s in p]
        places = {*(place_of(text, start) for start, _ in spans), *self._marks()} - {0}
        marked = [{turn.offset for turn in reading.turns} for reading in self.readings]
        return agreement([{place: place in own for place in places} for own in marked])

    @property
    def window_diff(self) -> float:
        """The mean WindowDiff of one reader against another, which forgives near misses."""
        return fmean(one.score(other).wd for one, other in permutations(self.readings, 2))

    def disagreements(self) -> pd.DataFrame:
        """Each place that some readers mark and others do not."""
        text, count = self.readings[0].text, len(self.readings)
        rows = [
            [text.cite(at), at, len(marks), count, ", ".join(dict(marks)), excerpt(text, at)]
            for at, marks in self._marks().items()
            if len(marks) < count
        ]
        columns = ["line", "offset", "marked_by", "of", "readers", "opens_with"]
        return pd.DataFrame(rows, columns=columns)

    def majority(self) -> Reading:
        """The boundaries that more than half mark, with the commonest name, note and confidence."""
        turns = [
            Turn(at, *(_commonest(str(turn[n]) for _, turn in marks) for n in (1, 2, 3)))
            for at, marks in self._marks().items()
            if 2 * len(marks) > len(self.readings)
        ]
        return reading_of(self.readings[0].text, f"the majority of {len(self.readings)}", turns)

    def __repr__(self) -> str:
        return (
            f"<{len(self.readings)} readers: {self.agreement}; WindowDiff {self.window_diff:.2f}>"
        )


@dataclass(frozen=True, repr=False)
class ReadersOfRepetitions:
    """Some readers' labels, of one text or many. ``compare_readers`` makes it."""

    labels: dict[str, Items]

    def _given(self) -> list[tuple[dict[str, Any], dict[str, str]]]:
        items = {key: item for own in self.labels.values() for key, item in own.items()}
        return [
            (item, {who: own[key]["label"] for who, own in self.labels.items() if key in own})
            for key, item in items.items()
        ]

    @property
    def agreement(self) -> Agreement:
        """On the label, over the instances that two readers or more have seen."""
        return agreement(
            [{k: item["label"] for k, item in own.items()} for own in self.labels.values()]
        )

    def disagreements(self) -> pd.DataFrame:
        """Each instance that has different labels."""
        rows = [
            [item["line"], item["figure"], item["words"], "; ".join(map(": ".join, given.items()))]
            for item, given in self._given()
            if len(set(given.values())) > 1
        ]
        return pd.DataFrame(rows, columns=["line", "figure", "words", "labels"])

    def majority(self) -> pd.DataFrame:
        """The labels that most of an instance's readers gave, for ``train_classifier``."""
        return label_frame(
            item | {"label": label}
            for item, given in self._given()
            for label, count in Counter(given.values()).items()
            if 2 * count > len(given)
        )

    def __repr__(self) -> str:
        return f"<{len(self.labels)} readers: {self.agreement}>"


def _members(sources: Iterable[Reading | PathLike], kind: str) -> list[Reading | Path]:
    """The readings and files. A folder stands for its files, but for those of the other kind."""
    members: list[Reading | Path] = []
    for source in sources:
        if isinstance(source, Reading):
            members.append(source)
        elif not os.path.isdir(path := as_path(source)):
            members.append(path)
        else:
            beside = [file for file in files_in(path) if file.parent == path]
            members += [f for f in beside if f.name.endswith(".labels.json") == (kind == "labels")]
    return members


def stored_labels(sources: Iterable[PathLike]) -> dict[str, Items]:
    """Each reader's labels in some files or folders."""
    labels: dict[str, Items] = {}
    for path in _members(sources, "labels"):
        if isinstance(path, Reading):
            raise WorkbenchError("A reading holds no labels of repetitions.")
        stored = load(path, "labels")
        own, digest = labels.setdefault(stored["reader"], {}), stored["text"]["sha256"]
        for key, item in checked(stored["items"], path).items():
            if own.setdefault(f"{digest} {key}", item)["label"] != item["label"]:
                raise WorkbenchError(
                    f"{path} and another file are both by {stored['reader']!r}, and differ; "
                    "each reader needs a name of their own."
                )
    return labels


def _readings(members: list[Reading | Path], text: Text | None) -> list[Reading]:
    readings = [m if isinstance(m, Reading) else read_reading(m, text) for m in members]
    if len({reading.text.string for reading in readings} | ({text.string} if text else set())) > 1:
        raise WorkbenchError("These readings are of different texts; name the one that they share.")
    return readings


def compare_readers(
    sources: PathLike | Iterable[Reading | PathLike],
    text: Source | None = None,
    *,
    of: str = "voices",
) -> ReadersOfVoices | ReadersOfRepetitions:
    """Compare several readers' work, for its ``agreement``, ``disagreements()`` and ``majority()``.

    Parameters
    ----------
    sources : folder, or list of files or readings
        The work of two readers or more.
    text : Text, file or catalogue name, optional
        What they read.
    of : {"voices", "repetitions"}
        Whether to compare readings or labels.

    Examples
    --------
    >>> from pathlib import Path
    >>> from tempfile import mkdtemp
    >>> folder = Path(mkdtemp())
    >>> for name, lines in {"ann": "13,23", "bo": "13,31", "cy": "13,23,43"}.items():
    ...     _ = (folder / f"{name}.csv").write_text(lines)
    >>> compare_readers(folder, "sample").majority().to_frame()["printed_line"].tolist()
    [1, 13, 23]
    """
    require_choice("of", of, ("voices", "repetitions"))
    many: Any = (
        sources if isinstance(sources, Iterable) and not isinstance(sources, str) else [sources]
    )
    found: ReadersOfVoices | ReadersOfRepetitions
    if of == "voices":
        readings = _readings(_members(many, "reading"), None if text is None else as_text(text))
        found, count = ReadersOfVoices(readings), len(readings)
    else:
        labels = stored_labels(many)
        found, count = ReadersOfRepetitions(labels), len(labels)
    if count < 2:
        raise WorkbenchError(f"Comparing needs the work of two readers or more, but found {count}.")
    return found
