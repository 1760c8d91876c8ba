"""The summary page of a corpus. It reads one part at a time."""

import json
from collections import Counter
from collections.abc import Iterator
from heapq import nlargest
from itertools import islice
from pathlib import Path

import pyarrow.parquet as pq

from workbench.corpus.ledger import parts_of
from workbench.corpus.rows import Row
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


def summary_html(folder: Path) -> str:
    """The totals, the documents and repetitions that stand out, and the failures."""
    analysed = (row for row in _rows(folder, "documents") if row["status"] == "ok")
    failures = (row for row in _rows(folder, "documents") if row["status"] != "ok")
    return render(
        "corpus.html",
        name=folder.resolve().name,
        totals=totals_of(folder),
        figures=FIGURES,
        documents=nlargest(_SHOWN, analysed, key=lambda row: row["intent_low"]),
        repetitions=nlargest(_SHOWN, _rows(folder, "repetitions"), key=lambda r: r["designed"]),
        failures=list(islice(failures, _MOST_FAILURES)),
        settings=json.loads((folder / "settings.json").read_text("utf-8")),
    )
