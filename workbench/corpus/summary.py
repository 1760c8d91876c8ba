"""The summary page of a corpus. It reads one part at a time."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from heapq import nlargest
from itertools import groupby, islice
from pathlib import Path

import pyarrow.parquet as pq

from workbench.corpus.ledger import Ledger, table_files
from workbench.corpus.rows import Row, metadata_column
from workbench.display.outputs import write_set
from workbench.display.rendering import render
from workbench.repetition.figures import JUDGED_FIGURES
from workbench.repetition.intent import INTENT_COLUMNS
from workbench.text.model import counted

_SHOWN, _MOST_FAILURES, _MOST_GROUPS, _MOST_NOTICES, _MOST_SOURCES = 20, 200, 40, 8, 4
_NAMES_AND_NUMBERS = re.compile(r"""^['"].*['"]|\d[\d,.]*""")


def _rows(folder: Path, table: str) -> Iterator[Row]:
    for path in table_files(folder, table):
        yield from pq.read_table(path).to_pylist()


def _prominence(row: Row) -> tuple[float, float]:
    """A table from before prominence was measured has only the chance of design."""
    return row.get("prominence") or 0, row["designed"] or 0


def _chief_repetitions(folder: Path) -> Iterator[Row]:
    """One for each document, so that no single one fills the list."""
    by_document = groupby(_rows(folder, "repetitions"), key=lambda row: row["document"])
    return (max(own, key=_prominence) for _, own in by_document)


def _counts(row: Row) -> Row:
    names = ("words", "tokens", "switches", "repetitions", *JUDGED_FIGURES)
    counts = {name: row[name] or 0 for name in names}
    for name in ("intent", "chance", "excess"):
        counts[name] = (row[name] or 0) * counts["words"] / 1_000
    # A rate is over the documents in which the thing was sought.
    sought = {
        f"words for {name}": counts["words"] for name in counts if row.get(name, 0) is not None
    }
    return {row["status"]: 1, **counts, **sought}


def corpus_totals(folder: Path) -> Counter[str]:
    """The number of documents that are "ok" and "failed", and the sums of their counts."""
    totals: Counter[str] = Counter()
    for row in _rows(folder, "documents"):
        totals.update(_counts(row))
    return totals


def _scales(folder: Path) -> Counter[str]:
    """How many documents have intent on the "present" scale, and on the "earlier" one."""
    rows = (row for row in _rows(folder, "documents") if row["status"] == "ok")
    return Counter("earlier" if row.get("chance") is None else "present" for row in rows)


def _groups(analysed: Iterable[Row], columns: list[str]) -> dict[str, dict[str, Counter[str]]]:
    """The sums of counts for each value of each column of metadata that has few enough values."""
    groups: dict[str, dict[str, Counter[str]]] = {name: defaultdict(Counter) for name in columns}
    for row in analysed:
        for column, totals in groups.items():
            totals[row[column] or "not given"].update(_counts(row))
        groups = {name: totals for name, totals in groups.items() if len(totals) <= _MOST_GROUPS}
    return groups


def document_notices(folder: Path) -> list[str]:
    """The documents' own notices, each kind once."""
    kinds: Counter[str] = Counter()
    first: dict[str, tuple[str, str]] = {}
    for row in (row for row in _rows(folder, "documents") if row["status"] == "ok"):
        for notice in (row["notices"] or "").splitlines():
            kinds[kind := _NAMES_AND_NUMBERS.sub("", notice)] += 1
            first.setdefault(kind, (row["document"], notice))
    said = []
    for kind, count in kinds.most_common(_MOST_NOTICES):
        (document, notice), others = first[kind], counted(count - 1, "other")
        subject = f"{document} and {others}" if count > 1 else document
        said.append(f"{subject}: {notice}")
    if len(kinds) > _MOST_NOTICES:
        said.append("The documents' column “notices” has more.")
    if (scales := _scales(folder))["earlier"]:
        fate = (
            "is left out of the summary and of comparisons"
            if scales["present"]
            else "has no excess"
        )
        said.append(
            f"The intent of {counted(scales['earlier'], 'document')} is on the scale of an earlier "
            f"version, and {fate}; give their folders again to redo them."
        )
    return said


def write_summary(ledger: Ledger) -> tuple[list[str], Path]:
    """Write the totals, what stands out and the failures. Give all notices, and the page."""
    folder, columns = ledger.folder, [metadata_column(name) for name in ledger.fact("columns")]

    left_out = dict.fromkeys(INTENT_COLUMNS.values()) if _scales(folder)["present"] else {}

    def documents(status: str = "ok") -> Iterator[Row]:
        rows = (row for row in _rows(folder, "documents") if row["status"] == status)
        return (row | left_out if row["chance"] is None else row for row in rows)

    sources = [
        name for (name,) in ledger.database.execute("SELECT DISTINCT name FROM roots ORDER BY name")
    ]
    more, settings = len(sources) - _MOST_SOURCES, ledger.fact("settings")
    notices = ledger.notices + document_notices(folder)
    page = partial(
        render,
        "corpus.html",
        name=", ".join(sources[:_MOST_SOURCES]) + f" and {more:,} more" * (more > 0),
        totals=corpus_totals(folder),
        figures=JUDGED_FIGURES,
        columns=columns,
        groups=_groups(documents(), ["part_of"] * ("by_part" in settings) + columns),
        documents=nlargest(_SHOWN, documents(), key=lambda row: row["intent_low"] or 0),
        repetitions=nlargest(_SHOWN, _chief_repetitions(folder), key=_prominence),
        failures=list(islice(documents("failed"), _MOST_FAILURES)),
        settings=settings,
    )
    [path], kept = write_set(folder, {"summary{}.html": page(notices=notices)}, ["summary"])
    if kept:
        write_set(folder, {"summary{}.html": page(notices=notices + kept)}, ["summary"])
    ledger.store_fact("summary", path.name)
    return notices + kept, path
