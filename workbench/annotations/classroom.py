"""Several readers, such as a class: how far they agree, where they do not, and their majority."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd

from workbench.annotations.class_passages import ReadersOfFreeIndirect
from workbench.annotations.file_format import Items
from workbench.annotations.gathering import (
    FileReport,
    collect_labels,
    collect_readings,
    summary_of,
    why_no_passages,
)
from workbench.annotations.labels import label_frame
from workbench.annotations.reading import FIELDS, MAJORITY, Boundary, Reading, place_of, reading_of
from workbench.datasets.texts import Source, as_text
from workbench.errors import WorkbenchError, require_choice, require_whole
from workbench.files.writing import PathLike
from workbench.metrics.labellings import Agreement, agreement
from workbench.text.citations import excerpt
from workbench.text.sentences import sentences
from workbench.text.tokens import tokenize

_NEAR = 3


def _commonest(values: Iterable[str]) -> str:
    return next((value for value, _ in Counter(values).most_common() if value), "")


@dataclass(frozen=True, repr=False)
class ReadersOfVoices:
    """Some readings of one text. ``compare_readers`` makes it."""

    readings: Sequence[Reading]
    _report: FileReport
    _tolerance: int | None

    @property
    def files(self) -> pd.DataFrame:
        """Each file, its reader, and whether it was counted."""
        return pd.DataFrame(self._report, columns=["file", "reader", "fate"])

    def _boundaries_by_place(self) -> dict[int, dict[int, Boundary]]:
        """For each marked place, each reader's boundary at or near it, by the reader's number.

        The places that most readers mark claim their near misses first.
        """
        text, tokens = self.readings[0].text, tokenize(self.readings[0].text)
        heads, words = {start for start, _ in text.lines}, tokens.starts[tokens.is_word]
        left = [
            {boundary.offset: boundary for boundary in reading.boundaries}
            for reading in self.readings
        ]
        votes = Counter(offset for boundaries in left for offset in boundaries)
        offsets, reach = sorted(votes), _NEAR if self._tolerance is None else self._tolerance
        at_word = words.searchsorted(offsets)
        marks: dict[int, dict[int, Boundary]] = {}
        for at in sorted(votes, key=lambda at: (-votes[at], at not in heads, at)):
            first, last = at_word.searchsorted(
                words.searchsorted(at) + np.array([-reach, reach + 1])
            )
            near = [other for other in offsets[first:last] if at and other] or [at]
            if self._tolerance is None and at in heads:
                near = [other for other in near if other == at or other not in heads]
            for who, boundaries in enumerate(
                left if any(at in boundaries for boundaries in left) else ()
            ):
                if own := [other for other in near if other in boundaries]:
                    marks.setdefault(at, {})[who] = boundaries.pop(
                        min(own, key=lambda o: abs(o - at))
                    )
        return dict(sorted(marks.items()))

    def _switch_or_not(self) -> list[list[bool]]:
        """Switch or none, at each line (in prose, sentence) and wherever else one is marked."""
        text, marked = (
            self.readings[0].text,
            [{t.offset for t in r.boundaries} for r in self.readings],
        )
        spans = text.lines if text.form == "verse" else [s for p in sentences(text) for s in p]
        places = sorted({place_of(text, start) for start, _ in spans}.union(*marked) - {0})
        return [[place in own for place in places] for own in marked]

    @property
    def agreement(self) -> Agreement:
        """How far the readers agree on the exact places of the switches."""
        return agreement(self._switch_or_not())

    @property
    def boundary_similarity(self) -> float:
        """Fournier's (2013) measure, as a mean over pairs. A miss by one place earns half."""
        from segeval import boundary_similarity

        sizes = [np.diff(np.flatnonzero([1, *own, 1])).tolist() for own in self._switch_or_not()]
        pairs = combinations(sizes, 2)
        return fmean(1 if a == b else float(boundary_similarity(a, b)) for a, b in pairs)

    @property
    def window_diff(self) -> float:
        """The mean WindowDiff of one reader against another, which forgives near misses."""
        return fmean(one.score(other).wd for one, other in permutations(self.readings, 2))

    def disagreements(self) -> pd.DataFrame:
        """Each place that some readers mark, or nearly, and others do not."""
        text, rows = self.readings[0].text, []
        for at, marks in self._boundaries_by_place().items():
            if len(marks) < (count := len(self.readings)):
                names = ", ".join(self.readings[who].reader for who in marks)
                rows.append([text.cite(at), at, len(marks), count, names, excerpt(text, at)])
        columns = ["line", "offset", "marked_by", "of", "readers", "opens_with"]
        return pd.DataFrame(rows, columns=columns)

    def majority(self) -> Reading:
        """The boundaries that more than half mark, with the commonest name, note and confidence."""
        boundaries = []
        for at, marks in self._boundaries_by_place().items():
            if 2 * len(marks) > len(self.readings):
                said = ([getattr(each, name) for each in marks.values()] for name in FIELDS)
                voice, note, confidence = map(_commonest, said)
                boundaries.append(Boundary(at, voice, note, confidence))
        return reading_of(self.readings[0].text, f"{MAJORITY}{len(self.readings)}", boundaries)

    def __repr__(self) -> str:
        near = (
            f"boundary similarity {self.boundary_similarity:.2f}; WindowDiff {self.window_diff:.2f}"
        )
        return (
            f"<{len(self.readings)} readers: {self.agreement}; {near}>\n{summary_of(self._report)}"
        )


