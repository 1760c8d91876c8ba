"""A scholar's labels of repetitions, as the thesis's annotation tool takes them (section 5.1)."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from workbench.annotations.store import Items, Store
from workbench.epanaphora.instance_attributes import Attributes
from workbench.errors import WorkbenchError, require_choice
from workbench.repetition.search import Repetition
from workbench.text.model import Text

VERDICTS = {
    "designed": "matches",
    "secondary": "matches",
    "accidental": "does not match",
    "garbage": "garbage",
}
_SHOWN = ["label", "confirmed", "line", "figure", "unit", "words", "spans"]


def key_of(repetition: Repetition) -> str:
    """What tells one instance from every other in its text."""
    spans = " ".join(f"{start}-{end}" for start, end in repetition.spans)
    return f"{repetition.figure} {repetition.unit} {spans}"


class LabelFile(Store):
    """One reader's labels for one text, from the oldest to the newest."""

    def __init__(self, folder: Path, text: Text, reader: str) -> None:
        super().__init__(folder, "labels", text, reader)

    def label(self, repetition: Repetition, label: str) -> None:
        """Label an instance. Its attributes are kept too, so that the file alone can train."""
        require_choice("label", label, VERDICTS)
        item = {
            "label": label,
            "confirmed": False,
            "line": repetition.printed_line,
            **{name: getattr(repetition, name) for name in ("figure", "unit", "words")},
            "spans": [list(span) for span in repetition.spans],
            "marks": [list(span) for span in repetition.marks],
            "attributes": repetition.attributes._asdict(),
        }
        self.change(lambda items: items.update({key_of(repetition): item}))

    def review(self, key: str, label: str) -> None:
        """Confirm a label, as it is or changed."""
        require_choice("label", label, VERDICTS)

        def edit(items: Items) -> None:
            if key not in items:
                raise WorkbenchError("That label has been undone in another tab.")
            items[key] = items[key] | {"label": label, "confirmed": True}

        self.change(edit)


def checked(items: Items, path: Path) -> Items:
    """Stored labels, if each is whole."""
    for key, item in items.items():
        is_whole = {*_SHOWN, "marks"} <= item.keys() and isinstance(item.get("attributes"), dict)
        if not is_whole or str(item["label"]) not in VERDICTS:
            raise WorkbenchError(f"{path} is damaged at the label of {key}.")
    return items


def label_frame(items: Iterable[dict[str, Any]]) -> pd.DataFrame:
    """A row for each label, which ``train_classifier`` takes."""
    rows = [{**item, "verdict": VERDICTS[item["label"]], **item["attributes"]} for item in items]
    return pd.DataFrame(rows, columns=["verdict", *_SHOWN, *Attributes._fields])
