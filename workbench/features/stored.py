"""The tables that ship with the package. ``tables/README.md`` gives their sources."""

import gzip
import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from workbench.bundled import PACKAGE

TABLES = PACKAGE / "features" / "tables"
_VERSION = 1


@cache
def stored_table(name: str) -> dict[str, Any]:
    """An entry for each word."""
    stored = json.loads(gzip.decompress((TABLES / f"{name}.json.gz").read_bytes()))
    words: dict[str, Any] = stored["words"]
    return words


def store_table(name: str, words: Mapping[str, float | str]) -> None:
    """Write a table so that the same words always give the same bytes."""
    content = json.dumps(
        {"version": _VERSION, "words": words}, sort_keys=True, separators=(",", ":")
    )
    (TABLES / f"{name}.json.gz").write_bytes(gzip.compress(content.encode(), mtime=0))
