"""Epanaphora by sentence as a table, with the thesis's attributes and any labels."""

import random
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import nan
from statistics import median
from typing import Any

import pandas as pd

from workbench.datasets.documents import documents_in
from workbench.epanaphora.candidate import DEFAULT_MAX_GAP, Candidate, Epanaphora
from workbench.epanaphora.instance_attributes import attributes_of
from workbench.epanaphora.lists import kind_of_list
from workbench.epanaphora.rules import apply_constraints
from workbench.epanaphora.units import units_by_paragraph
from workbench.errors import WorkbenchError
from workbench.metrics.intervals import Estimate, share_estimate
from workbench.repetition.intent_labels import label_rows, labelled_text, require_fit
from workbench.repetition.judges import Judgement, default_model
from workbench.text.citations import one_line, shortened
from workbench.text.model import counted

MOST_INSTANCES = 100_000
_UNREAD = {"meant": nan, "weight": 0.0, "read_as_list": False, "held_out": False}
LABELLED = "Model-labelled instances stand in for the experts'."


def _row(name: str, candidate: Candidate, judgement: Judgement) -> dict[str, Any]:
    text, spans, words = candidate.text, candidate.spans, candidate.group.words
    attributes, kind = attributes_of(candidate), kind_of_list(candidate) or ""
    row = {
        "source": name,
        "section": f"{name}/{bisect_right(text.sections, spans[0][0], key=lambda s: s.start)}",
        "citation": text.cite(spans[0][0]),
        "passage": shortened(" | ".join(one_line(text.string[a:b]) for a, b in spans[:6]), 300),
        "ngram": candidate.ngram,
        "distance": median(sum(map(len, words[a:b])) for a, b in pairwise(candidate.members)),
        **attributes._asdict(),
        "list": kind,
        "rule 5.3": apply_constraints("5.3", attributes, bool(kind)).rule,
        "score": judgement.score,
        "called": judgement.intentional,
    }
    if (label := _labels().get((name, *spans))) is None:
        return row | _UNREAD
    require_fit(label, candidate)
    first, second = (float(given != "accidental") for given in label["labels"])
    passes = {"first": first, "second": second, "meant": (first + second) / 2}
    read = {"read_as_list": any(label["in_list"]), "held_out": label["split"] == "test"}
    return row | passes | read | {"weight": label["weight"]}


@cache
def _labels() -> dict[tuple[Any, ...], dict[str, Any]]:
    rows = [*label_rows("labels"), *(row | {"weight": 0.0} for row in label_rows("census"))]
    return {
        (row["source"], *map(tuple, row["spans"])): row
        for row in rows
        if (row["figure"], row["unit"]) == ("epanaphora", "sentence")
    }


def instances_in(sources: Sequence[str], seed: int = 0) -> tuple[pd.DataFrame, str]:
    """The instances of a corpus of any size, and a sentence that says what was read.

    Past ``MOST_INSTANCES`` it is an even sample, in which a row ``stands_for`` several. Where we
    have labels, ``meant`` is the share of passes that say so. ``weight`` leads back to natural
    rates, and is 0 outside the stratified sample.
    """
    rows: list[dict[str, Any]] = []
    rng, count, unread = random.Random(seed), 0, 0
    for document in documents_in(sources):
        try:
            text = labelled_text(document.name) if document.kind == "catalogue" else document.text()
            paragraphs = units_by_paragraph(text, "sentence")
        except WorkbenchError:
            if document.kind == "catalogue":
                raise
            unread += 1
            continue
        found = [c for each in paragraphs for c in Epanaphora.search(each, DEFAULT_MAX_GAP)]
        for pair in zip(found, default_model().judge(found), strict=True):
            place = count if count < MOST_INSTANCES else rng.randrange(count + 1)
            if place < MOST_INSTANCES:
                rows[place : place + 1] = [_row(document.name, *pair)]
            count += 1
    if not rows:
        raise WorkbenchError(f"No two sentences open alike in {', '.join(sources)}.")
    read = f"{count:,} instances" + f", of which {len(rows):,} were drawn" * (count > len(rows))
    failed = f" {counted(unread, 'document')} could not be read." * bool(unread)
    return pd.DataFrame(rows).assign(stands_for=count / len(rows)), f"{read}.{failed}"


def clear(table: pd.DataFrame) -> pd.DataFrame:
    """The instances of the stratified sample on whose intent the passes agree."""
    return table[(table["weight"] > 0) & table["meant"].isin([0, 1])]


def share_meant(rows: pd.DataFrame) -> Estimate:
    """The intentional share: as counted if nearly all were read, or by the sample's weights."""
    read = rows[rows["meant"].notna()]
    return share_estimate(read["meant"], 1 if len(read) >= 0.9 * len(rows) else read["weight"])
