"""Well-known poems and speeches, each with the return that a teacher would point to first.

The labels, in corpora/prominence, are model-labelled. A row names a catalogue text (`source`) and,
where it is only a piece of that, its `offsets` or its `lines` in the anthology. Its `spans` are
offsets in the string of the Text given here.
"""

import json
from functools import cache
from typing import Any

import workbench
from tools.anthology import anthology_poems
from workbench.bundled import bundled
from workbench.text.model import Text

_FILES = {"development": "development.json", "practice": "development.json"}
_FILES |= {"test": "test.json", "second-test": "second-test.json"}


@cache
def _string(source: str) -> str:
    return workbench.read(source).string


def _text(row: dict[str, Any]) -> Text:
    if "lines" in row:
        return next(poem for poem, at in anthology_poems().items() if list(at) == row["lines"])
    if "offsets" not in row:
        return workbench.read(row["source"])
    start, end = row["offsets"]
    return workbench.paste(
        _string(row["source"])[start:end],
        form=row["form"],
        title=row["title"],
        headings=False,
        keep_apparatus=True,
    )


def taught_returns(set_name: str) -> list[tuple[Text, dict[str, Any]]]:
    """Each text of the "development", "practice", "test" or "second-test" set, and its labels.

    For example, `text, row = taught_returns("development")[0]`.
    """
    if set_name not in _FILES:
        raise ValueError(f"There is no set called {set_name!r}; choose from {', '.join(_FILES)}.")
    labels = json.loads((bundled("corpora") / "prominence" / _FILES[set_name]).read_text())
    return [(_text(row), row) for row in labels["texts"] if row["set"] == set_name]
