"""The data that ships with the package, or with its dependencies. NOTICE gives the terms."""

import gzip
import json
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parent
TABLES = PACKAGE / "features" / "tables"


def bundled(folder: str) -> Path:
    """``corpora`` or ``notebooks``: inside the package in a wheel, beside it in a checkout."""
    inside = PACKAGE / folder
    return inside if inside.is_dir() else PACKAGE.parent / folder


def dependency_data(name: str, path: str) -> str:
    """A data file of another distribution, read without the cost of importing it."""
    return Path(str(distribution(name).locate_file(path))).read_text("utf-8")


@cache
def stored_table(name: str) -> dict[str, Any]:
    """An entry for each word."""
    stored = json.loads(gzip.decompress((TABLES / f"{name}.json.gz").read_bytes()))
    words: dict[str, Any] = stored["words"]
    return words
