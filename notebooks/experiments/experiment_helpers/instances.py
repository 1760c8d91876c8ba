"""Epanaphora by sentence as a table, with the thesis's attributes, our score and any labels."""

import json
import random
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from math import nan
from textwrap import shorten

import numpy as np
import pandas as pd

import workbench
from workbench import Text, WorkbenchError, epanaphora, features, metrics

from .estimates import share_estimate

MOST_INSTANCES = 100_000
LABELLED = "Model-labelled instances stand in for the experts'."
# The attributes from which a classifier learns, and the categories of an instance's first word.
NUMERIC = (
    "width",
    *(f"{a}_{b}" for a in ("ngram", "gap", "length") for b in ("min", "max", "median", "mean")),
)
CATEGORIES = (
    *("id_self", "id_other", "question_when", "question_other", "conditional"),
    *("conjunction", "article", "demonstrative", "possessive", "other"),
)
_UNLABELLED = {"meant": nan, "weight": 0.0, "read_as_list": False, "held_out": False}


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
            first, second = (float(given != "accidental") for given in row["labels"])
            weight = stored["strata"][row["stratum"]] / drawn[row["stratum"]]
            labels[row["source"]][tuple(map(tuple, row["spans"]))] = {
                "first": first,
                "second": second,
                "meant": (first + second) / 2,
                "read_as_list": any(row["in_list"]),
                "held_out": row["split"] == "test",
                "weight": weight if name == "labels" else 0.0,
            }
    return labels


def _judged(text: Text, judge: str) -> dict:
    """Every epanaphora of sentences as a judge sees it, by its members' offsets."""
    found = workbench.find_repetitions(
        text, figure="epanaphora", unit="sentence", all=True, judge=judge
    )
    return {tuple(each.spans): each for each in found}


def _rows(name: str, text: Text, labels: dict[tuple, dict]) -> Iterator[dict]:
    """A row for each instance in one text."""
    found = epanaphora.detect(text, "sentence")
    if lost := labels.keys() - set(map(tuple, found["spans"])):
        raise WorkbenchError(f"The label at offset {min(lost)[0][0]} no longer fits {name!r}.")
    if found.empty:
        return
    attributes = epanaphora.attributes(text, found)
    judged_at, ruled_at = _judged(text, "model"), _judged(text, "5.3")
    tokens = features.tokens(text, tagged=False)
    word_starts = tokens["start"][tokens["word"].str[0].str.isalnum()].to_numpy()
    section_starts = [section.start for section in text.sections]

    for spans, ngram, described in zip(
        map(tuple, found["spans"]), found["ngram"], attributes.to_dict("records"), strict=True
    ):
        starts = [start for start, _ in spans]
        members = " | ".join(text.string[start:end] for start, end in spans[:6])
        yield {
            "source": name,
            "section": f"{name}/{bisect_right(section_starts, starts[0])}",
            "citation": text.cite(starts[0]),
            "passage": shorten(members.replace("\n", " / "), 300, placeholder="…"),
            "ngram": ngram,
            "distance": np.median(np.diff(np.searchsorted(word_starts, starts))),
            **described,
            "rule 5.3": (ruled_at[spans].reasons or ruled_at[spans].against)[0],
            "score": judged_at[spans].score,
            "called": judged_at[spans].intentional,
            **labels.get(spans, _UNLABELLED),
        }


def instances_in(sources: Sequence[str], seed: int = 0) -> tuple[pd.DataFrame, str]:
    """The instances of a corpus of any size, and a sentence that says what was read.

    Past ``MOST_INSTANCES`` it is an even sample, in which a row ``stands_for`` several.
    ``distance`` is the median number of words from one member's opening to the next.
    Where we have labels, ``meant`` is the share of passes that call the instance intentional.
    ``weight`` leads back to natural rates, and is 0 outside the stratified sample.
    """
    sample, rng, count, unread = [], random.Random(seed), 0, 0
    for document in workbench.documents(sources):
        if document.kind == "catalogue":
            # The labels' offsets count the apparatus too.
            text = workbench.read(document.name, keep_apparatus=True)
            labels = _labels().get(document.name, {})
        else:
            try:
                text, labels = document.text(), {}
            except WorkbenchError:
                unread += 1
                continue
        for row in _rows(document.name, text, labels):
            # Reservoir sampling: every instance has the same chance to stay.
            if count < MOST_INSTANCES:
                sample.append(row)
            elif (place := rng.randrange(count + 1)) < MOST_INSTANCES:
                sample[place] = row
            count += 1
    if not sample:
        raise WorkbenchError(f"No two sentences open alike in {', '.join(sources)}.")
    note = f"{count:,} instances"
    note += f", of which {len(sample):,} were drawn." if count > len(sample) else "."
    if unread:
        note += f" {unread:,} of the documents could not be read."
    return pd.DataFrame(sample).assign(stands_for=count / len(sample)), note


def agreed_on(table: pd.DataFrame) -> pd.DataFrame:
    """The instances of the stratified sample on whose intent the passes agree."""
    return table[(table["weight"] > 0) & table["meant"].isin([0, 1])]


def share_meant(rows: pd.DataFrame) -> metrics.Estimate:
    """The intentional share: as counted if nearly all were read, or by the sample's weights."""
    read = rows[rows["meant"].notna()]
    weights = 1 if len(read) >= 0.9 * len(rows) else read["weight"]
    return share_estimate(read["meant"], weights)


def train(kind: str, instances: pd.DataFrame, is_meant: pd.Series, **settings):
    """A classifier of the thesis. Its ``chances(instances)`` gives each one's chance."""
    labels = np.where(is_meant, "designed", "accidental")
    table = instances[[*NUMERIC, "category"]].assign(label=labels)
    return workbench.train_classifier(table, kind, **settings)
