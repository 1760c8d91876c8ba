"""Make the arguments and the standard streams the same on every system."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from glob import glob

SHELL_EXPANDS = os.name != "nt"


def expanded(arguments: Sequence[str]) -> Iterator[str]:
    """The arguments with ``*.txt`` as the files that it matches, which Windows leaves to us."""
    for argument in arguments:
        is_pattern = not SHELL_EXPANDS and ("*" in argument or "?" in argument)
        # There, a bracket is an ordinary character of a name.
        pattern = os.path.expanduser(argument).replace("[", "[[]")  # noqa: PTH111
        yield from (is_pattern and sorted(glob(pattern))) or [argument]  # noqa: PTH207


def _discard(descriptor: int) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    os.set_inheritable(descriptor, True)


def prepare_streams() -> None:
    """Write UTF-8 to a file or a pipe, and nothing to a stream that is closed."""
    for number, name in enumerate(("stdout", "stderr"), start=1):
        if (stream := getattr(sys, name)) is None:
            # Workers inherit it, and cannot start without one.
            _discard(number)
            setattr(sys, name, os.fdopen(number, "w", errors="replace", closefd=False))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def silence_broken_streams() -> None:
    """Python would complain of them again, when it flushes them at exit."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            _discard(stream.fileno())
