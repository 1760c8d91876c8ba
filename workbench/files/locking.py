"""One writer at a time, in any folder that can be written to."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, SoftFileLock, Timeout

from workbench.errors import WorkbenchError

_ANY_ACCOUNT, _PAUSE = 0o666, 0.05


def _shut_out_owner(path: Path, patience: float, held: ExitStack) -> bool:
    """Share the system's lock, which needs only the right to read. False if it stays taken."""
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):
            descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
            held.callback(os.close, descriptor)
            for _ in range(1 + int(patience / _PAUSE)):
                with suppress(BlockingIOError):
                    fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
                    return True
                time.sleep(_PAUSE)
            return False
    return True


@contextmanager
def locked(path: Path, patience: float) -> Iterator[None]:
    """Hold the lock file at a path, after waiting for at most ``patience`` seconds.

    The system's lock is best, since it ends with its process. Where the disk has none, or the file
    is another account's, the lock is a marker beside it that names the process.
    """
    busy, marker = (
        f"Another program is writing to {path.parent}; wait for it to end",
        f"{path}.held",
    )
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(path, timeout=patience, mode=_ANY_ACCOUNT))
        except Timeout:
            raise WorkbenchError(f"{busy}.") from None
        except (OSError, NotImplementedError):
            try:
                held.enter_context(SoftFileLock(marker, timeout=patience))
            except Timeout:
                raise WorkbenchError(f"{busy}, or delete {marker} if none is.") from None
            if not _shut_out_owner(path, patience, held):
                raise WorkbenchError(f"{busy}.") from None
        yield
