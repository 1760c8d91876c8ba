"""The data that ships with the package, or with its dependencies. NOTICE gives the terms."""

import gzip
import json
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from workbench.errors import WorkbenchError

PACKAGE = Path(__file__).parent
TABLES = PACKAGE / "features" / "tables"
MODEL_VERSION = 2


def bundled(folder: str) -> Path:
    """``corpora`` or ``notebooks``: inside the package in a wheel, beside it in a checkout."""
    inside = PACKAGE / folder
    return inside if inside.is_dir() else PACKAGE.parent / folder


def dependency_data(name: str, path: str) -> str:
    """A data file of another distribution, read without the cost of importing it."""
    return Path(str(distribution(name).locate_file(path))).read_text("utf-8")


def stored_model(path: Path) -> dict[str, dict[str, Any]]:
    """The arrays of a fitted model, by their part and then their name."""
    import numpy as np

    parts: dict[str, dict[str, Any]] = {}
    with np.load(path, allow_pickle=False) as stored:
        for key, values in stored.items():
            part, _, name = key.rpartition("/")
            parts.setdefault(part, {})[name] = values
    if parts.pop("")["version"] != MODEL_VERSION:
        raise WorkbenchError(f"The model {path.name} is of another release; install it again.")
    return parts


@cache
def stored_table(name: str) -> dict[str, Any]:
    """An entry for each word."""
    stored = json.loads(gzip.decompress((TABLES / f"{name}.json.gz").read_bytes()))
    words: dict[str, Any] = stored["words"]
    return words
