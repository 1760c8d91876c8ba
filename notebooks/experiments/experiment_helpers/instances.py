"""Epanaphora by sentence as a table, with the thesis's attributes, our score and any labels."""

import json
import random
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from math import nan
from textwrap import shorten
from typing import Any

import numpy as np
import pandas as pd

import workbench
from workbench import Text, WorkbenchError, epanaphora, features, metrics

from .estimates import share_estimate
from .own_labels import OwnLabels

MOST_INSTANCES = 100_000
LABELLED = "Model-labelled instances stand in for the experts'."
OWN_LABELS = "Your labels count as they stand: the rates are natural only if you drew at random."
# The attributes from which a classifier learns, and the categories of an instance's first word.
NUMERIC = (
    "width",
    *(f"{a}_{b}" for a in ("ngram", "gap", "length") for b in ("min", "max", "median", "mean")),
)
CATEGORIES = (
    *("id_self", "id_other", "question_when", "question_other", "conditional"),
    *("conjunction", "article", "demonstrative", "possessive", "other"),
)
_UNLABELLED = {
    **dict.fromkeys(["first", "second", "meant", "designed"], nan),
    **{"label": "unlabelled", "weight": 0.0, "read_as_list": False, "held_out": False},
}


def _label_columns(given: Sequence[str], **others: object) -> dict:
    """An instance's columns, from the label of each pass or reader."""
    meant = [float(label != "accidental") for label in given]
    return _UNLABELLED | {
        **dict(zip(["first", "second"], meant, strict=False)),
        "meant": np.mean(meant),
        "designed": given.count("designed") / len(given),
        "label": given[0] if len(set(given)) == 1 else "disputed",
        **others,
    }


@cache
def _labels() -> dict[str, dict[tuple, dict]]:
    """For each catalogue text, the columns of each labelled instance, by its members' offsets.

    "labels" is a stratified sample. "census" holds the rest of some rare kinds, and has no weight.
    """
    labels = defaultdict(dict)
    for name in ("labels", "census"):
        stored = json.loads((workbench.corpora_folder() / "intent" / f"{name}.json").read_bytes())
        drawn = Counter(row["stratum"] for row in stored["instances"])
        for row in stored["instances"]:
            if (row["figure"], row["unit"]) != ("epanaphora", "sentence"):
                continue
            weight = stored["strata"][row["stratum"]] / drawn[row["stratum"]]
            labels[row["source"]][tuple(map(tuple, row["spans"]))] = _label_columns(
                row["labels"],
                read_as_list=any(row["in_list"]),
                held_out=row["split"] == "test",
                weight=weight if name == "labels" else 0.0,
            )
    return labels


def _judged(text: Text, judge: str) -> dict:
    """Every epanaphora of sentences as a judge sees it, by its members' offsets."""
    found = workbench.find_repetitions(
        text, figure="epanaphora", unit="sentence", all=True, judge=judge
    )
    return {tuple(each.spans): each for each in found}


def _rows(
    name: str, text: Text, found: pd.DataFrame, labels: dict[tuple, dict], judged: bool
) -> Iterator[dict]:
    """A row for each instance in one text."""
    if found.empty:
        return
    attributes = epanaphora.attributes(text, found)
    judged_at, ruled_at = (_judged(text, judge) if judged else {} for judge in ("model", "5.3"))
    tokens = features.tokens(text, tagged=False)
    word_starts = tokens["start"][tokens["word"].str[0].str.isalnum()].to_numpy()
    section_starts = [section.start for section in text.sections]

    for (spans, marks, ngram), described in zip(
        found[["spans", "marks", "ngram"]].to_numpy(), attributes.to_dict("records"), strict=True
    ):
        spans = tuple(spans)
        starts = [start for start, _ in spans]
        members = " | ".join(text.string[start:end] for start, end in spans[:6])
        row = {
            "source": name,
            "section": f"{name}/{bisect_right(section_starts, starts[0])}",
            "citation": text.cite(starts[0]),
            "passage": shorten(members.replace("\n", " / "), 300, placeholder="…"),
            "marks": marks,
            "ngram": ngram,
            "distance": np.median(np.diff(np.searchsorted(word_starts, starts))),
            **described,
            **labels.get(spans, _UNLABELLED),
        }
        if judged:
            row["rule 5.3"] = (ruled_at[spans].reasons or ruled_at[spans].against)[0]
            row |= {"score": judged_at[spans].score, "called": judged_at[spans].intentional}
        yield row


@cache
def _with_apparatus(name: str) -> Text:
    return workbench.read(name, keep_apparatus=True)


def text_of(document: Any, has_own_labels: bool) -> Text:
    """A document as its labels count it. Ours count a catalogue text's apparatus too."""
    if document.kind == "catalogue" and not has_own_labels:
        return _with_apparatus(document.name)
    return document.text()


