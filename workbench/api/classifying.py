"""Train one of the thesis's classifiers on labels."""

import os

import pandas as pd

from workbench.api.readers import ReadersOfRepetitions, stored_labels
from workbench.errors import WorkbenchError, require_choice, require_whole
from workbench.files import PathLike, as_path
from workbench.readers.tables import number_in, read_records
from workbench.repetition.attributes import CATEGORIES
from workbench.repetition.classifiers import KINDS, NUMERIC, Classifier, attribute_frame
from workbench.repetition.labels import bundled_labels

_COLUMNS = ("label", *NUMERIC, "category")
_CLASS_OF = {
    spelling: name
    for name, spellings in {
        "designed": "designed d intentional yes y true 1 1.0",
        "secondary": "secondary s",
        "accidental": "accidental a l list no n false 0 0.0",
        "": "garbage nan none <na>",
    }.items()
    for spelling in spellings.split()
}


def _records(labels: pd.DataFrame | PathLike) -> list[tuple[str, dict[str, str]]]:
    if isinstance(labels, str | os.PathLike):
        if as_path(labels).suffix.lower() == ".json" or os.path.isdir(as_path(labels)):
            return _records(ReadersOfRepetitions(stored_labels([labels])).majority())
        return read_records(labels, _COLUMNS)
    if not isinstance(labels, pd.DataFrame):
        raise WorkbenchError(f"labels must be a table or a CSV file, not {type(labels).__name__}.")
    if missing := [name for name in _COLUMNS if name not in labels]:
        raise WorkbenchError(
            f"The table has no column {missing[0]!r}; start from find_repetitions(...).to_frame() "
            "and add a column called 'label'."
        )
    rows = labels[list(_COLUMNS)].itertuples(name=None)
    return [(f"Row {i}", dict(zip(_COLUMNS, map(str, row), strict=True))) for i, *row in rows]


def _labelled_row(place: str, record: dict[str, str]) -> dict[str, object]:
    typed = record["label"].strip().lower()
    if typed and typed not in _CLASS_OF:
        raise WorkbenchError(
            f"{place} has the label {record['label']!r}; use designed, secondary or accidental."
        )
    numbers = {name: number_in(record[name]) for name in NUMERIC}
    wrong = [name for name, number in numbers.items() if number is None]
    wrong += [] if record["category"].lower() in CATEGORIES else ["category"]
    if wrong and typed:
        raise WorkbenchError(
            f"{place} has {record[wrong[0]]!r} under {wrong[0]!r}; leave that column as it was."
        )
    return {"label": _CLASS_OF.get(typed, ""), "category": record["category"].lower(), **numbers}


def _bundled_table() -> pd.DataFrame:
    agreed = [item for item in bundled_labels() if item.split == "train" and item.agreed]
    table = attribute_frame([item.candidate for item in agreed])
    return table.assign(label=[item.labels[0] for item in agreed])


def train_classifier(
    labels: pd.DataFrame | PathLike | None = None,
    kind: str = "decision-tree",
    *,
    balanced: bool = False,
    length: bool = True,
    secondary: str = "intentional",
    seed: int = 0,
) -> Classifier:
    """Train a classifier, to pass to ``find_repetitions`` as ``judge=``.

    ``labels`` is the table of ``find_repetitions``, or its CSV file, with a column ``label`` of
    designed, secondary or accidental; blank rows are passed over. It may also be a file or folder
    of labels that the explorer saved. Without it, the project's
    model-labelled set is fetched. ``kind`` is "decision-tree", "svm", "logistic-regression",
    "naive-bayes" or "boosting". ``secondary`` is "intentional", "accidental" or "left-out".

    >>> from workbench import find_repetitions
    >>> table = find_repetitions("sample", all=True).to_frame()
    >>> table["label"] = ["designed" if n > 1 else "accidental" for n in table["ngram"]]
    >>> train_classifier(table, "naive-bayes")
    <Classifier: naive-bayes; trained on ... instances>
    """
    require_choice("kind", kind, KINDS)
    require_choice("secondary", secondary, ("intentional", "accidental", "left-out"))
    require_whole("seed", seed, 0)
    if labels is None:
        table = _bundled_table()
    else:
        table = pd.DataFrame(
            [_labelled_row(*row) for row in _records(labels)], columns=list(_COLUMNS)
        )
    table = table[~table["label"].isin(["", "secondary"] if secondary == "left-out" else [""])]
    positive = ["designed", "secondary"] if secondary == "intentional" else ["designed"]
    return Classifier(kind, table, table["label"].isin(positive).tolist(), balanced, length, seed)
