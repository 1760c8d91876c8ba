"""Make the arguments and the standard streams the same on every system."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from glob import glob

SHELL_EXPANDS = os.name != "nt"


def expand_wildcards(arguments: Sequence[str]) -> Iterator[str]:
    """Replace ``*.txt`` by the files that it matches, which a shell on Windows does not do."""
    for argument in arguments:
        matches = []
        if not SHELL_EXPANDS and ("*" in argument or "?" in argument):
            # On Windows, a bracket is an ordinary character of a name.
            pattern = os.path.expanduser(argument).replace("[", "[[]")  # noqa: PTH111
            matches = sorted(glob(pattern))  # noqa: PTH207
        yield from matches or [argument]


def _redirect_to_null(descriptor: int) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    os.set_inheritable(descriptor, True)


def prepare_streams() -> None:
    """Write UTF-8 to a file or a pipe, and nothing to a stream that is closed."""
    for number, name in enumerate(("stdout", "stderr"), start=1):
        if (stream := getattr(sys, name)) is None:
            # Workers inherit it, and cannot start without one.
            _redirect_to_null(number)
            setattr(sys, name, os.fdopen(number, "w", errors="replace", closefd=False))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def silence_broken_streams() -> None:
    """Discard a stream that cannot be written, so that Python does not report it at exit."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            _redirect_to_null(stream.fileno())
