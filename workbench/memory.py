"""Keep Python's search for unreachable cycles out of work that makes many objects."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """A context or decorator that puts that search off until the work is done.

    A novel's analysis makes millions of objects and hardly a cycle, and to search them again and
    again takes a fifth of its time. Whatever is in no cycle is freed at once, as ever.

    >>> with collector_paused():
    ...     gc.isenabled()
    False
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