@dataclass(frozen=True, repr=False)
class ReadersOfRepetitions:
    """Some readers' labels, of one text or many. ``compare_readers`` makes it."""

    labels: dict[str, Items]
    _report: FileReport
    files = ReadersOfVoices.files

    def _labels_by_instance(self) -> list[tuple[dict[str, Any], dict[str, str]]]:
        items = {key: item for own in self.labels.values() for key, item in own.items()}
        return [
            (item, {who: own[key]["label"] for who, own in self.labels.items() if key in own})
            for key, item in items.items()
        ]

    @property
    def agreement(self) -> Agreement:
        """How far they agree on the instances that two readers or more have labelled."""
        return agreement(
            [{k: item["label"] for k, item in own.items()} for own in self.labels.values()]
        )

    def disagreements(self) -> pd.DataFrame:
        """Each instance that has different labels."""
        rows = [
            [item["line"], item["figure"], item["words"], "; ".join(map(": ".join, given.items()))]
            for item, given in self._labels_by_instance()
            if len(set(given.values())) > 1
        ]
        return pd.DataFrame(rows, columns=["line", "figure", "words", "labels"])

    def majority(self) -> pd.DataFrame:
        """The labels that most of an instance's readers gave, for ``train_classifier``."""
        return label_frame(
            item | {"label": label}
            for item, given in self._labels_by_instance()
            for label, count in Counter(given.values()).items()
            if 2 * count > len(given)
        )

    def __repr__(self) -> str:
        return f"<{len(self.labels)} readers: {self.agreement}>\n{summary_of(self._report)}"


def compare_readers(
    sources: PathLike | Iterable[Reading | PathLike],
    text: Source | None = None,
    *,
    of: str = "voices",
    tolerance: int | None = None,
) -> ReadersOfVoices | ReadersOfFreeIndirect | ReadersOfRepetitions:
    """Compare several readers' work, for its ``agreement``, ``disagreements()`` and ``majority()``.

    Parameters
    ----------
    sources : folder, or list of files or readings
        The work of two readers or more. ``.files`` says which were counted, and why not.
    text : Text, file or catalogue name, optional
        What they read.
    of : {"voices", "free-indirect", "repetitions"}
        Whether to compare boundaries, passages of free indirect discourse, or labels.
    tolerance : int, optional
        For the majority, boundaries this many words apart count as one. By default it is three,
        but the starts of two lines are kept apart.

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
    require_choice("of", of, ("voices", "free-indirect", "repetitions"))
    many: Any = (
        sources if isinstance(sources, Iterable) and not isinstance(sources, str) else [sources]
    )
    require_whole("tolerance", tolerance or 0, 0)
    known = None if text is None else as_text(text)
    work: Any
    if of == "free-indirect":
        work, report = collect_readings(many, known, why_no_passages)
    else:
        work, report = (collect_readings if of == "voices" else collect_labels)(many, known)
    if len(work) < 2:
        said = summary_of(report[:8]).replace("\n", " ")
        raise WorkbenchError(f"Comparing needs the work of two readers or more. {said}")
    if isinstance(work, dict):
        return ReadersOfRepetitions(work, report)
    if of == "free-indirect":
        return ReadersOfFreeIndirect(work, report)
    return ReadersOfVoices(work, report, tolerance)
