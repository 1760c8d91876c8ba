"""Train one of the thesis's classifiers on labels."""

import os
import re
from typing import Any

import pandas as pd

from workbench.annotations.classroom import ReadersOfRepetitions
from workbench.annotations.gathering import collect_labels
from workbench.annotations.label_tables import label_typed
from workbench.epanaphora.instance_attributes import CATEGORIES
from workbench.errors import WorkbenchError, require_choice, require_whole
from workbench.files.spreadsheets import number_in, read_records
from workbench.files.writing import PathLike, as_path
from workbench.repetition.classifiers import KINDS, NUMERIC, Classifier, attribute_frame
from workbench.repetition.intent_labels import labelled_candidates

_COLUMNS = ("label", *NUMERIC, "category")


def _records(labels: pd.DataFrame | PathLike) -> list[tuple[str, dict[str, str]]]:
    """Each row of the labels as strings, after the name that a message would give the row."""
    if isinstance(labels, str | os.PathLike):
        if as_path(labels).suffix.lower() == ".json" or os.path.isdir(as_path(labels)):
            return _records(ReadersOfRepetitions(*collect_labels([labels])).majority())
        return read_records(labels, _COLUMNS)
    if not isinstance(labels, pd.DataFrame):
        raise WorkbenchError(f"labels must be a table or a CSV file, not {type(labels).__name__}.")
    if missing := [name for name in _COLUMNS if name not in labels]:
        raise WorkbenchError(
            f"The table has no column {missing[0]!r}; start from find_repetitions(...).to_frame() "
            "and add a column called 'label'."
        )
    names = list(map(str, labels))
    rows = labels.itertuples(name=None)
    return [(f"Row {i}", dict(zip(names, map(str, row), strict=True))) for i, *row in rows]


def _labelled_row(place: str, record: dict[str, str]) -> dict[str, Any]:
    """A row's label and attributes, checked, and what identifies its instance in the text."""
    label = label_typed(record["label"], place)
    numbers = {name: number_in(record[name]) for name in NUMERIC}
    wrong = [name for name, number in numbers.items() if number is None]
    if record["category"].lower() not in CATEGORIES:
        wrong.append("category")
    if wrong and label not in ("", "garbage"):
        raise WorkbenchError(
            f"{place} has {record[wrong[0]]!r} under {wrong[0]!r}; leave that column as it was."
        )
    # The explorer's labels have spans, and a table of repetitions a start and an end.
    edges = re.findall(r"\d+", record.get("spans") or f"{record.get('start')} {record.get('end')}")
    where = {"start": int(edges[0]), "end": int(edges[-1])} if edges else {"start": -1, "end": -1}
    named = {name: record.get(name, "").strip().lower() for name in ("figure", "unit", "words")}
    return {"label": label, "category": record["category"].lower(), **numbers, **named, **where}


def _bundled_table() -> pd.DataFrame:
    """The training instances of our own labels on which both passes agree."""
    rows, candidates = zip(*labelled_candidates(), strict=True)
    table = attribute_frame(candidates).assign(label=[row["labels"][0] for row in rows])
    return table[[row["split"] == "train" and len(set(row["labels"])) == 1 for row in rows]]


def train_classifier(
    labels: pd.DataFrame | PathLike | None = None,
    kind: str = "decision-tree",
    *,
    balanced: bool = False,
    length: bool = True,
    secondary: str = "intentional",
    seed: int = 0,
) -> Classifier:
    """Train a classifier of the thesis's section 5.1.2, to pass to ``find_repetitions``.

    An instance that you have labelled keeps your verdict.

    Parameters
    ----------
    labels : table, file or folder, optional
        The table of ``find_repetitions``, or its CSV, with a column ``label`` of designed,
        secondary, accidental or blank; or labels from the explorer. By default, our model-labelled
        set.
    kind : {"decision-tree", "svm", "logistic-regression", "naive-bayes", "boosting"}
        The kind of classifier.
    balanced, length, seed
        Whether to draw as many of each class, whether to use lengths, and the seed of the draw.
    secondary : {"intentional", "accidental", "left-out"}
        What to make of that label in ``score``. It never counts in ``designed``.

    Examples
    --------
    >>> from workbench import find_repetitions
    >>> table = find_repetitions("sample", all=True).to_frame()
    >>> table["label"] = ["designed" if n > 1 else "accidental" for n in table["ngram"]]
    >>> train_classifier(table, "naive-bayes")
    <Classifier: naive-bayes; trained on ... instances>
    """
    require_choice("kind", kind, KINDS)
    require_choice("secondary", secondary, ("intentional", "accidental", "left-out"))
    require_whole("seed", seed, 0)
    rows = [] if labels is None else [_labelled_row(*row) for row in _records(labels)]
    table = _bundled_table() if labels is None else pd.DataFrame(rows, columns=list(_COLUMNS))
    classes = ["designed", "accidental", *(["secondary"] if secondary != "left-out" else [])]
    table = table[table["label"].isin(classes)]
    positive = ["designed"] if secondary == "accidental" else ["designed", "secondary"]
    targets, designed = list(table["label"].isin(positive)), list(table["label"] == "designed")
    classifier = Classifier(kind, table, targets, designed, balanced, length, seed)
    for row in (row for row in rows if row["label"]):
        classifier.fix_verdict(row, row["label"] in positive, row["label"] == "designed")
    return classifier
