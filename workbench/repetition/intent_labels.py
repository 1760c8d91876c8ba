"""Stand-off labels: which spans of which text, and what each pass of reading made of them."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import Any

from workbench.bundled import bundled
from workbench.datasets.texts import read
from workbench.epanaphora.candidate import Candidate
from workbench.errors import WorkbenchError
from workbench.repetition.search import search_of
from workbench.text.model import Text

LABELS_FOLDER = bundled("corpora") / "intent"


def labelled_text(source: str) -> Text:
    """A catalogue text with its apparatus left in, which is what the labels' offsets count."""
    return read(source, keep_apparatus=True)


def fingerprint(candidate: Candidate) -> str:
    """A digest of a candidate's words, so that a label never attaches to other words unseen."""
    units = (" ".join(candidate.group.words[member]) for member in candidate.members)
    return hashlib.sha256("\n".join(units).encode()).hexdigest()[:10]


def label_rows(name: str) -> list[dict[str, Any]]:
    """The rows of a file of labels.

    A row stands for ``weight`` instances of its stratum, or has 0 if the file does not count them.
    """
    stored = json.loads((LABELS_FOLDER / f"{name}.json").read_text("utf-8"))
    rows, strata = stored["instances"], stored.get("strata", {})
    drawn = Counter(row["stratum"] for row in rows)
    return [r | {"weight": strata.get(r["stratum"], 0) / drawn[r["stratum"]]} for r in rows]


def found_again(
    rows: Iterable[dict[str, Any]],
    text_of: Callable[[str], Text] = labelled_text,
    *,
    thesis_only: bool = False,
) -> Iterator[tuple[dict[str, Any], Candidate]]:
    """Each row of labels with its instance in its source's text, which must have its words."""
    for source, run in groupby(rows, key=lambda row: row["source"]):
        own, search = list(run), search_of(text_of(source))
        sought = {(row["figure"], row["unit"]) for row in own}
        found = (c for each in sought for c in search.candidates(*each, thesis_only=thesis_only))
        by_place = {(c.figure, c.unit, *c.spans): c for c in found}
        for row in own:
            candidate = by_place.get((row["figure"], row["unit"], *map(tuple, row["spans"])))
            if candidate is None or fingerprint(candidate) != row["fingerprint"]:
                offset = row["spans"][0][0]
                raise WorkbenchError(f"The label at offset {offset} no longer fits {source!r}.")
            yield row, candidate


@cache
def labelled_candidates() -> list[tuple[dict[str, Any], Candidate]]:
    """Each row of the stratified sample, with its instance."""
    return list(found_again(label_rows("labels"), thesis_only=True))
