"""Rates for groups of documents, such as an author's, with 95% intervals."""

import numpy as np
import pandas as pd

from workbench.corpus.rows import SCHEMAS
from workbench.datasets.entries import entries
from workbench.errors import require_choice
from workbench.files.spreadsheets import column_name, ungrouped
from workbench.metrics import bootstrap, rate_estimate
from workbench.repetition.figures import FIGURES

_OWN_GROUPINGS = ("document", "title", "form", "part_of")


def _with_derived_columns(documents: pd.DataFrame) -> pd.DataFrame:
    """Add a catalogue text's author and genre, and the year, decade and century of a date."""
    derived = {}
    if documents["source"].isin(entries()).any():
        derived["author"] = documents["source"].map({n: e.credit for n, e in entries().items()})
        derived["genre"] = documents["source"].map({n: e.group for n, e in entries().items()})
    if dated := [name for name in ("date", "year") if name in documents]:
        years = documents[dated[0]].fillna("").map(ungrouped).str.extract(r"(\d{4})", expand=False)
        derived |= {"year": years, "decade": years.str[:3] + "0s", "century": years.str[:2] + "00s"}
    return documents.assign(**{name: derived[name] for name in derived if name not in documents})


def group_of_each(documents: pd.DataFrame, by: str) -> "pd.Series[str]":
    """Each document's value in the column ``by``. The scholar's column comes before our own."""
    documents, name = _with_derived_columns(documents), column_name(str(by))
    if name != "document" and f"given_{name}" in documents:
        name = f"given_{name}"
    not_groupings = set(SCHEMAS["documents"].names).difference(_OWN_GROUPINGS)
    require_choice("by", name, [str(column) for column in documents if column not in not_groupings])
    return documents[name].fillna("not given")


def _rate(documents: pd.DataFrame, events: pd.DataFrame) -> list[float]:
    """A rate and its interval: that of the count or, where wider, that of resampling documents."""
    words = documents["words"].to_numpy(float)
    if not words.sum():
        return [np.nan] * 3
    rate = rate_estimate(events["echoes"], int(words.sum()), events["chance"])
    by_document = (events["echoes"] * events["chance"]).groupby(events["document"]).sum()
    counts = by_document.reindex(documents["document"], fill_value=0).to_numpy(float)
    resampled = bootstrap(
        lambda rows: 1_000 * counts[rows].sum() / max(1, words[rows].sum()), range(len(counts))
    )
    # Too few documents to resample still show how far one differs from another.
    each = 1_000 * counts[words > 0] / words[words > 0]
    low, high = (each.min(), each.max()) if np.isnan(resampled.low) else resampled[1:]
    return [rate.value, min(rate.low, low), max(rate.high, high)]


def group_rates(
    documents: pd.DataFrame,
    switches: pd.DataFrame,
    repetitions: pd.DataFrame,
    groups: "pd.Series[str]",
) -> pd.DataFrame:
    """For each group and measure, the rate in 1,000 words. Variety counts switches, by strength."""
    meant = repetitions[repetitions["intentional"].astype(bool)].assign(echoes=1, chance=1)
    events = {
        "intent": repetitions.assign(
            echoes=repetitions["width"] - 1, chance=repetitions["designed"]
        ),
        **{figure: meant[meant["figure"] == figure] for figure in FIGURES},
        "variety": switches.assign(echoes=1, chance=switches["strength"]),
    }
    rows = []
    for group, members in documents.groupby(groups):
        for measure, every in events.items():
            # A text may be too short for switches, or analysed before a figure was known.
            counted = members[members["switches" if measure == "variety" else measure].notna()]
            own = every[every["document"].isin(counted["document"])]
            rows.append(
                [group, measure, len(counted), int(counted["words"].sum()), *_rate(counted, own)]
            )
    return pd.DataFrame(
        rows, columns=[groups.name, "measure", "documents", "words", "rate", "low", "high"]
    )