def _labels_of(document: Any, text: Text, found: pd.DataFrame, own: OwnLabels | None) -> dict:
    """The columns of each labelled instance of a document."""
    ours = _labels().get(document.name, {}) if document.kind == "catalogue" else {}
    if own:
        held_out = all(columns["held_out"] for columns in ours.values())
        return {
            spans: _label_columns(given, weight=1.0, held_out=held_out)
            for spans, given in own.of(text).items()
        }
    if lost := ours.keys() - set(map(tuple, found["spans"])):
        offset = min(lost)[0][0]
        raise WorkbenchError(f"The label at offset {offset} no longer fits {document.name!r}.")
    return ours


def instances_in(
    sources: Sequence[str], seed: int = 0, labels: Sequence[str] = (), judged: bool = True
) -> tuple[pd.DataFrame, str]:
    """The instances of a corpus of any size, and a sentence that says what was read.

    Past ``MOST_INSTANCES`` it is an even sample, in which a row ``stands_for`` several;
    what is labelled always stays. ``judged`` adds our model's verdicts, which take time.
    ``distance`` is the median number of words from one member's opening to the next.
    ``meant`` is the share of passes that call an instance designed or secondary, and ``designed``
    the share that call it designed. ``weight`` leads back to natural rates, and is 0 outside the
    stratified sample. Files or folders of ``labels`` take the place of ours, each with weight 1.
    """
    own, rng = OwnLabels(labels) if labels else None, random.Random(seed)
    sample, labelled, count, unread = [], [], 0, 0
    for document in workbench.documents(sources):
        try:
            text = text_of(document, bool(own))
        except WorkbenchError:
            if document.kind == "catalogue":
                raise
            unread += 1
            continue
        found = epanaphora.detect(text, "sentence")
        given = _labels_of(document, text, found, own)
        for row in _rows(document.name, text, found, given, judged):
            row["order"] = count + len(labelled)
            if row["label"] != "unlabelled":
                labelled.append(row)
                continue
            # Reservoir sampling: every instance has the same chance to stay.
            if count < MOST_INSTANCES:
                sample.append(row)
            elif (place := rng.randrange(count + 1)) < MOST_INSTANCES:
                sample[place] = row
            count += 1
    if not (sample or labelled):
        raise WorkbenchError(f"No two sentences open alike in {', '.join(sources)}.")
    table = pd.DataFrame(labelled + sample).set_index("order").sort_index().reset_index(drop=True)
    table["stands_for"] = np.where(table["meant"].notna(), 1, count / max(len(sample), 1))
    note = f"{count + len(labelled):,} instances"
    note += f", of which {len(table):,} were drawn." if count > len(sample) else "."
    if unread:
        note += f" {unread:,} of the documents could not be read."
    if own:
        used = f"{len(labelled):,} of them have a label, out of {own.count:,} labels given"
        note += f" {used}: only epanaphora of sentences, as the thesis detects it, can count."
        note = f"{note} {own.left_out(sources)}".strip()
    return table, note


def agreed_on(table: pd.DataFrame) -> pd.DataFrame:
    """The instances of the stratified sample on whose intent the passes agree."""
    return table[(table["weight"] > 0) & table["meant"].isin([0, 1])]


def share_of(
    holds: pd.Series, rows: pd.DataFrame, weights: pd.Series | float = 1, by: str = "section"
) -> metrics.Estimate:
    """A share of some instances, with an interval that draws whole documents again.

    It is no narrower than Jeffreys's, since every draw of a unanimous sample is the same.
    """
    values, weights = np.broadcast_arrays(np.asarray(holds, float), np.asarray(weights, float))
    alone = share_estimate(values, weights)
    if np.isnan(alone.value):
        return alone
    drawn = metrics.bootstrap(lambda r: values[r] @ weights[r] / weights[r].sum(), rows[by])
    ends = np.minimum(alone.low, drawn.low), np.maximum(alone.high, drawn.high)
    return metrics.Estimate(alone.value, *map(float, ends))


def share_meant(rows: pd.DataFrame, column: str = "meant", by: str = "section") -> metrics.Estimate:
    """The intentional share: as counted if nearly all were read, or by the sample's weights."""
    read = rows[rows["meant"].notna()]
    return share_of(read[column], read, 1 if len(read) >= 0.9 * len(rows) else read["weight"], by)


def class_shares(rows: pd.DataFrame, by: str = "section") -> dict[str, float]:
    """A table's cells for the intentional share, and for the two classes that make it up."""
    rows = rows.assign(secondary=rows["meant"] - rows["designed"])
    cells = {"read": rows["meant"].count(), **share_meant(rows, by=by).columns("intentional")}
    for name in ("designed", "secondary"):
        cells |= share_meant(rows, name, by).columns(name)
    return cells


def train(kind: str, instances: pd.DataFrame, is_meant: pd.Series, **settings):
    """A classifier of the thesis. Its ``chances(instances)`` gives each one's chance."""
    labels = np.where(is_meant, "designed", "accidental")
    table = instances[[*NUMERIC, "category"]].assign(label=labels)
    return workbench.train_classifier(table, kind, **settings)
