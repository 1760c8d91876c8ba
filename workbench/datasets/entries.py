"""The catalogue of public texts and lexicons, in ``corpora/catalogue.json``."""

import json
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

from workbench.bundled import bundled
from workbench.text.model import Form
from workbench.text.parts import Works

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Entry:
    """One item of the catalogue. ``docs/reference/catalogue.md`` describes the fields."""

    name: str
    group: str
    title: str
    credit: str
    licence: str
    url: str
    sha256: str
    encoding: str
    format: str
    form: Form | None = None
    works: Works | None = None
    cut: dict[str, Any] = field(default_factory=dict)


@cache
def entries() -> dict[str, Entry]:
    """Every entry, by name."""
    stored = json.loads((bundled("corpora") / "catalogue.json").read_text("utf-8"))
    return {item["name"]: Entry(**item) for item in stored["entries"]}


def group(name: str) -> list[Entry]:
    """The entries of one group, such as "poems"."""
    return [entry for entry in entries().values() if entry.group == name]


def catalogue() -> "pd.DataFrame":
    """The public texts and lexicons that can be fetched by name, with credit and licence.

    Examples
    --------
    >>> catalogue().loc["waste-land", "credit"]
    'T. S. Eliot'
    """
    import pandas as pd

    columns = ["name", "group", "title", "credit", "licence"]
    rows = [[getattr(entry, column) for column in columns] for entry in entries().values()]
    return pd.DataFrame(rows, columns=columns).set_index("name")
