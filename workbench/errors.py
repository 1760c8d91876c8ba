"""The one error that users are meant to see."""

from collections.abc import Collection
from difflib import get_close_matches
from numbers import Integral, Real


class WorkbenchError(ValueError):
    """Bad input, described in a sentence that says what to do.

    Examples
    --------
    >>> raise WorkbenchError("The text is empty.")
    Traceback (most recent call last):
    workbench.errors.WorkbenchError: The text is empty.
    """

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback, which would only alarm a reader.
        return [f"WorkbenchError: {self}"]


def did_you_mean(given: object, known: Collection[str]) -> str:
    """A parenthesis that suggests the nearest known name, or nothing."""
    lowered = {name.lower(): name for name in known}
    nearest = get_close_matches(str(given).lower(), lowered, n=1)
    return f" (did you mean {lowered[nearest[0]]!r}?)" if nearest else ""


def require_choice(parameter: str, given: object, allowed: Collection[str]) -> None:
    """Refuse a value that is not one of the allowed names."""
    if not isinstance(given, str) or given not in allowed:
        hint = "; put it in quotation marks" if str(given) in allowed else ""
        raise WorkbenchError(
            f"{parameter} must be one of {', '.join(allowed)}, not {given!r}{hint}."
        )


def require_whole(parameter: str, given: object, least: int) -> None:
    """Refuse a value that is not a whole number of at least ``least``."""
    if isinstance(given, bool) or not isinstance(given, Integral) or int(given) < least:
        raise WorkbenchError(
            f"{parameter} must be a whole number of {least} or more, not {given!r}."
        )


def described(given: object) -> str:
    """A wrong argument, by its value if that is short, and otherwise by its kind."""
    is_plain = given is None or isinstance(given, int | float)
    return repr(given) if is_plain else f"a value of the kind {type(given).__name__}"


def require_share(parameter: str, given: object) -> None:
    """Refuse a value that is not a number from 0 to 1."""
    if isinstance(given, bool) or not isinstance(given, Real) or not 0 <= float(given) <= 1:
        raise WorkbenchError(f"{parameter} must be a number from 0 to 1, not {given!r}.")


def refusal(error: OSError) -> str:
    """What the system refused, such as more room on a disk, in a sentence."""
    subject = f"{error.filename} cannot be used" if error.filename else "The run was stopped"
    return f"{subject}: {error.strerror or error}."


def printable(string: str) -> str:
    """A string without the control characters that a terminal would obey."""
    return "".join(char if char.isprintable() else "\ufffd" for char in string)
