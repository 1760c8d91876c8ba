"""Epanaphora by sentence as a table, with the thesis's attributes and any labels."""

import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from statistics import median
from typing import Any

import numpy as np
import pandas as pd

from workbench.corpus.documents import documents_in
from workbench.display.phrases import one_line, shortened
from workbench.errors import WorkbenchError
from workbench.evaluation.intervals import bootstrap, share_interval
from workbench.experiments.article import Estimate
from workbench.features.measure import Integers
from workbench.repetition.attributes import attributes_of
from workbench.repetition.candidate import Candidate
from workbench.repetition.constraints import CONSTRAINTS, apply_constraints
from workbench.repetition.detection import detect
from workbench.repetition.judges import default_model
from workbench.repetition.labels import fingerprint, label_file
from workbench.repetition.lists import kind_of_list
from workbench.text.model import counted

MOST_INSTANCES = 100_000
LABELLED = "Model-labelled instances stand in for the experts'."


def _row(name: str, candidate: Candidate) -> dict[str, Any]:
    text, attributes, kind = (
        candidate.paragraph.text,
        attributes_of(candidate),
        kind_of_list(candidate),
    )
    spans, words = candidate.spans, candidate.paragraph.words
    section = bisect_right(text.sections, spans[0][0], key=lambda part: part.start)
    verdicts = {
        rules: apply_constraints(rules, attributes, kind is not None) for rules in CONSTRAINTS
    }
    return {
        "source": name,
        "section": f"{name}/{section}",
        "place": (name, *spans),
        "fingerprint": fingerprint(candidate),
        "citation": text.cite(spans[0][0]),
        "passage": shortened(" | ".join(one_line(text.string[a:b]) for a, b in spans[:6]), 300),
        "list": kind or "",
        "ngram": candidate.ngram,
        "distance": median(sum(map(len, words[a:b])) for a, b in pairwise(candidate.members)),
        **attributes._asdict(),
        **{f"kept {rules}": verdict.kept for rules, verdict in verdicts.items()},
        **{f"rule {rules}": verdict.rule for rules, verdict in verdicts.items()},
    }


def _rows(sources: Sequence[str], unread: Counter[str]) -> Iterator[dict[str, Any]]:
    for document in documents_in(sources):
        try:
            found = detect(document.text(), ["sentence"], ["epanaphora"])
        except WorkbenchError:
            if document.kind == "catalogue":
                raise
            unread["documents"] += 1
            continue
        for candidate, judgement in zip(found, default_model().judge(found), strict=True):
            yield _row(document.name, candidate) | {
                "score": judgement.score,
                "called": judgement.intentional,
            }


def _reservoir(rows: Iterable[dict[str, Any]], seed: int) -> tuple[list[dict[str, Any]], int]:
    rng, kept, count = random.Random(seed), [], 0
    for count, row in enumerate(rows, start=1):
        if count <= MOST_INSTANCES:
            kept.append(row)
        elif (place := rng.randrange(count)) < MOST_INSTANCES:
            kept[place] = row
    return kept, count


def instances_in(sources: Sequence[str], seed: int) -> tuple[pd.DataFrame, str]:
    """The instances of a corpus of any size, and a sentence that says what was read.

    Past ``MOST_INSTANCES`` it is an even sample, in which a row ``stands_for`` several.
    """
    unread: Counter[str] = Counter()
    rows, count = _reservoir(_rows(sources, unread), seed)
    if not rows:
        raise WorkbenchError(f"No two sentences open alike in {', '.join(sources)}.")
    sampled = f", of which {len(rows):,} were drawn" * (count > len(rows))
    failed = f" {counted(unread['documents'], 'document')} could not be read." * bool(unread)
    return pd.DataFrame(rows).assign(
        stands_for=count / len(rows)
    ), f"{count:,} instances{sampled}.{failed}"


@cache
def _labels() -> dict[tuple[Any, ...], dict[str, Any]]:
    found = {}
    for name in ("labels", "census"):
        stored = label_file(name)
        drawn = Counter(row["stratum"] for row in stored["instances"])
        for row in stored["instances"]:
            if (row["figure"], row["unit"]) == ("epanaphora", "sentence"):
                weight = (
                    stored["strata"][row["stratum"]] / drawn[row["stratum"]] * (name == "labels")
                )
                found[row["source"], *map(tuple, row["spans"])] = row | {"weight": weight}
    return found


def labelled_instances(group: str) -> pd.DataFrame:
    """A catalogue group's instances. ``meant`` is the share of passes that say so, if any.

    ``weight`` leads back to natural rates, and is 0 outside the stratified sample.
    """
    table, _ = instances_in([group], 0)
    rows = []
    for place, digest in zip(table["place"], table["fingerprint"], strict=True):
        if (row := _labels().get(place)) is None:
            rows.append([np.nan, np.nan, np.nan, 0.0, False, False])
            continue
        if row["fingerprint"] != digest:
            raise WorkbenchError(f"The label at offset {place[1][0]} no longer fits {place[0]!r}.")
        passes = [float(label != "accidental") for label in row["labels"]]
        rows.append(
            [*passes, sum(passes) / 2, row["weight"], any(row["in_list"]), row["split"] == "test"]
        )
    return table.join(
        pd.DataFrame(
            rows, columns=["first", "second", "meant", "weight", "read_as_list", "held_out"]
        )
    )


def share_meant(rows: pd.DataFrame, weighted: bool = False) -> Estimate:
    """The intentional share: as counted if nearly all were read, or by the sample's weights."""
    read = rows[rows["meant"].notna()]
    weights = (
        np.ones(len(read))
        if len(read) >= 0.9 * len(rows) and not weighted
        else read["weight"].to_numpy()
    )
    if not weights.sum():
        return Estimate(np.nan, np.nan, np.nan)
    share, worth = (
        float(np.average(read["meant"], weights=weights)),
        weights.sum() ** 2 / (weights**2).sum(),
    )
    return Estimate(share, *share_interval(share * worth, worth))


def share_gap(rows: pd.DataFrame, chosen: "pd.Series[bool]") -> Estimate:
    """How much likelier the chosen instances are to be meant than the rest, at natural rates."""
    sample = rows[rows["weight"] > 0]
    is_in, meant, weights = (
        column.to_numpy() for column in (chosen[sample.index], sample["meant"], sample["weight"])
    )

    def gap(drawn: Integers) -> float:
        totals = np.bincount(is_in[drawn], weights[drawn], 2)
        shares = np.bincount(is_in[drawn], (weights * meant)[drawn], 2) / np.where(
            totals, totals, np.nan
        )
        return float(shares[1] - shares[0])

    return Estimate(gap(np.arange(len(sample))), *bootstrap(gap, sample["section"].tolist()))
