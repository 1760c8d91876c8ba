"""Where batches run: here, on this machine's cores, or on a Dask cluster."""

import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any
from uuid import uuid4

import loky
import psutil
from tqdm import tqdm

from workbench.corpus.rows import CRASHED, Rows, analyse_batch, failure_rows
from workbench.datasets.documents import Document
from workbench.errors import WorkbenchError

Batch = list[tuple[str, Document]]
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_BATCHES_AHEAD, _MOST_BYTES_AHEAD = 12, 200_000_000
_PATIENCE = 60
_LOST = "The scheduler was lost; run the same command to go on."


def _die_with(parent: int) -> None:
    """A run that is killed outright cannot stop its workers, so each watches for that."""

    def watch() -> None:
        # On Windows, os.getppid goes on naming a parent that has died.
        with suppress(psutil.NoSuchProcess):
            run = psutil.Process(parent)
            while run.is_running() and run.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


class Cores:
    """Processes on this machine."""

    crashes: tuple[type[Exception], ...] = (BrokenExecutor,)

    def __init__(self, jobs: int) -> None:
        self.size = jobs
        self._start()

    def _start(self) -> None:
        watching = {"initializer": _die_with, "initargs": (os.getpid(),)}
        self._pool = loky.ProcessPoolExecutor(self.size, env=_ONE_THREAD, **watching)

    def submit(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Start a call. If a worker has died, the future says so."""
        try:
            return self._pool.submit(function, *arguments)
        except BrokenExecutor as error:
            (broken := Future[None]()).set_exception(error)
            return broken

    def result(self, future: Any) -> Any:
        """Wait for a call to end."""
        return future.result()

    def recover(self) -> None:
        """Go on after a worker's death."""
        self.close()
        self._start()

    def close(self) -> None:
        """Stop the workers."""
        self._pool.shutdown(kill_workers=True)


class Cluster(Cores):
    """A Dask scheduler's workers. They are sent each document's bytes, and need no shared disk."""

    def __init__(self, address: str) -> None:
        try:
            dask: Any = import_module("distributed")
        except ImportError:
            raise WorkbenchError(
                "A scheduler needs Dask: pip install 'style-workbench[dask]'."
            ) from None
        try:
            self._client = dask.Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError, TypeError):
            raise WorkbenchError(f"No Dask scheduler answers at {address}.") from None
        self._address, self.crashes = address, (dask.KilledWorker,)
        self.size = self._threads()

    def _threads(self) -> int:
        """How many threads the workers have. Without any, wait a while for one to join."""
        lack = f"The scheduler at {self._address} has no workers"
        try:
            if not self._client.nthreads():
                tqdm.write(f"{lack}; waiting {_PATIENCE} seconds for one.", file=sys.stderr)
                self._client.wait_for_workers(1, timeout=_PATIENCE)
            return sum(self._client.nthreads().values())
        except TimeoutError:
            self.close()
            raise WorkbenchError(
                f"{lack}; what is done is kept, so start some and give the same command."
            ) from None
        except (OSError, RuntimeError):
            raise WorkbenchError(_LOST) from None

    def result(self, future: Any) -> Any:
        """Wait for a call to end, but not for ever if nobody is left to run it."""
        while True:
            try:
                # A result that is ready may be slow to fetch.
                return future.result(timeout=_PATIENCE if future.done() else 1)
            except TimeoutError:
                self._threads()

    def submit(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Start a call. Dask moves it to another worker if its own is lost."""
        if self._client.status != "running":
            raise CancelledError
        return self._client.submit(partial(function, *arguments), key=f"workbench-{uuid4().hex}")

    def recover(self) -> None:
        """The cluster looks after its own workers."""

    def close(self) -> None:
        """Leave the cluster running."""
        self._client.close()


def _analyse_one_by_one(
    workers: Cores, batch: Batch, settings: Mapping[str, Any]
) -> Iterator[Rows]:
    """Analyse a batch's documents singly, to find the one that kills its worker."""
    for _, document in batch:
        try:
            yield workers.result(workers.submit(analyse_batch, [document], settings))[0]
        except workers.crashes:
            workers.recover()
            yield failure_rows(document, CRASHED)


def analyse_batches(
    workers: Cores, batches: Iterable[Batch], settings: Mapping[str, Any]
) -> Iterator[tuple[str, Rows]]:
    """Each document's rows, in the order given. Only a few batches are under way at a time."""
    waiting: deque[tuple[Batch, Any, int]] = deque()

    def start(batch: Batch) -> None:
        documents = [document for _, document in batch]
        size = sum(len(document.data) for document in documents)
        waiting.append((batch, workers.submit(analyse_batch, documents, settings), size))

    def finish_oldest() -> Iterator[tuple[str, Rows]]:
        batch, future, _ = waiting.popleft()
        try:
            rows = workers.result(future)
        except workers.crashes:
            workers.recover()
            rows = list(_analyse_one_by_one(workers, batch, settings))
            # The batches that were under way were lost with the workers.
            others = [other for other, _, _ in waiting]
            waiting.clear()
            for other in others:
                start(other)
        return zip((name for name, _ in batch), rows, strict=True)

    try:
        for batch in batches:
            start(batch)
            while waiting and (
                len(waiting) > _BATCHES_AHEAD * workers.size
                or waiting[0][1].done()
                or sum(size for _, _, size in waiting) > _MOST_BYTES_AHEAD
            ):
                yield from finish_oldest()
        while waiting:
            yield from finish_oldest()
    except CancelledError:
        raise WorkbenchError(_LOST) from None
