"""Stand-off labels: which spans of which text, and what each pass of reading made of them."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.bundled import bundled
from workbench.errors import WorkbenchError
from workbench.features.measure import Floats
from workbench.repetition.candidate import Candidate
from workbench.repetition.detection import detect
from workbench.sources.reading import read

LABELS_FOLDER = bundled("corpora") / "intent"
VERSION = 1


@dataclass(frozen=True, eq=False)
class Labelled:
    """A candidate with both passes' classes. It stands for ``weight`` instances of its stratum."""

    candidate: Candidate
    labels: tuple[str, ...]
    in_list: tuple[bool, ...]
    source: str
    document: str
    split: str
    stratum: str
    weight: float

    @property
    def agreed(self) -> str | None:
        """The class, if the passes agree on it."""
        return self.labels[0] if len(set(self.labels)) == 1 else None


def fingerprint(candidate: Candidate) -> str:
    """A digest of a candidate's words, so that a label never attaches to other words unseen."""
    units = (" ".join(candidate.paragraph.words[member]) for member in candidate.members)
    return hashlib.sha256("\n".join(units).encode()).hexdigest()[:10]


def label_file(name: str) -> dict[str, Any]:
    """The stratified sample ("labels"), or the rest of some rare kinds ("census")."""
    stored: dict[str, Any] = json.loads((LABELS_FOLDER / f"{name}.json").read_text("utf-8"))
    return stored


@cache
def bundled_labels() -> tuple[Labelled, ...]:
    """The model-labelled instances of ``corpora/intent``, found again in the catalogue's texts."""
    stored = label_file("labels")
    drawn = Counter(row["stratum"] for row in stored["instances"])
    labelled = []
    for source, run in groupby(stored["instances"], key=lambda row: row["source"]):
        rows = list(run)
        found = detect(read(source), {row["unit"] for row in rows})
        by_place = {(c.figure, c.unit, tuple(c.spans)): c for c in found}
        for row in rows:
            candidate = by_place.get((row["figure"], row["unit"], tuple(map(tuple, row["spans"]))))
            if candidate is None or fingerprint(candidate) != row["fingerprint"]:
                raise WorkbenchError(
                    f"The label at offset {row['spans'][0][0]} no longer fits {source!r}."
                )
            labelled.append(
                Labelled(
                    candidate,
                    tuple(row["labels"]),
                    tuple(row["in_list"]),
                    source,
                    row["document"],
                    row["split"],
                    row["stratum"],
                    weight=stored["strata"][row["stratum"]] / drawn[row["stratum"]],
                )
            )
    return tuple(labelled)


def quarter_designed(is_designed: NDArray[np.bool_]) -> Floats:
    """Weights under which a quarter of a sample is designed."""
    share = float(is_designed.mean())
    return np.where(is_designed, 0.25 / share, 0.75 / (1 - share))
