"""One run over a corpus, from its documents to its tables."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import loky
from tqdm import tqdm

from workbench.corpus.folder import open_ledger
from workbench.corpus.ledger import Ledger
from workbench.corpus.metadata import Metadata, attach_metadata
from workbench.corpus.roots import named_roots
from workbench.corpus.rows import Rows
from workbench.corpus.summary import write_summary
from workbench.corpus.walking import Walk
from workbench.corpus.workers import Batch, Cluster, Cores, analyse_batches
from workbench.text.model import counted

_BATCH_BYTES, _BATCH_DOCUMENTS = 40_000, 20
_MOST_ROWS, _LONGEST_WAIT = 20_000, 60


def _batches(
    roots: Mapping[str, str], walk: Walk, ledger: Ledger, progress: Any
) -> Iterator[Batch]:
    """The documents that have yet to be analysed, in batches for the workers."""
    batch: Batch = []
    met = ((root, d) for root, name in roots.items() for d in walk(root, name))
    for root, document in met:
        if (name := ledger.name_if_pending(document, root)) is None:
            progress.update()
            continue
        batch.append((name, document))
        is_full = sum(len(member.data) for _, member in batch) >= _BATCH_BYTES
        if is_full or len(batch) == _BATCH_DOCUMENTS or document.kind == "catalogue":
            yield batch
            batch = []
    if batch:
        yield batch


def _write_results(found: Iterable[tuple[str, Rows]], ledger: Ledger, progress: Any) -> int:
    """Write the results as they come, less often as the run goes on. Give their number."""
    began = written = time.monotonic()
    held: list[tuple[str, Rows]] = []
    rows = total = 0
    try:
        for result in found:
            held.append(result)
            rows += sum(map(len, result[1].values()))
            total += 1
            progress.update()
            now = time.monotonic()
            interval = min(_LONGEST_WAIT, 0.5 + (now - began) / 20)
            if rows > _MOST_ROWS or now - written > interval:
                # Emptied first, so that a write that fails is not tried again below.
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
    jobs: int | None,
    scheduler: str | None,
    show_progress: bool,
) -> tuple[list[str], Path]:
    """Analyse the documents that the folder lacks. Give the notices and the summary's path."""
    with (
        open_ledger(folder, settings) as ledger,
        closing(Cluster(scheduler) if scheduler else Cores(jobs or loky.cpu_count())) as workers,
        tqdm(unit=" documents", mininterval=1, leave=False, disable=not show_progress) as progress,
    ):
        batches = _batches(named_roots(roots, walk, ledger), walk, ledger, progress)
        fresh = _write_results(analyse_batches(workers, batches, settings), ledger, progress)
        ledger.notices.insert(0, f"Analysed {counted(fresh, 'document')} in this run.")
        if roots:
            ledger.drop_missing_documents()
        ledger.report_outdated_rows()
        attach_metadata(ledger, metadata)
        ledger.update_columns(with_metadata=True)
        return write_summary(ledger)
