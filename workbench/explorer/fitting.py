"""What the explorer passes to ``find_voices``: its settings, and the scholar's corrections."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from workbench.annotations.reading import Reading, constraints_from
from workbench.annotations.store import Store
from workbench.files.writing import write_file
from workbench.text.model import Text
from workbench.text.tokens import tokenize
from workbench.voices.methods import METHODS
from workbench.voices.settings import DEFAULT_WINDOW


def arguments_for(text: Text, settings: dict[str, Any]) -> dict[str, Any]:
    """Those settings that apply. The others are kept for when the method changes back."""
    if METHODS[settings["method"]].names_voices:
        unused = ("detail", "voices", "top") if settings.get("speakers") else ()
        return {name: value for name, value in settings.items() if name not in unused}
    kept = {k: v for k, v in settings.items() if k not in ("detail", "voices", "speakers")}
    length = len(tokenize(text))
    # The paper's method would refuse a text that is too short for its usual window.
    return kept if length >= 2 * DEFAULT_WINDOW else {"window": max(1, length // 4)} | kept


def takes_constraints(settings: dict[str, Any]) -> bool:
    """Whether switches that are found with some settings can follow a reading."""
    return METHODS[settings["method"]].names_voices and not settings.get("speakers")


def constraint_arguments(
    settings: dict[str, Any], reading: Reading, is_guided: bool
) -> dict[str, Any]:
    """A corrected cast always counts, and boundaries and speakers only if they are to guide."""
    given = {
        "cast": not settings.get("voices") and reading.cast,
        "boundaries": is_guided and constraints_from(reading),
    }
    return {name: value for name, value in given.items() if value and takes_constraints(settings)}


def _beside(file: Store) -> Path:
    return file.path.with_name(f".{file.path.stem}.fitted")


def was_fitted(file: Store) -> bool:
    """Whether the switches followed this reading when it was last open."""
    with suppress(OSError, ValueError, TypeError, KeyError):
        return json.loads(_beside(file).read_text("utf-8"))["fitted"] is True
    return False


def remember_fitted(file: Store, is_on: bool) -> None:
    """Keep that for another day."""
    if is_on != was_fitted(file):
        write_file(_beside(file), json.dumps({"version": 1, "fitted": is_on}))
