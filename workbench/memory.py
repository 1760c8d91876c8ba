"""When memory is searched for unreachable cycles, and how long a text is cached."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, partial, wraps
from typing import TypeVar

_Whole = TypeVar("_Whole")
_Work = TypeVar("_Work")
_Found = TypeVar("_Found")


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


def cached_by_work(find: Callable[[_Whole, _Work], _Found]) -> Callable[[_Whole, _Work], _Found]:
    """Cache a function for every work of the last two texts, and let earlier texts go.

    >>> work_of = cached_by_work(lambda text, number: [text[number]])
    >>> work_of("ab", 0) is work_of("ab", 0)
    True
    """
    of_whole = lru_cache(maxsize=2)(lambda whole: cache(partial(find, whole)))
    return wraps(find)(lambda whole, work: of_whole(whole)(work))
