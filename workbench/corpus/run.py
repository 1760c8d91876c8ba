"""One run over a corpus, from its documents to its tables."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import loky
from tqdm import tqdm

from workbench.corpus.folder import opened
from workbench.corpus.ledger import Ledger
from workbench.corpus.metadata import Metadata, describe
from workbench.corpus.roots import named_roots
from workbench.corpus.rows import Rows
from workbench.corpus.summary import write_summary
from workbench.corpus.walking import Walk
from workbench.corpus.workers import Batch, Cluster, Cores, results
from workbench.text.model import counted

_BATCH_BYTES, _BATCH_DOCUMENTS = 40_000, 20
_MOST_ROWS, _LONGEST_WAIT = 20_000, 60


def _batches(
    roots: Mapping[str, str], walk: Walk, ledger: Ledger, progress: Any
) -> Iterator[Batch]:
    batch: Batch = []
    met = ((root, d) for root, name in roots.items() for d in walk(root, name))
    for root, document in met:
        if (name := ledger.claim(document, root)) is None:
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
    roots: Sequence[str],
    walk: Walk,
    folder: Path,
    settings: Mapping[str, Any],
    metadata: Metadata | None,
    where: int | str | None,
    is_shown: bool,
) -> tuple[list[str], Path]:
    """Analyse what the folder lacks, on some cores or at a scheduler. Give notices and the page."""
    with (
        opened(folder, settings) as ledger,
        closing(
            Cluster(where) if isinstance(where, str) else Cores(where or loky.cpu_count())
        ) as workers,
        tqdm(unit=" documents", mininterval=1, leave=False, disable=not is_shown) as progress,
    ):
        batches = _batches(named_roots(roots, walk, ledger), walk, ledger, progress)
        fresh = _record(results(workers, batches, settings), ledger, progress)
        ledger.notices.insert(0, f"Analysed {counted(fresh, 'document')} in this run.")
        if roots:
            ledger.settle()
        ledger.tell_of_versions()
        describe(ledger, metadata)
        ledger.conform(with_cells=True)
        return write_summary(ledger)
