"""One run over a corpus, from its documents to its tables."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import loky
from tqdm import tqdm

from workbench.corpus.ledger import Ledger, opened
from workbench.corpus.metadata import Metadata
from workbench.corpus.rows import Rows
from workbench.corpus.workers import Batch, Cluster, Cores, results
from workbench.datasets.documents import Document
from workbench.text.model import counted

_BATCH_BYTES, _BATCH_DOCUMENTS = 40_000, 20
_MOST_ROWS, _LONGEST_WAIT = 20_000, 60


def _batches(documents: Iterable[Document], ledger: Ledger, progress: Any) -> Iterator[Batch]:
    batch: Batch = []
    for document in documents:
        if (name := ledger.claim(document)) is None:
            progress.update()
            continue
        batch.append((name, document))
        is_full = sum(len(member.data) for _, member in batch) >= _BATCH_BYTES
        if is_full or len(batch) == _BATCH_DOCUMENTS or document.kind == "catalogue":
            yield batch
            batch = []
    if batch:
        yield batch


def _record(found: Iterable[tuple[str, Rows]], ledger: Ledger, progress: Any) -> int:
    """Write parts often at first, and more seldom as a run proves long."""
    began = written = time.monotonic()
    held: list[tuple[str, Rows]] = []
    rows = total = 0
    try:
        for result in found:
            held.append(result)
            rows, total, now = rows + sum(map(len, result[1].values())), total + 1, time.monotonic()
            progress.update()
            if rows > _MOST_ROWS or now - written > min(_LONGEST_WAIT, 0.5 + (now - began) / 20):
                part, held, rows, written = held, [], 0, now
                ledger.record(part)
    finally:
        if held:
            ledger.record(held)
    return total


def run_corpus(
    documents: Iterable[Document],
    folder: Path,
    settings: Mapping[str, Any],
    metadata: Metadata,
    where: int | str | None,
    is_shown: bool,
) -> list[str]:
    """Analyse what the folder lacks, on some cores or at a scheduler, and give notices."""
    with (
        opened(folder, settings, metadata) as ledger,
        closing(
            Cluster(where) if isinstance(where, str) else Cores(where or loky.cpu_count())
        ) as workers,
        tqdm(unit=" documents", mininterval=1, leave=False, disable=not is_shown) as progress,
    ):
        found = results(workers, _batches(documents, ledger, progress), settings)
        fresh = _record(found, ledger, progress)
        notices = [f"Analysed {counted(fresh, 'document')} in this run."]
        if gone := ledger.drop_removed():
            notices.append(f"Dropped {counted(gone, 'document')} that could no longer be found.")
        if left := ledger.left_over():
            notices.append(
                f"The tables also keep {counted(left, 'document')} of an earlier run; "
                "name a new folder to leave such documents out."
            )
    if unused := sorted(metadata.unused):
        notices.append(
            f"No document fits {counted(len(unused), 'row')} of the metadata, such as "
            f"{unused[0]!r}."
        )
    return notices
