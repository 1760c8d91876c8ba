"""The summary page of a corpus. It reads one part at a time."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from heapq import nlargest
from itertools import islice
from pathlib import Path

import pyarrow.parquet as pq

from workbench.corpus.ledger import parts_of
from workbench.corpus.rows import Row
from workbench.display.outputs import write_set
from workbench.display.rendering import render
from workbench.repetition.figures import FIGURES

_SHOWN, _MOST_FAILURES = 20, 200


def _rows(folder: Path, table: str) -> Iterator[Row]:
    for path in parts_of(folder, table):
        yield from pq.read_table(path).to_pylist()


def totals_of(folder: Path) -> Counter[str]:
    """The number of documents that are "ok" and "failed", and the sums of their counts."""
    totals: Counter[str] = Counter()
    for row in _rows(folder, "documents"):
        counts = {
            name: row[name] or 0
            for name in ("words", "tokens", "switches", "repetitions", *FIGURES)
        }
        totals.update({row["status"]: 1, **counts})
    return totals


def write_summary(folder: Path, settings: Row, notices: list[str]) -> tuple[list[str], Path]:
    """Write the totals, what stands out and the failures. Give all notices, and the page."""
    analysed = (row for row in _rows(folder, "documents") if row["status"] == "ok")
    failures = (row for row in _rows(folder, "documents") if row["status"] != "ok")
    page = partial(
        render,
        "corpus.html",
        name=folder.resolve().name,
        totals=totals_of(folder),
        figures=FIGURES,
        documents=nlargest(_SHOWN, analysed, key=lambda row: row["intent_low"]),
        repetitions=nlargest(_SHOWN, _rows(folder, "repetitions"), key=lambda r: r["designed"]),
        failures=list(islice(failures, _MOST_FAILURES)),
        settings=settings,
    )
    [path], more = write_set(folder, {"summary{}.html": page(notices=notices)}, ["summary"])
    if more:
        write_set(folder, {"summary{}.html": page(notices=notices + more)}, ["summary"])
    return notices + more, path
